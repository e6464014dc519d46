package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/narrowphase"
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
	if w.bodies[index].flags&asleep == 0 {
		w.env.Still[w.table.Row(index)] = 0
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
		for shape := range w.shapesOf(&w.bodies[s.unmet[i]]) {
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
		for ; w.bodies[index].flags&asleep != 0; index = s.links[index].next {
			w.wakeOne(index)
		}
	}
}

func (w *World) wakeOne(index record.BodyIndex) {
	s, b := &w.sleepers, &w.bodies[index]
	s.count--
	s.woken = append(s.woken, index)
	w.unpark(index)
	neverMet := b.flags&unmet != 0
	b.flags &^= asleep | unmet
	w.setAwake(index, true)
	w.fileShapes(index)
	w.stackJointed(index)
	if neverMet && b.kind == Dynamic {
		s.unmet = append(s.unmet, index)
	}
}

func (w *World) stackJointed(index record.BodyIndex) {
	if w.bodies[index].flags&jointed == 0 {
		return
	}
	for other := range w.jointedTo(index) {
		if w.bodies[other].isSleeper() {
			w.sleepers.stack = append(w.sleepers.stack, other)
		}
	}
}

// stackWithin stacks the sleepers that have a shape in a box. The tree's order depends only on its contents,
// so the order of waking is the same after a restore.
func (w *World) stackWithin(box geom.AABB) {
	for shift := range w.shifts() {
		w.fixed.WithRole(wakeableRole, box.Shift(shift), func(item int32) {
			w.sleepers.stack = append(w.sleepers.stack, w.shapes[item].body)
		})
	}
}

// stackTouching stacks the sleepers that would push an awake shape.
func (w *World) stackTouching(shape shapeIndex) {
	class, box := w.solidClass(shape), w.fixedBounds(shape)
	class.Seeks &= sleeperRole
	for shift := range w.shifts() {
		w.fixed.Meeting(&class, box.Shift(shift), func(item int32) bool {
			other := shapeIndex(item)
			if w.mayCollide(shape, other) && w.collide(shape, other, shift.Neg()).gap() < w.pairScale(shape, other).Margin() {
				w.sleepers.stack = append(w.sleepers.stack, w.shapes[other].body)
			}
			return true
		})
	}
}

// wakeNear wakes whatever may be resting on a shape, or is inside it.
func (w *World) wakeNear(shape shapeIndex) {
	if w.sleepers.count > 0 && w.bodies[w.shapes[shape].body].flags&disabled == 0 && !w.traitsOf(shape).sensor {
		w.stackWithin(w.shapeBounds(shape))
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
	if b := &w.bodies[index]; b.kind != Dynamic { // what touches a dynamic body is in its island
		for s := range w.shapesOf(b) {
			w.wakeNear(s)
		}
	}
}

func (w *World) wakeAll() {
	for index := 0; index < len(w.bodies) && w.sleepers.count > 0; index++ {
		if w.bodies[index].isSleeper() {
			w.wake(record.BodyIndex(index))
		}
	}
	clear(w.env.Still[:w.table.Awake()])
}

// wakeTouched wakes the sleepers that awake shapes reach in this step, and reports whether there were any.
func (w *World) wakeTouched() bool {
	s := &w.sleepers
	if s.count == 0 {
		return false
	}
	w.workers.Run(w.chunks.Count, w.jobs.findTouched)
	for i := range w.contacts.chunks {
		s.stack = append(s.stack, w.contacts.chunks[i].touched...)
	}
	found := len(s.stack) > 0
	w.wakeStacked()
	return found
}

// findTouched asks no more than a contact does, so that a woken island joins the one that woke it and
// the two fall asleep together.
func (w *World) findTouched(chunk, _ int) {
	share := &w.contacts.chunks[chunk]
	share.touched = share.touched[:0]
	for _, pair := range w.finder.Pairs(chunk) {
		if !pair.Fixed() {
			continue
		}
		p, other := &w.proxies.list[pair.A()], shapeIndex(pair.B())
		owner, shift := w.shapes[other].body, w.shift(pair.Image())
		if !w.bodies[owner].isSleeper() || p.flags&driven != 0 && !w.isMoving(p.row) {
			continue
		}
		if box, _ := w.fixed.Box(int(pair.B())); !box.Shift(shift).Overlaps(w.proxies.boxes[pair.A()]) {
			continue
		}
		m := w.collide(p.shape, other, shift)
		if m.gap()-num.Larger(p.travel().Dot(m.normal()), 0) < float64(p.margin)+w.pairScale(p.shape, other).Margin() && !w.restsBeside(pair, &m) {
			share.touched = append(share.touched, owner)
		}
	}
}

// restsBeside reports whether a pair's awake shape is at rest, and passes through the sleeper or lets it
// through. No contact would join their islands, so they would take turns to wake each other for ever.
func (w *World) restsBeside(pair record.Pair, m *placedManifold) bool {
	var a, b side
	w.sides(&a, &b, pair)
	return a.end > record.Fixed && w.velocity(a.row).Len() <= w.sleepSpeed(w.scaleOf(a.shape)) &&
		w.passes(&a, &b, m.normal(), m.gap(), false)
}

// placedManifold is a manifold with the frame that it is given in.
type placedManifold struct {
	narrowphase.Manifold
	frame geom.Pose
}

func (m placedManifold) normal() Vec { return m.frame.Rotation.Apply(m.Normal) }

func (m placedManifold) gap() float64 {
	return min(m.Points[0].Separation, m.Points[m.Count-1].Separation)
}

// collide computes the manifold of two shapes where they are now, with b moved by shift.
func (w *World) collide(a, b shapeIndex, shift Vec) placedManifold {
	first, second := &w.shapes[a], &w.shapes[b]
	convexA, convexB := w.convex(first), w.convex(second)
	frame, other := w.pose(w.table.Row(first.body)), w.pose(w.table.Row(second.body))
	other.Position = other.Position.Add(shift)
	return placedManifold{narrowphase.Collide(&convexA, &convexB, frame.Relative(other), w.pairScale(a, b).Feature()), frame}
}
