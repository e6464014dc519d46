package physics

import (
	"cmp"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/narrowphase"
)

// Characters move one at a time, and a move cannot be taken back. So each holds a place that no other may enter: where
// its move ended, or until it moves, where it stands. Passengers must follow each other closely, so one may take the
// place of another that has yet to move, but only after finding it a new one. A move that cannot end clear of the others
// ends in the place that the character holds.

// offsetOf returns how far from its body another character is seen, which is at the place that it holds. But until the
// move comes to its ride, those that are carried along with this one are seen without theirs.
func (m *mover) offsetOf(fellow *characterBody) Vec {
	offset := fellow.travel
	switch {
	case !m.riding && m.ridesWith(fellow):
		if offset = (Vec{}); fellow.moved {
			offset = fellow.travel.Sub(fellow.carry)
		}
	case fellow.moved && m.carries(fellow) && m.isDriven():
		offset = fellow.travel.Sub(fellow.carry).Add(m.carry) // its next move makes up the difference
	}
	m.displaced = m.displaced || offset != fellow.travel
	return offset
}

// fellowsOffset bounds offsetOf on each axis.
func (m *mover) fellowsOffset() float64 { return m.world.characters.farthest + m.carry.Len() }

func (m *mover) carries(fellow *characterBody) bool {
	return fellow.carrier == m.Body.index() && m.Body != Body{}
}

// ridesWith reports whether another character is on this one, or on the same carrier.
func (m *mover) ridesWith(fellow *characterBody) bool {
	return m.carries(fellow) || fellow.carrier == m.carrier.Body.index() && m.carrier.Body != Body{}
}

// isDriven reports whether a kinematic platform is carrying the character, which then cannot wait for its own rider.
func (m *mover) isDriven() bool {
	if m.carry == (Vec{}) {
		return false
	}
	base, _ := m.world.baseOf(m.carrier.Body)
	return base != Body{} && m.world.store.Bodies[base.index()].Kind == store.Kinematic
}

// baseOf returns the body under a stack of characters, or zero if there is none, and the lowest of the stack. A body
// that is no character's is its own base.
func (w *World) baseOf(b Body) (base, lowest Body) {
	for range len(w.characters.bodies) + 1 {
		fellow := w.characters.find(b.index())
		if fellow == nil || b == (Body{}) {
			return b, lowest
		}
		lowest, b = b, w.carrierOf(fellow)
	}
	return Body{}, lowest
}

// carrierOf returns the body that a character last rode, as characterBody.carrier has it, or zero.
func (w *World) carrierOf(fellow *characterBody) Body {
	if handle, alive := w.store.BodyHandles.At(uint32(fellow.carrier)); alive {
		return Body{handle}
	}
	return Body{}
}

// rideRule says what stops a ride. A carrier that is a character does, since it may not go where it is expected.
func (m *mover) rideRule() castRule {
	rule := castRule{passes: lightRole | pusherRole, walking: true}
	if m.world.characters.find(m.carrier.Body.index()) == nil {
		rule.ignore = m.carrier.Body
	}
	return rule
}

// clearWay finds new places for the passengers that are in the way of a character's ride and have yet to move.
func (m *mover) clearWay() {
	for range tuning.MaxSlides {
		o, hit := m.cast(m.Position, m.carry, m.rideRule())
		if !hit || o.role != fellowRole {
			return
		}
		fellow := m.world.characters.find(o.Body.index())
		if fellow.moved || fellow.travel != (Vec{}) || fellow.carrier < 0 || !m.ridesWith(fellow) && o.Body != m.carrier.Body {
			return
		}
		m.sendAhead(fellow, o.shape())
		m.region = measure.Nowhere()
	}
}

// sendAhead moves the place that another character holds by as much of this one's carry as it has room for.
func (m *mover) sendAhead(fellow *characterBody, shape store.ShapeIndex) {
	w, st, carrier := m.world, m.world.store, fellow.carrier
	other := w.characters.borrowStandIn()
	*other = Character{
		Shape:    ShapeDef{convex: st.Convex(&st.Shapes[shape]), traits: *st.TraitsOf(shape)},
		Position: st.Pose(st.Row(fellow.body)).Position, Up: m.up, Mass: m.Mass, Body: w.bodyHandle(fellow.body),
	}
	other.Memory.carrier.Body, other.Memory.core = w.carrierOf(fellow), measure.Center(&other.Shape.convex)
	ahead := w.newMover(other, m.dt)
	ahead.carry, ahead.riding = m.carry, true
	fellow.carrier = -1 // so that it is asked only once if it is hindered
	ahead.clearWay()
	if o, hit := ahead.cast(other.Position, m.carry, ahead.rideRule()); hit {
		fellow.travel = check.CappedVec(m.carry.Scale(o.fraction))
	} else {
		fellow.travel, fellow.carrier = check.CappedVec(m.carry), carrier
	}
	w.characters.widen(fellow)
	w.characters.standIns = append(w.characters.standIns, other)
}

// borrowStandIn takes a spare Character, or makes one.
func (c *characters) borrowStandIn() *Character {
	last := len(c.standIns) - 1
	if last < 0 {
		return new(Character)
	}
	spare := c.standIns[last]
	c.standIns = c.standIns[:last]
	return spare
}

// heldPlace returns the place that the others have left free for a character that has yet to make its move.
func (m *mover) heldPlace() Vec {
	if own := m.world.characters.find(m.Body.index()); own != nil && m.Body != (Body{}) && !own.moved {
		return m.Position.Add(own.travel)
	}
	return m.Position
}

// seeHeldPlaces makes the rest of a move see the other characters where they will be after the step.
func (m *mover) seeHeldPlaces() {
	if !m.riding && m.displaced {
		m.region = measure.Nowhere()
	}
	m.riding = true
}

// keepApart ends a move by taking a character out of the others' places, or failing that, back to its own. One that a
// kinematic body is pushing has no such choice.
func (m *mover) keepApart(held Vec) {
	if m.Body == (Body{}) || m.rank|m.lastRank != 0 {
		return
	}
	m.seeHeldPlaces()
	gap := m.leastGap(m.Position, fellowRole)
	for i := 0; gap.Distance < m.skin/2 && i < tuning.MaxSlides; i++ {
		out, rule := gap.Normal.Scale(m.skin-gap.Distance), castRule{passes: lightRole, walking: true}
		if m.carry != (Vec{}) { // the carrier is not yet where it will be, so the plane of the ground stands for it
			out, rule.ignore = clipped(out, m.ground.Normal), m.rideRule().ignore
		}
		m.slide(out, rule)
		gap = m.leastGap(m.Position, fellowRole)
	}
	if gap.Distance < m.skin/2 && !m.placed && m.leastGap(held, fellowRole|fixedRole).Distance > max(gap.Distance, 0) {
		m.Position = held
	}
}

// leastGap returns the least gap from a position to the solid obstacles with some roles, or the skin if none is nearer.
func (m *mover) leastGap(position Vec, roles obstacleRole) narrowphase.Gap {
	least, nearest := narrowphase.Gap{Distance: m.skin}, store.NoShape
	m.eachAlong(m.bounds.Shift(position), Vec{}, func(o *obstacle) float64 {
		if o.role&roles == 0 || o.side != (Vec{}) {
			return 1
		}
		if gap := m.gapTo(o, position); cmp.Or(cmp.Compare(gap.Distance, least.Distance), cmp.Compare(o.Shape, nearest)) < 0 {
			least, nearest = gap, o.Shape
		}
		return 1
	})
	return least
}
