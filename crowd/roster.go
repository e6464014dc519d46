package crowd

import (
	"github.com/jostle/jostle/physics"
)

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

func (r *roster) in(s slot) *agent { return &r.agents[s-1] }

// at returns the agent whose body has an index, or nil. The body may have left the world since.
func (r *roster) at(index int) *agent {
	if index >= len(r.slots) || r.slots[index] == noSlot {
		return nil
	}
	return r.in(r.slots[index])
}

// byIndex lists the agents in the order of their bodies. They may be forgotten while it runs.
func (r *roster) byIndex(yield func(*agent) bool) {
	for _, s := range r.slots {
		if s != noSlot && !yield(r.in(s)) {
			return
		}
	}
}

func (r *roster) enrol(a agent) {
	index := a.body.Index()
	r.forget(a.body) // an earlier body with its index
	for len(r.slots) <= index {
		r.slots = append(r.slots, noSlot)
	}
	if last := len(r.free) - 1; last >= 0 {
		r.slots[index], r.free = r.free[last], r.free[:last]
		*r.at(index) = a
	} else {
		r.agents = append(r.agents, a)
		r.slots[index] = slot(len(r.agents))
	}
	r.count++
}

func (r *roster) forget(body physics.Body) {
	if index := body.Index(); r.at(index) != nil {
		r.free, r.slots[index] = append(r.free, r.slots[index]), noSlot
		r.count--
	}
}

func (r *roster) reset() {
	r.slots, r.agents, r.free, r.count = r.slots[:0], r.agents[:0], r.free[:0], 0
}
