package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// obstacleRole says what a shape can do to a character. Every role blocks it and can be stood on.
type obstacleRole uint8

const (
	fixedRole  obstacleRole = 1 << iota // static, or kinematic and either still or one-way
	pusherRole                          // kinematic and moving, so that it shoves
	fellowRole                          // another character's
	heavyRole                           // dynamic
	lightRole                           // dynamic, and unable to carry or shove

	dynamicRoles = heavyRole | lightRole
)

// obstacle is a shape that can stop a character, where the move sees it.
type obstacle struct {
	query.Placed
	bounds geom.AABB
	body   Body
	role   obstacleRole
	side   Vec // from which a one-way platform is solid, or zero

	// The gap that gapTo last found, and for which position.
	measured bool
	at       Vec
	gap      narrowphase.Gap
}

func (o *obstacle) contains(point Vec) bool { return o.Convex.Contains(o.Pose.Unapply(point)) }

// eachAlong visits the obstacles that a box may meet as it travels. Visit returns the fraction of the way that is
// still wanted. The order depends on history, so it must not reach a result.
func (m *mover) eachAlong(box geom.AABB, travel Vec, visit func(*obstacle) float64) {
	c := &m.world.characters
	if far := 2 * tuning.SupportSizes * m.size; travel.LenSq() > far*far {
		m.world.queries.EachAlong(box.Grow(m.fellowsOffset()), travel, &m.Shape.traits.Filter, func(s query.Placed) float64 {
			if !m.describe(&c.distant, &s) {
				return 1
			}
			return visit(&c.distant)
		})
		return
	}
	swept := measure.Stretched(box, travel)
	for i := range m.gather(swept) {
		if o := &c.near[i]; measure.BoxesMeet(&o.bounds, &swept) {
			visit(o)
		}
	}
}

// gather returns the obstacles in a box, and perhaps others. One search of the world usually serves the whole move.
func (m *mover) gather(box geom.AABB) []obstacle {
	c := &m.world.characters
	if m.region.Contains(box) {
		return c.near
	}
	m.region, c.near = box.Grow(min(m.Velocity.Len()*m.dt, m.size)+m.skin), c.near[:0]
	if m.Grounded {
		m.region = measure.Stretched(m.region, m.up.Scale(-min(m.snap+m.skin, m.size)))
	}
	m.world.queries.EachNear(m.region.Grow(m.fellowsOffset()), &m.Shape.traits.Filter, func(s query.Placed) {
		c.near = append(c.near, obstacle{})
		if last := len(c.near) - 1; !m.describe(&c.near[last], &s) {
			c.near = c.near[:last]
		}
	})
	return c.near
}

// describe makes an obstacle of a shape, or returns false if the character passes through it.
func (m *mover) describe(o *obstacle, s *query.Placed) bool {
	w := m.world
	t, index := w.store.TraitsOf(s.Shape), w.store.Shapes[s.Shape].Body
	o.body, o.role, o.measured = w.bodyHandle(index), fixedRole, false
	if o.body == m.Body || t.Sensor || !t.Filter.Meets(&m.Shape.traits.Filter) || t.OneWay != (Vec{}) && m.DropThrough {
		return false
	}
	o.Placed, o.side = *s, s.Pose.Rotation.Apply(t.OneWay)
	switch row := w.store.Row(index); w.store.Bodies[index].Kind {
	case store.Dynamic:
		if o.role = m.dynamicRole(o.body); o.role == 0 {
			return false
		}
	case store.Kinematic:
		if fellow := w.characters.find(index); fellow != nil {
			o.role, o.Pose.Position = fellowRole, o.Pose.Position.Add(m.offsetOf(fellow))
		} else if t.OneWay == (Vec{}) && (w.store.Velocity(row) != Vec{} || w.store.Env.Spin[row] != 0) {
			o.role = pusherRole
		}
	case store.Static:
	}
	o.bounds = o.Convex.Bounds(o.Pose)
	return true
}

// dynamicRole returns the role of a dynamic body, or 0 for a shot: one that is small, and so fast that it will be gone
// before the character can reach it.
func (m *mover) dynamicRole(b Body) obstacleRole {
	st := m.world.store
	row, own := st.Row(b.index()), m.Mass
	if own == 0 {
		own = m.Shape.convex.Mass(m.Shape.traits.Density).Mass
	}
	share, velocity := 1/(own*st.Env.InvMass[row]), st.Velocity(row)
	reach, small := m.reachOf(b)
	// Joints may hold up more than a body's mass suggests, and so may a game that has taken gravity off it.
	held := st.Bodies[b.index()].Flags&store.Jointed != 0 || st.Env.GravityScale[row] == 0
	switch {
	case small && min(velocity.Len(), velocity.Sub(m.Ground.Velocity).Len())*m.dt > reach:
		return 0
	case small && share < 1, !held && share < tuning.LightShare:
		return lightRole
	}
	return heavyRole
}

// reachOf reports whether a body is narrower than the character, and if so returns its reach.
func (m *mover) reachOf(b Body) (reach float64, small bool) {
	st := m.world.store
	body := &st.Bodies[b.index()]
	for s := range st.ShapesOf(body) {
		if convex := st.Convex(&st.Shapes[s]); !st.TraitsOf(s).Sensor {
			if reach = max(reach, measure.Reach(&convex, body.Center)); 2*reach > m.size {
				return reach, false
			}
		}
	}
	return reach, true
}

// gapTo is measureGap, but remembers its last answer.
func (m *mover) gapTo(o *obstacle, position Vec) narrowphase.Gap {
	if !o.measured || o.at != position {
		o.measured, o.at, o.gap = true, position, m.measureGap(o, position)
	}
	return o.gap
}

// measureGap returns the way from an obstacle to the character at a position. The way out of an overlap is on the
// side where the character's core is, even if the other side is nearer.
func (m *mover) measureGap(o *obstacle, position Vec) narrowphase.Gap {
	own := &m.Shape.convex
	if len(own.Points) == 1 && len(o.Convex.Points) == 1 {
		center := o.Pose.Apply(o.Convex.Points[0])
		offset := position.Add(own.Points[0]).Sub(center)
		if distance := offset.Len(); distance > m.skin {
			normal := offset.Scale(1 / distance)
			return narrowphase.Gap{OnA: center.AddScaled(normal, o.Convex.Radius), Normal: normal, Distance: distance - o.Convex.Radius - own.Radius}
		}
	}
	gap := o.Gap(own, measure.Unturned(position))
	if gap.Distance >= 0 || m.placed {
		return gap
	}
	const sideways = 1e-3
	var origin [1]Vec
	core := o.Gap(&geom.Convex{Points: origin[:], Normals: origin[:]}, measure.Unturned(position.Add(m.core)))
	if core.Distance > 0 && core.Normal.Dot(gap.Normal) < sideways {
		gap = core
		gap.Distance = position.Add(measure.Support(own, core.Normal.Neg())).Sub(core.OnA).Dot(core.Normal)
	}
	return gap
}
