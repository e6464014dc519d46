package scene

import (
	"errors"
	"fmt"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene/internal/scenefile"
)

// Simulation is a running scene, made by [Scene.Start].
type Simulation struct {
	World *physics.World
	Setup Setup // What the world was built from, with defaults filled in.

	// Crowd, if set, steers agents in World, and Step steps it in the world's place.
	Crowd *crowd.Crowd

	// Fluid, if set, is the liquids in World, and Step steps it in the world's place. It cannot stand with Crowd.
	Fluid *fluid.Fluid

	// BeforeStep, if set, drives the scene. It is given the number of steps taken so far.
	BeforeStep func(taken int) error

	// Keys are those that a player holds down. A viewer sets them, and BeforeStep reads them.
	Keys Keys

	// Status, if set, returns one short line to show with the scene, such as a score.
	Status func() string

	// Memory lets a checkpoint hold a scene that Go code drives. An empty one that is not nil says that the code changes
	// no variable. [Resume] then needs the scene, whose Setup it calls before it restores the world and the variables.
	// BeforeStep finds the world's Events as the last step left them, but not a crowd's Departures.
	Memory Memory

	// Note is the caller's own text, which a checkpoint keeps. It has no effect on the run.
	Note string

	scene   Scene
	recipe  recipe
	file    *scenefile.Instance     // Set if a scene file built the world.
	origins scenefile.Origins       // For Save. The first step drops them.
	names   map[physics.Body]string // Only for look-up: its order must not reach the world.
	taken   int
	err     error // The first failure of Add.

	sourceStarts map[crowd.Source]float64 // For lastStart, which fills it in.
}

// Keys is a set of a player's controls.
type Keys uint8

// The controls.
const (
	KeyLeft Keys = 1 << iota
	KeyRight
	KeyUp
	KeyDown
	KeyAction // the space bar
)

// Add puts a body in the world; name may be empty. A failure gives the zero handle and is
// reported by [Scene.Start] or the next Step, which keeps recipes free of error handling.
func (s *Simulation) Add(name string, def physics.BodyDef, shapes ...physics.ShapeDef) physics.Body {
	if s.err != nil {
		return physics.Body{}
	}
	body, err := s.World.Add(def, shapes...)
	if err != nil {
		s.err = err
		return physics.Body{}
	}
	if name != "" {
		s.names[body] = name
	}
	s.origins.AddBody(s.World, body, def.Position, def.Angle)
	return body
}

// AddBatch is like Add, for [physics.World.AddBatch].
func (s *Simulation) AddBatch(def physics.BodyDef, shape physics.ShapeDef, batch *physics.Batch) {
	if s.err == nil {
		s.err = s.World.AddBatch(def, shape, batch)
	}
	for i := 0; s.err == nil && i < len(batch.Bodies); i++ {
		if len(batch.Rotations) > 0 {
			def.Angle = batch.Rotations[i].Angle()
		}
		s.origins.AddBody(s.World, batch.Bodies[i], batch.Positions[i], def.Angle)
	}
}

// AddJoint puts a joint in the world. A failure is reported as one of Add is.
func (s *Simulation) AddJoint(def physics.JointDef) (joint physics.Joint) {
	if s.err == nil {
		joint, s.err = s.World.AddJoint(def)
	}
	if s.err == nil {
		s.origins.AddJoint(joint, def)
	}
	return joint
}

// Fail reports a recipe's error, unless it is nil, as a failure of Add is reported.
func (s *Simulation) Fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// Name returns the name that the body was added with.
func (s *Simulation) Name(body physics.Body) string { return s.names[body] }

// Step advances the world by the scene's time step.
func (s *Simulation) Step() error {
	s.origins = scenefile.Origins{}
	err := s.err
	if err == nil && s.file != nil {
		err = asFileError(s.file.ApplyChanges(s.taken))
	}
	if err == nil && s.BeforeStep != nil {
		err = s.BeforeStep(s.taken)
	}
	if err == nil {
		err = s.advance()
	}
	if err != nil {
		return fmt.Errorf("step %d: %w", s.taken+1, err)
	}
	s.taken++
	return nil
}

var errCrowdAndFluid = errors.New("it cannot have both a crowd and a fluid, since each steps the world itself")

// advance steps the world, or what steps it.
func (s *Simulation) advance() error {
	switch {
	case s.Crowd != nil && s.Fluid != nil:
		return errCrowdAndFluid
	case s.Crowd != nil:
		return s.Crowd.Step(s.Setup.Dt)
	case s.Fluid != nil:
		return s.Fluid.Step(s.Setup.Dt)
	}
	return s.World.Step(s.Setup.Dt)
}

// Steps returns the number of steps taken. A resumed simulation counts on from its checkpoint.
func (s *Simulation) Steps() int { return s.taken }

// Close stops the world's workers.
func (s *Simulation) Close() { s.World.Close() }
