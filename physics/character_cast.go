package physics

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// characterHit is a place where a character meets a shape.
type characterHit struct {
	Surface
	role         obstacleRole
	drift        Vec     // Velocity without a conveyor's, or zero for another character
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
	passes        obstacleRole // a set
	keepsCarrier  bool         // which is solid even if its role passes
	walking       bool         // a one-way slope is solid even on the way up
	depenetrating bool         // what it was put inside is no obstacle
}

// cast returns the first thing in the way of a travel.
func (m *mover) cast(from, travel Vec, rule castRule) (first characterHit, found bool) {
	if travel == (Vec{}) {
		return first, false
	}
	const rounding = 1e-15
	length := travel.Len()
	path := castPath{from, travel, length}
	slack := float64(m.negligible()/10) + float64(rounding*(math.Abs(from.X)+math.Abs(from.Y)))
	var best obstacle
	first.fraction = 1
	m.eachAlong(m.bounds.Shift(from), travel, func(o *obstacle) float64 {
		if o.body == rule.ignore || o.role&rule.passes != 0 && (!rule.keepsCarrier || o.body != m.carrier.Body) {
			return first.fraction
		}
		start := m.gapTo(o, from)
		gap, fraction, ok := m.approach(o, &path, start, 0, first.fraction, m.skin, slack)
		if !ok || start.Distance < 0 && m.isPassable(o, from, start.Distance, rule) {
			return first.fraction
		}
		// Of two pieces of one surface, the nearer has its true normal.
		if found && cmp.Or(cmp.Compare(fraction, first.fraction), m.compareGaps(start.Distance, first.gap), cmp.Compare(o.Shape, best.Shape)) >= 0 {
			return first.fraction
		}
		if o.side != (Vec{}) && !(m.isAbove(o.side, gap.Normal, start.Distance) && (rule.walking || travel.Dot(o.side) <= 0)) {
			return first.fraction
		}
		// What would never come within the inner half of the skin is only grazed, so a seam does not catch.
		if _, _, ok = m.approach(o, &path, gap, fraction, 1+tuning.GrazeSkins*m.skin/length, m.skin/2, m.skin/32); ok {
			best, found = *o, true
			first.Point, first.Normal, first.fraction, first.gap = gap.OnA, gap.Normal, fraction, start.Distance
		}
		return first.fraction
	})
	if found {
		m.completeHit(&first, &best, from.AddScaled(travel, first.fraction))
	}
	return first, found
}

// compareGaps orders two gaps. Rounding does not part those that are both at the skin.
func (m *mover) compareGaps(a, b float64) int {
	return cmp.Compare(math.Round(a/m.negligible()), math.Round(b/m.negligible()))
}

type castPath struct {
	from, travel Vec
	length       float64
}

// approach follows a path from a fraction, where the gap is known, until the gap is within slack of a target. It
// returns false if that does not happen by the limit. The gap is a convex function of the fraction, so Newton's method
// never overshoots, and a gap that has stopped closing never closes again.
func (m *mover) approach(o *obstacle, path *castPath, gap narrowphase.Gap, fraction, limit, target, slack float64) (narrowphase.Gap, float64, bool) {
	const maxAdvances, grazingSine = 64, 1e-10
	for range maxAdvances {
		closing, room := -gap.Normal.Dot(path.travel), gap.Distance-target
		if !(closing > grazingSine*path.length) {
			return gap, fraction, false
		}
		if room <= slack {
			break
		}
		if fraction += room / closing; !(fraction <= limit) {
			return gap, fraction, false
		}
		gap = m.measureGap(o, path.from.AddScaled(path.travel, fraction))
	}
	return gap, fraction, true
}

// isPassable reports whether a character may go on through something that it overlaps.
func (m *mover) isPassable(o *obstacle, position Vec, gap float64, rule castRule) bool {
	return o.role == lightRole && gap < -m.skin || rule.depenetrating && (m.placed || o.contains(position.Add(m.core)))
}

// isAbove reports whether a character is on the solid side of a one-way platform.
func (m *mover) isAbove(side, normal Vec, gap float64) bool {
	return gap >= -m.scale.Crack() && normal.Dot(side) >= min(tuning.OneWayCosine, m.minGroundCos)
}

// completeHit fills in the rest of a hit that has a point and a normal, for a character at a position.
func (m *mover) completeHit(o *characterHit, s *obstacle, position Vec) {
	o.Party, o.role, o.local = m.world.party(s.Shape), s.role, s.Pose.Unapply(o.Point)
	if s.role == fellowRole {
		o.Velocity = m.world.characters.find(s.body.index()).pace
	} else {
		o.drift = m.world.pointVelocity(o.Body, o.local)
		o.Velocity = o.drift.AddScaled(clockwise(o.Normal), m.world.store.TraitsOf(s.Shape).ConveyorSpeed)
	}
	if m.up == (Vec{}) {
		return
	}
	o.groundNormal, o.isGround = o.Normal, o.Normal.Dot(m.up) >= m.minGroundCos

	if s.role == fellowRole || o.Normal.Dot(m.up) <= trace { // another character is no step
		return
	}
	floor := position.Dot(m.up) + m.footHeight
	if (len(s.Convex.Points) == 1 || s.role == lightRole) && !o.isGround && m.StepHeight > 0 &&
		m.withinStep(s.Pose.Apply(measure.Support(&s.Convex, s.Pose.Rotation.Unapply(m.up))), floor) {
		o.groundNormal, o.corner, o.isGround = m.up, true, true // a low ball is a step too, and so is litter of any form
	}
	sides, ok := measure.SidesOfCorner(&s.Convex, s.Pose.Rotation.Unapply(o.Normal))
	if !ok {
		return
	}
	top, other := s.Pose.Rotation.Apply(sides[0]), s.Pose.Rotation.Apply(sides[1])
	if other.Dot(m.up) > top.Dot(m.up) {
		top = other
	}
	// The edge of a step meets a round foot at a steep angle, and yet it can be stood on.
	if top.Dot(m.up) >= m.minGroundCos {
		o.groundNormal, o.corner = top, true
		o.isGround = o.isGround || m.withinStep(o.Point, floor)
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
	for i := range m.hitCount {
		if m.hits[i].Shape == o.Shape {
			return
		}
	}
	if m.hitCount < len(m.hits) {
		m.hits[m.hitCount] = o.Surface
		m.hitCount++
	}
}

// slide is advance for a move that is not the character's own: it goes on along whatever it meets. It returns the
// roles of those things.
func (m *mover) slide(travel Vec, rule castRule) (met obstacleRole) {
	var last Vec
	for range tuning.MaxSlides {
		o, hit := m.advance(travel, rule)
		if !hit {
			break
		}
		met |= o.role
		if travel = clipped(travel.Scale(1-o.fraction), o.Normal); travel.Dot(last) < 0 {
			break // into a crease
		}
		last = o.Normal
	}
	return met
}

// clipped returns v without any part that goes against a unit normal.
func clipped(v, normal Vec) Vec { return v.AddScaled(normal, -min(v.Dot(normal), 0)) }
