package physics_test

import (
	"testing"

	"github.com/jostle/jostle/physics"
)

// These hold the engine to the ends of the range that docs/limits.md calls good.

func TestStackStandsAtTheEndsOfTheRange(t *testing.T) {
	for name, c := range map[string]struct {
		origin, size, unit, step float64
		substeps                 int
	}{
		"far":         {1e11, 1, 1, dt, 0},
		"small":       {0, 0.1, 1, dt, 0},
		"large":       {0, 1e4, 1, dt, 0},
		"least unit":  {0, 1e-6, 1e-6, dt, 0},
		"most unit":   {0, 1e6, 1e6, dt, 0},
		"short steps": {0, 1, 1, 0.001, 0},
		"long steps":  {0, 1, 1, 0.2, 48},
	} {
		t.Run(name, func(t *testing.T) {
			f := newWorld(t, physics.Config{Gravity: v(0, -gravity*c.unit), UnitsPerMeter: c.unit, Substeps: c.substeps, DisableSleep: true})
			f.add(bodyDef{Kind: physics.Static, Position: v(c.origin, -c.size)}, physics.Box(100*c.size, 2*c.size))
			boxes := f.pyramid(c.origin, 10, c.size)
			start := f.positions(boxes)
			for range int(2 / c.step) {
				f.must(f.Step(c.step))
			}
			f.atMost("the furthest move, in metres", f.furthestFrom(start, boxes)/c.unit, 0.005)
		})
	}
}

func TestHeavyBoxRestsOnALightOne(t *testing.T) {
	for _, c := range []struct {
		config       physics.Config
		ratio, sinks float64
	}{{physics.Config{}, 100, 0.025}, {physics.Config{Substeps: 32, ContactHertz: 320}, 1000, 0.004}} {
		c.config.Gravity, c.config.DisableSleep = v(0, -gravity), true
		f := newWorld(t, c.config)
		f.floor()
		f.stands([]physics.Body{f.at(0, 0.5, physics.Box(1, 1)), f.at(0.05, 1.5, physics.Box(1, 1).WithDensity(c.ratio))}, c.sinks)
	}
}

func TestNoSpeedPassesAWall(t *testing.T) {
	for _, speed := range []float64{1e2, 1e6, 1e10, 1e14} {
		for i, s := range specimens(0.2) {
			f := newWorld(t, physics.Config{})
			f.add(bodyDef{Kind: physics.Static}, physics.Segment(v(0, -1e3), v(0, 1e3)))
			b := f.add(bodyDef{Position: v(-3, 0), Angle: float64(i), Velocity: v(speed, 0), Spin: 20}, s.shape)
			f.steps(2)
			f.atMost("how far a "+s.name+" is past the wall", f.state(b).Position.X, 0.01)
		}
	}
}
