package sleep

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Wake wakes a body's island, and the islands that are jointed to it. A body that started asleep also wakes those
// that it touches. If the body is awake, its time of stillness starts again.
func (sl *Sleepers) Wake(index record.BodyIndex) {
	if sl.store.Bodies[index].Flags&store.Asleep == 0 {
		sl.store.Env.Still[sl.store.Row(index)] = 0
		return
	}
	sl.stack = append(sl.stack, index)
	sl.wakeStacked()
}

// WakeAround wakes a body and all that may rest on it or hang from it.
func (sl *Sleepers) WakeAround(index record.BodyIndex) {
	sl.Wake(index)
	sl.WakeJointed(index)
	if b := &sl.store.Bodies[index]; b.Kind != store.Dynamic { // what touches a dynamic body is in its island
		for s := range sl.store.ShapesOf(b) {
			sl.WakeNear(s)
		}
	}
}

// WakeJointed wakes the bodies that share a joint with a body.
func (sl *Sleepers) WakeJointed(index record.BodyIndex) {
	sl.pushJointed(index)
	sl.wakeStacked()
}

// WakeJoint wakes the dynamic bodies at the ends of a joint.
func (sl *Sleepers) WakeJoint(index joint.Index) {
	for _, body := range sl.joints.EndsOf(index) {
		if sl.store.Bodies[body].Kind == store.Dynamic {
			sl.Wake(body)
		}
	}
}

// WakeNear wakes whatever may be resting on a shape, is inside it, or may feel its pair forces.
func (sl *Sleepers) WakeNear(shape store.ShapeIndex) {
	if sl.count > 0 && sl.store.Owner(shape).Flags&store.Disabled == 0 && !sl.store.TraitsOf(shape).Sensor {
		sl.pushWithin(sl.store.ShapeBounds(shape).Grow(sl.pairForces.Margin(shape)))
		sl.wakeStacked()
	}
}

// WakeWithin wakes the sleepers that have a shape in a box.
func (sl *Sleepers) WakeWithin(box geom.AABB) {
	if sl.count > 0 {
		sl.pushWithin(box)
		sl.wakeStacked()
	}
}

// WakeAll wakes every sleeper, and starts every body's time of stillness again.
func (sl *Sleepers) WakeAll() {
	for index := 0; index < len(sl.store.Bodies) && sl.count > 0; index++ {
		if sl.store.Bodies[index].IsSleeper() {
			sl.Wake(record.BodyIndex(index))
		}
	}
	clear(sl.store.Env.Still[:sl.store.Rows.Awake()])
}

// wakeStacked wakes the islands on the stack, and all that they wake in turn. A body that started asleep searches
// for what it touches only when the stack is empty. By then the woken shapes have left the tree of fixed shapes, so
// no sleeper in a heap is found twice.
func (sl *Sleepers) wakeStacked() {
	sl.drainStack()
	for i := 0; i < len(sl.unmet); i++ { //nolint:intrange // The list grows.
		for shape := range sl.store.ShapesOf(&sl.store.Bodies[sl.unmet[i]]) {
			sl.pushTouching(shape)
			sl.drainStack()
		}
		sl.pushLinked(sl.unmet[i])
		sl.drainStack()
	}
	sl.unmet = sl.unmet[:0]
}

// drainStack wakes the whole ring of each body on the stack.
func (sl *Sleepers) drainStack() {
	for last := len(sl.stack) - 1; last >= 0; last = len(sl.stack) - 1 {
		index := sl.stack[last]
		sl.stack = sl.stack[:last]
		for ; sl.store.Bodies[index].Flags&store.Asleep != 0; index = sl.next[index] {
			sl.wakeOne(index)
		}
	}
}

// wakeOne returns one body to the awake rows, and pushes the sleepers that are jointed to it.
func (sl *Sleepers) wakeOne(index record.BodyIndex) {
	sl.store.TouchBody(index)
	b := &sl.store.Bodies[index]
	sl.count--
	sl.woken = append(sl.woken, index)
	sl.contacts.Unpark(index)
	startedAsleep := b.Flags&store.StartedAsleep != 0
	b.Flags &^= store.Asleep | store.StartedAsleep
	sl.store.SetAwake(index, true)
	sl.store.ReindexBody(index)
	sl.forgetKinematicManifolds(index)
	sl.pushJointed(index)
	if startedAsleep && b.Kind == store.Dynamic {
		sl.unmet = append(sl.unmet, index)
	}
}

// pushJointed pushes onto the stack the sleepers that share a joint with a body.
func (sl *Sleepers) pushJointed(index record.BodyIndex) {
	if sl.store.Bodies[index].Flags&store.Jointed == 0 {
		return
	}
	for other := range sl.joints.Neighbors(index) {
		if sl.store.Bodies[other].IsSleeper() {
			sl.stack = append(sl.stack, other)
		}
	}
}

// pushWithin pushes the sleepers that have a shape in a box. The tree's order depends only on its contents, so the
// order of waking is the same after a restore.
func (sl *Sleepers) pushWithin(box geom.AABB) {
	for shift := range sl.store.Shifts() {
		sl.store.Fixed.WithRole(store.WakeableRole, box.Shift(shift), func(item int32) {
			sl.stack = append(sl.stack, sl.store.Shapes[item].Body)
		})
	}
}

// pushTouching pushes the sleepers that are within the contact margin of an awake shape. It leaves hooked pairs to
// WakeTouched, which knows the hook's answer.
func (sl *Sleepers) pushTouching(shape store.ShapeIndex) {
	class, box := sl.store.SolidClass(shape), sl.store.FixedBounds(shape)
	class.Seeks &= store.SleeperRole
	for shift := range sl.store.Shifts() {
		sl.store.Fixed.Meeting(&class, box.Shift(shift), func(item int32) bool {
			other := store.ShapeIndex(item)
			if sl.pairs.MayCollide(shape, other) && !sl.store.EitherHooked(shape, other) &&
				sl.store.Collide(shape, other, shift.Neg()).Gap() < sl.store.PairScale(shape, other).Margin() {
				sl.stack = append(sl.stack, sl.store.Shapes[other].Body)
			}
			return true
		})
	}
}
