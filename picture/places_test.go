package picture

import (
	"errors"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

func TestACrowdsLinesZonesAndSourcesAreDrawn(t *testing.T) {
	sim := start(t, scene.Setup{View: around(v(5, 5))})
	people, err := crowd.New(sim.World, crowd.Config{})
	check(t, err)
	p := newPainter(sim, Size{Width: 100})
	_, lineErr := people.AddLine(v(1.05, 1), v(1.05, 9))
	_, sourceErr := people.AddSource(crowd.SourceDef{Area: crowd.Rect(v(3.05, 1), v(4, 9))})
	check(t, errors.Join(lineErr, sourceErr, people.AddSlowZone(crowd.Rect(v(6.05, 1), v(9, 9)), 0.5)))
	sim.Crowd = people
	picture := p.paint(sim, nil)
	for x, want := range map[int]ink{10: floorInk.toward(markInk, 153), 30: floorInk.toward(inletInk, 204), 60: floorInk.toward(slowInk, 204), 75: floorInk} {
		near(t, "the red of a mark", float64(inkAt(picture, x, 50).rgba().R), float64(want.rgba().R), 3)
	}
}

func TestAFluidsOutletsAreDrawnAndInView(t *testing.T) {
	sim := start(t, scene.Setup{Populate: func(sim *scene.Simulation) {
		sim.Fluid, _ = fluid.New(sim.World, fluid.Config{Spacing: 0.1})
		water, _ := sim.Fluid.AddLiquid(fluid.LiquidDef{})
		_, nozzleErr := sim.Fluid.AddEmitter(fluid.EmitterDef{Liquid: water, Position: v(20, 20), Velocity: v(0, -1), Width: 2})
		_, drainErr := sim.Fluid.AddSink(geom.AABB{Min: v(19, 18.5), Max: v(21, 19)})
		sim.Fail(errors.Join(nozzleErr, drainErr))
	}})
	picture := still(t, sim, 0)
	drained := false
	for y := 60; y < 100; y++ {
		drained = drained || inkAt(picture, 50, y) != backdropInk
	}
	if middle := inkAt(picture, 50, 50); middle != inletInk || !drained {
		t.Errorf("the middle is %06x, and the sink is drawn: %v", middle, drained)
	}
}
