package picture

import (
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func TestSizes(t *testing.T) {
	for text, want := range map[string]Size{
		"800x600": {800, 600}, "16X4096": {16, 4096}, "500": {500, 0},
		"": {}, "15": {}, "4097x100": {}, "100x": {}, "-20": {}, "20x20x20": {}, "99999999999999999999x20": {},
	} {
		var got Size
		if err := got.UnmarshalText([]byte(text)); got != want || (err != nil) != (want == Size{}) {
			t.Errorf("%q gives %v and %v, want %v", text, got, err, want)
		}
	}
}

func TestTheViewFitsTheBodiesAndNotAllOfAWideGround(t *testing.T) {
	view := viewOf(start(t, scene.Setup{Populate: func(sim *scene.Simulation) {
		sim.Add("", physics.BodyDef{Kind: physics.Static, Position: v(0, -1)}, physics.Box(2000, 2))
		sim.Add("", physics.BodyDef{Position: v(30, 5)}, physics.Circle(0.5))
	}}))
	if !view.Contains(geom.AABB{Min: v(29.5, 0), Max: v(30.5, 5.5)}) || view.Size().Len() > 10 {
		t.Errorf("the view is %v", view)
	}
}

func TestAnEmptyWorldHasAPicture(t *testing.T) {
	if picture := still(t, start(t, scene.Setup{}), 1); picture.Bounds().Empty() || inkAt(picture, 1, 1) != backdropInk {
		t.Errorf("the picture is %v", picture.Bounds())
	}
}

func TestAStillFollowsBodiesThatHaveLeft(t *testing.T) {
	sim := start(t, scene.Setup{Populate: holding(physics.BodyDef{Velocity: v(60, 0)}, physics.Box(1, 1))})
	if picture := still(t, sim, 30); inkAt(picture, 50, 50) != bodyInks()[0] {
		t.Error("the box is not in the middle")
	}
}
