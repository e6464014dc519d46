package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// characters is what a world keeps for the bodies of characters.
type characters struct {
	bodies  []characterBody // that were moved since the step before last, by index
	touches characterTouches

	farthest float64 // bounds the travel and the carry of each moved body together, on each axis
	pushers  pushers
	near     []obstacle // the present move's
	distant  obstacle
	standIns []*Character // spare, for sendAhead
}

// characterBody is what the last move of a character did with its body.
type characterBody struct {
	body    record.BodyIndex
	carrier record.BodyIndex // what it rode with no hindrance but other characters, or -1

	velocity      Vec // that the body was given
	travel, carry Vec // of the body in the step, and the carrier's share of that. Before its move, travel leads to the place that it holds
	pace          Vec // the character's velocity in the world, which has none of the jumps of its position
	skin          float64
	moved         bool // since the last step

	// rank is 1 if a kinematic body shoved it, 2 if a character of rank 1 did, and so on. It is otherwise 0.
	rank uint8

	met      [2 * tuning.MaxSlides]store.ShapeIndex // since the last step
	metCount int
}

// search returns where a body is or belongs in the list.
func (c *characters) search(body record.BodyIndex) (at int, found bool) {
	for end := len(c.bodies); at < end; {
		if middle := (at + end) / 2; c.bodies[middle].body < body {
			at = middle + 1
		} else {
			end = middle
		}
	}
	return at, at < len(c.bodies) && c.bodies[at].body == body
}

// find returns the record of a character's body, or nil for any other body.
func (c *characters) find(body record.BodyIndex) *characterBody {
	if at, found := c.search(body); found {
		return &c.bodies[at]
	}
	return nil
}

// widen makes farthest allow for a body.
func (c *characters) widen(b *characterBody) {
	c.farthest = max(c.farthest, math.Abs(b.travel.X)+math.Abs(b.carry.X), math.Abs(b.travel.Y)+math.Abs(b.carry.Y))
}

// adopt takes over the state that a snapshot was read into.
func (c *characters) adopt(loaded *characters) {
	buffer.Swap(&c.bodies, &loaded.bodies)
	buffer.Swap(&c.touches.now, &loaded.touches.now)
	c.farthest = loaded.farthest
	c.pushers.log.Stop()
}

// driveBody sends a character's body after it, from where the move began.
func (m *mover) driveBody(start Vec) error {
	w := m.world
	at := w.store.Pose(w.store.Row(m.Body.index())).Position
	// A body that is not where the character was must not sweep through all that lies between. Nor may it cut the
	// corner of a step that it would kick away.
	from := m.harmlessStart(start.AddScaled(m.up, m.climbed))
	if w.store.NearestImage(at.Sub(start)).Len() > m.skin || from != start {
		if err := w.Teleport(m.Body, check.CappedVec(from), 0); err != nil {
			return err
		}
		at = w.store.Pose(w.store.Row(m.Body.index())).Position
	}
	if w.store.NearestImage(at.Sub(m.Position)).Len() < m.negligible() {
		return w.DriveTo(m.Body, check.CappedVec(at), 0, m.dt)
	}
	if w.DriveTo(m.Body, m.Position, 0, m.dt) == nil {
		return nil
	}
	// It is too far or too fast to follow, and the move can no longer be refused.
	w.setMotion(m.Body.index(), Vec{}, 0)
	return w.Teleport(m.Body, check.CappedVec(m.Position), 0)
}

// harmlessStart returns a place from which a character's body can reach its Position without striking a heavy body.
// The solver would take it to go on at the same velocity, and nothing can resist a kinematic body, though the
// character has stopped short. So the part of the travel that is toward such a body is made at once.
func (m *mover) harmlessStart(start Vec) Vec {
	for range tuning.MaxSlides {
		excess := m.hardestBlow(m.world.store.NearestImage(m.Position.Sub(start)))
		if excess == (Vec{}) {
			break
		}
		start = start.Add(excess)
	}
	return start
}

