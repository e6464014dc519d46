package neighbors

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/query"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// Near says which bodies count as neighbours, with both limits filled in.
type Near struct {
	Radius float64
	Count  int // tuning.MaxBodies for no limit
	Filter store.Filter
}

// Finder finds the bodies near one point, through the index of shapes.
type Finder struct {
	store   *store.Store
	queries *query.Index
	log     store.Log
	// offCenter bounds how far any moving body's centre of mass lies outside its first shape, by which
	// the index finds it. It is zero unless there are compound bodies.
	offCenter float64
}

// NewFinder returns a finder of a store's bodies.
func NewFinder(st *store.Store, queries *query.Index) *Finder {
	nf := &Finder{store: st, queries: queries}
	st.Subscribe(&nf.log)
	return nf
}

// EachWithin visits the moving bodies that a filter finds, whose centres are within a radius of a point, each with the
// shortest way to it. The order depends on history. Any number of goroutines may call it between changes.
func (nf *Finder) EachWithin(point geom.Vec, radius float64, filter *store.Filter, visit func(body record.BodyIndex, offset geom.Vec)) {
	nf.log.Ensure(nf.measureOffCenter)
	st, box := nf.store, geom.AABB{Min: point, Max: point}.Grow(radius+nf.offCenter)
	for shift := range st.ImagesAround(point) {
		nf.queries.EachInBox(box.Shift(shift.Neg()), func(s store.ShapeIndex) bool {
			index := st.Shapes[s].Body
			if b := &st.Bodies[index]; b.FirstShape != s || b.Kind == store.Static || !filter.Finds(&st.TraitsOf(s).Filter) {
				return true
			}
			direct := st.Center(st.Row(index)).Sub(point)
			offset := st.NearestImage(direct)
			image := offset.Sub(direct).Sub(shift) // zero but for rounding, if this is the nearest image
			if offset.LenSq() <= radius*radius && 2*math.Abs(image.X) <= st.Period.X && 2*math.Abs(image.Y) <= st.Period.Y {
				visit(index, offset)
			}
			return true
		})
	}
}

func (nf *Finder) measureOffCenter() {
	if nf.log.Running() {
		for _, s := range nf.log.Shapes() {
			nf.includeOffCenter(nf.store.Owner(s))
		}
	} else {
		nf.offCenter = 0
		for index := range soa.Live[record.BodyIndex](&nf.store.BodyHandles) {
			nf.includeOffCenter(&nf.store.Bodies[index])
		}
	}
	nf.log.Restart()
}

func (nf *Finder) includeOffCenter(b *store.Body) {
	if b.Kind == store.Static || b.FirstShape == store.NoShape {
		return
	}
	if convex := nf.store.Convex(&nf.store.Shapes[b.FirstShape]); !convex.Contains(b.Center) {
		nf.offCenter = max(nf.offCenter, convex.Points[0].Sub(b.Center).Len())
	}
}
