package physics

import (
	"cmp"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// ride carries a character by what its ground is about to do, and weighs on it.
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

// catchUp carries a character by however much its ground strayed from what ride expected.
func (m *mover) catchUp() {
	w, ground := m.world, m.Ground.Body
	if !m.Grounded {
		m.Ground = Surface{}
	}
	if !w.Alive(ground) {
		return
	}
	stray := w.store.NearestImage(w.store.Center(w.store.Row(ground.index())).Add(w.arm(ground, m.anchor)).Sub(m.expected))
	if stray.Len() <= m.bounds.Size().Len() { // ground that is teleported away leaves its rider behind
		m.Ground.Point = m.Ground.Point.Add(stray)
		m.slide(stray, castRule{ignore: ground, walking: true})
	}
}

// absolute returns the character's velocity in the world.
func (m *mover) absolute() Vec { return m.Velocity.Add(m.Ground.Velocity) }

// push presses on a dynamic obstacle with the force that would bring it to the character's speed
// in one step, or with what is left of PushForce.
func (m *mover) push(o *barrier) {
	w := m.world
	closing := o.Velocity.Sub(m.absolute()).Dot(o.Normal)
	if w.store.Bodies[o.Body.index()].Kind != store.Dynamic || closing <= 0 {
		return
	}
	row, lever := w.store.Row(o.Body.index()), w.arm(o.Body, o.local).Cross(o.Normal)
	give := w.store.Env.InvMass[row] + float64(lever*lever*w.store.Env.InvInertia[row])
	force := min(closing/(give*m.dt), m.forceLeft)
	m.forceLeft -= force
	w.addForce(row, o.Normal.Scale(-force), float64(-force*lever))
}

// escape takes a character out of what has come too near, and reports whether there was anything.
// Deepest first: that is never the inner side of a tile that it has only just sunk into.
func (m *mover) escape() (pushed bool) {
	o, found := m.intruder(m.Position)
	for i := 0; found && i < tuning.MaxSlides; i++ {
		m.note(&o)
		m.slide(o.Normal.Scale(m.skin-o.gap), castRule{escaping: true})
		o, found = m.intruder(m.Position)
		pushed = true
	}
	m.Squeezed = found && o.gap < -m.skin
	if m.Squeezed && m.world.store.Bodies[o.Body.index()].Kind == store.Static {
		m.Squeezed = !m.unbury()
	}
	return pushed
}

// intruder returns the shape that is deepest within the inner half of a character's skin.
func (m *mover) intruder(position Vec) (deepest barrier, found bool) {
	w := m.world
	m.world.queries.EachNear(m.bounds.Shift(position), &m.Shape.traits.Filter, func(s query.Placed) {
		if !m.meets(s.Shape, Body{}) {
			return
		}
		gap, least := s.Gap(&m.Shape.convex, measure.Unturned(position)), m.skin/2
		if m.Body != (Body{}) && w.store.Owner(s.Shape).Kind == store.Dynamic {
			least = -m.scale.Margin() // its body holds these off, and they may rest on it
		}
		order := cmp.Or(cmp.Compare(gap.Distance, deepest.gap), cmp.Compare(s.Shape, deepest.shape()))
		if gap.Distance >= least || found && order >= 0 {
			return
		}
		o := barrier{Surface: Surface{Point: gap.OnA, Normal: gap.Normal}, gap: gap.Distance}
		m.examine(&o, &s, position)
		if side := m.solidSide(&s); side != (Vec{}) {
			// A one-way platform holds a character only if it has risen into it in the last step.
			rising, closing := max(o.Velocity.Dot(o.Normal), 0), o.Velocity.Sub(m.absolute()).Dot(o.Normal)
			if closing < 0 || !m.isAbove(side, o.Normal, o.gap+float64(min(rising, closing)*m.dt)) {
				return
			}
		}
		deepest, found = o, true
	})
	return deepest, found
}

// unbury looks for a free place up to four times the character's size away, above for choice.
func (m *mover) unbury() bool {
	const tries = 32
	stride := m.bounds.Size().Len() * 4 / tries
	for i := 1.0; i <= tries; i++ {
		for _, way := range [...]Vec{m.up, m.right, m.right.Neg(), m.up.Neg()} {
			place := m.Position.AddScaled(way, i*stride)
			if _, taken := m.intruder(place); !taken {
				m.Position = place
				return true
			}
		}
	}
	return false
}
