package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/tuning"
)

// walk takes a grounded character along the surface. In the plane that is a path with no choices:
// whatever is neither ground nor a step ends it.
func (m *mover) walk(seconds float64) {
	w, height := m.world, m.Position.Dot(m.up)
	run := m.Velocity.Dot(m.right)
	m.Velocity = m.right.Scale(run)
	if index, err := w.findShape(m.Ground.Shape); err == nil {
		run += w.store.TraitsOf(index).ConveyorSpeed
	}
	way, left := math.Copysign(1, run), float64(math.Abs(run)*seconds)
	normal, foothold := m.Ground.Normal, m.Ground.Point
	for i := 0; i < tuning.MaxSlides && left > negligibleSkins*m.skin; i++ {
		o, hit := m.advance(clockwise(normal).Scale(way*left), castRule{walking: true})
		if !hit {
			break
		}
		left = float64(left * (1 - o.fraction))
		if o.Normal.Dot(m.up) >= m.minRise {
			normal, foothold = o.Normal, o.Point
			continue
		}
		before, heading := m.Position, m.right.Scale(way)
		tread, ok := m.climb(heading, left, foothold)
		if !ok {
			m.push(&o)
			if most := max(o.Velocity.Sub(m.Ground.Velocity).Dot(heading), 0); m.Velocity.Dot(heading) > most {
				m.Velocity = heading.Scale(most)
			}
			break
		}
		normal, foothold, left = tread.face, tread.Point, left-m.Position.Sub(before).Dot(heading)
	}
	// What it has just gone up, it may have overshot at a crest.
	m.keepFooting(m.snap + m.skin + max(m.Position.Dot(m.up)-height, 0))
}

// climb tries to get over what is ahead by going up, along and down, and returns the new ground.
func (m *mover) climb(heading Vec, distance float64, foothold Vec) (barrier, bool) {
	if m.StepHeight == 0 {
		return barrier{}, false
	}
	// A round foot hangs below the edge that it stands on, and the next step counts from that edge.
	sole := m.Position.Dot(m.up) + m.sole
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
		if tread, hit := m.cast(over, down, castRule{}); hit && tread.standing && m.withinStep(tread.Point, floor) {
			m.Position = over.AddScaled(down, tread.fraction)
			return tread, true
		}
	}
	return barrier{}, false
}

// keepFooting brings a walker down to the ground within reach, or lets it fall.
func (m *mover) keepFooting(reach float64) {
	o, position, found := m.probe(reach)
	if found && o.corner && (!o.standing || m.Position.Sub(position).Dot(m.up) > m.skin) {
		o.standing = m.leadsDown(&o) // stairs hold a walker, but the brink of a cliff must not drag it down
	}
	if found && o.standing {
		m.stand(&o, position)
	} else {
		m.leaveGround()
	}
}

// probe returns what is under a character, within reach, and where it would rest on it.
func (m *mover) probe(reach float64) (o barrier, position Vec, found bool) {
	down := m.up.Scale(-reach)
	if o, found = m.cast(m.Position, down, castRule{}); !found {
		return o, m.Position, false
	}
	if position = m.Position.AddScaled(down, o.fraction); o.standing {
		return o, position, true
	}
	// At the foot of a steep slope it touches the ground as well. Between two, it is held all the same.
	downhill := clipped(down, o.Normal).Unit().Scale(2 * m.skin)
	next, hit := m.cast(position, downhill, castRule{})
	if hit && !next.standing && next.Normal.Dot(m.right)*o.Normal.Dot(m.right) < 0 {
		next.face, next.standing = m.up, true
	}
	if hit && next.standing {
		return next, position.AddScaled(downhill, next.fraction), true
	}
	return o, position, true
}

// leadsDown reports whether there is ground just past an edge, within the snap distance.
func (m *mover) leadsDown(edge *barrier) (found bool) {
	from := edge.Point.AddScaled(m.right, math.Copysign(m.skin, edge.Normal.Dot(m.right))).AddScaled(m.up, m.skin)
	travel := m.up.Scale(-m.snap - float64(3*m.skin))
	m.world.queries.EachAlong(geom.AABB{Min: from, Max: from}, travel, &m.Shape.traits.Filter, func(s query.Placed) float64 {
		hit, ok := s.CastRay(from, from.Add(travel))
		found = found || ok && m.meets(s.Shape, Body{}) && hit.Normal.Dot(m.up) >= m.minRise
		return 1
	})
	return found
}

// stand puts a character on ground. If it was in the air, its velocity becomes relative to that.
func (m *mover) stand(o *barrier, position Vec) {
	m.Position = position
	if rise := o.Normal.Dot(m.up); o.gap < m.skin && rise >= m.minRise {
		m.advance(m.up.Scale(min((m.skin-o.gap)/rise, m.skin)), castRule{})
	}
	if !m.Grounded {
		m.Velocity = m.right.Scale(m.Velocity.Sub(o.Velocity).Dot(m.right))
	}
	m.Grounded, m.Ground, m.ground, m.sliding = true, o.Surface, *o, Vec{}
	m.Ground.Normal = o.face
}

func (m *mover) leaveGround() {
	m.Velocity = m.Velocity.Add(m.Ground.Velocity)
	m.Grounded, m.Ground = false, Surface{}
}
