package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// A body is in one of three places: among the awake rows; in the index of fixed shapes, if it is
// static or asleep; or in neither, if it is disabled.

func (b *body) isFixed() bool {
	return b.flags&disabled == 0 && (b.kind == Static || b.flags&asleep != 0)
}

// isSleeper reports whether a body is one that contact can wake.
func (b *body) isSleeper() bool { return b.kind == Dynamic && b.flags&asleep != 0 }

func (w *World) isAwake(index record.BodyIndex) bool { return w.table.Row(index) < w.table.Awake() }

// setAwake moves a body into or out of the rows that a step works on.
func (w *World) setAwake(index record.BodyIndex, awake bool) {
	if w.isAwake(index) == awake {
		return
	}
	c, row := &w.env.Columns, w.table.Row(index)
	c.ForceX[row], c.ForceY[row], c.Torque[row], c.Still[row], c.Refinement[row] = 0, 0, 0, 0, 0
	w.table.SetAwake(index, awake)
	w.order.disturb()
	w.renumbered = true
}

// file enters a shape where queries and pairs will look for it.
func (w *World) file(s shapeIndex) {
	if b := &w.bodies[w.shapes[s].body]; b.isFixed() {
		w.fileFixed(s)
	} else {
		w.fixed.Remove(int(s))
	}
	w.shapeMoved(s)
	w.senseAgain(s)
}

func (w *World) fileShapes(index record.BodyIndex) {
	for s := range w.shapesOf(&w.bodies[index]) {
		w.file(s)
	}
}

// fixedBounds has room for a whole contact margin round a sleeper, so that its neighbours find it. A static
// shape has none, since the scale of its contacts is that of what touches it.
func (w *World) fixedBounds(s shapeIndex) geom.AABB {
	if w.bodies[w.shapes[s].body].kind == Static {
		return w.shapeBounds(s)
	}
	return w.shapeBounds(s).Grow(w.scaleOf(s).Margin())
}

// shapeArrived is for a shape that has appeared somewhere without moving there.
func (w *World) shapeArrived(s shapeIndex) {
	w.file(s)
	if b := &w.bodies[w.shapes[s].body]; b.kind != Dynamic { // a dynamic one wakes them by contact
		w.wakeNear(s)
	}
}

func (w *World) bodyArrived(index record.BodyIndex) {
	for s := range w.shapesOf(&w.bodies[index]) {
		w.shapeArrived(s)
	}
}

// withdraw readies a body for a change of place: all that relied on it is woken. admit must follow.
func (w *World) withdraw(index record.BodyIndex) {
	w.wakeAround(index)
	w.setAwake(index, false)
	w.renumbered = true
}

// admit puts a body that is not asleep where its kind and flags say.
func (w *World) admit(index record.BodyIndex) {
	b := &w.bodies[index]
	w.setAwake(index, b.kind != Static && b.flags&disabled == 0)
	w.bodyArrived(index)
	w.wakeJointed(index)
}
