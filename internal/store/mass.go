package store

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// SetMass sets a body's mass, inertia and local centre of mass. The row's position is that centre, so the caller must
// follow it with Place.
func (st *Store) SetMass(row record.Row, mass geom.Mass) {
	b := st.BodyAt(row)
	if b.Flags&FixedRotation != 0 {
		mass.Inertia = 0
	}
	b.Center = mass.Center
	st.Env.InvMass[row], st.Env.InvInertia[row] = num.InverseOrZero(mass.Mass), num.InverseOrZero(mass.Inertia)
}

// GivenMass returns the mass that the user set, or zero if it comes from the shapes.
func (st *Store) GivenMass(index record.BodyIndex) geom.Mass {
	if st.Bodies[index].Flags&massGiven == 0 {
		return geom.Mass{}
	}
	return st.givenMasses[index]
}

// GiveMass records a mass that the user set, or forgets it if mass.Mass is 0. It does not change the columns.
func (st *Store) GiveMass(index record.BodyIndex, mass geom.Mass) {
	if st.Bodies[index].Flags &^= massGiven; mass.Mass != 0 {
		st.Bodies[index].Flags |= massGiven
		st.givenMasses = buffer.Extended(st.givenMasses, len(st.Bodies))
		st.givenMasses[index] = mass
	}
}
