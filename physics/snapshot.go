package physics

import (
	"cmp"
	"fmt"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/soa"
)

// The ways in which Restore fails, for errors.Is.
var (
	ErrDamagedSnapshot = wire.ErrDamaged // cut short, altered, or not a snapshot at all
	ErrNewerSnapshot   = wire.ErrNewer
)

// docs/snapshots.md describes the format. Every later release must read the logical sections as they
// are written here: add sections, and raise the version, but never change one.
const (
	snapshotMagic   = "JOSTLEWD"
	snapshotVersion = 2

	// layoutVersion tags the history that only this engine can use. Raise it when that section changes,
	// and the sections of other versions are ignored.
	layoutVersion = 5
)

func snapshotFormat() wire.Format { return wire.Format{Magic: snapshotMagic, Version: snapshotVersion} }

// AppendSnapshot appends the world's whole state to buf, for rollback or a saved game. It allocates
// nothing if buf has room. Equal worlds give equal bytes, on every machine.
func (w *World) AppendSnapshot(buf []byte) []byte { return w.appendState(buf, true) }

// appendState appends a snapshot. Unless whole, it leaves out what a History keeps in its own way.
func (w *World) appendState(buf []byte, whole bool) []byte {
	out := snapshotFormat().Begin(buf)
	w.saveConfig(&out)
	w.savePace(&out)
	if whole {
		w.store.SaveBodies(&out)
		w.store.SaveShapes(&out)
	}
	w.joints.Save(&out)
	w.contacts.Save(&out)
	if whole {
		w.sleepers.Save(&out)
	}
	w.sensors.Save(&out)
	w.saveFields(&out)
	w.saveFlow(&out)
	w.saveControl(&out, whole)
	w.water.Save(&out)
	w.saveCharacters(&out)
	w.pairForces.Save(&out)
	w.saveLayout(&out, whole)
	return out.Finish()
}

// saveLayout writes the history that decides the bits of later steps.
func (w *World) saveLayout(out *wire.Writer, whole bool) {
	out.Section("LAYT")
	out.U32(layoutVersion)
	if whole {
		w.store.SaveRows(out)
	}
	if w.contacts.SaveManifolds(out); whole {
		w.contacts.SaveParkedManifolds(out)
	}
	w.joints.SaveImpulses(out)
	w.sleepers.SaveTrends(out)
	w.sensors.SaveChanged(out)
}

// Restore makes the world what it was when a snapshot was taken of it, or of any other world. Handles
// from then work again, and the same calls give the same bits, handles and events. Of the Config only
// Workers, CellSize and GenericKernels are kept. Events are empty until the next step, and its [History] is cleared.
//
// A snapshot from an earlier release opens whole, but may go on with other bits than it did then.
// After an error the world is unchanged. The world keeps the memory of the state that it replaces,
// and from the third restore on allocates nothing.
func (w *World) Restore(snapshot []byte) error {
	if err := w.changeable(); err != nil {
		return err
	}
	err := w.stage(snapshot)
	if err == nil {
		w.adoptRestored()
	}
	return err
}

// adoptRestored takes over the staging world, which has no past in common with this one.
func (w *World) adoptRestored() {
	if w.history != nil {
		w.history.Clear()
	}
	w.adopt(&w.staging.World)
}

// stage reads and checks a snapshot in the staging world.
func (w *World) stage(snapshot []byte) error {
	sections, err := snapshotFormat().Open(snapshot)
	if err == nil {
		if w.staging == nil {
			w.staging = newStaging(store.New(store.Settings{}, w.store.Workers, w.store.Kernels))
		}
		err = w.staging.load(sections, true)
	}
	if err != nil {
		return fmt.Errorf("physics: %w", err)
	}
	return nil
}

// staging is a world that never steps. A snapshot is read into it and checked there, and only then
// changes places with the real one's state.
type staging struct {
	World
	sections []section // that follow the bodies. Each relies on the checks of those before it
}

type section struct {
	tag  string
	load func(wire.Reader) error
}

func newStaging(st *store.Store) *staging {
	s := new(staging)
	s.assemble(st)
	s.sections = []section{
		{"SHAP", s.store.LoadShapes},
		{"JOIN", s.joints.Load},
		{"CONT", s.contacts.Load},
		{"SLEP", s.sleepers.Load},
		{"SENS", s.sensors.Load},
		{"FELD", s.loadFields},
		{"FLOW", s.loadFlow},
		{"CTRL", s.loadControl},
		{"WATR", s.water.Load},
		{"CHAR", s.loadCharacters},
		{"PAIR", s.pairForces.Load},
	}
	return s
}

