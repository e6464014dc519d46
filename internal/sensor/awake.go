package sensor

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/store"
)

// awakeSensor is an awake sensor's motion in this step.
type awakeSensor struct {
	path   store.Path
	bounds geom.AABB // of the whole path
}

// A box in the tree has a margin of treeMargin of its side, and reaches treeSteps of its travel ahead, up to that side.
// It then stays in its place for many steps.
const treeMargin, treeSteps = 0.05, 16

// updateAwake finds the paths of the awake sensors, and brings their tree up to date.
func (tr *Tracker) updateAwake() {
	for _, index := range tr.log.Shapes() {
		tr.tree.Remove(int(index))
	}
	sensors := tr.store.Proxies.Sensors
	if tr.awake = buffer.Sized(tr.awake, len(sensors)); len(sensors) == 0 {
		return
	}
	tr.placeOf, tr.moved = buffer.Extended(tr.placeOf, len(tr.store.Shapes)), buffer.Extended(tr.moved, tr.store.Chunks.Count)
	tr.store.Workers.Run(tr.store.Chunks.Count, tr.jobs.follow)
	for _, moved := range tr.moved {
		for _, place := range moved {
			s := &tr.awake[place]
			side, ahead := s.bounds.Size().X, s.path.Travel().Scale(treeSteps)
			if length := ahead.Len(); length > side {
				ahead = ahead.Scale(side / length)
			}
			tr.insert(s.path.Shape, measure.Stretched(s.bounds.Grow(treeMargin*side), ahead))
		}
	}
}

// followChunk finds the paths of a chunk's sensors, and lists those that no longer fit their boxes in the tree.
func (tr *Tracker) followChunk(chunk, _ int) {
	const slack = 3
	first, end := tr.store.SensorRange(chunk)
	moved := tr.moved[chunk][:0]
	for place := first; place < end; place++ {
		s := &tr.awake[place]
		s.path = tr.store.WrappedPath(&tr.store.Proxies.Sensors[place])
		s.bounds, tr.placeOf[s.path.Shape] = tr.sensingBounds(&s.path), int32(place)
		if box, ok := tr.tree.Box(int(s.path.Shape)); !ok || !box.Contains(s.bounds) || box.Size().LenSq() > slack*slack*s.bounds.Size().LenSq() {
			moved = buffer.Append(moved, int32(place), end-first)
		}
	}
	tr.moved[chunk] = moved
}

func (tr *Tracker) insert(index store.ShapeIndex, box geom.AABB) {
	tr.tree.SetClassed(int(index), box, tr.store.ClassOf(index))
}

// sensingBounds returns a box around a shape's whole path.
func (tr *Tracker) sensingBounds(p *store.Path) geom.AABB {
	return p.SweptCircle().Bounds().Grow(tr.store.ScaleOf(p.Shape).Touch())
}

// isNearAwake reports whether a box may meet an awake sensor.
func (tr *Tracker) isNearAwake(box *geom.AABB) bool {
	for range tr.tree.Overlapping(*box) {
		return true
	}
	return false
}

func (tr *Tracker) sensorPath(sensor store.ShapeIndex) store.Path {
	if tr.store.IsAwake(tr.store.Shapes[sensor].Body) {
		return tr.awake[tr.placeOf[sensor]].path
	}
	return tr.store.FixedPath(sensor)
}
