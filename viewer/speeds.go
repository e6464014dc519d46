package viewer

import (
	"maps"
	"math"
	"time"

	"github.com/jostle/jostle/physics"
)

const (
	plotSteps = 300                   // that the plot of speed spans
	fillTime  = 15 * time.Millisecond // that one frame may spend on reading speeds from the past
)

// speeds are those of a tab's selection, by step. It is NaN where the thing did not exist.
type speeds map[int]float64

// speedOf a joint is that of its position, or for one that only turns, of its angle.
func speedOf(world *physics.World, t thing) float64 {
	if state, alive := world.State(t.body); alive {
		return state.Velocity.Len()
	}
	state, alive := world.JointState(t.joint)
	if !alive {
		return math.NaN()
	}
	if turns(world, t.joint) {
		return math.Abs(state.Spin)
	}
	return math.Abs(state.Speed)
}

func turns(world *physics.World, joint physics.Joint) bool {
	switch def, _ := world.JointDef(joint); def.(type) {
	case physics.RevoluteJoint, physics.WheelJoint, physics.GearJoint:
		return true
	}
	return false
}

func (s speeds) note(step int, world *physics.World, t thing) {
	if t == (thing{}) {
		return
	}
	if s[step] = speedOf(world, t); len(s) > 8*plotSteps {
		maps.DeleteFunc(s, func(other int, _ float64) bool { return max(other-step, step-other) > 2*plotSteps })
	}
}

// plotSpan puts the shown step in the middle, as far as the present allows.
func plotSpan(shown, present int) (first, last int) {
	last = min(max(shown+plotSteps/2, plotSteps), present)
	return max(last-plotSteps, 0), last
}

// fillIn reads from the timeline the speeds from before the thing was selected, nearest first. It reports whether it
// has them all, and otherwise goes on in the next call.
func (s speeds) fillIn(from *session, shown int, t thing) (done bool) {
	if t == (thing{}) {
		return true
	}
	first, last := plotSpan(shown, from.steps)
	began := time.Now()
	for away := range plotSteps + 1 {
		for _, step := range [...]int{shown - away, shown + away} {
			m := from.timeline.at(step)
			if _, known := s[step]; known || step < first || step > last || m == nil || m.Step != step {
				continue
			}
			if time.Since(began) > fillTime {
				return false
			}
			past, err := from.revisit(m)
			if err != nil { // which is reported if someone winds back to it
				return true
			}
			s.note(step, past.world, t)
		}
	}
	return true
}

// plot is a stretch of speeds as the page draws it.
type plot struct {
	First  int          `json:"first"` // steps
	Last   int          `json:"last"`
	Unit   string       `json:"unit"`
	Points [][2]float32 `json:"points"` // steps after the first, and speeds
}

func (s speeds) plot(shown, present int, unit string) plot {
	p := plot{Unit: unit}
	p.First, p.Last = plotSpan(shown, present)
	for step := p.First; step <= p.Last; step++ {
		if speed, known := s[step]; known && speed <= math.MaxFloat32 {
			p.Points = append(p.Points, [2]float32{float32(step - p.First), float32(speed)})
		}
	}
	return p
}
