package crowd

import (
	"math"

	"github.com/jostle/jostle/physics"
)

// agent is the crowd's own record of an agent. Every step reads the first part of all of them, so that is kept together.
type agent struct {
	body    physics.Body
	radius  float64
	wanted  vec32 // the velocity that it last picked
	heading vec32 // the direction of its route then, or zero if it stands
	goal    goalSlot
	place   uint16 // in the line of its counter, from 1
	settled bool
	role    uint8 // as a walker

	clearance          uint8 // that it needs, which picks its flow field
	finished           bool  // within a step: see finishLeg
	speed              float64
	start              float64 // the time at which it sets off
	until              float64 // the time at which its pause ends
	push, headingNoise float32
	best, stalled      float32 // the least distance to its point, and the seconds since
	limit              float32 // how near to its counter it may go, along the line; set in each step
	rank               float32 // of its claim to the way
	moves              uint32  // of its goal, when best was noted
	denied             ticks   // for how long it has had to let others go first
	held, aside        uint8   // in ticks: for how long it has been held up, and will yet stay where it gave way
}

// vec32 is a vector in single precision.
type vec32 struct{ x, y float32 }

func toVec32(v Vec) vec32 { return vec32{float32(v.X), float32(v.Y)} }

func (v vec32) toVec() Vec { return Vec{X: float64(v.x), Y: float64(v.y)} }

// restart forgets an agent's progress toward its goal.
func (a *agent) restart(g *goal) {
	a.aside = 0
	a.moves, a.best, a.stalled, a.settled = g.moves, math.MaxFloat32, 0, false
}

// roster stores the agents. A step visits them in the order of the world's rows, so they are moved
// into that order now and then. Where an agent is stored never affects a result.
type roster struct {
	slots  []slot // by the index of the body
	agents []agent
	free   []slot
	count  int
	spare  []agent // for the next reordering
}

// slot is a place in roster.agents, counted from 1.
type slot int32

const noSlot slot = 0

func (r *roster) inSlot(s slot) *agent { return &r.agents[s-1] }

// ofBody returns the agent whose body has an index, or nil. The body may have left the world since.
func (r *roster) ofBody(index int) *agent {
	if index >= len(r.slots) || r.slots[index] == noSlot {
		return nil
	}
	return r.inSlot(r.slots[index])
}

// byIndex lists the agents in the order of their bodies. Agents may be forgotten while it runs.
func (r *roster) byIndex(yield func(*agent) bool) {
	for _, s := range r.slots {
		if s != noSlot && !yield(r.inSlot(s)) {
			return
		}
	}
}

// insert stores an agent, in place of any whose body had the same index.
func (r *roster) insert(a agent) {
	index := a.body.Index()
	r.forget(a.body) // an earlier body with its index
	for len(r.slots) <= index {
		r.slots = append(r.slots, noSlot)
	}
	if last := len(r.free) - 1; last >= 0 {
		r.slots[index], r.free = r.free[last], r.free[:last]
		*r.ofBody(index) = a
	} else {
		r.agents = append(r.agents, a)
		r.slots[index] = slot(len(r.agents))
	}
	r.count++
}

// forget drops the agent whose body has the index of this one, if there is any.
func (r *roster) forget(body physics.Body) {
	if index := body.Index(); r.ofBody(index) != nil {
		r.free, r.slots[index] = append(r.free, r.slots[index]), noSlot
		r.count--
	}
}

func (r *roster) reset() {
	r.slots, r.agents, r.free, r.count = r.slots[:0], r.agents[:0], r.free[:0], 0
}
