package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/ration"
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

func (w *World) wakeStacked() {
	s := &w.sleepers
	w.emptyStack()
	for index := 0; s.swamped && index < len(w.bodies) && s.count > 0; index++ {
		if w.bodies[index].isSleeper() {
			s.stack = append(s.stack, record.BodyIndex(index))
			w.emptyStack()
		}
	}
	s.swamped = false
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
		for shape := range w.shapesOf(b) {
			w.stackNear(shape, w.fixedBounds(shape), true)
		}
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

// maxBystanders is how many shapes that need no waking a search around one shape may pass.
const maxBystanders = 4096

// crowdsBox reports whether a fixed shape is so large that thousands like it in a box would be a heap.
// The box of a long slope may well hold that many small ones.
func (w *World) crowdsBox(item int, box geom.AABB) bool {
	own, _ := w.fixed.Box(item)
	size, room := own.Size(), box.Size()
	return 16*max(size.X, size.Y) >= max(room.X, room.Y)
}

// stackNear stacks the sleepers that have a shape in a box: all, or those that would push the shape.
// The index's order depends only on its contents, so the order of waking is the same after a restore.
func (w *World) stackNear(shape shapeIndex, box geom.AABB, touching bool) {
	s, bystanders := &w.sleepers, 0
	for shift := range w.shifts() {
		for item := range w.fixed.Overlapping(box.Shift(shift)) {
			if s.swamped = s.swamped || bystanders > maxBystanders || len(s.stack) > ration.Budget; s.swamped {
				return
			}
			other := shapeIndex(item)
			if owner := w.shapes[other].body; w.bodies[owner].isSleeper() &&
				(!touching || w.mayCollide(shape, other) && w.collide(shape, other, shift.Neg()).gap() < w.pairScale(shape, other).margin()) {
				s.stack = append(s.stack, owner)
			} else if shape != noShape && w.crowdsBox(item, box) {
				bystanders++
			}
		}
	}
}

// wakeNear wakes whatever may be resting on a shape, or is inside it.
func (w *World) wakeNear(shape shapeIndex) {
	if w.sleepers.count > 0 && w.bodies[w.shapes[shape].body].flags&disabled == 0 && !w.traitsOf(shape).sensor {
		w.stackNear(shape, w.shapeBounds(shape), false)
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
	s.swamped = found && w.finder.Rationed() // or each round would wake only a ration of them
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
		if box, _ := w.fixed.Box(int(pair.B())); !box.Shift(shift).Overlaps(w.proxies.boxes[pair.A()]) || !w.mayCollide(p.shape, other) {
			continue
		}
		m := w.collide(p.shape, other, shift)
		if m.gap()-larger(p.travel().Dot(m.normal()), 0) < float64(p.margin)+w.pairScale(p.shape, other).margin() && !w.restsBeside(pair, &m) {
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
	return placedManifold{narrowphase.Collide(&convexA, &convexB, frame.Relative(other), w.pairScale(a, b).feature()), frame}
}
