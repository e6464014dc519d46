package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/tuning"
)

// walk takes a grounded character along the surface for some seconds, until it meets something that is neither
// ground nor a step.
func (m *mover) walk(seconds float64) {
	w, height := m.world, m.Position.Dot(m.up)
	run := m.Velocity.Dot(m.right)
	m.Velocity = m.right.Scale(run)
	if index, err := w.findShape(m.carrier.Shape); err == nil {
		run += w.store.TraitsOf(index).ConveyorSpeed
	}
	// Ground that it has just landed on was moving while it flew, and the ride will add that part of the step too.
	distance := float64(run*seconds) - float64(m.support.drift.Dot(m.right)*(m.dt-seconds))
	sign, left := math.Copysign(1, distance), math.Abs(distance)
	normal, foothold := m.Ground.Normal, m.Ground.Point
	for i := 0; i < tuning.MaxSlides && left > m.negligible(); i++ {
		o, hit := m.advance(clockwise(normal).Scale(sign*left), castRule{walking: true})
		if !hit {
			break
		}
		left = float64(left * (1 - o.fraction))
		if o.Normal.Dot(m.up) >= m.minGroundCos {
			normal, foothold = o.Normal, o.Point
			continue
		}
		before, heading := m.Position, m.right.Scale(sign)
		tread, ok := m.stepUp(&o, heading, left, foothold)
		if !ok {
			m.push(&o)
			if most := max(o.Velocity.Sub(m.Ground.Velocity).Dot(heading), 0); m.Velocity.Dot(heading) > most {
				m.Velocity = heading.Scale(most)
			}
			break
		}
		if o.role&dynamicRoles != 0 {
			m.climbed += max(m.Position.Sub(before).Dot(m.up), 0)
		}
		normal, foothold, left = tread.groundNormal, tread.Point, left-m.Position.Sub(before).Dot(heading)
	}
	// At a crest it may have overshot by as much as it has just risen.
	m.snapToGround(m.snap + m.skin + max(m.Position.Dot(m.up)-height, 0))
}

// stepUp tries to get over what is ahead by casting up, along and down, and returns the new ground.
func (m *mover) stepUp(ahead *characterHit, heading Vec, distance float64, foothold Vec) (characterHit, bool) {
	if m.StepHeight == 0 || ahead.role == fellowRole {
		return characterHit{}, false
	}
	// A round foot hangs below the edge that it stands on, and the next step counts from that edge.
	sole := m.Position.Dot(m.up) + m.footHeight
	floor := max(sole, min(foothold.Dot(m.up), sole+m.StepHeight))
	rise := m.StepHeight + (floor - sole)
	if o, hit := m.cast(m.Position, m.up.Scale(rise), castRule{}); hit {
		rise = float64(rise * o.fraction)
	}
	raised := m.Position.AddScaled(m.up, rise)
	least := float64(2 * m.skin) // gets a foot over the edge, however slow the walk
	for _, along := range [...]float64{max(distance, least), least} {
		if o, hit := m.cast(raised, heading.Scale(along), castRule{}); hit {
			along = float64(along * o.fraction)
		}
		if along < m.skin {
			break
		}
		over, down := raised.AddScaled(heading, along), m.up.Scale(-rise-m.skin)
		if tread, hit := m.cast(over, down, castRule{}); hit && tread.isGround && tread.role != fellowRole && m.withinStep(tread.Point, floor) {
			m.Position = over.AddScaled(down, tread.fraction)
			return tread, true
		}
	}
	return characterHit{}, false
}

// snapToGround brings a walking character down to ground that is within a depth, or else lets it fall.
func (m *mover) snapToGround(depth float64) {
	o, position, found := m.probeGround(depth)
	if found && o.corner && (!o.isGround || m.Position.Sub(position).Dot(m.up) > m.skin) {
		o.isGround = m.leadsDown(&o) // stairs hold a walker, but the brink of a cliff must not drag it down
	}
	if found && o.isGround {
		m.stand(&o, position)
	} else {
		m.leaveGround()
	}
}

// probeGround returns what is under a character, within a depth, and where the character would rest on it.
func (m *mover) probeGround(depth float64) (o characterHit, position Vec, found bool) {
	down := m.up.Scale(-depth)
	if o, found = m.cast(m.Position, down, castRule{}); !found {
		return o, m.Position, false
	}
	if position = m.Position.AddScaled(down, o.fraction); o.isGround {
		return o, position, true
	}
	// At the foot of a steep slope it touches the ground as well. Between two, it is held all the same.
	downhill := clipped(down, o.Normal).Unit().Scale(2 * m.skin)
	next, hit := m.cast(position, downhill, castRule{})
	if hit && !next.isGround && next.Normal.Dot(m.right)*o.Normal.Dot(m.right) < 0 {
		next.groundNormal, next.isGround = m.up, true
	}
	if hit && next.isGround {
		return next, position.AddScaled(downhill, next.fraction), true
	}
	return o, position, true
}

// leadsDown reports whether there is ground just past an edge, within the snap distance.
func (m *mover) leadsDown(edge *characterHit) (found bool) {
	from := edge.Point.AddScaled(m.right, math.Copysign(m.skin, edge.Normal.Dot(m.right))).AddScaled(m.up, m.skin)
	travel := m.up.Scale(-m.snap - float64(3*m.skin))
	m.eachAlong(geom.AABB{Min: from, Max: from}.Grow(m.skin), travel, func(o *obstacle) float64 {
		hit, ok := o.CastRay(from, from.Add(travel))
		found = found || ok && hit.Normal.Dot(m.up) >= m.minGroundCos
		return 1
	})
	return found
}

// stand puts a character on ground. If it was in the air, its velocity becomes relative to that.
func (m *mover) stand(o *characterHit, position Vec) {
	m.Position = position
	if rise := o.Normal.Dot(m.up); math.Abs(o.gap) < m.skin && rise >= m.minGroundCos && o.role != lightRole {
		m.advance(m.up.Scale(min((m.skin-o.gap)/rise, m.skin)), castRule{})
	}
	if m.ground, m.support = *o, *o; o.role == lightRole {
		m.support = m.supportUnder()
	} else if o.role == fellowRole { // its run must not add to a jump off its head
		m.support.Velocity = m.world.characters.find(o.Body.index()).carry.Scale(1 / m.dt)
	}
	if !m.Grounded {
		m.Velocity = m.right.Scale(m.Velocity.Sub(m.support.Velocity).Dot(m.right))
	}
	m.Grounded, m.Ground, m.sliding, m.Inherited = true, o.Surface, Vec{}, Vec{}
	m.Ground.Normal, m.Ground.Velocity = o.groundNormal, m.support.Velocity
	m.setCarrier(Party{Body: m.support.Body, Shape: m.support.Shape})
}

// leaveGround puts a character in the air, where its velocity is relative to the world.
func (m *mover) leaveGround() {
	if m.Grounded {
		m.Velocity, m.Inherited = m.Velocity.Add(m.Ground.Velocity), m.right.Scale(m.Ground.Velocity.Dot(m.right))
	}
	m.Grounded, m.Ground = false, Surface{}
	m.setCarrier(Party{})
}
