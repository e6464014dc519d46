package physics

import (
	"iter"
	"math"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/store"
)

// queryIndex finds awake shapes by place; World.fixed has the rest. The first query after a step
// builds its grid. A shape that changes after that becomes loose: its item in the grid is ignored,
// and it is looked for in a short list.
type queryIndex struct {
	log    store.Log // of the shapes that changed after the last query; a step stops it
	grid   broadphase.Grid
	shapes []store.ShapeIndex // by item
	boxes  []geom.AABB        // by item
	bound  pool.Job
	builds int // a work counter

	loose   []looseShape
	looseAt []int32 // by shape: its place in loose + 1, or 0

}

type looseShape struct {
	box   geom.AABB
	shape store.ShapeIndex
	awake bool // else the grid's item is all that there is to hide
}

const boxesPerTask = 2048

// allMoved drops the grid.
func (w *World) allMoved() { w.queries.log.Stop() }

func (w *World) refreshQueryIndex() {
	q := &w.queries
	// Each query reads the whole list and each overflow rebuilds the grid: the root balances the two.
	most := 64 + 4*int(math.Sqrt(float64(len(q.shapes))))
	if !q.log.Running() || len(q.loose)+len(q.log.Shapes()) > most {
		w.buildQueryIndex()
	} else {
		for _, s := range q.log.Shapes() {
			w.loosen(s)
		}
	}
	q.log.Restart()
}

// loosen takes a changed shape out of the grid's care.
func (w *World) loosen(s store.ShapeIndex) {
	q := &w.queries
	if !q.isLoose(s) {
		q.loose = append(q.loose, looseShape{})
		q.looseAt = buffer.Extended(q.looseAt, max(len(q.looseAt), int(s)+1))
		q.looseAt[s] = int32(len(q.loose))
	}
	entry := looseShape{shape: s, awake: w.store.Shapes[s].Exists() && w.store.IsAwake(w.store.Shapes[s].Body)}
	if entry.awake {
		entry.box = w.queryBounds(s)
	}
	q.loose[q.looseAt[s]-1] = entry
}

func (q *queryIndex) isLoose(s store.ShapeIndex) bool {
	return len(q.loose) > 0 && int(s) < len(q.looseAt) && q.looseAt[s] != 0
}

// queryBounds is padded, so that rounding never hides a shape whose exact test would pass.
func (w *World) queryBounds(s store.ShapeIndex) geom.AABB {
	return w.store.ShapeBounds(s).Grow(w.store.ScaleOf(s).Feature())
}

// indexShapes brings the index up to date. It may use the workers, so call it before any job that queries.
func (w *World) indexShapes() *queryIndex {
	w.queries.log.Ensure(w.refreshQueryIndex)
	return &w.queries
}

func (w *World) buildQueryIndex() {
	q := &w.queries
	for _, l := range q.loose {
		q.looseAt[l.shape] = 0
	}
	q.loose = q.loose[:0]
	if w.store.Renumbered {
		q.shapes = q.shapes[:0]
		for _, index := range w.store.Env.Body[:w.store.Rows.Awake()] {
			for s := range w.store.ShapesOf(&w.store.Bodies[index]) {
				q.shapes = append(q.shapes, s)
			}
		}
	} else {
		q.shapes = buffer.Sized(q.shapes, len(w.store.Proxies.List))
	}
	if q.bound == nil {
		q.bound = w.boundForQueries
	}
	q.boxes = buffer.Sized(q.boxes, len(q.shapes))
	w.store.Workers.Run((len(q.shapes)+boxesPerTask-1)/boxesPerTask, q.bound)
	q.grid.BuildOn(w.store.Workers, q.boxes)
	q.builds++
}

// boundForQueries goes by the step's proxies while they hold, and so reads no record of a disc.
func (w *World) boundForQueries(task, _ int) {
	q := &w.queries
	for i := task * boxesPerTask; i < min((task+1)*boxesPerTask, len(q.shapes)); i++ {
		if !w.store.Renumbered {
			p := &w.store.Proxies.List[i]
			if q.shapes[i] = p.Shape; p.Flags&store.Round != 0 {
				center := w.store.Center(p.Row)
				q.boxes[i] = geom.AABB{Min: center, Max: center}.Grow(p.Reach + w.store.ScaleFor(2*p.Reach).Feature())
				continue
			}
		}
		q.boxes[i] = w.queryBounds(q.shapes[i])
	}
}

// shapesNear yields, once each, the enabled shapes whose padded bounds overlap a box. It ignores
// periodic images. The order and the padding depend on history, so neither may reach a result.
func (w *World) shapesNear(box geom.AABB) iter.Seq[store.ShapeIndex] {
	return func(yield func(store.ShapeIndex) bool) { w.eachNear(box, yield) }
}

func (w *World) eachNear(box geom.AABB, yield func(store.ShapeIndex) bool) {
	q := w.indexShapes()
	for item := range w.store.Fixed.Overlapping(box) {
		if !yield(store.ShapeIndex(item)) {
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
func (w *World) eachAlong(from, to, halfSize Vec, visit func(store.ShapeIndex) float64) {
	q, limit := w.indexShapes(), 1.0
	w.store.Fixed.Along(from, to, halfSize, func(item int) float64 {
		limit = visit(store.ShapeIndex(item))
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

// lockQueries keeps other readers from building the index, and so from using the workers, until unlockQueries.
func (w *World) lockQueries() { w.queries.log.Lock() }

// unlockQueries undoes lockQueries.
func (w *World) unlockQueries() { w.queries.log.Unlock() }
