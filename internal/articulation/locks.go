package articulation

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// A locked axis of a body is left out of the linear system, as the spin of one that cannot turn is. So it is exact, and
// the body's joints and its contacts with the ground feel an infinite mass along it. The kernels know nothing of locks, so
// what their constraints add along one is taken back before each solve, as a rigid row would take it back.

// LocksOf returns the locked axes of the body at an end.
func (s *Set) LocksOf(end record.End) record.Locks {
	if m := s.Of(end); m != nil {
		return m.bodies[s.places[end].body].locks
	}
	return 0
}

// holdLocks clears all that moves the bodies along their locked axes.
func (m *Articulation) holdLocks() {
	for i := 0; i < int(m.dynamicCount) && m.locks != 0; i++ {
		b := &m.bodies[i]
		motion, drive := &m.env.Motions[b.end], &m.env.Drives[b.end]
		if b.locks&record.LockX != 0 {
			motion.VX, motion.DX, drive.FreeX, drive.KickX = 0, 0, 0, 0
		}
		if b.locks&record.LockY != 0 {
			motion.VY, motion.DY, drive.FreeY, drive.KickY = 0, 0, 0, 0
		}
	}
}

// isHeld reports whether an anchor or a lock can take momentum from the articulation.
func (m *Articulation) isHeld() bool { return m.anchored || m.locks != 0 }

// unlocked returns a vector without its parts along a body's locked axes.
func (b *body) unlocked(t vec3) vec3 {
	free := b.locks.Free(geom.V(t.x, t.y))
	return vec3{free.X, free.Y, t.w}
}

// invMass returns the inverse mass along an axis that is not locked, or 0 if there is none.
func (b *body) invMass() float64 { return atLeast(b.inverse.x, b.inverse.y) }
