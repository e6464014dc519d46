package physics

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
)

// fliesPast reports whether a contact between two shapes that are apart would deflect a fast one that
// is going to miss. A contact is a plane, found along a shortened path and blind to turning. Only
// pairs that a sweep looks after can do without it.
func (w *World) fliesPast(a, b *side, m *record.Manifold) bool {
	// A is static or else the larger.
	if a.end >= 0 && b.end >= 0 && a.reach < bulkyReaches*b.reach && (w.proxies.list[a.proxy].flags|w.proxies.list[b.proxy].flags)&fired == 0 {
		return false
	}
	if w.config.DisableContinuous || !w.startsFast(a) && !w.startsFast(b) {
		return false
	}
	seconds, spins := float64(w.env.Dt*w.env.Horizon), V(w.env.Spin[a.row], -w.env.Spin[b.row])
	closing := w.velocity(a.row).Sub(w.velocity(b.row)).Dot(V(m.NormalX, m.NormalY))
	if (closing+wide(m.ArmA1, m.ArmB1).Dot(spins))*seconds < float64(m.Gap1) && (closing+wide(m.ArmA2, m.ArmB2).Dot(spins))*seconds < float64(m.Gap2) {
		return false // the plane is not in the way
	}
	convexA, convexB := w.convex(&w.shapes[a.shape]), w.convex(&w.shapes[b.shape])
	touch := w.pairScale(a.shape, b.shape).touch()
	_, hits := narrowphase.TimeOfImpact(&convexA, &convexB, w.coasting(a, seconds), w.coasting(b, seconds), touch, touch)
	return !hits
}

func (w *World) startsFast(s *side) bool {
	dt := w.env.Dt
	return s.end != record.Fixed && w.proxies.list[s.proxy].outruns(w.velocity(s.row).Scale(dt), w.env.Spin[s.row]*dt)
}

// coasting is a shape's motion if nothing touches it.
func (w *World) coasting(s *side, seconds float64) narrowphase.Sweep {
	return narrowphase.Sweep{
		LocalCenter: w.bodyAt(s.row).center, From: s.frame.Position, To: s.frame.Position.AddScaled(w.velocity(s.row), seconds),
		Rotation: s.frame.Rotation, Turn: float64(w.env.Spin[s.row] * seconds),
	}
}
