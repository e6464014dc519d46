package picture

import (
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/scene"
)

func TestAnEmptiedFloorShowsItsExitAndTheWayTaken(t *testing.T) {
	corner := v(500_000, 5_700_000)
	rect := func(x0, y0, x1, y1 float64) crowd.Area {
		return crowd.Rect(corner.Add(v(x0, y0)), corner.Add(v(x1, y1)))
	}
	sim, err := scene.Evacuation{
		Plan:      scene.Plan{Area: rect(0, 0, 10, 10), Exits: rect(9, 0, 10, 10)},
		Positions: []scene.Position{{At: corner.Add(v(1, 5))}},
	}.Start(scene.Options{})
	check(t, err)
	defer sim.Close()
	picture := still(t, sim, 300)
	worn := 0
	for y := 10; y < 90; y++ {
		if inkAt(picture, 50, y) != floorInk {
			worn++
		}
	}
	if exit := inkAt(picture, 93, 20); sim.Crowd.Len() != 0 || worn < 1 || worn > 3 || exit != floorInk.toward(exitInk, exitOpacity) {
		t.Errorf("%d inside, a trail %d pixels wide, and the exit is %06x", sim.Crowd.Len(), worn, exit)
	}
}
