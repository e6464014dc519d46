package physics

import (
	"iter"
	"math"
	"sync"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/lazy"
	"github.com/jostle/jostle/internal/pool"
)

// queryIndex finds awake shapes by place; World.fixed has the rest. The first query after a step
// builds its grid. A shape that changes after that becomes loose: its item in the grid is ignored,
// and it is looked for in a short list.
type queryIndex struct {
	lazy.Guard
	grid   broadphase.Grid
	shapes []shapeIndex // by item
	boxes  []geom.AABB  // by item
	bound  pool.Job
	builds int // a work counter

	loose   []looseShape
	looseAt []int32 // by shape: its place in loose + 1, or 0

	scratch sync.Pool // of *findings
}

type looseShape struct {
	box   geom.AABB
	shape shapeIndex
	awake bool // else the grid's item is all that there is to hide
}

const boxesPerTask = 2048

// allMoved drops the grid.
func (w *World) allMoved() { w.queries.Invalidate() }

// shapeMoved is called after a shape has appeared, gone, jumped, woken or fallen asleep.
func (w *World) shapeMoved(s shapeIndex) {
	w.centerMoved(w.shapes[s].body)
	q := &w.queries
	if !q.Current.Load() {
		return
	}
	if !q.isLoose(s) {
		// Each query reads the whole list and each overflow rebuilds the grid: the root balances the two.
		if len(q.loose) >= 64+4*int(math.Sqrt(float64(len(q.shapes)))) {
			q.Invalidate()
			return
		}
		q.loose = append(q.loose, looseShape{})
		q.looseAt = buffer.Extended(q.looseAt, max(len(q.looseAt), int(s)+1))
		q.looseAt[s] = int32(len(q.loose))
	}
	entry := looseShape{shape: s, awake: w.shapes[s].outline.count > 0 && w.isAwake(w.shapes[s].body)}
	if entry.awake {
		entry.box = w.queryBounds(s)
	}
	q.loose[q.looseAt[s]-1] = entry
}

func (q *queryIndex) isLoose(s shapeIndex) bool {
	return len(q.loose) > 0 && int(s) < len(q.looseAt) && q.looseAt[s] != 0
}

// queryBounds is padded, so that rounding never hides a shape whose exact test would pass.
func (w *World) queryBounds(s shapeIndex) geom.AABB {
	return w.shapeBounds(s).Grow(w.scaleOf(s).Feature())
}

// indexShapes brings the index up to date. It may use the workers, so call it before any job that queries.
func (w *World) indexShapes() *queryIndex {
	w.queries.Ensure(w.buildQueryIndex)
	return &w.queries
}

func (w *World) buildQueryIndex() {
	q := &w.queries
	for _, l := range q.loose {
		q.looseAt[l.shape] = 0
	}
	q.loose = q.loose[:0]
	if w.renumbered {
		q.shapes = q.shapes[:0]
		for _, index := range w.env.Body[:w.table.Awake()] {
			for s := range w.shapesOf(&w.bodies[index]) {
				q.shapes = append(q.shapes, s)
			}
		}
	} else {
		q.shapes = buffer.Sized(q.shapes, len(w.proxies.list))
	}
	if q.bound == nil {
		q.bound = w.boundForQueries
	}
	q.boxes = buffer.Sized(q.boxes, len(q.shapes))
	w.workers.Run((len(q.shapes)+boxesPerTask-1)/boxesPerTask, q.bound)
	q.grid.BuildOn(w.workers, q.boxes)
	q.builds++
}

// boundForQueries goes by the step's proxies while they hold, and so reads no record of a disc.
func (w *World) boundForQueries(task, _ int) {
	q := &w.queries
	for i := task * boxesPerTask; i < min((task+1)*boxesPerTask, len(q.shapes)); i++ {
		if !w.renumbered {
			p := &w.proxies.list[i]
			if q.shapes[i] = p.shape; p.flags&round != 0 {
				center := w.center(p.row)
				q.boxes[i] = geom.AABB{Min: center, Max: center}.Grow(p.reach + w.scaleFor(2*p.reach).Feature())
				continue
			}
		}
		q.boxes[i] = w.queryBounds(q.shapes[i])
	}
}

// shapesNear yields, once each, the enabled shapes whose padded bounds overlap a box. It ignores
// periodic images. The order and the padding depend on history, so neither may reach a result.
func (w *World) shapesNear(box geom.AABB) iter.Seq[shapeIndex] {
	return func(yield func(shapeIndex) bool) { w.eachNear(box, yield) }
}

func (w *World) eachNear(box geom.AABB, yield func(shapeIndex) bool) {
	q := w.indexShapes()
	for item := range w.fixed.Overlapping(box) {
		if !yield(shapeIndex(item)) {
			return
		}
	}
	for item := range q.grid.Overlapping(box) {
		if s := q.shapes[item]; !q.isLoose(s) && !yield(s) {
			return
		}
	}
	for i := range q.loose {
		if l := &q.loose[i]; l.awake && l.box.Overlaps(box) && !yield(l.shape) {
			return
		}
	}
}

// eachAlong is eachNear for a moving box. Visit returns the fraction of the way that is still wanted.
func (w *World) eachAlong(from, to, halfSize Vec, visit func(shapeIndex) float64) {
	q, limit := w.indexShapes(), 1.0
	w.fixed.Along(from, to, halfSize, func(item int) float64 {
		limit = visit(shapeIndex(item))
		return limit
	})
	q.grid.Along(from, to, halfSize, func(item int) float64 {
		if s := q.shapes[item]; !q.isLoose(s) {
			limit = visit(s)
		}
		return limit
	})
	swept := geom.AABB{Min: from.Sub(halfSize), Max: from.Add(halfSize)}
	swept = swept.Union(swept.Shift(to.Sub(from)))
	for i := range q.loose {
		if l := &q.loose[i]; l.awake && l.box.Overlaps(swept) {
			visit(l.shape)
		}
	}
}
