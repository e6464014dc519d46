package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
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
}

// characterBody is what the last move of a character did with its body.
type characterBody struct {
	body    record.BodyIndex
	carrier record.BodyIndex // what it rode without hindrance, or -1

	velocity      Vec // that the body was given
	travel, carry Vec // of the body in the step, and the carrier's share of that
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
	if w.store.NearestImage(at.Sub(start)).Len() > m.skin || m.climbed > 0 {
		if err := w.Teleport(m.Body, check.CappedVec(start.AddScaled(m.up, m.climbed)), 0); err != nil {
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
