// Package scene describes worlds that are ready to run, and writes their trajectories.
//
// A [Scene] is a recipe, and [Scene.Start] turns it into a [Simulation]. [Load] reads one from a
// scene file, and [Save] writes one. [Demos] lists the demonstrations; package bench lists the benchmarks.
// [Simulation.AppendCheckpoint] saves a run that is under way, and [Resume] goes on with it.
//
// [ReadPlan] and [ReadPositions] read what an [Evacuation] needs. [CSVWriter], [XYZWriter] and
// [PedPyWriter] write the trajectories of any simulation.
package scene

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene/internal/scenefile"
)

// maxBodies turns a mistyped size into an error before it exhausts memory.
const maxBodies = 10_000_000

// Scene is a recipe for a world, and how long to run it.
type Scene struct {
	Name  string
	About string // One line, for a list of scenes.

	Bodies    int  // Dynamic bodies, by default.
	FixedSize bool // Options.Bodies cannot change their number.

	// Warmup steps bring the scene to the state that is worth timing, and Steps follow them.
	Warmup, Steps int

	Seed uint64 // Stands for an Options.Seed of 0.

	// Setup describes the world. Start calls it with Options.Bodies filled in.
	Setup func(Options) Setup
}

// Options vary a scene and how it is computed.
type Options struct {
	Bodies int    // Dynamic bodies; 0 is the scene's default.
	Seed   uint64 // For the scene's random numbers. Published figures use 1.

	Workers        int  // As in physics.Config.
	GenericKernels bool // As in physics.Config.
}

// Setup is a scene at one size and seed.
type Setup struct {
	Config physics.Config // Workers and GenericKernels are taken from Options.
	Dt     float64        // Seconds a step; 0 is 1/60.
	Watch  string         // Names the body that is worth following, if there is one.

	View  geom.AABB // What a picture should show; the zero box leaves it to the picture.
	YDown bool      // The scene is meant to be seen with y growing downward.
	Help  string    // One line on the keys of a scene that can be played.

	ForceChains bool // Pictures and the viewer draw each contact as a line, as wide as its force is large.

	// Populate fills the empty world by calling Simulation.Add.
	Populate func(*Simulation)

	file *scenefile.File // That it was loaded from, if any.
}

// Start builds the scene's world. The caller must close the simulation.
func (s Scene) Start(opts Options) (*Simulation, error) {
	opts.Bodies, opts.Seed = cmp.Or(opts.Bodies, s.Bodies), cmp.Or(opts.Seed, s.Seed)
	switch {
	case s.Setup == nil:
		return nil, fmt.Errorf("scene %q has no Setup", s.Name)
	case opts.Bodies < 0 || opts.Bodies > maxBodies:
		return nil, fmt.Errorf("scene %s: bodies is %d, want 1 to %d", s.Name, opts.Bodies, maxBodies)
	case s.FixedSize && opts.Bodies != s.Bodies:
		noun := "bodies"
		if s.Bodies == 1 {
			noun = "body"
		}
		return nil, fmt.Errorf("scene %s always has %d %s and cannot have %d", s.Name, s.Bodies, noun, opts.Bodies)
	}

	setup := s.Setup(opts)
	setup.Dt = cmp.Or(setup.Dt, 1.0/60)
	setup.Config.Workers, setup.Config.GenericKernels = opts.Workers, opts.GenericKernels
	world, err := physics.NewWorld(setup.Config)
	if err != nil {
		if setup.file != nil {
			err = asFileError(setup.file.ConfigError(err))
		}
		return nil, s.failure(err)
	}
	sim := &Simulation{World: world, Setup: setup, scene: s, names: map[physics.Body]string{}, origins: scenefile.NewOrigins()}
	sim.recipe = recipe{name: s.Name, about: s.About, warmup: s.Warmup, steps: s.Steps, bodies: opts.Bodies, seed: opts.Seed}
	if setup.Populate != nil {
		setup.Populate(sim)
	}
	if sim.Crowd != nil && sim.Fluid != nil {
		sim.Fail(errCrowdAndFluid)
	}
	if sim.err != nil {
		sim.Close()
		return nil, s.failure(sim.err)
	}
	return sim, nil
}

// failure names the scene, unless the error names its file.
func (s Scene) failure(err error) error {
	if _, placed := errors.AsType[*FileError](err); placed {
		return err
	}
	return fmt.Errorf("scene %s: %w", s.Name, err)
}
