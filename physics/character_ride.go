package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// supportUnder returns what carries a character that stands on something light: the next thing beneath, if any is near.
func (m *mover) supportUnder() characterHit {
	if o, found := m.cast(m.Position, m.up.Scale(-tuning.SupportSizes*m.size), castRule{passes: lightRole}); found && o.role != fellowRole {
		return o
	}
	return characterHit{}
}

// setCarrier changes what a character rides, on which it depends where other characters are seen.
func (m *mover) setCarrier(carrier Party) {
	if carrier.Body != m.carrier.Body {
		m.region = measure.Nowhere()
	}
	m.carrier = carrier
}

// anchorNow returns where the move sees the point that the character rides.
func (m *mover) anchorNow() Vec {
	w, body := m.world, m.carrier.Body
	at := w.store.Center(w.store.Row(body.index())).Add(w.arm(body, m.anchor))
	if fellow := w.characters.find(body.index()); fellow != nil {
		at = at.Add(m.offsetOf(fellow))
	}
	return at
}

// planRide works out how far a character's carrier is about to take it in the step.
func (m *mover) planRide() {
	w, body := m.world, m.carrier.Body
	if body == (Body{}) {
		return
	}
	m.anchor = m.support.local
	if m.support.role != fellowRole {
		m.carry = m.travelOf(body, w.arm(body, m.anchor))
	} else if fellow := w.characters.find(body.index()); !fellow.moved {
		if base, lowest := w.baseOf(body); base != (Body{}) { // a guess, which the next move corrects
			arm := w.Offset(w.store.Center(w.store.Row(base.index())), w.store.Pose(w.store.Row(lowest.index())).Position)
			m.carry = m.travelOf(base, arm).Sub(m.offsetOf(fellow))
		}
	}
	m.expected = m.anchorNow().Add(m.carry)
}

// travelOf returns how far the step will take a point of a body, which is given from its centre of mass.
func (m *mover) travelOf(b Body, arm Vec) Vec {
	st := m.world.store
	row := st.Row(b.index())
	turned := geom.Rotation(float64(st.Env.Spin[row] * m.dt)).Apply(arm)
	return turned.Sub(arm).AddScaled(st.Velocity(row), m.dt)
}

// ride carries a character as planned. Other kinematic bodies have had their turn in shove.
func (m *mover) ride() {
	if m.carried = true; m.carry == (Vec{}) {
		return
	}
	m.riding, m.region = true, measure.Nowhere()
	m.Ground.Point = m.Ground.Point.Add(m.carry)
	goal := m.Position.Add(m.carry)
	m.clearWay()
	met := m.slide(m.carry, m.rideRule())
	if m.carried = m.Position.Sub(goal).Len() <= m.negligible(); !m.carried && met == fellowRole {
		m.carried, m.carry = true, m.carry.Add(m.Position.Sub(goal))
	}
}

// correctRide carries a character by the difference between what its carrier did in the last step and what was
// expected.
func (m *mover) correctRide() {
	if !m.world.Alive(m.carrier.Body) {
		return
	}
	drift := m.world.store.NearestImage(m.anchorNow().Sub(m.expected))
	if drift.Len() <= m.bounds.Size().Len() { // ground that is teleported away leaves its rider behind
		m.Ground.Point = m.Ground.Point.Add(drift)
		rule := castRule{passes: lightRole, walking: true}
		if m.world.characters.find(m.carrier.Body.index()) == nil { // another character has left room for this one
			rule.ignore = m.carrier.Body
		}
		m.slide(drift, rule)
	}
}

// weigh puts a character's weight on dynamic ground. The whole weight would fling a lighter body that gives way, so
// the load tends to m(g - a), where a is the ground's acceleration: each move makes one iteration of a contact solver.
func (m *mover) weigh() {
	w, body, gravity := m.world, m.ground.Body, m.world.config.Gravity.Len()
	if m.ground.role&dynamicRoles == 0 || m.Mass == 0 || gravity == 0 {
		m.laden = Body{}
		return
	}
	row, down := w.store.Row(body.index()), w.config.Gravity.Unit()
	lever, sinking := w.arm(body, m.ground.local).Cross(down), m.ground.drift.Dot(down)
	if m.laden != body {
		m.laden, m.weight, m.sinking = body, 0, sinking
	}
	inverseMass := w.store.Env.InvMass[row] + float64(lever*lever*w.store.Env.InvInertia[row])
	acceleration := (sinking - m.sinking) / m.dt
	load := m.weight + (gravity-acceleration-m.weight/m.Mass)/(1/m.Mass+inverseMass)
	if math.Abs(acceleration) < m.weight*inverseMass/10 { // something holds it up
		load = max(load, 2*m.weight)
	}
	most := tuning.MaxLoad
	if _, small := m.reachOf(body); small {
		most = tuning.MaxLitterLoad
	}
	m.weight, m.sinking = max(min(load, gravity*min(m.Mass, most/w.store.Env.InvMass[row])), 0), sinking
	w.addForce(row, down.Scale(m.weight), float64(lever*m.weight))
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
