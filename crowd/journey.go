package crowd

import (
	"cmp"
	"fmt"

	"github.com/jostle/jostle/physics"
)

// Wait makes the goal of standing for some seconds, and then taking up the next goal. Put it after [Crowd.Via] to wait at a place.
func (c *Crowd) Wait(seconds Distribution, next Goal) (Goal, error) {
	slot, stale := c.slotOf(next)
	seconds, err := seconds.resolve("the wait", 0, maxValue)
	return c.addGoal(goal{kind: pause, seconds: seconds, next: slot}, err, stale)
}

// Share is a goal and its part of a [Crowd.Split]. Shares count in proportion, so they need not add up to 1.
type Share struct {
	Goal  Goal
	Share float64
}

type branch struct {
	goal  goalSlot
	share float64
	sent  uint64
}

// Split makes the goal of taking up one of several. Each agent gets the one that is furthest behind its share, so the
// shares are kept as nearly as whole people allow.
func (c *Crowd) Split(shares ...Share) (Goal, error) {
	g, total := goal{kind: fork}, 0.0
	for i, s := range shares {
		slot, err := c.slotOf(s.Goal)
		if err = cmp.Or(err, checkRange(fmt.Sprint("share ", i), s.Share, 0, maxValue)); err != nil {
			return 0, err
		}
		if total += s.Share; s.Share > 0 {
			g.branches = append(g.branches, branch{goal: slot, share: s.Share})
		}
	}
	if total == 0 {
		return 0, failure(physics.ErrInvalid, "the split has no share above 0")
	}
	return c.addGoal(g)
}

// choose picks a branch by the method of Sainte-Laguë.
func (g *goal) choose() goalSlot {
	claim := func(b *branch) float64 { return b.share / (float64(b.sent) + 0.5) }
	best := &g.branches[0]
	for i := range g.branches {
		if claim(&g.branches[i]) > claim(best) {
			best = &g.branches[i]
		}
	}
	best.sent++
	return best.goal
}

// takeUp gives an agent a goal. It may draw random numbers, so no worker calls it.
func (c *Crowd) takeUp(a *agent, slot goalSlot) {
	for c.goals[slot].kind == fork {
		slot = c.goals[slot].choose()
	}
	g := &c.goals[slot]
	a.goal, a.place, a.until = slot, 0, 0
	a.restart(g)
	if g.kind == pause {
		a.until = max(c.time, a.start) + g.seconds.draw(&c.random)
	}
}

// finishLeg is how a worker asks moveOn to deal with an agent.
func (c *Crowd) finishLeg(a *agent) {
	if a.finished = true; !c.anyFinished.Load() {
		c.anyFinished.Store(true)
	}
}

// moveOn gives those who have finished a leg their next goal, in the order of their bodies, or a place in its line.
func (c *Crowd) moveOn() (err error) {
	for i := 0; c.anyFinished.Load() && i < len(c.slots); i++ {
		a := c.ofBody(i)
		if a == nil || !a.finished {
			continue
		}
		a.finished = false
		switch g := &c.goals[a.goal]; {
		case c.floor != nil && g.routed() && g.field(a.clearance) == nil:
			err = cmp.Or(err, c.provide(a.goal, a.radius))
		case g.kind == toCounter:
			c.offerPlace(g, a)
		default:
			c.takeUp(a, g.next)
		}
	}
	c.anyFinished.Store(false)
	for slot := range c.goals {
		if c.goals[slot].kind == toCounter {
			c.admit(&c.goals[slot].queue)
		}
	}
	return err
}

func (c *Crowd) runCounters(dt float64) {
	for slot := range c.goals {
		if c.goals[slot].kind == toCounter {
			c.serve(goalSlot(slot), dt)
		}
	}
}
