package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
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
	total, err := w.checkedMass(Kind(w.store.Bodies[b.index()].Kind), mass, w.partsOf(b.index(), store.NoShape))
	if err == nil {
		w.store.GiveMass(b.index(), mass)
		w.reshaped(b.index(), total)
	}
	return err
}

// partsOf lists a body's shapes as they would be without one, or NoShape, and with others.
func (w *World) partsOf(index record.BodyIndex, without store.ShapeIndex, with ...ShapeDef) parts {
	return parts{w, &w.store.Bodies[index], without, with}
}

// massAfterChange returns the mass that a body would have after a change of shapes.
func (w *World) massAfterChange(index record.BodyIndex, without store.ShapeIndex, with ...ShapeDef) (geom.Mass, error) {
	return w.checkedMass(Kind(w.store.Bodies[index].Kind), w.store.GivenMass(index), w.partsOf(index, without, with...))
}

// reshaped wakes a body whose shapes or mass have changed, and gives it the new mass.
func (w *World) reshaped(index record.BodyIndex, mass geom.Mass) {
	if w.store.Bodies[index].Kind != store.Static {
		w.sleepers.Wake(index)
		w.moveCenter(w.store.Row(index), mass)
		w.store.Relist(index)
	}
}

// moveCenter gives a body a new mass, leaving each of its points where it is and as fast.
func (w *World) moveCenter(row record.Row, mass geom.Mass) {
	b, pose := w.store.BodyAt(row), w.store.Pose(row)
	shift := pose.Rotation.Apply(mass.Center.Sub(b.Center))
	w.store.SetMass(row, mass)
	if shift != (Vec{}) {
		w.store.Place(row, pose)
		v := check.CappedVec(w.store.Velocity(row).AddScaled(shift.Perp(), w.store.Env.Spin[row]))
		w.store.Env.VX[row], w.store.Env.VY[row] = v.X, v.Y
		w.store.StopOnLockedAxes(row)
		w.contacts.ForgetManifolds(w.store.Env.Body[row])
		w.store.ReindexBody(w.store.Env.Body[row]) // it may have wrapped
	}
}