// load reads what appendState wrote.
func (s *staging) load(sections wire.Sections, whole bool) error {
	layout := sections.Find("LAYT")
	if layout.Empty() || layout.U32() != layoutVersion {
		layout = wire.Reader{}
	}
	hasLayout := !layout.Empty()
	if err := s.loadConfig(sections.Find("CONF")); err != nil {
		return err
	}
	if err := s.loadPace(sections.Find("PACE")); err != nil {
		return err
	}
	s.store.Settings = s.config.settings()
	if whole {
		if err := s.store.LoadBodies(sections.Find("BODY"), &layout, hasLayout); err != nil {
			return cmp.Or(layout.Fault(), err)
		}
	}
	for _, section := range s.sections {
		if !whole && (section.tag == "SHAP" || section.tag == "SLEP") {
			continue
		}
		if err := section.load(sections.Find(section.tag)); err != nil {
			return err
		}
	}
	if hasLayout {
		if s.contacts.LoadManifolds(&layout); whole {
			s.contacts.LoadParkedManifolds(&layout)
		}
		s.joints.LoadImpulses(&layout)
	}
	s.sleepers.LoadTrends(&layout, hasLayout)
	s.sensors.LoadChanged(&layout, hasLayout)
	return layout.Close()
}

// adopt takes over a checked state, and forgets all that was derived from the old one.
func (w *World) adopt(s *World) {
	w.store.Adopt(s.store)
	w.contacts.Adopt(s.contacts)
	w.sleepers.Adopt(s.sleepers)
	w.sensors.Adopt(s.sensors)
	w.adoptAroundStore(s)
}

// adoptAroundStore takes over the state that a History keeps as sections and needs no more help with.
func (w *World) adoptAroundStore(s *World) {
	s.config.Workers, s.config.CellSize, s.config.GenericKernels = w.config.Workers, w.config.CellSize, w.config.GenericKernels
	w.config, w.time, w.pace = s.config, s.time, s.pace
	w.pairs.Reset()
	buffer.Swap(&w.fields, &s.fields)
	w.adoptFlow(s)
	w.water.Adopt(s.water)
	w.pairForces.Adopt(s.pairForces)
	w.characters.adopt(&s.characters)
	w.joints.Adopt(s.joints)
	w.events.reset(false)
	w.observation.redrawn++
}

func (w *World) saveConfig(out *wire.Writer) {
	c, b := w.Config(), &w.config.Bounds
	out.Section("CONF")
	out.F64(c.Gravity.X, c.Gravity.Y, c.UnitsPerMeter, c.ContactHertz, c.RestitutionThreshold.value, c.SleepSpeed, c.HitSpeed.value)
	out.F64(b.Min.X, b.Min.Y, b.Max.X, b.Max.Y, b.Friction.value, b.Restitution, w.store.Env.H, w.time)
	for _, side := range [...]Side{b.MinX, b.MaxX, b.MinY, b.MaxY} {
		out.U8(uint8(side))
	}
	out.Len(c.Substeps)
	out.U8(uint8(c.Integrator))
	out.Bool(c.DisableSleep)
	out.Bool(c.DisableContinuous)
	out.U32(w.store.Walls.Index)
	out.U32(w.store.Walls.Generation)
}

func (s *staging) loadConfig(in wire.Reader) error {
	s.config = Config{RestitutionThreshold: Some(0), HitSpeed: Some(0), Bounds: Bounds{Friction: Some(0)}}
	c, b := &s.config, &s.config.Bounds
	in.F64s(&c.Gravity.X, &c.Gravity.Y, &c.UnitsPerMeter, &c.ContactHertz, &c.RestitutionThreshold.value, &c.SleepSpeed, &c.HitSpeed.value)
	in.F64s(&b.Min.X, &b.Min.Y, &b.Max.X, &b.Max.Y, &b.Friction.value, &b.Restitution)
	s.store.Env.H, s.time = in.Between(0, tuning.MaxDt), in.Between(0, tuning.MaxStateSize)
	b.MinX, b.MaxX, b.MinY, b.MaxY = Side(in.U8()), Side(in.U8()), Side(in.U8()), Side(in.U8())
	c.Substeps, c.Integrator, c.DisableSleep, c.DisableContinuous = in.Index(tuning.MaxSubsteps+1), Integrator(in.U8()), in.Bool(), in.Bool()
	walls := soa.Handle{Index: in.U32(), Generation: in.U32()}
	in.Require(c.check() == nil && min(c.UnitsPerMeter, c.ContactHertz, c.SleepSpeed, float64(c.Substeps)) > 0, "a setting is out of range")
	in.Require(walls == b.wallsHandle(), "the walls are not the first body")
	return in.Close()
}
