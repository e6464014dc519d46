package store

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

func (st *Store) Center(row record.Row) geom.Vec { return geom.V(st.Env.X[row], st.Env.Y[row]) }

func (st *Store) Velocity(row record.Row) geom.Vec { return geom.V(st.Env.VX[row], st.Env.VY[row]) }

func (st *Store) Rotation(row record.Row) geom.Rot {
	return geom.Rot{Cos: st.Env.Cos[row], Sin: st.Env.Sin[row]}
}

// Pose returns the frame in which a body's shapes are given.
func (st *Store) Pose(row record.Row) geom.Pose {
	rotation := st.Rotation(row)
	return geom.Pose{Position: st.Center(row).Sub(rotation.Apply(st.BodyAt(row).Center)), Rotation: rotation}
}

// Place undoes pose.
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

func (st *Store) MassPose(row record.Row) geom.Pose {
	return geom.Pose{Position: st.Center(row), Rotation: st.Rotation(row)}
}

func (st *Store) IsMoving(row record.Row) bool {
	return st.Velocity(row) != geom.Vec{} || st.Env.Spin[row] != 0
}

func (st *Store) GravityOn(row record.Row) geom.Vec {
	if st.Env.InvMass[row] == 0 {
		return geom.Vec{}
	}
	return st.Gravity().Scale(st.Env.GravityScale[row])
}

// Gravity returns that of the present step.
func (st *Store) Gravity() geom.Vec { return geom.V(st.Env.GravityX, st.Env.GravityY) }