// hardestBlow returns by how much a travel that ends at Position closes on a heavy body faster than the gap that it
// leaves, or zero if that is under half the skin for all of them.
func (m *mover) hardestBlow(travel Vec) (excess Vec) {
	most, struck, length := m.skin/2, store.NoShape, travel.Len()
	if length <= most {
		return excess
	}
	m.eachAlong(m.bounds.Shift(m.Position).Grow(min(length, m.size)), Vec{}, func(o *obstacle) float64 {
		if o.role != heavyRole {
			return 1
		}
		position := m.Position
		if o.body == m.carrier.Body {
			position = position.Sub(m.carry)
		}
		gap := m.gapTo(o, position)
		receding := max(float64(-m.world.pointVelocity(o.body, o.Pose.Unapply(gap.OnA)).Dot(gap.Normal)*m.dt), 0)
		if blow := -travel.Dot(gap.Normal) - receding - max(gap.Distance, 0); blow > most || blow == most && o.Shape < struck {
			most, struck, excess = blow, o.Shape, gap.Normal.Scale(-blow)
		}
		return 1
	})
	return excess
}

// noteBody records a move for the other characters and for the step.
func (m *mover) noteBody() {
	c, index := &m.world.characters, m.Body.index()
	at, found := c.search(index)
	if !found {
		c.bodies = slices.Insert(c.bodies, at, characterBody{body: index})
	}
	b := &c.bodies[at]
	b.velocity, b.pace = m.world.store.Velocity(m.world.store.Row(index)), check.CappedVec(m.worldVelocity().Add(m.Inherited))
	b.travel, b.skin, b.moved, b.rank = b.velocity.Scale(m.dt), m.skin, true, m.rank
	if b.carrier, b.carry = -1, (Vec{}); m.carried && m.carrier.Body != (Body{}) {
		b.carrier, b.carry = m.carrier.Body.index(), check.CappedVec(m.carry)
	}
	c.widen(b)
	if m.Grounded {
		b.meet(m.ground.shape())
	}
	for i := range m.hitCount {
		b.meet(store.ShapeIndex(m.hits[i].Shape.Index()))
	}
}

func (b *characterBody) meet(s store.ShapeIndex) {
	if b.metCount < len(b.met) && !slices.Contains(b.met[:b.metCount], s) {
		b.met[b.metCount] = s
		b.metCount++
	}
}

// stopIdleCharacters begins a step. It stops and forgets the bodies whose characters have not moved since the last,
// unless the game has taken them over.
func (w *World) stopIdleCharacters() {
	c, kept := &w.characters, 0
	for i := range c.bodies {
		b := &c.bodies[i]
		switch _, alive := w.store.BodyHandles.At(uint32(b.body)); {
		case !alive:
		case b.moved:
			c.bodies[kept] = *b
			kept++
		case w.store.Bodies[b.body].Kind == store.Kinematic && w.store.Velocity(w.store.Row(b.body)) == b.velocity:
			w.setMotion(b.body, Vec{}, 0)
		}
	}
	c.bodies = c.bodies[:kept]
	c.pushers.log.Stop()
}

// listRides tells the step which characters' bodies move on dynamic carriers. They act on those only by their weight.
func (w *World) listRides() {
	rides := w.contacts.Rides[:0]
	for i := range w.characters.bodies {
		b := &w.characters.bodies[i]
		if _, alive := w.store.BodyHandles.At(uint32(b.carrier)); alive && w.store.Bodies[b.carrier].Kind == store.Dynamic && b.travel.Len() > b.skin {
			rides = append(rides, contact.Ride{Rider: b.body, Carrier: b.carrier})
		}
	}
	w.contacts.Rides = rides
}

// finishCharacters ends a step.
func (w *World) finishCharacters() {
	c := &w.characters
	w.updateCharacterTouches()
	for i := range c.bodies {
		b := &c.bodies[i]
		b.moved, b.metCount, b.travel = false, 0, Vec{}
	}
	c.farthest = 0
}
