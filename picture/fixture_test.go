package picture

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func v(x, y float64) geom.Vec { return geom.V(x, y) }

// around is 10 units square, so that a picture of 100 pixels has 10 to a unit.
func around(center geom.Vec) geom.AABB { return geom.AABB{Min: center, Max: center}.Grow(5) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t testing.TB, setup scene.Setup) *scene.Simulation {
	t.Helper()
	sim, err := scene.Scene{Setup: func(scene.Options) scene.Setup { return setup }}.Start(scene.Options{})
	check(t, err)
	t.Cleanup(sim.Close)
	return sim
}

func holding(def physics.BodyDef, shapes ...physics.ShapeDef) func(*scene.Simulation) {
	return func(sim *scene.Simulation) { sim.Add("", def, shapes...) }
}

// still runs a simulation for some steps, and returns its PNG as a reader sees it.
func still(t *testing.T, sim *scene.Simulation, steps int) image.Image {
	t.Helper()
	var file bytes.Buffer
	p := NewPNG(&file, Size{Width: 100})
	for range steps {
		check(t, p.WriteFrame(sim))
		check(t, sim.Step())
	}
	check(t, p.Finish(sim))
	picture, err := png.Decode(&file)
	check(t, err)
	return picture
}

func inkAt(picture image.Image, x, y int) ink {
	r, g, b, _ := picture.At(x, y).RGBA()
	return ink(r>>8<<16 | g>>8<<8 | b>>8)
}

// sceneryArea measures, in pixels, how much of a picture of scenery alone is covered.
func sceneryArea(picture image.Image) (area float64) {
	blue := func(i ink) float64 { return float64(i.rgba().B) }
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			area += (blue(inkAt(picture, x, y)) - blue(backdropInk)) / (blue(sceneryInk) - blue(backdropInk))
		}
	}
	return area
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %g, want %g within %g", what, got, want, within)
	}
}
