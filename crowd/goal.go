package crowd

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/physics"
)

// Goal names where agents go. The zero Goal is to stand still. The others are numbered from 1, in the order of their making.
//
// In a walkable area, a goal that is a place has a flow field for each width of agent, to the centimetre of radius,
// however many agents share it. A field is made when the first such agent is sent there.
type Goal int

// goalSlot is a place in state.goals. The slot of a goal that was removed is used again, and its Goal never.
type goalSlot = uint16

type goalKind uint8

const (
	toward goalKind = iota // which may be no direction at all
	toPoint
	via
	toExits
	toCounter
	pause
	fork
)

type goal struct {
	id       Goal // 0 in a free slot
	kind     goalKind
	point    Vec      // or the direction, or the back of a counter's line
	within   float64  // of a waypoint
	next     goalSlot // after a waypoint, a counter or a pause; always an earlier goal
	exits    []Exit
	moves    uint32       // how often the point has been moved
	seconds  Distribution // of a pause, or of the service at a counter
	queue    queue
	branches []branch
	fields   []field // by rising clearance

	// Scratch.
	exitIndex *boxIndex // of the exits' boxes, from the next step on
	followers widths
	wasStale  bool   // in a snapshot of version 1
	pass      uint64 // of the plan that last visited it
	leg       int    // in that plan
}

// routed reports whether the goal is a place, and so has flow fields if there is a floor.
func (g *goal) routed() bool { return g.kind >= toPoint && g.kind <= toCounter }

// field returns the goal's field for a clearance, or nil.
func (g *goal) field(minClearance uint8) *field {
	for k := range g.fields {
		if g.fields[k].minClearance == minClearance {
			return &g.fields[k]
		}
	}
	return nil
}

// onward yields the goals that may come next.
func (g *goal) onward(yield func(goalSlot) bool) {
	if g.next != 0 && !yield(g.next) {
		return
	}
	for _, b := range g.branches {
		if !yield(b.goal) {
			return
		}
	}
}

// end returns where an agent is when it takes up the next goal.
func (g *goal) end() Vec {
	if g.kind == toCounter {
		return g.queue.line[0]
	}
	return g.point
}

func (c *Crowd) addGoal(g goal, faults ...error) (Goal, error) {
	if err := cmp.Or(cmp.Or(faults...), checkRange("the number of goals", float64(len(c.goalOrder)), 0, maxGoals), checkNumber("goals", c.issued.goals)); err != nil {
		return 0, err
	}
	slot := len(c.goals)
	if len(c.goalOrder) < slot {
		slot = 1 + slices.IndexFunc(c.goals[1:], func(g goal) bool { return g.id == 0 })
	} else {
		c.goals = append(c.goals, goal{})
	}
	c.issued.goals++
	g.id = Goal(c.issued.goals)
	c.goals[slot], c.goalOrder = g, append(c.goalOrder, goalSlot(slot))
	return g.id, nil
}

// slotOf finds a goal.
func (s *state) slotOf(id Goal) (goalSlot, error) {
	at, found := slices.BinarySearchFunc(s.goalOrder, id, func(slot goalSlot, id Goal) int { return cmp.Compare(s.goals[slot].id, id) })
	if !found {
		return 0, failure(physics.ErrStale, "there is no goal %d", id)
	}
	return s.goalOrder[at], nil
}

// RemoveGoal frees a goal and its flow fields. Agents that follow it stand still. It is an error to remove a goal that a source
// or another goal leads to.
func (c *Crowd) RemoveGoal(id Goal) error {
	slot, err := c.slotOf(id)
	if err != nil {
		return err
	}
	if id == 0 {
		return failure(physics.ErrInvalid, "the zero goal cannot be removed")
	}
	for i := range c.goals {
		for next := range c.goals[i].onward {
			if next == slot {
				return failure(physics.ErrInvalid, "goal %d leads to goal %d; remove it first", c.goals[i].id, id)
			}
		}
	}
	for i := range c.sources {
		if c.sources[i].goal == slot {
			return failure(physics.ErrInvalid, "source %d sends agents to goal %d; remove it first", c.sources[i].id, id)
		}
	}
	for a := range c.byIndex {
		if a.goal == slot {
			c.takeUp(a, 0)
		}
	}
	c.goals[slot], c.rebuild.active = goal{}, c.rebuild.active && c.rebuild.goal != slot
	c.goalOrder = slices.DeleteFunc(c.goalOrder, func(s goalSlot) bool { return s == slot })
	c.places.forgetExits(slot)
	return nil
}

func (c *Crowd) checkPlace(what string, p Vec) error {
	if err := checkVec(what, p); err != nil || c.Walkable(p) {
		return err
	}
	return failure(ErrOutside, "%s at %s", what, c.where(p))
}

// Toward makes the goal of walking in a direction for ever. Agents slide along walls that are in the way.
func (c *Crowd) Toward(direction Vec) (Goal, error) {
	if direction.LenSq() == 0 {
		return 0, failure(physics.ErrInvalid, "the direction is zero")
	}
	return c.addGoal(goal{point: direction.Unit()}, checkVec("the direction", direction))
}

// ToPoint makes the goal of walking to a point. A group settles around it and stops.
func (c *Crowd) ToPoint(point Vec) (Goal, error) {
	return c.addGoal(goal{kind: toPoint, point: point}, c.checkPlace("the goal", point))
}

// Via makes the goal of coming within a distance of a waypoint, and then taking up the next goal.
// Build a route of several waypoints from its end.
func (c *Crowd) Via(waypoint Vec, within float64, next Goal) (Goal, error) {
	slot, err := c.slotOf(next)
	return c.addGoal(goal{kind: via, point: waypoint, within: within, next: slot},
		c.checkPlace("the waypoint", waypoint), checkRange("within", within, 0, maxValue), err)
}

// ToExits makes the goal of leaving by whichever of the exits is nearest on foot, or quickest: see Config.Routing.
// It is an error to send an agent whose centre the walls keep out of one of them.
func (c *Crowd) ToExits(exits ...Exit) (Goal, error) {
	if len(exits) == 0 {
		return 0, failure(physics.ErrInvalid, "the goal has no exit")
	}
	for _, e := range exits {
		if _, err := find(c.exits, "exit", int(e)); err != nil {
			return 0, err
		}
	}
	return c.addGoal(goal{kind: toExits, exits: slices.Clone(exits)})
}

// MoveGoal moves a point or a waypoint. Its field is rebuilt over the next steps.
func (c *Crowd) MoveGoal(id Goal, point Vec) error {
	slot, err := c.slotOf(id)
	if err = cmp.Or(err, c.checkPlace("the goal", point)); err != nil {
		return err
	}
	g := &c.goals[slot]
	if g.kind != toPoint && g.kind != via {
		return failure(physics.ErrInvalid, "goal %d is not a point or a waypoint", id)
	}
	if point != g.point {
		g.point = point
		g.moves++
		for k := range g.fields {
			g.fields[k].stale = true
		}
	}
	return nil
}
