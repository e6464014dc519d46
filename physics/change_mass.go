package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
)

// SetMass overrides what a body's shapes give it while it is dynamic. With only mass.Mass set it acts
// as [BodyDef.Mass] does. With Inertia set too, Center and Inertia are used as they are. The zero
// value goes back to the shapes' densities.
func (w *World) SetMass(b Body, mass geom.Mass) error {
	var k check.Values
	k.Mass(mass)
	if _, err := w.checked(b, k); err != nil {
		return err
	}
	total, err := w.weigh(w.bodies[b.index()].kind, mass, w.partsOf(b.index(), noShape))
	if err == nil {
		w.giveMass(b.index(), mass)
		w.reshaped(b.index(), total)
	}
	return err
}

// Mass returns what the user set, if anything.
func (w *World) givenMass(index record.BodyIndex) geom.Mass {
	if w.bodies[index].flags&massGiven == 0 {
		return geom.Mass{}
	}
	return w.givenMasses[index]
}

func (w *World) giveMass(index record.BodyIndex, mass geom.Mass) {
	if w.bodies[index].flags &^= massGiven; mass.Mass != 0 {
		w.bodies[index].flags |= massGiven
		w.givenMasses = buffer.Extended(w.givenMasses, len(w.bodies))
		w.givenMasses[index] = mass
	}
}

// partsOf lists a body's shapes as they would be without one, or noShape, and with others.
func (w *World) partsOf(index record.BodyIndex, without shapeIndex, with ...ShapeDef) parts {
	return parts{w, &w.bodies[index], without, with}
}

// reweigh returns the mass that a body would have after a change of shapes.
func (w *World) reweigh(index record.BodyIndex, without shapeIndex, with ...ShapeDef) (geom.Mass, error) {
	return w.weigh(w.bodies[index].kind, w.givenMass(index), w.partsOf(index, without, with...))
}

// reshaped wakes a body whose shapes or mass have changed, and gives it the new mass.
func (w *World) reshaped(index record.BodyIndex, mass geom.Mass) {
	if w.bodies[index].kind != Static {
		w.wake(index)
		w.moveCenter(w.table.Row(index), mass)
		w.relist(index)
	}
}

// moveCenter gives a body a new mass, leaving each of its points where it is and as fast.
func (w *World) moveCenter(row record.Row, mass geom.Mass) {
	b, pose := w.bodyAt(row), w.pose(row)
	shift := pose.Rotation.Apply(mass.Center.Sub(b.center))
	w.setMass(row, mass)
	if shift != (Vec{}) {
		w.place(row, pose)
		v := check.CappedVec(w.velocity(row).AddScaled(shift.Perp(), w.env.Spin[row]))
		w.env.VX[row], w.env.VY[row] = v.X, v.Y
		w.forgetFaces(w.env.Body[row])
		w.fileShapes(w.env.Body[row]) // it may have wrapped
	}
}

// forgetFaces stops the reuse of a body's manifolds, which are relative to its centre of mass.
func (w *World) forgetFaces(index record.BodyIndex) {
	now := &w.contacts.now
	for _, spans := range now.spans {
		for i := spans[manifolds].first; i < spans[manifolds].end; i++ {
			if bits := now.keys[manifolds][i].bits; w.shapes[bits.shapeA()].body == index || w.shapes[bits.shapeB()].body == index {
				now.faces[i].Reusable = false
			}
		}
	}
}
