package physics

import (
	"cmp"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// ride carries a character by what its ground is about to do in the step, and puts its weight on the ground.
func (m *mover) ride() {
	w, ground := m.world, m.Ground.Body
	row, arm := w.store.Row(ground.index()), w.arm(ground, m.ground.local)
	turned := geom.Rotation(float64(w.store.Env.Spin[row] * m.dt)).Apply(arm)
	carry := turned.Sub(arm).AddScaled(w.store.Velocity(row), m.dt)
	m.anchor, m.expected = m.ground.local, w.store.Center(row).Add(arm).Add(carry)
	m.Ground.Point = m.Ground.Point.Add(carry)
	m.slide(carry, castRule{ignore: ground, walking: true})

	weight := w.config.Gravity.Scale(m.Mass)
	w.addForce(row, weight, arm.Cross(weight))
}

// correctRide carries a character by the difference between what its ground did in the last step and what ride
// expected.
func (m *mover) correctRide() {
	w, ground := m.world, m.Ground.Body
	if !m.Grounded {
		m.Ground = Surface{}
	}
	if !w.Alive(ground) {
		return
	}
	drift := w.store.NearestImage(w.store.Center(w.store.Row(ground.index())).Add(w.arm(ground, m.anchor)).Sub(m.expected))
	if drift.Len() <= m.bounds.Size().Len() { // ground that is teleported away leaves its rider behind
		m.Ground.Point = m.Ground.Point.Add(drift)
		m.slide(drift, castRule{ignore: ground, walking: true})
	}
}

// worldVelocity returns the character's velocity in the world, and not relative to its ground.
func (m *mover) worldVelocity() Vec { return m.Velocity.Add(m.Ground.Velocity) }

// push presses on a dynamic obstacle with the force that would bring it to the character's speed
// in one step, or with what is left of PushForce.
func (m *mover) push(o *characterHit) {
	w := m.world
	closing := o.Velocity.Sub(m.worldVelocity()).Dot(o.Normal)
	if w.store.Bodies[o.Body.index()].Kind != store.Dynamic || closing <= 0 {
		return
	}
	row, lever := w.store.Row(o.Body.index()), w.arm(o.Body, o.local).Cross(o.Normal)
	inverseMass := w.store.Env.InvMass[row] + float64(lever*lever*w.store.Env.InvInertia[row])
	force := min(closing/(inverseMass*m.dt), m.forceLeft)
	m.forceLeft -= force
	w.addForce(row, o.Normal.Scale(-force), float64(-force*lever))
}

// depenetrate pushes a character out of the shapes that have come too near, and reports whether there were any. It
// takes the deepest first, since that is never the inner side of a seam that it has only just sunk into.
func (m *mover) depenetrate() (pushed bool) {
	o, found := m.deepestOverlap(m.Position)
	for i := 0; found && i < tuning.MaxSlides; i++ {
		m.recordSurface(&o)
		m.slide(o.Normal.Scale(m.skin-o.gap), castRule{depenetrating: true})
		o, found = m.deepestOverlap(m.Position)
		pushed = true
	}
	m.Squeezed = found && o.gap < -m.skin
	if m.Squeezed && m.world.store.Bodies[o.Body.index()].Kind == store.Static {
		m.Squeezed = !m.moveToFreePlace()
	}
	return pushed
}

// deepestOverlap returns the shape that is deepest within the inner half of a character's skin.
func (m *mover) deepestOverlap(position Vec) (deepest characterHit, found bool) {
	w := m.world
	m.world.queries.EachNear(m.bounds.Shift(position), &m.Shape.traits.Filter, func(s query.Placed) {
		if !m.meets(s.Shape, Body{}) {
			return
		}
		gap, least := s.Gap(&m.Shape.convex, measure.Unturned(position)), m.skin/2
		if m.Body != (Body{}) && w.store.Owner(s.Shape).Kind == store.Dynamic {
			least = -m.scale.Margin() // the character's kinematic body holds these off, and they may rest on it
		}
		order := cmp.Or(cmp.Compare(gap.Distance, deepest.gap), cmp.Compare(s.Shape, deepest.shape()))
		if gap.Distance >= least || found && order >= 0 {
			return
		}
		o := characterHit{Surface: Surface{Point: gap.OnA, Normal: gap.Normal}, gap: gap.Distance}
		m.completeHit(&o, &s, position)
		if side := m.solidSide(&s); side != (Vec{}) {
			// A one-way platform holds a character only if it has risen into it in the last step.
			rising, closing := max(o.Velocity.Dot(o.Normal), 0), o.Velocity.Sub(m.worldVelocity()).Dot(o.Normal)
			if closing < 0 || !m.isAbove(side, o.Normal, o.gap+float64(min(rising, closing)*m.dt)) {
				return
			}
		}
		deepest, found = o, true
	})
	return deepest, found
}

// moveToFreePlace looks for a free place up to four times the character's size away, and prefers one above. It
// reports whether it found one.
func (m *mover) moveToFreePlace() bool {
	const tries = 32
	stride := m.bounds.Size().Len() * 4 / tries
	for i := 1.0; i <= tries; i++ {
		for _, way := range [...]Vec{m.up, m.right, m.right.Neg(), m.up.Neg()} {
			place := m.Position.AddScaled(way, i*stride)
			if _, taken := m.deepestOverlap(place); !taken {
				m.Position = place
				return true
			}
		}
	}
	return false
}
