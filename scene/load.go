package scene

import (
	"errors"
	"io"
	"iter"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene/internal/scenefile"
)

// Load reads a scene file, as docs/scene-file.md describes it. The name stands for the file in messages,
// and becomes the scene's. A mistake gives a [*FileError]: here, or from [Scene.Start] if it takes a
// world to find it. Nothing in a file makes Load or Start open another.
func Load(name string, r io.Reader) (Scene, error) {
	f, err := scenefile.Load(name, r)
	if err != nil {
		return Scene{}, asFileError(err)
	}
	return Scene{
		Name: name, About: f.About, Bodies: f.Bodies, FixedSize: f.FixedSize, Warmup: f.Warmup, Steps: f.Steps, Seed: f.Seed,
		Setup: func(opts Options) Setup { return fileSetup(f, opts) },
	}, nil
}

func fileSetup(f *scenefile.File, opts Options) Setup {
	return Setup{
		Config: f.Config, Dt: f.Dt, Watch: f.Watch, View: f.View, YDown: f.YDown, Help: f.Help, ForceChains: f.ForceChains, file: f,
		Populate: func(sim *Simulation) {
			built, err := f.Build(sim.World, sim.names, opts.Bodies, opts.Seed)
			if err != nil {
				sim.Fail(asFileError(err))
				return
			}
			sim.file, sim.Fluid = built, built.Fluid
			if built.Crowd != nil {
				sim.Crowd, sim.Status = built.Crowd, built.CrowdStatus
			}
		},
	}
}

// Conversion is [Plan.Conversion] for the crowd of a scene file.
func (s *Simulation) Conversion() string {
	if s.file == nil {
		return ""
	}
	return s.file.Conversion()
}

// ExitName returns the name that a scene file gives an exit of its crowd, or "".
func (s *Simulation) ExitName(exit crowd.Exit) string {
	if s.file == nil {
		return ""
	}
	return s.file.ExitName(exit)
}

// JointName returns the name that a scene file gives a joint, or "".
func (s *Simulation) JointName(joint physics.Joint) string {
	if s.file == nil {
		return ""
	}
	return s.file.JointName(joint)
}

// Lines yields the measuring lines of a scene file's crowd in order, each with its name or "".
func (s *Simulation) Lines() iter.Seq2[crowd.Line, string] {
	if s.file == nil {
		return func(func(crowd.Line, string) bool) {}
	}
	return s.file.Lines
}

// FileError is a mistake in a scene file.
type FileError struct {
	File string
	Line int    // From 1, or 0 for the whole file.
	Key  string // The way to the value, such as bodies[2].shapes[0].circle. It may be empty.
	Err  error
}

func (e *FileError) Error() string { return (*scenefile.Error)(e).Error() }

func (e *FileError) Unwrap() error { return e.Err }

// asFileError gives an error of package scenefile its public type.
func asFileError(err error) error {
	if inFile, ok := errors.AsType[*scenefile.Error](err); ok {
		return (*FileError)(inFile)
	}
	return err
}
