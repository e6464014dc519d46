// Package scenefile reads and writes the scene files that docs/scene-file.md describes.
//
// The structs in format*.go define the format. [Load] parses a file and decodes it into them, and
// [File.Build] makes a world from them. [Description.Encode] goes the other way, from a world to text.
// An error that a file causes is an [*Error], which has the line and the key.
package scenefile

import (
	"cmp"
	"io"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene/internal/textfile"
)

// Settings are what a file says besides the contents of its world.
type Settings struct {
	About         string
	Warmup, Steps int
	Config        physics.Config
	Dt            float64
	View          geom.AABB
	YDown         bool
	ForceChains   bool
	Watch, Help   string
}

// File is a loaded scene file. It never changes, so any number of simulations may share it.
type File struct {
	Settings
	Seed      uint64
	Bodies    int  // Dynamic ones.
	FixedSize bool // It has no "count" of dynamic bodies that could be scaled.

	source
	doc *document
}

// Load reads a file, and checks all that can be checked without a world. The name is for messages.
func Load(name string, r io.Reader) (*File, error) {
	text, err := textfile.Read(r, maxFileBytes)
	if err != nil {
		return nil, &Error{File: name, Err: err}
	}
	f := &File{source: newSource(name, text)}
	root, err := f.parse()
	if err != nil {
		return nil, err
	}
	if f.doc, err = decodeDocument(&root); err != nil {
		return nil, f.fileError(err)
	}
	fixed, scalable, err := f.doc.countBodies()
	if err := cmp.Or(err, f.doc.checkTiles(), f.doc.checkFluids()); err != nil {
		return nil, f.fileError(err)
	}
	f.Settings, f.Seed, f.Bodies, f.FixedSize = f.doc.settings(), f.doc.Seed, fixed+scalable, scalable == 0
	return f, nil
}

// ConfigError ties an error of physics.NewWorld to the line of the setting that caused it.
func (f *File) ConfigError(err error) error {
	if bounds := f.doc.Bounds; bounds != nil && mentionsKey(err.Error(), "bounds") {
		return f.fileError(bounds.wrap(err))
	}
	return f.fileError(f.doc.wrap(err))
}

func (d *document) settings() Settings {
	view := cmp.Or(d.View, &viewEntry{})
	return Settings{
		About: d.About, Warmup: d.Warmup, Steps: d.Steps, Config: d.config(), Dt: d.Dt,
		View: view.Region, YDown: view.YDown, Watch: view.Watch, Help: view.Help, ForceChains: view.ForceChains,
	}
}

func (d *document) config() physics.Config {
	config := physics.Config{
		Gravity: d.Gravity, UnitsPerMeter: d.UnitsPerMeter, Substeps: d.Substeps, ContactHertz: d.ContactHertz,
		RestitutionThreshold: d.RestitutionThreshold, Integrator: physics.Integrator(d.Integrator),
		DisableSleep: !d.Sleep, SleepSpeed: d.SleepSpeed, HitSpeed: d.HitSpeed, DisableContinuous: !d.Continuous,
	}
	if b := d.Bounds; b != nil {
		side := func(given *sideWord) physics.Side { return physics.Side(*cmp.Or(given, &b.Sides)) }
		config.Bounds = physics.Bounds{
			Min: b.Min, Max: b.Max,
			MinX: side(b.MinX), MaxX: side(b.MaxX), MinY: side(b.MinY), MaxY: side(b.MaxY),
			Friction: physics.Some(b.Friction), Restitution: b.Restitution,
		}
	}
	return config
}
