package bench

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

func TestNothingEscapesTheWasher(t *testing.T) {
	if testing.Short() {
		t.Skip("takes hundreds of steps")
	}
	const steps = 500
	e := started(t, startJostle, "washer", scene.Options{Bodies: 900})
	advance(t, e, steps)
	bodies := e.snapshot().bodies
	wantNear(t, "the drum's turn", bodies[0].Rotation.Relative(geom.Rotation(25*math.Pi/180*steps/60)).Angle(), 0, 1e-3)
	for _, b := range bodies[1:] {
		wantAtMost(t, "distance from the drum's centre", b.Position.Sub(geom.V(0, 10)).Len(), 16)
	}
}
