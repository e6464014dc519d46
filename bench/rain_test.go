package bench

import (
	"testing"

	"github.com/jostle/jostle/scene"
)

func TestRainReplacesDollsThatHaveLanded(t *testing.T) {
	e := started(t, startJostle, "rain", scene.Options{Bodies: rainColumn})
	for _, c := range []struct {
		steps     int
		low, high float64
	}{{rainCycle, 0.2, 2}, {1, 40, 42}} {
		advance(t, e, c.steps)
		s := e.snapshot()
		if len(s.bodies) != 1+275 || len(s.gaps) != 250 {
			t.Fatalf("%d bodies and %d hinges", len(s.bodies), len(s.gaps))
		}
		for _, b := range s.bodies[1:] {
			height := b.Position.Y - float64(rainFloorHeight*int(b.Position.Y/rainFloorHeight))
			wantNear(t, "a bone's height above its floor", height, (c.low+c.high)/2, (c.high-c.low)/2)
		}
	}
}
