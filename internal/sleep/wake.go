package sleep

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Wake wakes a body's island, and the islands that joints or a sleeping start connect to it.
func (sl *Sleepers) Wake(index record.BodyIndex) {
	if sl.store.Bodies[index].Flags&store.Asleep == 0 {
		sl.store.Env.Still[sl.store.Row(index)] = 0
		return
	}
	sl.stack = append(sl.stack, index)
	sl.wakeStacked()
}

// wakeStacked lets a body look for what it touches only once all that are stacked have woken and left the
// tree, so that no sleeper in a heap is found twice.
func (sl *Sleepers) wakeStacked() {
	sl.emptyStack()
	for i := 0; i < len(sl.unjoined); i++ { //nolint:intrange // The list grows.
		for shape := range sl.store.ShapesOf(&sl.store.Bodies[sl.unjoined[i]]) {
			sl.stackTouching(shape)
			sl.emptyStack()
		}
	}
	sl.unjoined = sl.unjoined[:0]
}

func (sl *Sleepers) emptyStack() {
	for last := len(sl.stack) - 1; last >= 0; last = len(sl.stack) - 1 {
		index := sl.stack[last]
		sl.stack = sl.stack[:last]
		for ; sl.store.Bodies[index].Flags&store.Asleep != 0; index = sl.links[index].next {
			sl.wakeOne(index)
		}
	}
}

func (sl *Sleepers) wakeOne(index record.BodyIndex) {
	b := &sl.store.Bodies[index]
	sl.count--
	sl.woken = append(sl.woken, index)
	sl.contacts.Unpark(index)
	neverMet := b.Flags&store.StartedAsleep != 0
	b.Flags &^= store.Asleep | store.StartedAsleep
	sl.store.SetAwake(index, true)
	sl.store.ReindexBody(index)
	sl.stackJointed(index)
	if neverMet && b.Kind == store.Dynamic {
		sl.unjoined = append(sl.unjoined, index)
	}
}

func (sl *Sleepers) stackJointed(index record.BodyIndex) {
	if sl.store.Bodies[index].Flags&store.Jointed == 0 {
		return
	}
	for other := range sl.joints.Neighbors(index) {
		if sl.store.Bodies[other].IsSleeper() {
			sl.stack = append(sl.stack, other)
		}
	}
}

// stackWithin stacks the sleepers that have a shape in a box. The tree's order depends only on its contents,
// so the order of waking is the same after a restore.
func (sl *Sleepers) stackWithin(box geom.AABB) {
	for shift := range sl.store.Shifts() {
		sl.store.Fixed.WithRole(store.WakeableRole, box.Shift(shift), func(item int32) {
			sl.stack = append(sl.stack, sl.store.Shapes[item].Body)
		})
	}
}

// stackTouching stacks the sleepers that would push an awake shape.
func (sl *Sleepers) stackTouching(shape store.ShapeIndex) {
	class, box := sl.store.SolidClass(shape), sl.store.FixedBounds(shape)
	class.Seeks &= store.SleeperRole
	for shift := range sl.store.Shifts() {
		sl.store.Fixed.Meeting(&class, box.Shift(shift), func(item int32) bool {
			other := store.ShapeIndex(item)
			if sl.pairs.MayCollide(shape, other) && sl.store.Collide(shape, other, shift.Neg()).Gap() < sl.store.PairScale(shape, other).Margin() {
				sl.stack = append(sl.stack, sl.store.Shapes[other].Body)
			}
			return true
		})
	}
}

// WakeNear wakes whatever may be resting on a shape, or is inside it.
func (sl *Sleepers) WakeNear(shape store.ShapeIndex) {
	if sl.count > 0 && sl.store.Owner(shape).Flags&store.Disabled == 0 && !sl.store.TraitsOf(shape).Sensor {
		sl.stackWithin(sl.store.ShapeBounds(shape))
		sl.wakeStacked()
	}
}

func (sl *Sleepers) WakeJointed(index record.BodyIndex) {
	sl.stackJointed(index)
	sl.wakeStacked()
}

// WakeAround wakes a body and all that relies on it.
func (sl *Sleepers) WakeAround(index record.BodyIndex) {
	sl.Wake(index)
	sl.WakeJointed(index)
	if b := &sl.store.Bodies[index]; b.Kind != store.Dynamic { // what touches a dynamic body is in its island
		for s := range sl.store.ShapesOf(b) {
			sl.WakeNear(s)
		}
	}
}

func (sl *Sleepers) WakeAll() {
	for index := 0; index < len(sl.store.Bodies) && sl.count > 0; index++ {
		if sl.store.Bodies[index].IsSleeper() {
			sl.Wake(record.BodyIndex(index))
		}
	}
	clear(sl.store.Env.Still[:sl.store.Rows.Awake()])
}

// WakeTouched wakes the sleepers that awake shapes reach in this step, and reports whether there were any.
func (sl *Sleepers) WakeTouched() bool {
	if sl.count == 0 {
		return false
	}
	sl.store.Workers.Run(sl.store.Chunks.Count, sl.jobs.findTouched)
	for i := range sl.chunks {
		sl.stack = append(sl.stack, sl.chunks[i].touched...)
	}
	found := len(sl.stack) > 0
	sl.wakeStacked()
	return found
}

// findTouched asks no more than a contact does, so that a woken island joins the one that woke it and
// the two fall asleep together.
func (sl *Sleepers) findTouched(chunk, _ int) {
	share := &sl.chunks[chunk]
	share.touched = share.touched[:0]
	for _, pair := range sl.pairs.Of(chunk) {
		if !pair.Fixed() {
			continue
		}
		p, other := &sl.store.Proxies.List[pair.A()], store.ShapeIndex(pair.B())
		owner, shift := sl.store.Shapes[other].Body, sl.store.Shift(pair.Image())
		if !sl.store.Bodies[owner].IsSleeper() || p.Flags&store.OnKinematic != 0 && !sl.store.IsMoving(p.Row) {
			continue
		}
		if box, _ := sl.store.Fixed.Box(int(pair.B())); !box.Shift(shift).Overlaps(sl.pairs.Boxes[pair.A()]) {
			continue
		}
		m := sl.store.Collide(p.Shape, other, shift)
		if m.Gap()-num.Larger(p.Travel().Dot(m.Normal()), 0) < float64(p.Margin)+sl.store.PairScale(p.Shape, other).Margin() && !sl.contacts.RestsBeside(pair, &m) {
			share.touched = append(share.touched, owner)
		}
	}
}

func (sl *Sleepers) WakeWithin(box geom.AABB) {
	if sl.count > 0 {
		sl.stackWithin(box)
		sl.wakeStacked()
	}
}

func (sl *Sleepers) WakeJoint(index joint.Index) {
	for _, body := range sl.joints.EndsOf(index) {
		if sl.store.Bodies[body].Kind == store.Dynamic {
			sl.Wake(body)
		}
	}
}
