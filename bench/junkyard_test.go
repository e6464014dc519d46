package bench

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

func TestJunkyardLayout(t *testing.T) {
	bodies := started(t, startJostle, "junkyard", scene.Options{}).snapshot().bodies
	if tiles, corners := len(bodies[0].shapes), len(bodies[1].shapes[0].Points); tiles != 261 || corners != 5 {
		t.Errorf("%d tiles, and junk with %d corners", tiles, corners)
	}
	wantVec(t, "first pentagon", bodies[1].Position, geom.V(-75.1, 15))
	wantVec(t, "last pentagon", bodies[8000].Position, geom.V(74.35, 54))
}

func TestNothingEscapesTheJunkyard(t *testing.T) {
	if testing.Short() {
		t.Skip("takes hundreds of steps")
	}
	e := started(t, startJostle, "junkyard", scene.Options{Bodies: 800})
	advance(t, e, 800)
	bodies := e.snapshot().bodies
	wantNear(t, "the pusher's place", bodies[len(bodies)-1].Position.X, 60*math.Sin(0.2*800/60), 1e-6)
	for i, b := range bodies {
		if b.dynamic && (math.Abs(b.Position.X) > 79.5 || b.Position.Y < 0.5) {
			t.Fatalf("body %d is at %v", i, b.Position)
		}
	}
}
