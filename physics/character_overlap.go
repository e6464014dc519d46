package physics

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// depenetrate pushes a character out of the shapes that have come too near, and reports whether there were any. It
// takes the deepest first, since that is never the inner side of a seam that it has only just sunk into.
func (m *mover) depenetrate() (pushed bool) {
	o, found := m.deepestOverlap(m.Position)
	for i := 0; found && i < tuning.MaxSlides; i++ {
		m.recordSurface(&o)
		rule := castRule{depenetrating: true, passes: m.yielding()}
		if rank := m.rankOf(o.role, o.Body); m.yieldsTo(rank) {
			m.rank, rule.passes = min(rank, math.MaxUint8-1)+1, rule.passes|fellowRole
		}
		m.slide(o.Normal.Scale(m.skin-o.gap), rule)
		o, found = m.deepestOverlap(m.Position)
		pushed = true
	}
	if m.Squeezed = found && o.gap < -m.skin; !m.Squeezed {
		return pushed
	}
	switch kind := m.world.store.Bodies[o.Body.index()].Kind; {
	case kind == store.Static && (m.placed || m.isBuried()):
		m.Squeezed = !m.moveToFreePlace(cmp.Or(m.up, o.Normal), false)
	case kind == store.Kinematic && m.placed && o.role != pusherRole:
		m.Squeezed = !m.moveToFreePlace(cmp.Or(m.right, o.Normal), true)
	}
	return pushed
}

// yielding returns the roles that give way when a character is pushed into them.
func (m *mover) yielding() obstacleRole {
	if m.Body != (Body{}) {
		return dynamicRoles
	}
	return lightRole
}

// rankOf returns the characterBody.rank of an obstacle's body.
func (m *mover) rankOf(role obstacleRole, b Body) uint8 {
	if role != fellowRole {
		return 0
	}
	return m.world.characters.find(b.index()).rank
}

// yieldsTo reports whether a character of some rank is nearer than this one to what pushes them both.
func (m *mover) yieldsTo(rank uint8) bool {
	own := cmp.Or(m.rank, m.lastRank)
	return rank > 0 && (own == 0 || rank < own)
}

// isPushedBy reports whether it is for the character to undo an overlap. Its body holds off dynamic ones other than
// its carrier, and those further along a line that is being pushed make way for it.
func (m *mover) isPushedBy(o *obstacle) bool {
	switch o.role {
	case lightRole:
		return false
	case heavyRole:
		return m.placed || m.Body == Body{} || o.body == m.carrier.Body
	case fellowRole:
		return m.rank|m.lastRank == 0 || m.yieldsTo(m.rankOf(o.role, o.body))
	default:
		return true
	}
}

// deepestOverlap returns the shape that is deepest within the inner half of a character's skin.
func (m *mover) deepestOverlap(position Vec) (deepest characterHit, found bool) {
	m.eachAlong(m.bounds.Shift(position), Vec{}, func(s *obstacle) float64 {
		if !m.isPushedBy(s) {
			return 1
		}
		gap := m.gapTo(s, position)
		if gap.Distance >= m.skin/2 || found && cmp.Or(cmp.Compare(gap.Distance, deepest.gap), cmp.Compare(s.Shape, deepest.shape())) >= 0 {
			return 1
		}
		o := characterHit{Surface: Surface{Point: gap.OnA, Normal: gap.Normal}, gap: gap.Distance}
		if m.completeHit(&o, s, position); s.side != (Vec{}) {
			// A one-way platform holds a character only if it has risen into it in the last step.
			rising, closing := max(o.Velocity.Dot(o.Normal), 0), o.Velocity.Sub(m.worldVelocity()).Dot(o.Normal)
			if closing < 0 || !m.isAbove(s.side, o.Normal, o.gap+float64(min(rising, closing)*m.dt)) {
				return 1
			}
		}
		deepest, found = o, true
		return 1
	})
	return deepest, found
}

// isBuried reports whether scenery has been put over a character's core.
func (m *mover) isBuried() (buried bool) {
	m.eachAlong(m.bounds.Shift(m.Position), Vec{}, func(o *obstacle) float64 {
		buried = buried || o.role == fixedRole && o.side == Vec{} && o.contains(m.Position.Add(m.core))
		return 1
	})
	return buried
}

// moveToFreePlace looks for a free place up to four times the character's size away, and prefers one direction. If
// walls count, it must be able to get there. It reports whether it found one.
func (m *mover) moveToFreePlace(first Vec, wallsCount bool) bool {
	const tries = 32
	stride, side := m.bounds.Size().Len()*4/tries, clockwise(first)
	slant := first.Add(side).Unit()
	ways := [...]Vec{first, side, side.Neg(), first.Neg(), slant, slant.Perp(), clockwise(slant), slant.Neg()}
	for i := 1.0; i <= tries; i++ {
		for _, way := range ways {
			travel := way.Scale(i * stride)
			if _, taken := m.deepestOverlap(m.Position.Add(travel)); taken {
				continue
			}
			if wallsCount {
				if _, hit := m.cast(m.Position, travel, castRule{passes: fellowRole | dynamicRoles, depenetrating: true}); hit {
					continue
				}
			}
			m.Position = m.Position.Add(travel)
			return true
		}
	}
	return false
}
