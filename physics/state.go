package physics

import (
	"math"
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// State is where a body is and how it moves.
type State struct {
	Position Vec // of the body's origin
	Rotation geom.Rot
	Velocity Vec     // of the centre of mass
	Spin     float64 // radians a second
}

// Angle returns the rotation in radians, from -pi to pi.
func (s State) Angle() float64 { return s.Rotation.Angle() }

// Pose returns the body's frame.
func (s State) Pose() geom.Pose { return geom.Pose{Position: s.Position, Rotation: s.Rotation} }

// State returns a body's state, or false if the handle is stale.
func (w *World) State(b Body) (State, bool) {
	if !w.Alive(b) {
		return State{}, false
	}
	row := w.table.Row(b.index())
	pose := w.pose(row)
	return State{pose.Position, pose.Rotation, w.velocity(row), w.env.Spin[row]}, true
}

func (w *World) center(row record.Row) Vec   { return V(w.env.X[row], w.env.Y[row]) }
func (w *World) velocity(row record.Row) Vec { return V(w.env.VX[row], w.env.VY[row]) }

func (w *World) rotation(row record.Row) geom.Rot {
	return geom.Rot{Cos: w.env.Cos[row], Sin: w.env.Sin[row]}
}

// pose returns the frame in which a body's shapes are given.
func (w *World) pose(row record.Row) geom.Pose {
	rotation := w.rotation(row)
	return geom.Pose{Position: w.center(row).Sub(rotation.Apply(w.bodyAt(row).center)), Rotation: rotation}
}

// place undoes pose.
func (w *World) place(row record.Row, pose geom.Pose) {
	b := w.bodyAt(row)
	center := pose.Apply(b.center)
	w.env.X[row], w.env.Y[row] = center.X, center.Y
	w.env.Cos[row], w.env.Sin[row] = pose.Rotation.Cos, pose.Rotation.Sin
	if laps := b.laps; b.kind != Static {
		// A jump of whole periods changes the identities of contacts, and nothing that the grid sees.
		w.wrap(row)
		w.renumbered = w.renumbered || b.laps != laps
	}
}

// Hash returns a digest of every body's pose and velocity, in the order of Index. Compare it between
// machines to find out whether their worlds have drifted apart. It is not cryptographic.
func (w *World) Hash() uint64 {
	const multiplier = 0x9e3779b97f4a7c15 // odd, so each round is one to one
	hash := uint64(w.bodyHandles.Len())
	c := &w.env.Columns
	for b := range w.Bodies() {
		row := w.table.Row(b.index())
		for _, x := range [...]float64{c.X[row], c.Y[row], c.Cos[row], c.Sin[row], c.VX[row], c.VY[row], c.Spin[row]} {
			hash = bits.RotateLeft64((hash^math.Float64bits(x))*multiplier, 29)
		}
	}
	return hash
}
