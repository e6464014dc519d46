package joint

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// A step may be cut into inner steps, each of which overwrites the joints' reactions. Those must be the means over the whole step.

// totals is all zero between steps.
type totals struct {
	byJoint []total
	begun   []Index
}

// total is the sum of a joint's reactions over the first inner steps.
type total struct {
	forceX, forceY, torque float64
	steps                  int
}

// extend adds the joint's last reaction for each inner step before a given one. If it has slept through some, it bore that all along.
func (t *total) extend(last *record.JointMemory, step int) {
	times := float64(step - t.steps)
	*t = total{t.forceX + float64(times*last.ForceX), t.forceY + float64(times*last.ForceY), t.torque + float64(times*last.Torque), step}
}

// AddTotals comes before the solve of each inner step but the first.
func (js *Set) AddTotals(step int) {
	s := &js.totals
	s.byJoint = buffer.Extended(s.byJoint, len(js.List))
	for chunk := range js.plan.chunks {
		for _, e := range js.plan.chunks[chunk].edges {
			if e.Kind() == record.Lock {
				continue
			}
			t := &s.byJoint[e.Index()]
			if t.steps == 0 {
				s.begun = append(s.begun, Index(e.Index()))
			}
			t.extend(&js.store.Env.JointMemories[e.Index()], step)
		}
	}
}

// EndTotals follows the last of some inner steps.
func (js *Set) EndTotals(steps int) {
	s := &js.totals
	for _, index := range s.begun {
		t, m := &s.byJoint[index], &js.store.Env.JointMemories[index]
		t.extend(m, steps)
		m.ForceX, m.ForceY, m.Torque, *t = t.forceX/float64(steps), t.forceY/float64(steps), t.torque/float64(steps), total{}
	}
	s.begun = s.begun[:0]
}
