package physics

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/record"
)

// innerSteps makes a step that is cut into several look like one: forces last through all of them, a pair
// has touched if it did in any, and its impulses are their sum.
type innerSteps struct {
	forces  []heldForce
	touches []touchChange
	sensed  []sensorChange
}

// heldForce is a force that the user applied before the step, kept for its later inner steps.
type heldForce struct {
	body   Body
	force  Vec
	torque float64
}

// touchChange is a begin or an end in one inner step.
type touchChange struct {
	pair  contact.ShapePair
	step  int32
	began bool
}

// sensorChange is a sensor's begin or end in one inner step.
type sensorChange struct {
	Touch
	began bool
}

// beginInnerSteps saves the applied forces, and starts the step's totals.
func (w *World) beginInnerSteps() {
	s, c := &w.inner, &w.store.Env
	s.forces, s.touches, s.sensed = s.forces[:0], s.touches[:0], s.sensed[:0]
	w.contacts.BeginTotals()
	for row := record.Row(0); row < w.store.Rows.Awake() && c.HasForces > 0; row++ {
		if force := V(c.ForceX[row], c.ForceY[row]); force != (Vec{}) || c.Torque[row] != 0 {
			s.forces = append(s.forces, heldForce{w.bodyHandle(c.Body[row]), force, c.Torque[row]})
		}
	}
}

// renewForces puts back the applied forces, which each inner step clears.
func (w *World) renewForces() {
	c := &w.store.Env
	for _, f := range w.inner.forces {
		if w.Alive(f.body) && w.store.IsAwake(f.body.index()) {
			row := w.store.Row(f.body.index())
			c.ForceX[row], c.ForceY[row], c.Torque[row], c.HasForces = f.force.X, f.force.Y, f.torque, 1
		}
	}
}

// noteInnerStep collects the touches, impulses and sensor events of one inner step.
func (w *World) noteInnerStep(step int) {
	s, e := &w.inner, &w.events
	w.contacts.FindTouchChanges(&e.changes)
	for pair := range e.changes.Begins {
		s.touches = append(s.touches, touchChange{pair, int32(step), true})
	}
	for pair := range e.changes.Ends {
		s.touches = append(s.touches, touchChange{pair, int32(step), false})
	}
	w.contacts.AddTotals()
	// Within one inner step, a shape that crosses a sensor begins and then ends.
	for _, touch := range e.sensorBegan {
		s.sensed = append(s.sensed, sensorChange{touch, true})
	}
	for _, touch := range e.sensorEnded {
		s.sensed = append(s.sensed, sensorChange{touch, false})
	}
	e.sensorBegan, e.sensorEnded = e.sensorBegan[:0], e.sensorEnded[:0]
}

// mergeTouches makes the step's begins and ends. A pair has begun if its first change is a begin, and has
// ended if it touched in no inner step.
func (w *World) mergeTouches() {
	all, e := w.inner.touches, &w.events
	slices.SortFunc(all, func(a, b touchChange) int { return cmp.Or(cmp.Compare(a.pair, b.pair), cmp.Compare(a.step, b.step)) })
	e.began, e.ended, e.joined = e.began[:0], e.ended[:0], true
	for i, change := range all {
		switch {
		case i > 0 && all[i-1].pair == change.pair:
		case change.began:
			e.began = append(e.began, w.touch(change.pair))
		case change.step == 0 && (i == len(all)-1 || all[i+1].pair != change.pair):
			e.ended = append(e.ended, w.touch(change.pair))
		}
	}
}

// mergeSensorEvents reports a begin if a pair was apart as the step began, and an end if it is as the step ends.
func (w *World) mergeSensorEvents() {
	all, e := w.inner.sensed, &w.events
	slices.SortStableFunc(all, func(a, b sensorChange) int {
		return cmp.Or(a.A.Shape.Index()-b.A.Shape.Index(), a.B.Shape.Index()-b.B.Shape.Index())
	})
	same := func(i, j int) bool {
		return uint(j) < uint(len(all)) && all[i].A.Shape.Index() == all[j].A.Shape.Index() && all[i].B.Shape.Index() == all[j].B.Shape.Index()
	}
	for i, change := range all {
		if change.began && !same(i, i-1) {
			e.sensorBegan = append(e.sensorBegan, change.Touch)
		} else if !change.began && !same(i, i+1) {
			e.sensorEnded = append(e.sensorEnded, change.Touch)
		}
	}
}
