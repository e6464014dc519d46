package crowd

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

// QueueDef describes a counter that serves one agent at a time, and the line that waits for it.
type QueueDef struct {
	// Line runs from where an agent is served to where agents join, through two or more points. No wall may cross it.
	// Those who find it full wait around its end.
	Line []Vec

	// Spacing is the distance from one place in the line to the next. The default is 0.6 m.
	Spacing float64

	// Service is the seconds for each agent, from when it has stepped up to the counter.
	Service Distribution
}

type queue struct {
	line    []Vec
	spacing float64
	members []physics.Body // the first is next at the counter
	serving bool
	until   float64 // when the service ends

	// Scratch, for one step.
	hasRoom   bool
	applicant physics.Body // the nearest of those who asked for a place
	distance  float64
}

// Queue makes the goal of lining up at a counter, being served in turn, and then taking up the next goal.
func (c *Crowd) Queue(def QueueDef, next Goal) (Goal, error) {
	q := queue{line: slices.Compact(slices.Clone(def.Line)), spacing: cmp.Or(def.Spacing, c.space.metres(defaultSpacing))}
	if len(q.line) < 2 || len(q.line) > maxCorners {
		return 0, failure(physics.ErrDegenerate, "QueueDef.Line has %d different points, want 2 to %d", len(q.line), maxCorners)
	}
	for i, p := range q.line {
		if err := c.checkPlace("a point of the queue's line", p); err != nil {
			return 0, err
		}
		if i > 0 && c.floor != nil && (c.floor.blocked(segment{q.line[i-1], p}) || c.Locate(p).Floor != c.Locate(q.line[0]).Floor) {
			return 0, failure(ErrUnreachable, "a wall crosses the queue's line between %s and %s", c.where(q.line[i-1]), c.where(p))
		}
	}
	slot, stale := c.slotOf(next)
	service, err := def.Service.resolve("QueueDef.Service", 0, maxValue)
	return c.addGoal(goal{kind: toCounter, point: q.line[len(q.line)-1], within: q.spacing, next: slot, seconds: service, queue: q},
		err, stale, c.space.checkSpacing(q.spacing))
}

func (s *space) checkSpacing(spacing float64) error {
	return checkRange("QueueDef.Spacing", spacing, s.metres(2*minRadius), s.metres(maxSpacing))
}

// at returns the point at a distance along the line from the counter, and false if the line ends before it.
func (q *queue) at(distance float64) (Vec, bool) {
	for i := 1; i < len(q.line); i++ {
		piece := segment{q.line[i-1], q.line[i]}
		length := piece.b.Sub(piece.a).Len()
		if distance < length {
			return piece.at(distance / length), true
		}
		distance -= length
	}
	return q.line[len(q.line)-1], distance <= q.spacing*clearanceSlack
}

func (q *queue) length() (length float64) {
	for i := 1; i < len(q.line); i++ {
		length += q.line[i].Sub(q.line[i-1]).Len()
	}
	return length
}

// offerPlace notes an agent that has come to the end of a line.
func (c *Crowd) offerPlace(g *goal, a *agent) {
	if q, distance := &g.queue, c.positionOf(a.body).Sub(g.point).Len(); q.applicant == (physics.Body{}) || distance < q.distance {
		q.applicant, q.distance = a.body, distance
	}
}

// admit gives the nearest applicant a place, if there is one.
func (c *Crowd) admit(q *queue) {
	if q.applicant != (physics.Body{}) && q.hasRoom {
		a := c.ofBody(q.applicant.Index())
		q.members = append(q.members, a.body)
		a.place, a.best, a.stalled = uint16(len(q.members)), float32(q.length()), 0
	}
	q.applicant = physics.Body{}
}

// serve runs a counter for a step: it lets the one who has been served go, closes up the line, and starts on the next.
func (c *Crowd) serve(slot goalSlot, dt float64) {
	g := &c.goals[slot]
	q, kept := &g.queue, g.queue.members[:0]
	for i, body := range q.members {
		a, err := c.find(body)
		present := err == nil && a.goal == slot && a.place != 0
		if present && i == 0 && q.serving && c.time >= q.until {
			c.takeUp(a, g.next)
			present = false
		}
		if q.serving = q.serving && (present || i > 0); present {
			kept = append(kept, body)
		}
	}
	q.members = kept
	if c.keepOrder(q, dt); len(kept) > 0 && !q.serving && c.positionOf(q.members[0]).Sub(q.line[0]).Len() <= q.spacing/2 {
		q.serving, q.until = true, c.time+g.seconds.draw(&c.random)
	}
}

// keepOrder gives each in a line its place, and the point behind the one before it that it may not pass. One who has got
// ahead all the same, and stays there, changes places with that one, since they may have no room to pass again.
func (c *Crowd) keepOrder(q *queue, dt float64) {
	for i := 1 + num.OneIf(q.serving); i < len(q.members); i++ {
		before, a := c.ofBody(q.members[i-1].Index()), c.ofBody(q.members[i].Index())
		aim, _ := q.at(float64(before.best))
		p := c.positionOf(a.body)
		way := c.positionOf(before.body).Sub(aim).Len()
		if before.stalled += float32(dt); way <= q.spacing/2 || p.Sub(aim).Len() >= way || c.floor != nil && c.floor.blocked(segment{p, aim}) {
			before.stalled = 0
		} else if before.stalled > linePatience {
			q.members[i-1], q.members[i], before.best, a.best, before.stalled = a.body, before.body, a.best, before.best, 0
		}
	}
	limit := 0.0
	for i, body := range q.members {
		a := c.ofBody(body.Index())
		a.place, a.limit = uint16(i+1), float32(min(limit, float64(a.best)))
		limit = max(float64(a.best), limit) + q.spacing
	}
	_, q.hasRoom = q.at(limit)
	q.hasRoom = q.hasRoom && len(q.members) < maxQueue
}

func (c *Crowd) positionOf(body physics.Body) Vec {
	state, _ := c.world.State(body)
	return state.Position
}

// followLine leads an agent along a line to its place. It aims at a point a little ahead, whose distance along the line
// is kept in a.best, so that it follows the bends of a line that snakes.
func (c *Crowd) followLine(a *agent, q *queue, p Vec) (route Vec, distance float64) {
	place, aim := float64(a.limit), float64(a.best)
	stride, lead := c.space.metres(lineStride), c.space.metres(lineLead)
	sees := func(along float64) (Vec, bool) {
		at, _ := q.at(along)
		return at.Sub(p), c.floor == nil || !c.floor.blocked(segment{p, at})
	}
	offset, seen := sees(aim)
	if !seen { // it has been pushed round a corner
		aim = min(aim+stride, q.length())
	}
	for seen && aim > place {
		further, visible := sees(max(place, aim-stride))
		if !visible || further.Len() > lead && offset.Len() > stride {
			break
		}
		aim, offset = max(place, aim-stride), further
	}
	a.best, distance = float32(aim), offset.Len()+max(0, aim-place)
	if distance < q.spacing/4 {
		return Vec{}, distance
	}
	return offset.Unit(), distance
}
