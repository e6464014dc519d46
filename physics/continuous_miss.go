package physics

import (
	"math"

	"github.com/jostle/jostle/narrowphase"
)

// fliesPast reports whether two shapes that are apart will miss each other, though one is too fast for
// its contacts to tell. A contact is a plane, found along a shortened path and blind to turning, so it
// would deflect the shape. Only pairs that a sweep looks after can do without it.
func (w *World) fliesPast(a, b *side) bool {
	if w.config.DisableContinuous || !w.outrunsContacts(a) && !w.outrunsContacts(b) {
		return false
	}
	// A is static or else the larger.
	if a.end >= 0 && b.end >= 0 && a.reach < bulkyReaches*b.reach && (w.bodyAt(a.row).flags|w.bodyAt(b.row).flags)&bullet == 0 {
		return false
	}
	convexA, convexB := w.convex(&w.shapes[a.shape]), w.convex(&w.shapes[b.shape])
	_, hits := narrowphase.TimeOfImpact(&convexA, &convexB, w.coasting(a), w.coasting(b), w.tol.touch, w.tol.touch)
	return !hits
}

func (w *World) outrunsContacts(s *side) bool {
	if s.row >= w.table.Awake() {
		return false
	}
	dt, limit := w.env.Dt, w.maxSweep(s.reach)
	return w.velocity(s.row).LenSq()*dt*dt > limit*limit ||
		math.Abs(w.env.Spin[s.row])*dt > swerveReach && w.proxies.list[s.proxy].flags&round == 0
}

// coasting is a shape's motion, if nothing touches it, for as long as this step's contacts act.
func (w *World) coasting(s *side) narrowphase.Sweep {
	seconds := float64(w.env.Dt * w.horizon())
	return narrowphase.Sweep{
		LocalCenter: w.bodyAt(s.row).center, From: s.frame.Position, To: s.frame.Position.AddScaled(w.velocity(s.row), seconds),
		Rotation: s.frame.Rotation, Turn: float64(w.env.Spin[s.row] * seconds),
	}
}
