// Package crowds runs the experiments that hold the crowd model against measurements, and cases that can lock.
// Each uses the model's defaults, and returns what it measured beside what is expected. RiMEA's tests are in package rimea.
package crowds

import (
	"cmp"
	"fmt"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// Dt is the step of every experiment, in seconds.
const Dt = 0.05

// Series is the outcome of an experiment, ready to plot.
type Series struct {
	Name           string
	XLabel, YLabel string
	Points         []Point
}

// Point is one measurement.
type Point struct {
	X, Measured float64
	Expected    float64
	Low, High   float64 // the range that passes
}

// Holds reports whether the measurement is in range.
func (p Point) Holds() bool { return p.Measured >= p.Low && p.Measured <= p.High }

// Size says how long an experiment runs.
type Size int

// The sizes.
const (
	Full  Size = iota // as the reference has it
	Quick             // fewer seeds, people or seconds, against the same ranges
)

func (s Size) pick(full, quick int) int {
	if s == Full {
		return full
	}
	return quick
}

// trial is one run. It keeps its first error, and does nothing after that.
type trial struct {
	*crowd.Crowd
	area crowd.Area
	err  error
}

// run makes a crowd, and returns what the experiment measures on it.
func run(area crowd.Area, seed int, experiment func(*trial) float64) (float64, error) {
	world, err := physics.NewWorld(physics.Config{})
	if err != nil {
		return 0, err
	}
	defer world.Close()
	c, err := crowd.New(world, crowd.Config{Area: area, Seed: uint64(seed)})
	if err != nil {
		return 0, err
	}
	t := &trial{Crowd: c, area: area}
	measured := experiment(t)
	if t.err != nil {
		return 0, fmt.Errorf("seed %d: %w", seed, t.err)
	}
	return measured, nil
}

// mean averages an experiment over the seeds from 1.
func mean(area crowd.Area, seeds int, experiment func(*trial) float64) (float64, error) {
	sum := 0.0
	for seed := range seeds {
		measured, err := run(area, seed+1, experiment)
		if err != nil {
			return 0, err
		}
		sum += measured
	}
	return sum / float64(seeds), nil
}

func (t *trial) note(err error) { t.err = cmp.Or(t.err, err) }

func (t *trial) leaveBy(areas ...crowd.Area) crowd.Goal {
	exits := make([]crowd.Exit, len(areas))
	for i, area := range areas {
		var err error
		exits[i], err = t.AddExit(area)
		t.note(err)
	}
	goal, err := t.ToExits(exits...)
	t.note(err)
	return goal
}

func (t *trial) add(at crowd.Vec, def crowd.AgentDef) physics.Body {
	body, err := t.Add(at, def)
	t.note(err)
	return body
}

func (t *trial) scatter(n int, area crowd.Area, goal crowd.Goal) {
	_, err := t.Scatter(n, area, crowd.AgentDef{Goal: goal})
	t.note(err)
}

// until steps to a time, or until nobody is left, calling each after every step if it is not nil.
// A centre outside the area is an error.
func (t *trial) until(seconds float64, each func([]crowd.Agent)) {
	var agents []crowd.Agent
	for t.err == nil && t.Len() > 0 && t.Time() < seconds-Dt/2 {
		t.note(t.Step(Dt))
		agents = t.AppendAgents(agents[:0])
		for _, a := range agents {
			if !t.area.Contains(a.Position) {
				t.note(fmt.Errorf("at %.2f s an agent is outside the area, at %v", t.Time(), a.Position))
			}
		}
		if each != nil {
			each(agents)
		}
	}
}

// evacuate returns the time at which the last agent leaves. It is an error if that is past the limit.
func (t *trial) evacuate(limit float64) float64 {
	t.until(limit, nil)
	if t.Len() > 0 {
		t.note(fmt.Errorf("after %g s %d agents remain, one at %v", limit, t.Len(), t.AppendAgents(nil)[0].Position))
	}
	return t.Evacuated().Last
}

func rect(left, low, right, high float64) crowd.Area {
	return crowd.Rect(physics.V(left, low), physics.V(right, high))
}

// loop reads x and y in turn.
func loop(xy ...float64) (points []crowd.Vec) {
	for i := 0; i+1 < len(xy); i += 2 {
		points = append(points, physics.V(xy[i], xy[i+1]))
	}
	return points
}

func outline(xy ...float64) crowd.Area { return crowd.Outline(loop(xy...)...) }
