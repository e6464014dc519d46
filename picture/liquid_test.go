package picture

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

func startFile(t *testing.T, text string) *scene.Simulation {
	t.Helper()
	s, err := scene.Load("test.json", strings.NewReader(text))
	check(t, err)
	sim, err := s.Start(scene.Options{})
	check(t, err)
	t.Cleanup(sim.Close)
	return sim
}

func TestLiquidsAreSolidAtAnySpacingAndLighterWhenFast(t *testing.T) {
	for _, spacing := range []float64{0.5, 0.05} { // 5 pixels, and half of one
		picture := still(t, startFile(t, fmt.Sprintf(`{"bodies": [], "view": {"region": [[-5, -5], [5, 5]]}, "fluids": [
			{"area": [[-4, -4], [-1, 4]], "spacing": %g},
			{"area": [[1, -4], [4, -1]], "spacing": 1},
			{"area": [[1, 1], [4, 4]], "spacing": 1, "velocity": [20, 0]}]}`, spacing)), 0)
		inks := liquidInks()
		for y := 14; y < 86; y++ {
			for x := 14; x < 36; x++ {
				if got := inkAt(picture, x, y); got != inks[0] {
					t.Fatalf("spacing %g: (%d, %d) is %06x, want the first liquid's %06x", spacing, x, y, got, inks[0])
				}
			}
		}
		got := []ink{inkAt(picture, 7, 50), inkAt(picture, 42, 50), inkAt(picture, 75, 75), inkAt(picture, 75, 25)}
		if want := []ink{backdropInk, backdropInk, inks[1], inks[2].toward(markInk, 255*mostFoam)}; !slices.Equal(got, want) {
			t.Errorf("spacing %g: beside the first liquid and in the others are %06x, want %06x", spacing, got, want)
		}
	}
}

func TestTheViewTakesInALiquidAndTheFloorThatItWillCover(t *testing.T) {
	view := viewOf(startFile(t, `{"bodies": [{"kind": "static", "shapes": [{"segment": [[0, 0], [16, 0]]}]}],
		"fluids": [{"area": [[0, 7], [1, 9]], "spacing": 0.1}]}`))
	if !view.Contains(geom.AABB{Max: v(16, 9)}) || view.Size().X > 20 {
		t.Errorf("the view is %v", view)
	}
}

func TestAGIFHasTheColourOfEveryLiquid(t *testing.T) {
	for _, liquid := range liquidInks() {
		if !slices.Contains(gifPalette(), color.Color(liquid.rgba())) {
			t.Errorf("the palette lacks %06x", liquid)
		}
	}
}
