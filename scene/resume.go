package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/physics"
)

// snapshotSteps is the length of a run from a bare snapshot: as for a scene file that gives none.
const snapshotSteps = 600

// Resume returns the scene that starts where a checkpoint left off. Its size and seed are fixed. The name stands for the
// data in messages, and becomes the scene's. The scene keeps the data, which must not change.
//
// The data may also be from the AppendSnapshot of a world, a crowd or a fluid. That scene has no names, counts its steps from 0,
// and takes steps as long as the world's last.
//
// A checkpoint of a scene that has a Memory needs that scene's code. It is found by name, among recipes and then [Demos].
// Errors wrap [physics.ErrDamagedSnapshot], [physics.ErrNewerSnapshot] or [ErrUnresumable].
func Resume(name string, data []byte, recipes ...Scene) (Scene, error) {
	s, err := resume(name, data, recipes)
	if err != nil {
		return Scene{}, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func resume(name string, data []byte, recipes []Scene) (Scene, error) {
	c, trial, err := openSaved(data)
	if err != nil {
		return Scene{}, err
	}
	defer trial.Close()
	base, err := c.base(recipes)
	if err != nil {
		return Scene{}, err
	}
	s := Scene{Name: name, About: c.recipe.about, FixedSize: true, Steps: c.recipe.warmup + c.recipe.steps}
	for body := range trial.World.Bodies() {
		if kind, _ := trial.World.Kind(body); kind == physics.Dynamic {
			s.Bodies++
		}
	}
	s.Setup = func(opts Options) Setup {
		opts.Bodies, opts.Seed = c.recipe.bodies, c.recipe.seed
		first, setup := base(opts), c.setup
		setup.Config, setup.file = first.Config, first.file
		setup.Populate = func(sim *Simulation) {
			if first.Populate != nil {
				first.Populate(sim)
			}
			if sim.recipe = c.recipe; sim.err == nil {
				sim.Fail(sim.restore(c))
			}
			sim.Setup.Config = sim.World.Config()
		}
		return setup
	}
	return s, nil
}

// openSaved reads a checkpoint, or a snapshot as if it were in one. It also restores the snapshot, in a
// simulation that has nothing else and that the caller must close.
func openSaved(data []byte) (c *checkpoint, _ *Simulation, err error) {
	bare := IsSnapshot(data)
	if bare {
		c = &checkpoint{recipe: recipe{about: "A snapshot", steps: snapshotSteps}, snapshot: data}
	} else if c, err = readCheckpoint(data); err != nil {
		return nil, nil, err
	}
	sim, err := Scene{Name: c.recipe.name, Setup: c.emptySetup}.Start(Options{Workers: 1})
	if err != nil {
		return nil, nil, err
	}
	if err := sim.restoreSnapshot(c.snapshot); err != nil {
		sim.Close()
		return nil, nil, err
	}
	if bare {
		if c.setup.Dt = bridge.Of(sim.World).LastDt(); sim.Crowd != nil {
			c.setup.Dt = cmp.Or(c.setup.Dt, evacuationDt)
		}
	}
	return c, sim, nil
}

// base returns the Setup that builds what the snapshot is restored into. It makes the functions, and the handles
// that they hold, which no file can.
func (c *checkpoint) base(recipes []Scene) (func(Options) Setup, error) {
	switch {
	case c.code != nil:
		recipes = slices.Concat(recipes, Demos())
		i := slices.IndexFunc(recipes, func(s Scene) bool { return s.Name == c.recipe.name && s.Setup != nil })
		if i < 0 {
			return nil, fmt.Errorf("it %w here: it needs the Go code of the scene %q", ErrUnresumable, c.recipe.name)
		}
		return recipes[i].Setup, nil
	case c.file != nil:
		loaded, err := Load(c.file.name, strings.NewReader(c.file.text))
		if err != nil {
			return nil, fmt.Errorf("it %w: the scene file in it is refused: %w", ErrUnresumable, err)
		}
		return loaded.Setup, nil
	}
	return c.emptySetup, nil
}

// emptySetup gives the world the crowd or the fluid that the snapshot needs. Restoring replaces their settings.
func (c *checkpoint) emptySetup(Options) Setup {
	return Setup{Populate: func(sim *Simulation) {
		var err error
		if startsAs(c.snapshot, crowdMagic) {
			sim.Crowd, err = crowd.New(sim.World, crowd.Config{})
		} else if startsAs(c.snapshot, fluidMagic) {
			sim.Fluid, err = fluid.New(sim.World, fluid.Config{Spacing: 1})
		}
		sim.Fail(err)
	}}
}
