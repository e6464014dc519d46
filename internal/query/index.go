package query

import (
	"math"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/store"
)

// Index finds a store's enabled shapes by place.
type Index struct {
	store       *store.Store
	log         store.Log // of the shapes that changed after the last query; a step stops it
	grid        broadphase.Grid
	shapes      []store.ShapeIndex // by item of the grid
	boxes       []geom.AABB        // by item
	boundJob    pool.Job
	builds      int  // of the grid, for tests
	fromProxies bool // the items are the step's proxies

	loose   []looseShape
	looseAt []int32 // by shape: its place in loose + 1, or 0
}

// looseShape is a shape that has changed since the grid was built.
type looseShape struct {
	box   geom.AABB
	shape store.ShapeIndex
	awake bool // if not, the entry only hides the shape's item in the grid
}

// New returns an index of a store's shapes.
func New(st *store.Store) *Index {
	qi := &Index{store: st}
	qi.boundJob = qi.boundTask
	st.Subscribe(&qi.log)
	return qi
}

// AllMoved marks the grid as out of date.
func (qi *Index) AllMoved() { qi.log.Stop() }

// Lock keeps other readers from building the index, and so from using the workers, until Unlock.
func (qi *Index) Lock() { qi.log.Lock() }

// Unlock undoes Lock.
func (qi *Index) Unlock() { qi.log.Unlock() }

// Work returns how often the grid has been built, and how many shapes are loose now.
func (qi *Index) Work() (builds, loose int) { return qi.builds, len(qi.loose) }

// update brings the index up to date. It may use the workers, so call it before any job that queries.
func (qi *Index) update() { qi.log.Ensure(qi.refresh) }

// refresh makes the changed shapes loose, or builds the grid again if they are too many or unknown.
func (qi *Index) refresh() {
	// Each query reads the whole list and each overflow rebuilds the grid: the square root balances the two.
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

// loosen adds a changed shape to the loose ones, or renews its entry there.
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

// build puts all the awake shapes in the grid, and leaves none loose.
func (qi *Index) build() {
	for _, l := range qi.loose {
		qi.looseAt[l.shape] = 0
	}
	qi.loose = qi.loose[:0]
	if qi.fromProxies = qi.store.ProxiesAreCurrent(); !qi.fromProxies {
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
	qi.store.Workers.Run((len(qi.shapes)+boxesPerTask-1)/boxesPerTask, qi.boundJob)
	qi.grid.BuildOn(qi.store.Workers, qi.boxes)
	qi.builds++
}

const boxesPerTask = 2048

// boundTask finds the boxes of one task's shapes. While the step's proxies are valid it goes by them, which spares
// reading the record of a disc.
func (qi *Index) boundTask(task, _ int) {
	for i := task * boxesPerTask; i < min((task+1)*boxesPerTask, len(qi.shapes)); i++ {
		if qi.fromProxies {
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

// bounds returns a shape's box, padded so that rounding never hides a shape whose exact test would pass.
func (qi *Index) bounds(s store.ShapeIndex) geom.AABB {
	return qi.store.ShapeBounds(s).Grow(qi.store.ScaleOf(s).Feature())
}
