package crowd

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

// Tally counts the agents that have crossed a line or left by an exit.
type Tally struct {
	Count       int     // forward over a line, or out
	Back        int     // the other way over a line
	First, Last float64 // the times of the first and the last of either; 0 if there is none
}

// Rate returns the net number of agents a second between the first and the last, whichever way most
// went. It is 0 until there are two.
func (t Tally) Rate() float64 {
	if t.Last <= t.First {
		return 0
	}
	return max(0, math.Abs(float64(t.Count-t.Back))-1) / (t.Last - t.First)
}

func (t *Tally) merge(other Tally) {
	switch {
	case other.Count+other.Back == 0:
	case t.Count+t.Back == 0:
		*t = other
	default:
		*t = Tally{t.Count + other.Count, t.Back + other.Back, min(t.First, other.First), max(t.Last, other.Last)}
	}
}

// Line names a measuring line. Lines are numbered from 0, in the order of their making.
type Line int

type line struct {
	numbered
	segment
	tally Tally
}

// AddLine starts to count the centres that cross the line between a and b. Forward is toward
// b.Sub(a).Perp(): toward +y across a line that is drawn along +x, and toward +x across one along -y.
func (c *Crowd) AddLine(a, b Vec) (Line, error) {
	if err := cmp.Or(checkVec("the line's start", a), checkVec("the line's end", b), checkNumber("lines", c.issued.lines)); err != nil {
		return 0, err
	}
	if a == b {
		return 0, failure(physics.ErrDegenerate, "the line at %s has no length", c.where(a))
	}
	c.lines = append(c.lines, line{numbered: next(&c.issued.lines), segment: segment{a, b}})
	return Line(c.issued.lines - 1), nil
}

// Lines yields every line in order, with its two ends. The loop may remove them.
func (c *Crowd) Lines() iter.Seq2[Line, [2]Vec] {
	return func(yield func(Line, [2]Vec) bool) {
		for _, l := range slices.Clone(c.lines) {
			if !yield(Line(l.id), [2]Vec{l.a, l.b}) {
				return
			}
		}
	}
}

// RemoveLine undoes AddLine, and forgets its count.
func (c *Crowd) RemoveLine(id Line) error {
	err := remove(&c.lines, "line", int(id))
	if err == nil {
		c.places.lines.forget()
	}
	return err
}

// Flow returns what has crossed a line. An unknown line has counted nothing.
func (c *Crowd) Flow(id Line) Tally {
	if at, err := find(c.lines, "line", int(id)); err == nil {
		return c.lines[at].tally
	}
	return Tally{}
}

// Evacuated returns what has left by the given exits, or by any if none is given. Once Len is 0,
// Last is the time that the evacuation took.
func (c *Crowd) Evacuated(exits ...Exit) (total Tally) {
	if len(exits) == 0 {
		total = c.byRemovedExits
	} else if at, err := find(c.exits, "exit", int(exits[0])); err == nil && len(exits) == 1 {
		return c.exits[at].tally // so that asking about each of many exits is not quadratic
	}
	for i := range c.exits {
		if len(exits) == 0 || slices.Contains(exits, Exit(c.exits[i].id)) {
			total.merge(c.exits[i].tally)
		}
	}
	return total
}

// Density returns the number of centres in an area over its size, walkable or not. An empty area gives 0.
func (c *Crowd) Density(area Area) float64 {
	z, size, count := zone{area, area.bounds()}, area.Size(), 0
	if !(size > 0) {
		return 0
	}
	for a := range c.all {
		count += num.OneIf(z.holds(a.Position))
	}
	return float64(count) / size
}

// Departure is an agent's leaving by an exit.
type Departure struct {
	Body        physics.Body // stale by now
	UserData    uint64
	Exit        Exit
	Position    Vec
	Start, Time float64 // when it set off, after its delay, and when it left
}

// Departures returns the agents that left in the last step, in the order of Body.Index.
// The next step reuses the slice.
func (c *Crowd) Departures() []Departure { return c.departures }
