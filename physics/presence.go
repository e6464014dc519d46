package physics

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// shapeArrived is for a shape that has appeared somewhere without moving there.
func (w *World) shapeArrived(s store.ShapeIndex) {
	w.store.Reindex(s)
	if b := w.store.Owner(s); b.Kind != store.Dynamic { // a dynamic one wakes them by contact
		w.sleepers.WakeNear(s)
	}
}

func (w *World) bodyArrived(index record.BodyIndex) {
	for s := range w.store.ShapesOf(&w.store.Bodies[index]) {
		w.shapeArrived(s)
	}
}

// withdraw readies a body for a change of place: all that relied on it is woken. admit must follow.
func (w *World) withdraw(index record.BodyIndex) {
	w.sleepers.WakeAround(index)
	w.store.SetAwake(index, false)
	w.store.Relist(index)
}

// admit puts a body that is not asleep where its kind and flags say.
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

func (w *World) detach(s store.ShapeIndex) {
	if w.store.TraitsOf(s).Sensor {
		w.sensors.Removed(s)
	}
	w.store.Detach(s)
}
