package picture

import (
	"strings"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/scene"
)

func TestABuildingShowsEveryFloorWithItsStairsAndNames(t *testing.T) {
	house, err := scene.Load("house", strings.NewReader(`{"dt": 0.05, "bodies": [], "crowd": {
		"floors": [{"name": "ground", "area": [[0, 0], [40, 8]]}, {"name": "first", "height": 3}],
		"stairs": [{"type": "steps", "name": "flight", "lower": "ground", "upper": "first", "bottom": [[3, 2], [3, 6]], "top": [[9, 6], [9, 2]]}],
		"agents": [{"positions": [[1, 1]]}]}}`))
	check(t, err)
	sim, err := house.Start(scene.Options{Workers: 1})
	check(t, err)
	defer sim.Close()
	p := newPainter(sim, Size{})
	picture := p.paint(sim, nil)
	// inks counts the colours along a line of a floor's plan.
	inks := func(floor crowd.Floor, x0, x1, y float64, below int) int {
		from, to := p.pixel(sim.Crowd.PointOn(floor, v(x0, y))), p.pixel(sim.Crowd.PointOn(floor, v(x1, y)))
		seen := map[ink]bool{}
		for x := int(from.X); x < int(to.X); x++ {
			seen[inkAt(picture, x, int(from.Y)+below)] = true
		}
		return len(seen)
	}
	for floor := range crowd.Floor(2) {
		corner := p.pixel(sim.Crowd.PointOn(floor, v(39, 7)))
		if got := inkAt(picture, int(corner.X), int(corner.Y)); got != floorInk || inks(floor, 0, 3, 0, 14) < 2 {
			t.Errorf("floor %d is %06x in its far corner, or has no name below it", floor, got)
		}
	}
	if inks(2, 4, 8, 3, 0) < 2 || inks(0, 14, 18, 3, 0) != 1 {
		t.Error("want treads on the flight, and none on the floor")
	}
}
