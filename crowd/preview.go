package crowd

import (
	"fmt"
	"math"

	"github.com/jostle/jostle/physics"
)

// Leg is one part of what lies ahead of an agent.
type Leg struct {
	Goal  Goal
	About string // the goal in words, which may change between releases

	// Paths is the way that it would walk if it were alone. Each floor and flight of stairs on the way has a path of its
	// own. There is none if the goal is not a place, or if no route to it is known.
	Paths [][]Vec
}

// Route returns an agent's goal and those that follow it, as far as the first split. It changes nothing, and is meant for
// showing one agent and not for all: it follows the flow fields cell by cell. A body that is not an agent has no legs.
func (c *Crowd) Route(body physics.Body) (legs []Leg) {
	a, err := c.find(body)
	if err != nil {
		return nil
	}
	state, _ := c.world.State(body)
	at := state.Position
	for g := &c.goals[a.goal]; ; g = &c.goals[g.next] {
		leg := Leg{Goal: g.id, About: g.describe()}
		if len(legs) == 0 && a.place != 0 {
			leg.About = fmt.Sprintf("wait in the line for a counter, in place %d", a.place)
		} else if g.routed() {
			leg.Paths = c.walk(a, g, at)
		}
		if legs = append(legs, leg); g.next == 0 {
			return legs
		}
		if len(leg.Paths) > 0 && g.kind == via {
			last := leg.Paths[len(leg.Paths)-1]
			at = last[len(last)-1]
		} else if g.routed() {
			at = g.end()
		}
	}
}

func (g *goal) describe() string {
	switch g.kind {
	case toPoint:
		return "walk to a point and stay"
	case via:
		return "pass a waypoint"
	case toExits:
		if len(g.exits) == 1 {
			return fmt.Sprint("leave by exit ", g.exits[0])
		}
		return fmt.Sprintf("leave by one of %d exits", len(g.exits))
	case toCounter:
		return "line up at a counter"
	case pause:
		return "wait"
	case fork:
		return fmt.Sprintf("take one of %d ways", len(g.branches))
	}
	if g.point == (Vec{}) {
		return "stand still"
	}
	return "walk toward " + formatPoint(g.point)
}

// walk follows the route to a goal that is a place.
func (c *Crowd) walk(a *agent, g *goal, p Vec) (paths [][]Vec) {
	f, flow := c.floor, g.field(a.clearance)
	if g.kind == toExits && len(g.exits) == 0 || f != nil && flow == nil {
		return nil
	}
	if f == nil {
		return [][]Vec{{p, p.Add(c.straightOffset(g, p))}}
	}
	const (
		mostStrides = 50_000
		patience    = 50 // strides that bring it no nearer, as on a field that is being mended
	)
	path, nearest, stalled := []Vec{p}, math.Inf(1), 0
	for range mostStrides {
		direction, distance := c.route(g, flow, p, f.clearance(p))
		if stalled++; distance < nearest {
			nearest, stalled = distance, 0
		}
		if direction == (Vec{}) || distance <= g.within || stalled > patience {
			break
		}
		stride := segment{p, p.AddScaled(direction, min(f.cell, distance))}
		path, p = append(path, stride.b), stride.b
		if distance <= f.cell {
			break
		}
		if offset := c.jump(stride); offset != (Vec{}) {
			p = p.Add(offset)
			paths, path = append(paths, path), []Vec{p}
		}
	}
	if math.IsInf(nearest, 1) {
		return nil
	}
	return append(paths, path)
}

// jump returns how far a stride that leads onto stairs, off them or over a periodic side moves an agent in the world.
func (c *Crowd) jump(stride segment) Vec {
	if c.hasStoreys() {
		for _, p := range c.floor.portalsAt(stride.a) {
			if p.passes(stride, c.space.metres(mouthDepth)) {
				return p.offset
			}
		}
	}
	fromMiddle := stride.b.Sub(c.space.low.AddScaled(c.space.period, 0.5))
	return c.space.shortest(fromMiddle).Sub(fromMiddle)
}
