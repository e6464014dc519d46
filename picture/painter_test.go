package picture

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func TestShapesCoverTheirAreaAnywhereOnTheMap(t *testing.T) {
	for name, c := range map[string]struct {
		shapes []physics.ShapeDef
		area   float64
	}{
		"circle":       {physics.Pieces{physics.Circle(3)}, 9 * math.Pi},
		"box":          {physics.Pieces{physics.Box(6, 2)}, 12},
		"triangle":     {physics.Pieces{physics.Polygon(v(0, 0), v(4, 0), v(0, 3))}, 6},
		"capsule":      {physics.Pieces{physics.Capsule(v(-2, 0), v(2, 0), 1)}, 8 + math.Pi},
		"rounded box":  {physics.Pieces{physics.Box(4, 2).Rounded(1)}, 8 + 12 + math.Pi},
		"segment":      {physics.Pieces{physics.Segment(v(-4, 0), v(4, 0))}, 8*0.15 + math.Pi*0.075*0.075},
		"two halves":   {physics.Pieces{physics.Box(3, 6).At(v(-1.5, 0), 0), physics.Box(3, 6).At(v(1.5, 0), 0)}, 36},
		"planet's rim": {physics.Pieces{physics.Circle(1e5).At(v(0, -1e5), 0)}, 50},
	} {
		for _, at := range []geom.Vec{{}, v(4.5e6, 5.7e6)} {
			for _, yDown := range []bool{false, true} {
				def := physics.BodyDef{Kind: physics.Static, Position: at, Angle: 0.4}
				sim := start(t, scene.Setup{View: around(at), YDown: yDown, Populate: holding(def, c.shapes...)})
				near(t, name, sceneryArea(still(t, sim, 0))/100, c.area, 0.01*c.area)
			}
		}
	}
}

func TestWaterIsDrawnBehindBodies(t *testing.T) {
	sim := start(t, scene.Setup{View: around(v(0, 0)), Populate: holding(physics.BodyDef{}, physics.Circle(1))})
	_, err := sim.World.AddWater(physics.WaterDef{Region: geom.AABB{Min: v(-1e6, -4), Max: v(3, 0)}, Density: 1})
	check(t, err)
	picture := still(t, sim, 0)
	got := [...]ink{inkAt(picture, 10, 60), inkAt(picture, 50, 55), inkAt(picture, 10, 40), inkAt(picture, 90, 60)}
	if want := [...]ink{waterInk, bodyInks()[0], backdropInk, backdropInk}; got != want {
		t.Errorf("the inks are %x, want %x", got, want)
	}
}

func TestWallsOfBoundsAreDrawnToTheEdge(t *testing.T) {
	config := physics.Config{Bounds: physics.Walled(v(-4.25, -3), v(4, 3))}
	near(t, "the walls' area", sceneryArea(still(t, start(t, scene.Setup{Config: config, View: around(v(0, 0))}), 0))/100, 100-8.25*6, 0.1)
}

func TestYGrowsUpwardUnlessTheSceneSaysOtherwise(t *testing.T) {
	for yDown, row := range map[bool]int{false: 15, true: 75} {
		sim := start(t, scene.Setup{View: around(v(0, 0)), YDown: yDown, Populate: holding(physics.BodyDef{Position: v(2, 3)}, physics.Circle(1))})
		if picture := still(t, sim, 0); inkAt(picture, 70, row) != bodyInks()[0] || inkAt(picture, 70, 90-row) != backdropInk {
			t.Errorf("y down %v: the disc is not in row %d alone", yDown, row)
		}
	}
}

func TestABodyOnAPeriodicEdgeShowsOnBothSides(t *testing.T) {
	bounds := physics.Bounds{Max: v(10, 10), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Periodic, MaxY: physics.Periodic}
	picture := still(t, start(t, scene.Setup{Config: physics.Config{Bounds: bounds}, Populate: holding(physics.BodyDef{Position: v(0, 5)}, physics.Box(2, 2))}), 0)
	if inkAt(picture, 5, 50) != bodyInks()[0] || inkAt(picture, 95, 50) != bodyInks()[0] || inkAt(picture, 50, 50) != backdropInk {
		t.Error("the box is not at both edges alone")
	}
}

func TestARodIsDrawnAndADisabledBodyIsNot(t *testing.T) {
	picture := still(t, start(t, scene.Setup{View: around(v(0, 0)), Populate: func(sim *scene.Simulation) {
		bob := sim.Add("", physics.BodyDef{Position: v(4, 0)}, physics.Circle(0.5))
		_, err := sim.World.AddJoint(physics.DistanceJoint{B: bob, AnchorA: v(-4, 0), AnchorB: v(4, 0)})
		check(t, err)
		sim.Add("", physics.BodyDef{Position: v(0, 3), Disabled: true}, physics.Circle(1))
	}}), 0)
	if inkAt(picture, 50, 50) == backdropInk || inkAt(picture, 50, 20) != backdropInk {
		t.Errorf("the rod is %06x and the disabled body %06x", inkAt(picture, 50, 50), inkAt(picture, 50, 20))
	}
}

func BenchmarkPaint100k(b *testing.B) {
	var discs physics.Batch
	for i := range 100_000 {
		discs.Positions = append(discs.Positions, v(float64(i%400), float64(i/400)))
	}
	sim := start(b, scene.Setup{Populate: func(sim *scene.Simulation) { sim.AddBatch(physics.BodyDef{}, physics.Circle(0.45), &discs) }})
	p := newPainter(sim, Size{})
	for b.Loop() {
		p.paint(sim, nil)
	}
}

func TestForceChainsAreAsWideAsTheirLoads(t *testing.T) {
	config := physics.Config{Gravity: v(0, -10), Bounds: physics.Walled(v(-9, -4), v(9, 9))}
	sim := start(t, scene.Setup{Config: config, View: around(v(0, 0)), ForceChains: true, Populate: func(sim *scene.Simulation) {
		sim.Add("", physics.BodyDef{Position: v(0, -2), Mass: 2}, physics.Circle(2))
		sim.Add("", physics.BodyDef{Position: v(0, 2), Mass: 1}, physics.Circle(2))
	}})
	picture := still(t, sim, 30)
	for y, want := range map[int]float64{50: 3, 80: 9} { // half and one and a half times the mean, at 10 pixels a metre
		width := 0.0
		for x := range 100 {
			if inkAt(picture, x, y) == sensorInk {
				width++
			}
		}
		near(t, "the width", width, want, 1.5)
	}
}
