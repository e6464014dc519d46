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
	query.Options
}

// Finder finds the bodies near one point, through the index of shapes.
type Finder struct {
	store   *store.Store
	queries *query.Index
	log     store.Log
	// The index finds a body by its first shape, and offCenter bounds how far outside that any moving body's
	// centre of mass lies. It is zero unless there are compound bodies.
	offCenter float64
}

// NewFinder returns a finder of a store's bodies.
func NewFinder(st *store.Store, queries *query.Index) *Finder {
	f := &Finder{store: st, queries: queries}
	st.Subscribe(&f.log)
	return f
}

// EachWithin visits the moving bodies that a filter finds, whose centres are within a radius of a point, each with the
// shortest way to it. The order depends on history. Any number of goroutines may call it between changes.
func (f *Finder) EachWithin(point geom.Vec, radius float64, filter *store.Filter, visit func(body record.BodyIndex, offset geom.Vec)) {
	f.log.Ensure(f.measureOffCenter)
	st, box := f.store, geom.AABB{Min: point, Max: point}.Grow(radius+f.offCenter)
	for shift := range st.ImagesAround(point) {
		f.queries.EachInBox(box.Shift(shift.Neg()), func(s store.ShapeIndex) bool {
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

// measureOffCenter brings offCenter up to date: from the changed shapes if the log has them, or else from all
// bodies.
func (f *Finder) measureOffCenter() {
	if f.log.Running() {
		for _, s := range f.log.Shapes() {
			f.includeOffCenter(f.store.Owner(s))
		}
	} else {
		f.offCenter = 0
		for index := range soa.Live[record.BodyIndex](&f.store.BodyHandles) {
			f.includeOffCenter(&f.store.Bodies[index])
		}
	}
	f.log.Restart()
}

// includeOffCenter raises offCenter to cover a body.
func (f *Finder) includeOffCenter(b *store.Body) {
	if b.Kind == store.Static || b.FirstShape == store.NoShape {
		return
	}
	if convex := f.store.Convex(&f.store.Shapes[b.FirstShape]); !convex.Contains(b.Center) {
		f.offCenter = max(f.offCenter, convex.Points[0].Sub(b.Center).Len())
	}
}
