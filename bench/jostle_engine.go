package bench

import (
	"fmt"
	"time"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// jostleEngine puts a physics.World under the stopwatch.
type jostleEngine struct {
	sim  *scene.Simulation
	took *time.Duration // the last step, with all that drives it
}

func startJostle(s scene.Scene, opts scene.Options) (engine, error) {
	sim, err := s.Start(opts)
	if err != nil {
		return nil, err
	}
	return jostleEngine{sim, new(time.Duration)}, nil
}

func (e jostleEngine) step() error {
	start := time.Now()
	err := e.sim.Step()
	*e.took = time.Since(start)
	return err
}

// timings gives a crowd, a fluid or a scene that makes calls, one more stage: all of the step that is not the world's.
func (e jostleEngine) timings(yield func(string, time.Duration) bool) {
	rest := *e.took
	for stage, took := range e.sim.World.Timings() {
		if rest -= took; !yield(stage, took) {
			return
		}
	}
	if e.sim.Crowd != nil {
		yield("steering", rest)
	} else if e.sim.Fluid != nil {
		yield("fluid", rest)
	} else if e.sim.BeforeStep != nil {
		yield("calls", rest)
	}
}

func (e jostleEngine) describe(result *Result) {
	stats := e.sim.World.Stats()
	result.Engine, result.Kernels, result.Workers = "jostle", stats.Kernels, stats.Workers
	result.Hash = fmt.Sprintf("%016x", e.sim.Hash())
	result.MeanProgress = meanProgress(e.sim)
}

func (e jostleEngine) snapshot() snapshot {
	world := e.sim.World
	s := snapshot{bounds: e.sim.Setup.Config.Bounds, bodies: make([]bodySnapshot, 0, world.Stats().Bodies)}
	walls, _ := world.Walls()
	for body := range world.Bodies() {
		if body == walls {
			continue // The bounds stand for them.
		}
		kind, _ := world.Kind(body)
		b := bodySnapshot{dynamic: kind == physics.Dynamic}
		b.State, _ = world.State(body)
		b.mass, _ = world.Mass(body)
		for shape := range world.Shapes(body) {
			info, _ := world.ShapeInfo(shape)
			if info.Sensor {
				continue
			}
			if len(b.shapes) > 0 && info.Filter.Group != b.group {
				info.Filter.Group = 0
			}
			geometry, _ := world.Geometry(shape)
			b.shapes, b.group = append(b.shapes, geometry), info.Filter.Group
		}
		s.bodies = append(s.bodies, b)
	}
	s.bodies = appendParticles(s.bodies, e.sim.Fluid)
	for joint := range world.Joints() {
		def, _ := world.JointDef(joint)
		if hinge, ok := def.(physics.RevoluteJoint); ok {
			s.gaps = append(s.gaps, hinge.Offset.Len())
		}
	}
	return s
}

func (e jostleEngine) close() { e.sim.Close() }
