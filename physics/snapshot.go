package physics

import (
	"cmp"
	"fmt"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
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
	layoutVersion = 4
)

func snapshotFormat() wire.Format { return wire.Format{Magic: snapshotMagic, Version: snapshotVersion} }

// AppendSnapshot appends the world's whole state to buf, for rollback or a saved game. It allocates
// nothing if buf has room. Equal worlds give equal bytes, on every machine.
func (w *World) AppendSnapshot(buf []byte) []byte {
	out := snapshotFormat().Begin(buf)
	w.saveConfig(&out)
	w.savePace(&out)
	w.saveBodies(&out)
	w.saveShapes(&out)
	w.saveJoints(&out)
	w.saveContacts(&out)
	w.saveSleep(&out)
	w.saveSensors(&out)
	w.saveFields(&out)
	w.saveFlow(&out)
	w.saveLayout(&out)
	return out.Finish()
}

// Restore makes the world what it was when a snapshot was taken of it, or of any other world. Handles
// from then work again, and the same calls give the same bits, handles and events. Of the Config only
// Workers, CellSize and GenericKernels are kept. Events are empty until the next step.
//
// A snapshot from an earlier release opens whole, but may go on with other bits than it did then.
// After an error the world is unchanged. The world keeps the memory of the state that it replaces,
// and from the third restore on allocates nothing.
func (w *World) Restore(snapshot []byte) error {
	err := w.stage(snapshot)
	if err == nil {
		w.adopt(&w.staging.World)
	}
	return err
}

