package query

import (
	"math"
	"sync/atomic"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Index finds a store's enabled shapes by place. Its grid holds all the awake shapes or, if there were few queries
// after the last step, only the strays. The grid of the candidate pairs then serves for the rest.
type Index struct {
	store *store.Store
	pairs *candidate.Pairs
	log   store.Log // of the shapes that changed after the last step or query

	moved       bool // a step has made the grid out of date
	straysOnly  bool
	strays      []bool       // by proxy, if straysOnly
	queries     atomic.Int64 // since the last step, counted until they are many
	expectFew   bool
	everQueried bool // if not, the log stays stopped

	grid        broadphase.Grid
	items       []Entry
	boxes       []geom.AABB      // by item
	catalog     int              // Catalog.Compactions when the items were listed
	fromProxies int              // how many of them stand for the step's proxies, in their order
	found       [][]record.Proxy // by task: the strays
	jobs        struct{ bound, findStrays pool.Job }

	indexed int // shapes ever put in the grid, for tests

	past *past // if set, the index shows the world as it was, and its grid holds what differs from the fixed shapes of now

	loose   []looseShape
	looseAt []int32 // by shape: its place in loose + 1, or 0
}

// Entry is what the index knows of a shape without reading its record.
type Entry struct {
	Shape  store.ShapeIndex
	traits store.TraitsIndex
	disc   disc // of a circle, or else its radius is 0
}

// looseShape is a shape that has changed since the grid was built.
type looseShape struct {
	box   geom.AABB
	shape store.ShapeIndex
	awake bool // if not, the entry only hides the shape's item in the grid
}

// New returns an index of a store's shapes.
func New(st *store.Store, pairs *candidate.Pairs) *Index {
	qi := &Index{store: st, pairs: pairs}
	qi.jobs.bound, qi.jobs.findStrays = qi.boundTask, qi.findStrays
	qi.grid.UseKernels(st.Kernels.Grid())
	st.Subscribe(&qi.log)
	return qi
}

// AllMoved marks the grid as out of date. It follows the motion of a step, and comes before any change to the rows.
func (qi *Index) AllMoved() {
	if qi.moved = true; qi.queries.Load() > 0 {
		qi.expectFew, qi.everQueried = qi.queries.Swap(0) < qi.manyQueries(), true
	}
	if qi.log.Stop(); qi.everQueried {
		qi.log.Restart()
	}
}

// manyQueries is how many repay a grid of their own.
func (qi *Index) manyQueries() int64 {
	const shapesPerQuery = 128
	return int64(len(qi.store.Proxies.List) / shapesPerQuery)
}

// Lock keeps other readers from building the index, and so from using the workers, until Unlock.
func (qi *Index) Lock() { qi.log.Lock() }

// Unlock undoes Lock.
func (qi *Index) Unlock() { qi.log.Unlock() }

// Work returns how many shapes have ever been put in the grid, and how many are loose now.
func (qi *Index) Work() (indexed, loose int) { return qi.indexed, len(qi.loose) }

// update begins a query. It may use the workers, so call Prepare before any job that queries.
func (qi *Index) update() {
	if qi.past != nil {
		return
	}
	if qi.queries.Load() <= qi.manyQueries() {
		qi.queries.Add(1)
	}
	qi.log.Ensure(qi.refresh)
}

// Prepare brings the index up to date for a number of queries.
func (qi *Index) Prepare(queries int) {
	qi.queries.Add(int64(queries))
	qi.log.Ensure(qi.refresh)
}

// refresh makes the changed shapes loose, or builds the grid again if they are too many or unknown.
func (qi *Index) refresh() {
	// Each query reads the whole list and each overflow rebuilds the grid: the square root balances the two.
	most := 64 + 4*int(math.Sqrt(float64(len(qi.store.Proxies.List))))
	switch changed := qi.log.Shapes(); {
	case !qi.log.Running() || !qi.moved && (len(qi.loose)+len(changed) > most || qi.catalog != qi.store.Catalog.Compactions):
		qi.listByRows()
		qi.build()
	case !qi.moved:
		qi.loosen(changed)
	case qi.expectFew && qi.queries.Load() <= qi.manyQueries() && len(changed) <= most && qi.pairs.Searchable():
		qi.listStrays()
		qi.build()
		qi.loosen(changed)
	default:
		qi.listByProxies()
		qi.build()
	}
	qi.moved = false
	qi.log.Restart()
}

// loosen adds changed shapes to the loose ones, or renews their entries there.
func (qi *Index) loosen(changed []store.ShapeIndex) {
	for _, s := range changed {
		if !qi.isLoose(s) {
			qi.loose = append(qi.loose, looseShape{})
			qi.looseAt = buffer.Extended(qi.looseAt, max(len(qi.looseAt), int(s)+1))
			qi.looseAt[s] = int32(len(qi.loose))
		}
		entry := looseShape{shape: s, awake: qi.isAwake(s)}
		if entry.awake {
			entry.box = qi.bounds(s)
		}
		qi.loose[qi.looseAt[s]-1] = entry
	}
}

func (qi *Index) isAwake(s store.ShapeIndex) bool {
	return qi.store.Shapes[s].Exists() && qi.store.IsAwake(qi.store.Shapes[s].Body)
}

func (qi *Index) isLoose(s store.ShapeIndex) bool {
	return len(qi.loose) > 0 && int(s) < len(qi.looseAt) && qi.looseAt[s] != 0
}

func (qi *Index) forgetLoose() {
	for _, l := range qi.loose {
		qi.looseAt[l.shape] = 0
	}
	qi.loose = qi.loose[:0]
}

// bounds returns a shape's box, padded so that rounding never hides a shape whose exact test would pass.
func (qi *Index) bounds(s store.ShapeIndex) geom.AABB {
	return qi.store.ShapeBounds(s).Grow(qi.store.ScaleOf(s).Feature())
}
