package physics

import (
	"math"
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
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
	row := w.store.Row(b.index())
	pose := w.store.Pose(row)
	return State{pose.Position, pose.Rotation, w.store.Velocity(row), w.store.Env.Spin[row]}, true
}

// VelocityAt returns the velocity of the point of a body that is at a place in the world. It returns false if the
// handle is stale or the point is not valid.
func (w *World) VelocityAt(b Body, point Vec) (Vec, bool) {
	if !w.Alive(b) || !check.InRange(point) {
		return Vec{}, false
	}
	row := w.store.Row(b.index())
	return w.store.Velocity(row).AddScaled(w.Offset(w.store.Center(row), point).Perp(), w.store.Env.Spin[row]), true
}

// Hash returns a digest of every body's pose and velocity, in the order of Index. Compare it between
// machines to find out whether their worlds have drifted apart. It is not cryptographic.
func (w *World) Hash() uint64 {
	const multiplier = 0x9e3779b97f4a7c15 // odd, so each round is one to one
	hash := uint64(w.store.BodyHandles.Len())
	c := &w.store.Env.Columns
	for b := range w.Bodies() {
		row := w.store.Row(b.index())
		for _, x := range [...]float64{c.X[row], c.Y[row], c.Cos[row], c.Sin[row], c.VX[row], c.VY[row], c.Spin[row]} {
			hash = bits.RotateLeft64((hash^math.Float64bits(x))*multiplier, 29)
		}
	}
	return hash
}
