package scene

import (
	"cmp"
	"io"

	"github.com/jostle/jostle/physics"
)

// Load reads a scene file, as docs/scene-file.md describes it. The name stands for the file in messages,
// and becomes the scene's. A mistake gives a [*FileError]: here, or from [Scene.Start] if it takes a
// world to find it. Nothing in a file makes Load or Start open another.
func Load(name string, r io.Reader) (Scene, error) {
	text, err := readSource(r)
	if err != nil {
		return Scene{}, &FileError{File: name, Err: err}
	}
	f := &file{source: source{name, text}}
	root, err := f.parse()
	if err != nil {
		return Scene{}, err
	}
	if f.doc, err = decodeDocument(&root); err != nil {
		return Scene{}, f.explain(err)
	}
	fixed, scalable, err := f.doc.census()
	if err := cmp.Or(err, f.doc.checkTiles()); err != nil {
		return Scene{}, f.explain(err)
	}
	return Scene{
		Name: name, About: f.doc.About, Bodies: fixed + scalable, FixedSize: scalable == 0,
		Warmup: f.doc.Warmup, Steps: f.doc.Steps, Seed: f.doc.Seed, Setup: f.setup,
	}, nil
}

// file is a loaded scene file. It never changes, so any number of simulations may share it.
type file struct {
	source
	doc *document
}

func (f *file) setup(opts Options) Setup {
	view := cmp.Or(f.doc.View, &viewEntry{})
	return Setup{
		Config: f.doc.config(), Dt: f.doc.Dt,
		Watch: view.Watch, View: view.Region, YDown: view.YDown, Help: view.Help,
		file: f,
		Populate: func(sim *Simulation) {
			doc, err := f.doc.varied(opts)
			if err == nil {
				sim.script = &script{source: &f.source, doc: doc, sim: sim}
				err = sim.script.build()
			}
			sim.err = cmp.Or(sim.err, f.explain(err))
		},
	}
}

// blameConfig ties the refusal of the world's settings to their line.
func (f *file) blameConfig(err error) error {
	if bounds := f.doc.Bounds; bounds != nil && speaksOf(err.Error(), "bounds") {
		return f.explain(bounds.blame(err))
	}
	return f.explain(f.doc.blame(err))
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
