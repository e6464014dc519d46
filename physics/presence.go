package physics

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// shapeArrived indexes a shape that has appeared somewhere without moving there, and wakes the sleepers that it may
// touch.
func (w *World) shapeArrived(s store.ShapeIndex) {
	w.store.Reindex(s)
	if b := w.store.Owner(s); b.Kind != store.Dynamic { // a dynamic one wakes them by contact
		w.sleepers.WakeNear(s)
	}
}

// bodyArrived is shapeArrived for each of a body's shapes.
func (w *World) bodyArrived(index record.BodyIndex) {
	for s := range w.store.ShapesOf(&w.store.Bodies[index]) {
		w.shapeArrived(s)
	}
}

// withdraw takes a body out of the awake rows before a change of its place, kind or flags, and wakes all that rested on
// it. admit must follow.
func (w *World) withdraw(index record.BodyIndex) {
	w.sleepers.WakeAround(index)
	w.store.SetAwake(index, false)
	w.store.Relist(index)
}

// admit ends what withdraw began. It makes a body that is not asleep awake, fixed or neither, as its kind and flags
// say.
func (w *World) admit(index record.BodyIndex) {
	b := &w.store.Bodies[index]
	w.store.SetAwake(index, b.Kind != store.Static && b.Flags&store.Disabled == 0)
	w.bodyArrived(index)
	w.sleepers.WakeJointed(index)
}

// attach gives a body a shape that has been checked. The caller brings the body's mass up to date.
func (w *World) attach(index record.BodyIndex, def *ShapeDef) store.ShapeIndex {
	added := w.store.Attach(index, &def.convex, def.traits, def.userData)
	if def.traits.Sensor {
		w.sensors.Added(added)
	}
	return added
}

// detach removes a shape. The caller brings the body's mass up to date.
func (w *World) detach(s store.ShapeIndex) {
	if w.store.TraitsOf(s).Sensor {
		w.sensors.Removed(s)
	}
	w.store.Detach(s)
}
