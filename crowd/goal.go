package crowd

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/physics"
)

// Goal names where agents go. The zero Goal is to stand still.
//
// In a walkable area, every goal but a direction has one flow field, however many agents share it.
// The field is made when the first agent is sent there, and keeps clear for the widest that has been:
// give wide and narrow agents goals of their own if the narrow ones should use narrow doors.
type Goal int

type goalKind uint8

const (
	toward goalKind = iota // which may be no direction at all
	toPoint
	via
	toExits
)

type goal struct {
	kind      goalKind
	point     Vec     // or the direction
	within    float64 // of a waypoint
	next      Goal    // after a waypoint; always an earlier goal
	exits     []Exit
	exitIndex *boxIndex // of their boxes, from the next step on
	moves     uint32    // how often the point has been moved
	field     field
	stale     bool // the field is out of date
}

// routed reports whether the goal is a place, and so has a flow field if there is a floor.
func (g *goal) routed() bool { return g.kind != toward }

func (c *Crowd) addGoal(g goal, faults ...error) (Goal, error) {
	if err := cmp.Or(cmp.Or(faults...), checkRange("the number of goals", float64(len(c.goals)), 0, maxGoals)); err != nil {
		return 0, err
	}
	c.goals = append(c.goals, g)
	return Goal(len(c.goals) - 1), nil
}

func (c *Crowd) checkGoal(id Goal) error { return checkIndex("goal", int(id), len(c.goals)) }

func (c *Crowd) checkPlace(what string, p Vec) error {
	if err := checkVec(what, p); err != nil || c.Walkable(p) {
		return err
	}
	return failure(ErrOutside, "%s at %s", what, formatPoint(p))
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
	return c.addGoal(goal{kind: via, point: waypoint, within: within, next: next},
		c.checkPlace("the waypoint", waypoint), checkRange("within", within, 0, maxValue), c.checkGoal(next))
}

// ToExits makes the goal of leaving by whichever of the exits is nearest on foot. It is an error
// to send an agent whose centre the walls keep out of one of them.
func (c *Crowd) ToExits(exits ...Exit) (Goal, error) {
	if len(exits) == 0 {
		return 0, failure(physics.ErrInvalid, "the goal has no exit")
	}
	for _, e := range exits {
		if err := checkIndex("exit", int(e), len(c.exits)); err != nil {
			return 0, err
		}
	}
	return c.addGoal(goal{kind: toExits, exits: slices.Clone(exits)})
}

// MoveGoal moves a point or a waypoint. Its field is rebuilt over the next steps.
func (c *Crowd) MoveGoal(id Goal, point Vec) error {
	if err := cmp.Or(c.checkGoal(id), c.checkPlace("the goal", point)); err != nil {
		return err
	}
	g := &c.goals[id]
	if g.kind != toPoint && g.kind != via {
		return failure(physics.ErrInvalid, "goal %d is not a point or a waypoint", id)
	}
	if point != g.point {
		g.point, g.stale = point, g.field.costs != nil
		g.moves++
	}
	return nil
}
