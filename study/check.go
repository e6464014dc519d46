package study

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// Bounds that no true result passes.
const (
	longestRun = 1e7  // Seconds.
	farthest   = 1e12 // Metres.
)

func damaged(cause string) error { return errors.New("the result is damaged: " + cause) }

// check refuses a result that contradicts itself, as one that was edited may.
func (r *Result) check() error {
	if r == nil || len(r.Runs) == 0 {
		return damaged("it has no runs")
	}
	if !r.Plan.valid() {
		return damaged("its plan is not whole")
	}
	for i, run := range r.Runs {
		if i > 0 && run.Seed <= r.Runs[i-1].Seed {
			return damaged(fmt.Sprintf("seed %d is repeated or out of order", run.Seed))
		}
		if !run.valid(&r.Plan) || len(run.Lines) != len(r.Runs[0].Lines) {
			return damaged(fmt.Sprintf("the numbers of seed %d do not add up", run.Seed))
		}
	}
	for i, c := range r.Cells {
		if !r.Plan.has(c.Floor) || !inRange(c.Center().X, c.Center().Y) || !(c.PeakDensity >= 0) || c.JamSeconds < 0 || i > 0 && compareCells(r.Cells[i-1], c) >= 0 {
			return damaged("its maps do not fit its plan")
		}
	}
	return nil
}

func inRange(x, y float64) bool { return math.Abs(x) <= farthest && math.Abs(y) <= farthest }

func (p *Plan) has(floor int) bool { return floor >= 0 && floor < len(p.Floors) }

func (p *Plan) valid() bool {
	badFloor := func(f Floor) bool {
		return !f.Outline.valid() || f.Joins != nil && (len(f.Joins) != 2 || !p.has(f.Joins[0]) || !p.has(f.Joins[1]) || len(f.Outline) == 0)
	}
	badExit := func(e Exit) bool { return !p.has(e.Floor) || len(e.Outline) == 0 || !e.Outline.valid() }
	return len(p.Floors) > 0 && !slices.ContainsFunc(p.Floors, badFloor) && !slices.ContainsFunc(p.Exits, badExit)
}

func (l Loops) valid() bool {
	return !slices.ContainsFunc(l, func(loop [][2]float64) bool {
		return len(loop) < 3 || slices.ContainsFunc(loop, func(p [2]float64) bool { return !inRange(p[0], p[1]) })
	})
}

func (r *Run) valid(plan *Plan) bool {
	out, last := 0, 0.0
	for _, e := range r.Exits {
		count := 0
		for _, n := range e.BySecond {
			if count += n; n < 0 {
				return false
			}
		}
		if count != e.Count {
			return false
		}
		out, last = out+count, max(last, e.Last)
	}
	return len(r.Exits) == len(plan.Exits) && out == r.Evacuated && r.Removed >= 0 && r.Agents == out+len(r.Remaining)+r.Removed &&
		r.TimedOut == (len(r.Remaining) > 0 || r.ToCome) && r.Seconds >= 0 && r.Seconds <= longestRun && (r.TimedOut || r.Seconds == last) &&
		!slices.ContainsFunc(r.Remaining, func(p Person) bool { return !plan.has(p.Floor) || !inRange(p.X, p.Y) })
}
