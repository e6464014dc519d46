package store

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Center returns a row's centre of mass in the world.
func (st *Store) Center(row record.Row) geom.Vec { return geom.V(st.Env.X[row], st.Env.Y[row]) }

// Velocity returns the velocity of a row's centre of mass.
func (st *Store) Velocity(row record.Row) geom.Vec { return geom.V(st.Env.VX[row], st.Env.VY[row]) }

// Rotation returns a row's orientation.
func (st *Store) Rotation(row record.Row) geom.Rot {
	return geom.Rot{Cos: st.Env.Cos[row], Sin: st.Env.Sin[row]}
}

// Pose returns the frame in which a body's shapes are given.
func (st *Store) Pose(row record.Row) geom.Pose {
	rotation := st.Rotation(row)
	return geom.Pose{Position: st.Center(row).Sub(rotation.Apply(st.BodyAt(row).Center)), Rotation: rotation}
}

// Place sets the pose of a body's frame, and wraps a moving body between the periodic sides.
func (st *Store) Place(row record.Row, pose geom.Pose) {
	b := st.BodyAt(row)
	center := pose.Apply(b.Center)
	st.Env.X[row], st.Env.Y[row] = center.X, center.Y
	st.Env.Cos[row], st.Env.Sin[row] = pose.Rotation.Cos, pose.Rotation.Sin
	if laps := b.Laps; b.Kind != Static {
		// A jump of whole periods changes the identities of contacts, and nothing that the grid sees.
		if st.wrap(row); b.Laps != laps {
			st.Relist(st.Env.Body[row])
		}
	}
}

// MassPose returns a row's centre of mass and orientation.
func (st *Store) MassPose(row record.Row) geom.Pose {
	return geom.Pose{Position: st.Center(row), Rotation: st.Rotation(row)}
}

// IsMoving reports whether a row has any velocity or spin.
func (st *Store) IsMoving(row record.Row) bool {
	return st.Velocity(row) != geom.Vec{} || st.Env.Spin[row] != 0
}

// GravityOn returns the acceleration that gravity gives a row, which is zero unless it is dynamic.
func (st *Store) GravityOn(row record.Row) geom.Vec {
	if st.Env.InvMass[row] == 0 {
		return geom.Vec{}
	}
	return st.LocksAt(row).Free(st.Gravity().Scale(st.Env.GravityScale[row]))
}

// Gravity returns the gravity of the present step.
func (st *Store) Gravity() geom.Vec { return geom.V(st.Env.GravityX, st.Env.GravityY) }

// NoteDragOrGravityScale must follow a write to a row's drag or gravity scale. The kernels skip those columns until
// some body has other values than the defaults.
func (st *Store) NoteDragOrGravityScale(row record.Row) {
	if c := &st.Env.Columns; c.LinearDrag[row] != 0 || c.AngularDrag[row] != 0 || c.GravityScale[row] != 1 {
		st.Env.HasDragOrGravityScale = 1
	}
}
