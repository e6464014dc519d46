package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Wake wakes a body with its island, and restarts its time to sleep. Pushing a body, changing it, or
// taking away what it rests on does so too.
func (w *World) Wake(b Body) error {
	_, err := w.findBody(b)
	if err == nil {
		w.wake(b.index())
	}
	return err
}

// wake wakes a body's island, and the islands that joints or a sleeping start connect to it.
func (w *World) wake(index record.BodyIndex) {
	if w.store.Bodies[index].Flags&store.Asleep == 0 {
		w.store.Env.Still[w.store.Row(index)] = 0
		return
	}
	w.sleepers.stack = append(w.sleepers.stack, index)
	w.wakeStacked()
}

// wakeStacked lets a body look for what it touches only once all that are stacked have woken and left the
// tree, so that no sleeper in a heap is found twice.
func (w *World) wakeStacked() {
	s := &w.sleepers
	w.emptyStack()
	for i := 0; i < len(s.unmet); i++ { //nolint:intrange // The list grows.
		for shape := range w.store.ShapesOf(&w.store.Bodies[s.unmet[i]]) {
			w.stackTouching(shape)
			w.emptyStack()
		}
	}
	s.unmet = s.unmet[:0]
}

func (w *World) emptyStack() {
	s := &w.sleepers
	for last := len(s.stack) - 1; last >= 0; last = len(s.stack) - 1 {
		index := s.stack[last]
		s.stack = s.stack[:last]
		for ; w.store.Bodies[index].Flags&store.Asleep != 0; index = s.links[index].next {
			w.wakeOne(index)
		}
	}
}

func (w *World) wakeOne(index record.BodyIndex) {
	s, b := &w.sleepers, &w.store.Bodies[index]
	s.count--
	s.woken = append(s.woken, index)
	w.contacts.Unpark(index)
	neverMet := b.Flags&store.StartedAsleep != 0
	b.Flags &^= store.Asleep | store.StartedAsleep
	w.store.SetAwake(index, true)
	w.store.ReindexBody(index)
	w.stackJointed(index)
	if neverMet && b.Kind == store.Dynamic {
		s.unmet = append(s.unmet, index)
	}
}

func (w *World) stackJointed(index record.BodyIndex) {
	if w.store.Bodies[index].Flags&store.Jointed == 0 {
		return
	}
	for other := range w.joints.Neighbors(index) {
		if w.store.Bodies[other].IsSleeper() {
			w.sleepers.stack = append(w.sleepers.stack, other)
		}
	}
}

// stackWithin stacks the sleepers that have a shape in a box. The tree's order depends only on its contents,
// so the order of waking is the same after a restore.
func (w *World) stackWithin(box geom.AABB) {
	for shift := range w.store.Shifts() {
		w.store.Fixed.WithRole(store.WakeableRole, box.Shift(shift), func(item int32) {
			w.sleepers.stack = append(w.sleepers.stack, w.store.Shapes[item].Body)
		})
	}
}

// stackTouching stacks the sleepers that would push an awake shape.
func (w *World) stackTouching(shape store.ShapeIndex) {
	class, box := w.store.SolidClass(shape), w.store.FixedBounds(shape)
	class.Seeks &= store.SleeperRole
	for shift := range w.store.Shifts() {
		w.store.Fixed.Meeting(&class, box.Shift(shift), func(item int32) bool {
			other := store.ShapeIndex(item)
			if w.pairs.MayCollide(shape, other) && w.store.Collide(shape, other, shift.Neg()).Gap() < w.store.PairScale(shape, other).Margin() {
				w.sleepers.stack = append(w.sleepers.stack, w.store.Shapes[other].Body)
			}
			return true
		})
	}
}

// wakeNear wakes whatever may be resting on a shape, or is inside it.
func (w *World) wakeNear(shape store.ShapeIndex) {
	if w.sleepers.count > 0 && w.store.Owner(shape).Flags&store.Disabled == 0 && !w.store.TraitsOf(shape).Sensor {
		w.stackWithin(w.store.ShapeBounds(shape))
		w.wakeStacked()
	}
}

func (w *World) wakeJointed(index record.BodyIndex) {
	w.stackJointed(index)
	w.wakeStacked()
}

// wakeAround wakes a body and all that relies on it.
func (w *World) wakeAround(index record.BodyIndex) {
	w.wake(index)
	w.wakeJointed(index)
	if b := &w.store.Bodies[index]; b.Kind != store.Dynamic { // what touches a dynamic body is in its island
		for s := range w.store.ShapesOf(b) {
			w.wakeNear(s)
		}
	}
}

func (w *World) wakeAll() {
	for index := 0; index < len(w.store.Bodies) && w.sleepers.count > 0; index++ {
		if w.store.Bodies[index].IsSleeper() {
			w.wake(record.BodyIndex(index))
		}
	}
	clear(w.store.Env.Still[:w.store.Rows.Awake()])
}

// wakeTouched wakes the sleepers that awake shapes reach in this step, and reports whether there were any.
func (w *World) wakeTouched() bool {
	s := &w.sleepers
	if s.count == 0 {
		return false
	}
	w.store.Workers.Run(w.store.Chunks.Count, w.jobs.findTouched)
	for i := range w.sleepers.chunks {
		s.stack = append(s.stack, w.sleepers.chunks[i].touched...)
	}
	found := len(s.stack) > 0
	w.wakeStacked()
	return found
}

// findTouched asks no more than a contact does, so that a woken island joins the one that woke it and
// the two fall asleep together.
func (w *World) findTouched(chunk, _ int) {
	share := &w.sleepers.chunks[chunk]
	share.touched = share.touched[:0]
	for _, pair := range w.pairs.Of(chunk) {
		if !pair.Fixed() {
			continue
		}
		p, other := &w.store.Proxies.List[pair.A()], store.ShapeIndex(pair.B())
		owner, shift := w.store.Shapes[other].Body, w.store.Shift(pair.Image())
		if !w.store.Bodies[owner].IsSleeper() || p.Flags&store.Driven != 0 && !w.store.IsMoving(p.Row) {
			continue
		}
		if box, _ := w.store.Fixed.Box(int(pair.B())); !box.Shift(shift).Overlaps(w.pairs.Boxes[pair.A()]) {
			continue
		}
		m := w.store.Collide(p.Shape, other, shift)
		if m.Gap()-num.Larger(p.Travel().Dot(m.Normal()), 0) < float64(p.Margin)+w.store.PairScale(p.Shape, other).Margin() && !w.contacts.RestsBeside(pair, &m) {
			share.touched = append(share.touched, owner)
		}
	}
}