func (w *World) stage(snapshot []byte) error {
	sections, err := snapshotFormat().Open(snapshot)
	if err == nil {
		if w.staging == nil {
			w.staging = &staging{}
			w.staging.table = soa.NewBodies(&w.staging.env.Columns, nil)
		}
		err = w.staging.load(sections)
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
	rows   []record.BodyIndex
	marks  []bool
	points []Vec // of one outline: its points, then its normals

	// By index: alive or retired. Only those can be named, since no record outlasts its subject by a step.
	knownBodies, knownShapes []bool

	keys []contactKey // of all contacts, awake and asleep
}

func markKnown(known []bool, t *record.HandleTable) []bool {
	known = buffer.Sized(known, len(t.Generations))
	for index, generation := range t.Generations {
		known[index] = generation&1 == 1
	}
	for _, index := range t.Retired {
		known[index] = true
	}
	return known
}

// readKnown reads the index of a body or a shape.
func readKnown(in *wire.Reader, known []bool) int {
	index := in.Index(len(known))
	in.Require(!in.OK() || known[index], "it names a body or a shape that is long gone")
	return index
}

func (s *staging) load(sections wire.Sections) error {
	layout := sections.Find("LAYT")
	if layout.Empty() || layout.U32() != layoutVersion {
		layout = wire.Reader{}
	}
	hasLayout := !layout.Empty()
	// Each of these relies on the checks of the ones before it.
	if err := s.loadConfig(sections.Find("CONF")); err != nil {
		return err
	}
	if err := s.loadPace(sections.Find("PACE")); err != nil {
		return err
	}
	if err := s.loadBodies(sections.Find("BODY"), &layout, hasLayout); err != nil {
		return cmp.Or(layout.Fault(), err)
	}
	for _, section := range [...]struct {
		tag  string
		load func(*staging, wire.Reader) error
	}{
		{"SHAP", (*staging).loadShapes},
		{"JOIN", (*staging).loadJoints},
		{"CONT", (*staging).loadContacts},
		{"SLEP", (*staging).loadSleep},
		{"SENS", (*staging).loadSensors},
		{"FELD", (*staging).loadFields},
		{"FLOW", (*staging).loadFlow},
	} {
		if err := section.load(s, sections.Find(section.tag)); err != nil {
			return err
		}
	}
	if hasLayout {
		s.loadFaces(&layout)
		s.loadJointImpulses(&layout)
	}
	s.loadTrends(&layout, hasLayout)
	s.loadUnsensed(&layout, hasLayout)
	return layout.Close()
}

// adopt takes over a checked state, and forgets all that was derived from the old one.
func (w *World) adopt(s *World) {
	s.config.Workers, s.config.CellSize, s.config.GenericKernels = w.config.Workers, w.config.CellSize, w.config.GenericKernels
	if s.period != w.period {
		w.finder = w.newFinder(s.period)
	}
	w.config, w.period, w.walls, w.env.H = s.config, s.period, s.walls, s.env.H
	w.time, w.pace, w.order, w.hitShapes = s.time, s.pace, s.order, s.hitShapes
	exchange(&w.fields, &s.fields)
	w.adoptFlow(s)
	exchange(&w.bodyHandles, &s.bodyHandles)
	exchange(&w.shapeHandles, &s.shapeHandles)
	exchange(&w.bodies, &s.bodies)
	exchange(&w.givenMasses, &s.givenMasses)
	exchange(&w.shapes, &s.shapes)
	exchange(&w.catalog, &s.catalog)
	exchange(&w.contacts.now, &s.contacts.now)
	exchange(&w.sleepers.count, &s.sleepers.count)
	exchange(&w.sleepers.trends, &s.sleepers.trends)
	exchange(&w.sleepers.links, &s.sleepers.links)
	exchange(&w.sleepers.parked, &s.sleepers.parked)
	exchange(&w.sleepers.woken, &s.sleepers.woken)
	exchange(&w.sensors.overlaps, &s.sensors.overlaps)
	w.adoptJoints(s)
	w.table.Exchange(s.table)
	w.resetSensors(s.sensors.changed)

	for index := range shapeIndex(max(len(w.shapes), len(s.shapes))) {
		if int(index) < len(w.shapes) && w.shapes[index].outline.count > 0 && w.bodies[w.shapes[index].body].isFixed() {
			w.fileFixed(index)
		} else {
			w.fixed.Remove(int(index))
		}
	}
	w.renumbered, w.env.Forced = true, 1
	for row := range record.Row(len(w.env.Body)) {
		w.noteTuning(row)
	}
	for i := range w.contacts.chunks {
		w.contacts.chunks[i].drowsy = 0
	}
	w.events.reset(false)
	w.touching.awake.Invalidate()
	w.touching.parked.Invalidate()
	w.offCenter.Invalidate()
	w.allMoved()
}

func exchange[T any](a, b *T) { *a, *b = *b, *a }

func (w *World) saveConfig(out *wire.Writer) {
	c, b := w.Config(), &w.config.Bounds
	out.Section("CONF")
	out.F64(c.Gravity.X, c.Gravity.Y, c.UnitsPerMeter, c.ContactHertz, c.RestitutionThreshold.value, c.SleepSpeed, c.HitSpeed.value)
	out.F64(b.Min.X, b.Min.Y, b.Max.X, b.Max.Y, b.Friction.value, b.Restitution, w.env.H, w.time)
	for _, side := range [...]Side{b.MinX, b.MaxX, b.MinY, b.MaxY} {
		out.U8(uint8(side))
	}
	out.Len(c.Substeps)
	out.U8(uint8(c.Integrator))
	out.Bool(c.DisableSleep)
	out.Bool(c.DisableContinuous)
	out.U32(w.walls.handle.Index)
	out.U32(w.walls.handle.Generation)
}

func (s *staging) loadConfig(in wire.Reader) error {
	s.config = Config{RestitutionThreshold: Some(0), HitSpeed: Some(0), Bounds: Bounds{Friction: Some(0)}}
	c, b := &s.config, &s.config.Bounds
	in.F64s(&c.Gravity.X, &c.Gravity.Y, &c.UnitsPerMeter, &c.ContactHertz, &c.RestitutionThreshold.value, &c.SleepSpeed, &c.HitSpeed.value)
	in.F64s(&b.Min.X, &b.Min.Y, &b.Max.X, &b.Max.Y, &b.Friction.value, &b.Restitution)
	s.env.H, s.time = in.Between(0, tuning.MaxDt), in.Between(0, tuning.MaxStateSize)
	b.MinX, b.MaxX, b.MinY, b.MaxY = Side(in.U8()), Side(in.U8()), Side(in.U8()), Side(in.U8())
	c.Substeps, c.Integrator, c.DisableSleep, c.DisableContinuous = in.Index(tuning.MaxSubsteps+1), Integrator(in.U8()), in.Bool(), in.Bool()
	s.walls.handle = soa.Handle{Index: in.U32(), Generation: in.U32()}
	in.Require(c.check() == nil && min(c.UnitsPerMeter, c.ContactHertz, c.SleepSpeed, float64(c.Substeps)) > 0, "a setting is out of range")
	walled := b.MinX == Wall || b.MaxX == Wall || b.MinY == Wall || b.MaxY == Wall
	in.Require(s.walls.handle == soa.Handle{Generation: uint32(num.OneIf(walled))}, "the walls are not the first body")
	s.period = b.period()
	return in.Close()
}
