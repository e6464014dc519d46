package physics

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// characterHit is a place where a character meets a shape.
type characterHit struct {
	Surface
	local        Vec     // Point, in the frame of its body
	groundNormal Vec     // Normal; or at a corner, that of the more level face
	fraction     float64 // of the travel
	gap          float64 // before the travel
	corner       bool
	isGround     bool // it can be stood on
}

func (o *characterHit) shape() store.ShapeIndex { return store.ShapeIndex(o.Shape.Index()) }

// castRule relaxes what stops a cast.
type castRule struct {
	ignore        Body
	walking       bool // a one-way slope is solid even on the way up
	depenetrating bool // what it overlaps is no obstacle
}

// cast returns the first thing in the way of a travel.
func (m *mover) cast(from, travel Vec, rule castRule) (first characterHit, found bool) {
	if travel == (Vec{}) {
		return first, false
	}
	own, pose := &m.Shape.convex, measure.Unturned(from)
	beyond := travel.AddScaled(travel.Unit(), tuning.GrazeSkins*m.skin)
	var best query.Placed
	first.fraction = 1
	m.world.queries.EachAlong(m.bounds.Shift(from), travel, &m.Shape.traits.Filter, func(s query.Placed) float64 {
		if !m.meets(s.Shape, rule.ignore) {
			return first.fraction
		}
		hit, ok := s.CastShape(own, pose, travel, m.skin)
		if !ok || hit.Fraction > first.fraction {
			return first.fraction
		}
		// What would never come within the inner half of the skin is only grazed, so a seam does not catch.
		if _, ok = s.CastShape(own, pose, beyond, m.skin/2); !ok {
			return first.fraction
		}
		gap := s.Gap(own, pose).Distance
		if side := m.solidSide(&s); side != (Vec{}) {
			ok = m.isAbove(side, hit.Normal, gap) && (rule.walking || travel.Dot(side) <= 0)
		}
		// Of two pieces of one surface, the nearer has its true normal.
		order := cmp.Or(cmp.Compare(hit.Fraction, first.fraction), cmp.Compare(gap, first.gap), cmp.Compare(s.Shape, best.Shape))
		if ok && !(rule.depenetrating && gap < 0) && (!found || order < 0) {
			best, found = s, true
			first.Point, first.Normal, first.fraction, first.gap = hit.Point, hit.Normal, hit.Fraction, gap
		}
		return first.fraction
	})
	if found {
		m.completeHit(&first, &best, from.AddScaled(travel, first.fraction))
	}
	return first, found
}

// meets reports whether a shape that passes the character's filter can stop it.
func (m *mover) meets(s store.ShapeIndex, ignore Body) bool {
	t, body := m.world.store.TraitsOf(s), m.world.bodyHandle(m.world.store.Shapes[s].Body)
	return body != m.Body && body != ignore && !t.Sensor && t.Filter.Meets(&m.Shape.traits.Filter) &&
		(t.OneWay == Vec{} || !m.DropThrough)
}

// solidSide returns the world direction from which a one-way platform is solid, or zero for any other shape.
func (m *mover) solidSide(s *query.Placed) Vec {
	return s.Pose.Rotation.Apply(m.world.store.TraitsOf(s.Shape).OneWay)
}

// isAbove reports whether a character is on the solid side of a one-way platform.
func (m *mover) isAbove(side, normal Vec, gap float64) bool {
	return gap >= -m.scale.Crack() && normal.Dot(side) >= min(tuning.OneWayCosine, m.minGroundCos)
}

// completeHit fills in the rest of a hit that has a point and a normal, for a character at a position.
func (m *mover) completeHit(o *characterHit, s *query.Placed, position Vec) {
	o.Party, o.local = m.world.party(s.Shape), s.Pose.Unapply(o.Point)
	o.Velocity = m.world.pointVelocity(o.Body, o.local).AddScaled(clockwise(o.Normal), m.world.store.TraitsOf(s.Shape).ConveyorSpeed)
	o.groundNormal, o.isGround = o.Normal, o.Normal.Dot(m.up) >= m.minGroundCos

	sides, ok := measure.SidesOfCorner(&s.Convex, s.Pose.Rotation.Unapply(o.Normal))
	if !ok {
		return
	}
	top, other := s.Pose.Rotation.Apply(sides[0]), s.Pose.Rotation.Apply(sides[1])
	if other.Dot(m.up) > top.Dot(m.up) {
		top = other
	}
	// The edge of a step meets a round foot at a steep angle, and yet it can be stood on.
	if top.Dot(m.up) >= m.minGroundCos && o.Normal.Dot(m.up) > 0 {
		o.groundNormal, o.corner = top, true
		o.isGround = o.isGround || m.withinStep(o.Point, position.Dot(m.up)+m.footHeight)
	}
}

// withinStep reports whether a point is at most StepHeight above a floor, which is a height along up.
func (m *mover) withinStep(point Vec, floor float64) bool {
	return point.Dot(m.up)-floor <= m.StepHeight+m.scale.Crack()
}

// arm returns the offset from a body's centre of mass of a point of its frame.
func (w *World) arm(b Body, local Vec) Vec {
	return w.store.Rotation(w.store.Row(b.index())).Apply(local.Sub(w.store.Bodies[b.index()].Center))
}

// pointVelocity returns the velocity of a point of a body's frame.
func (w *World) pointVelocity(b Body, local Vec) Vec {
	row := w.store.Row(b.index())
	return w.store.Velocity(row).AddScaled(w.arm(b, local).Perp(), w.store.Env.Spin[row])
}

// advance moves the character as far along a travel as it can go, and returns what stopped it.
func (m *mover) advance(travel Vec, rule castRule) (characterHit, bool) {
	o, hit := m.cast(m.Position, travel, rule)
	if hit {
		travel = travel.Scale(o.fraction)
		m.recordSurface(&o)
	}
	m.Position = m.Position.Add(travel)
	return o, hit
}

// recordSurface adds a hit to the character's Surfaces, once for each shape.
func (m *mover) recordSurface(o *characterHit) {
	if m.hitCount < len(m.hits) && !slices.ContainsFunc(m.Surfaces(), func(s Surface) bool { return s.Shape == o.Shape }) {
		m.hits[m.hitCount] = o.Surface
		m.hitCount++
	}
}

// slide is advance for a move that is not the character's own: it goes on along whatever it meets.
func (m *mover) slide(travel Vec, rule castRule) {
	var last Vec
	for range tuning.MaxSlides {
		o, hit := m.advance(travel, rule)
		if !hit {
			return
		}
		if travel = clipped(travel.Scale(1-o.fraction), o.Normal); travel.Dot(last) < 0 {
			return // into a crease
		}
		last = o.Normal
	}
}

// clipped returns v without any part that goes against a unit normal.
func clipped(v, normal Vec) Vec { return v.AddScaled(normal, -min(v.Dot(normal), 0)) }
