package physics

import (
	"bytes"
	"fmt"
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/compare"
)

// Difference is one field in which two worlds, crowds or fluids differ. Its text is for people, and may change between releases.
type Difference struct {
	Subject string // such as "world", "body 7/1" or "particle 40"
	Body    Body   // if the subject is a body or an agent
	Field   string // such as "velocity" or "shapes[0].friction"; "exists" if only one of the two has the subject
	A, B    string // its two values, with every digit that tells them apart
}

// String returns the difference as one line.
func (d Difference) String() string {
	return fmt.Sprintf("%s: %s: %s != %s", d.Subject, d.Field, d.A, d.B)
}

// Diff says how two worlds differ, which shows where a desync began. It returns nothing exactly if their snapshots are equal,
// so that the same calls would give both the same bits. [World.Hash] is far cheaper, but covers only poses and velocities.
//
// The settings come first, then the bodies in the order of Index, the joints, and the rest. Things are matched by their handles,
// and limit is the most of each kind that are reported, though at least one is. What a world remembers of its last steps, such as
// the forces of contacts, is reported only if nothing else differs.
func Diff(a, b *World, limit int) []Difference {
	first, second := a.AppendSnapshot(nil), b.AppendSnapshot(nil)
	if bytes.Equal(first, second) {
		return nil
	}
	r := &compare.Report[Body]{Limit: limit}
	compare.Values(r, "world", a.settingsToCompare(), b.settingsToCompare())
	diffEach(r, a, b, (*World).Bodies, (*World).bodyToCompare)
	diffEach(r, a, b, (*World).Joints, (*World).jointToCompare)
	diffEach(r, a, b, (*World).Fields, (*World).FieldDef)
	diffEach(r, a, b, (*World).Waters, (*World).WaterDef)
	diffEach(r, a, b, (*World).PairForces, (*World).PairForceDef)
	diffEach(r, a, b, (*World).Emitters, (*World).EmitterInfo)
	diffEach(r, a, b, (*World).Sinks, (*World).SinkInfo)
	if len(r.Lines) == 0 {
		diffEach(r, a, b, (*World).Bodies, (*World).traceToCompare)
	}
	if len(r.Lines) == 0 {
		compare.Sections(r, "world", snapshotFormat(), first, second, map[string]string{
			"CONF": "settings", "PACE": "division of steps", "BODY": "handles of bodies", "SHAP": "handles of shapes",
			"JOIN": "handles and order of joints", "CONT": "impulses of contacts", "SLEP": "sleeping islands", "SENS": "overlaps of sensors",
			"FELD": "handles of fields", "FLOW": "emitters, sinks and lifetimes", "WATR": "handles of water", "CTRL": "hooks and caps",
			"CHAR": "characters", "PAIR": "handles of pair forces", "LAYT": "order of solving, and kept impulses",
		})
	}
	differences := make([]Difference, len(r.Lines))
	for i, line := range r.Lines {
		differences[i] = Difference(line)
	}
	return differences
}

func diffEach[Handle, V any](r *compare.Report[Body], a, b *World, all func(*World) iter.Seq[Handle], get func(*World, Handle) (V, bool)) {
	side := func(w *World) compare.Side[Handle, V] {
		return compare.Side[Handle, V]{Keys: all(w), Get: func(h Handle) (V, bool) { return get(w, h) }}
	}
	compare.Each(r, "%v", side(a), side(b))
}

// The names of the fields of the structs below are those of a Difference.

type comparedSettings struct {
	Time, LastDt float64
	Config
}

func (w *World) settingsToCompare() comparedSettings {
	c := w.Config()
	c.Workers, c.CellSize, c.GenericKernels, c.filled = 0, 0, false, Config{}.filled // No snapshot holds the first three.
	return comparedSettings{w.time, w.pace.dt, c}
}

type comparedBody struct {
	BodyDef
	Inertia      float64
	CenterOfMass Vec
	Force        Vec
	Torque       float64
	Shapes       []comparedShape
}

type comparedShape struct {
	Handle Shape
	Radius float64
	Points []Vec
	ShapeInfo
}

func (w *World) bodyToCompare(b Body) (comparedBody, bool) {
	def, ok := w.BodyDef(b)
	if !ok {
		return comparedBody{}, false
	}
	mass, _ := w.Mass(b)
	def.Mass = mass.Mass
	c, row := &w.store.Env.Columns, w.store.Row(b.index())
	body := comparedBody{BodyDef: def, Inertia: mass.Inertia, CenterOfMass: mass.Center, Force: V(c.ForceX[row], c.ForceY[row]), Torque: c.Torque[row]}
	for shape := range w.Shapes(b) {
		info, _ := w.ShapeInfo(shape)
		convex := w.store.Convex(&w.store.Shapes[shape.Index()])
		body.Shapes = append(body.Shapes, comparedShape{shape, convex.Radius, convex.Points, info})
	}
	return body, true
}

// comparedTrace is what the last steps left in a body, and the numbers from which its position and angle are rounded.
type comparedTrace struct {
	Center       Vec
	Rotation     geom.Rot
	SecondsStill float64
	ContactForce Vec
}

func (w *World) traceToCompare(b Body) (comparedTrace, bool) {
	if !w.Alive(b) {
		return comparedTrace{}, false
	}
	c, row := &w.store.Env.Columns, w.store.Row(b.index())
	force, _, _ := w.ContactForce(b)
	return comparedTrace{V(c.X[row], c.Y[row]), geom.Rot{Cos: c.Cos[row], Sin: c.Sin[row]}, c.Still[row], force}, true
}

type comparedJoint struct {
	JointDef
	Force  Vec
	Torque float64
}

func (w *World) jointToCompare(j Joint) (comparedJoint, bool) {
	def, ok := w.JointDef(j)
	state, _ := w.JointState(j)
	return comparedJoint{def, state.Force, state.Torque}, ok
}
