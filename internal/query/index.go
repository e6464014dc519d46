package query

import (
	"iter"
	"math"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/store"
)

// Index finds awake shapes by place; World.fixed has the rest. The first query after a step
// builds its grid. A shape that changes after that becomes loose: its item in the grid is ignored,
// and it is looked for in a short list.
type Index struct {
	store  *store.Store
	log    store.Log // of the shapes that changed after the last query; a step stops it
	grid   broadphase.Grid
	shapes []store.ShapeIndex // by item
	boxes  []geom.AABB        // by item
	bound  pool.Job
	builds int // a work counter

	loose   []looseShape
	looseAt []int32 // by shape: its place in loose + 1, or 0

}

// New returns an index of a store's shapes.
func New(st *store.Store) *Index {
	qi := &Index{store: st}
	qi.bound = qi.boundTask
	st.Subscribe(&qi.log)
	return qi
}

// Work returns how often the grid has been built, and how many shapes are loose now.
func (qi *Index) Work() (builds, loose int) { return qi.builds, len(qi.loose) }

type looseShape struct {
	box   geom.AABB
	shape store.ShapeIndex
	awake bool // else the grid's item is all that there is to hide
}

const boxesPerTask = 2048

// AllMoved drops the grid.
func (qi *Index) AllMoved() { qi.log.Stop() }

func (qi *Index) refresh() {
	// Each query reads the whole list and each overflow rebuilds the grid: the root balances the two.
	most := 64 + 4*int(math.Sqrt(float64(len(qi.shapes))))
	if !qi.log.Running() || len(qi.loose)+len(qi.log.Shapes()) > most {
		qi.build()
	} else {
		for _, s := range qi.log.Shapes() {
			qi.loosen(s)
		}
	}
	qi.log.Restart()
}

// loosen takes a changed shape out of the grid's care.
func (qi *Index) loosen(s store.ShapeIndex) {
	if !qi.isLoose(s) {
		qi.loose = append(qi.loose, looseShape{})
		qi.looseAt = buffer.Extended(qi.looseAt, max(len(qi.looseAt), int(s)+1))
		qi.looseAt[s] = int32(len(qi.loose))
	}
	entry := looseShape{shape: s, awake: qi.store.Shapes[s].Exists() && qi.store.IsAwake(qi.store.Shapes[s].Body)}
	if entry.awake {
		entry.box = qi.bounds(s)
	}
	qi.loose[qi.looseAt[s]-1] = entry
}

func (qi *Index) isLoose(s store.ShapeIndex) bool {
	return len(qi.loose) > 0 && int(s) < len(qi.looseAt) && qi.looseAt[s] != 0
}

// bounds is padded, so that rounding never hides a shape whose exact test would pass.
func (qi *Index) bounds(s store.ShapeIndex) geom.AABB {
	return qi.store.ShapeBounds(s).Grow(qi.store.ScaleOf(s).Feature())
}

// update brings the index up to date. It may use the workers, so call it before any job that queries.
func (qi *Index) update() { qi.log.Ensure(qi.refresh) }

func (qi *Index) build() {
	for _, l := range qi.loose {
		qi.looseAt[l.shape] = 0
	}
	qi.loose = qi.loose[:0]
	if qi.store.Renumbered {
		qi.shapes = qi.shapes[:0]
		for _, index := range qi.store.Env.Body[:qi.store.Rows.Awake()] {
			for s := range qi.store.ShapesOf(&qi.store.Bodies[index]) {
				qi.shapes = append(qi.shapes, s)
			}
		}
	} else {
		qi.shapes = buffer.Sized(qi.shapes, len(qi.store.Proxies.List))
	}
	qi.boxes = buffer.Sized(qi.boxes, len(qi.shapes))
	qi.store.Workers.Run((len(qi.shapes)+boxesPerTask-1)/boxesPerTask, qi.bound)
	qi.grid.BuildOn(qi.store.Workers, qi.boxes)
	qi.builds++
}

// boundTask goes by the step's proxies while they hold, and so reads no record of a disc.
func (qi *Index) boundTask(task, _ int) {
	for i := task * boxesPerTask; i < min((task+1)*boxesPerTask, len(qi.shapes)); i++ {
		if !qi.store.Renumbered {
			p := &qi.store.Proxies.List[i]
			if qi.shapes[i] = p.Shape; p.Flags&store.Round != 0 {
				center := qi.store.Center(p.Row)
				qi.boxes[i] = geom.AABB{Min: center, Max: center}.Grow(p.Reach + qi.store.ScaleFor(2*p.Reach).Feature())
				continue
			}
		}
		qi.boxes[i] = qi.bounds(qi.shapes[i])
	}
}

// InBox yields, once each, the enabled shapes whose padded bounds overlap a box. It ignores
// periodic images. The order and the padding depend on history, so neither may reach a result.
func (qi *Index) InBox(box geom.AABB) iter.Seq[store.ShapeIndex] {
	return func(yield func(store.ShapeIndex) bool) { qi.EachInBox(box, yield) }
}

func (qi *Index) EachInBox(box geom.AABB, yield func(store.ShapeIndex) bool) {
	qi.update()
	for item := range qi.store.Fixed.Overlapping(box) {
		if !yield(store.ShapeIndex(item)) {
			return
		}
	}
	for item := range qi.grid.Overlapping(box) {
		if s := qi.shapes[item]; !qi.isLoose(s) && !yield(s) {
			return
		}
	}
	for i := range qi.loose {
		if l := &qi.loose[i]; l.awake && l.box.Overlaps(box) && !yield(l.shape) {
			return
		}
	}
}

// eachOnPath is EachInBox for a moving box. Visit returns the fraction of the way that is still wanted.
func (qi *Index) eachOnPath(from, to, halfSize geom.Vec, visit func(store.ShapeIndex) float64) {
	qi.update()
	limit := 1.0
	qi.store.Fixed.Along(from, to, halfSize, func(item int) float64 {
		limit = visit(store.ShapeIndex(item))
		return limit
	})
	qi.grid.Along(from, to, halfSize, func(item int) float64 {
		if s := qi.shapes[item]; !qi.isLoose(s) {
			limit = visit(s)
		}
		return limit
	})
	swept := geom.AABB{Min: from.Sub(halfSize), Max: from.Add(halfSize)}
	swept = swept.Union(swept.Shift(to.Sub(from)))
	for i := range qi.loose {
		if l := &qi.loose[i]; l.awake && l.box.Overlaps(swept) {
			visit(l.shape)
		}
	}
}

// Lock keeps other readers from building the index, and so from using the workers, until Unlock.
func (qi *Index) Lock() { qi.log.Lock() }

// Unlock undoes Lock.
func (qi *Index) Unlock() { qi.log.Unlock() }
