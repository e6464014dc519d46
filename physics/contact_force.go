package physics

import (
	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
)

// ContactForce returns the mean force that contacts put on a body over the last step, and their
// torque about its centre of mass (about its origin, unless it is dynamic). It serves for static
// bodies too. A sleeping contact goes on giving the force of its last step.
//
// Directions are those of the shapes as they are now, which for an impact between small, fast bodies
// is approximate, and a body that has been removed no longer counts.
func (w *World) ContactForce(b Body) (force Vec, torque float64, ok bool) {
	if !w.Alive(b) {
		return Vec{}, 0, false
	}
	force, torque = w.sumContacts(b, store.NoShape)
	return force, torque, true
}

// ShapeContactForce is the part of ContactForce that acts on one shape: one of the [World.Walls], say.
func (w *World) ShapeContactForce(s Shape) (force Vec, torque float64, ok bool) {
	if !w.store.ShapeHandles.Alive(s.handle) {
		return Vec{}, 0, false
	}
	force, torque = w.sumContacts(w.bodyHandle(w.store.Shapes[s.Index()].Body), store.ShapeIndex(s.Index()))
	return force, torque, true
}

func (w *World) sumContacts(b Body, only store.ShapeIndex) (force Vec, torque float64) {
	center, perSubstep := w.store.Center(w.store.Row(b.index())), num.InverseOrZero(w.store.Env.H)
	w.contacts.EachOf(b.index(), func(s contact.Summary) bool {
		shapeA, shapeB := s.Shapes()
		if only != store.NoShape && shapeA != only && shapeB != only {
			return true
		}
		if c, ok := w.describeContact(b.index(), &s); ok {
			first := w.store.Shapes[shapeA].Body == b.index()
			push := c.Normal.Scale(c.NormalImpulse).AddScaled(c.Normal.Perp(), c.TangentImpulse).Scale(-num.InverseOrZero(w.pace.dt))
			rolling := float64(float64(s.Impulse.Rolling) * perSubstep)
			if first {
				rolling = -rolling
			}
			force, torque = force.Add(push), torque+centerOfPressure(&c, &s, first).Sub(center).Cross(push)+rolling
		}
		return true
	})
	return force, torque
}

// centerOfPressure weights two points by their loads. Seen from B, they come in the other order.
func centerOfPressure(c *Contact, s *contact.Summary, first bool) Vec {
	if c.PointCount < 2 {
		return c.Points[0]
	}
	share, loads := 0.5, [...]float64{float64(s.Impulse.Normal1), float64(s.Impulse.Normal2)}
	if total := loads[0] + loads[1]; total > 0 && s.Points == 2 {
		share = loads[num.OneIf(first)] / total
	}
	return c.Points[0].AddScaled(c.Points[1].Sub(c.Points[0]), share)
}
