package store

import (
	"slices"

	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/record"
)

// RowOrder decides when to sort the rows. As bodies mix, more edges cross between chunks, which slows the solver. Each
// step adds to Debt the crossings above those just after the last sort. Sorting when Debt reaches the cost of a sort
// spends at most as much on sorting as disorder wastes.
type RowOrder struct {
	Debt     int64
	baseline int64 // crossings after the last sort; negative until they are counted
	Sort     record.Sort
	cut      record.Chunks // the last one, which is kept while it fits, but not through a sort
}

// The costs and limits of sorting.
const (
	SortCostPerRow = 2    // in crossings
	maxSortAge     = 1024 // steps, for bodies that mix without touching

	// A sort is spread over a step for each so many rows. Each of those steps also pays for matching
	// the contacts again, so there are few.
	rowsPerPiece = 1 << 14
	maxPieces    = 4
)

// disturb accounts for a body that joined or left the awake rows.
func (o *RowOrder) disturb() { o.Debt += 4 * SortCostPerRow }

// Observe adds a step's crossings to the debt, with a little for each row so that a gas is sorted too.
func (o *RowOrder) Observe(crossings, rows int) {
	if o.Sort.Pieces > 0 {
		return
	}
	if o.baseline < 0 {
		o.baseline = int64(crossings)
	}
	o.Debt += max(0, int64(crossings)-o.baseline) + int64(rows*SortCostPerRow/maxSortAge)
}

// SortRows begins a sort if it is time, and does a piece of one that is under way.
func (st *Store) SortRows() {
	o, rows := &st.Order, int(st.Rows.Awake())
	if cost := int64(rows) * SortCostPerRow; o.Sort.Pieces == 0 && o.Debt >= cost && record.Cut(rows).Count > 1 {
		pieces := min(1+rows/rowsPerPiece, maxPieces)
		if o.Debt >= 2*cost { // steps in such disorder would take longer than the sort
			pieces = 1
		}
		*o = RowOrder{baseline: -1, Sort: st.Rows.BeginSort(st.typicalSize(), uint32(pieces))}
	}
	if o.Sort.Pieces > 0 {
		st.Rows.SortPiece(&o.Sort)
	}
}

// typicalSize returns the median diameter of a sample of the awake shapes.
func (st *Store) typicalSize() float64 {
	var sizes [15]float64
	for i := range sizes {
		sizes[i] = st.UnitsPerMeter
		if b := st.BodyAt(record.Row(i * (int(st.Rows.Awake()) / len(sizes)))); b.FirstShape != NoShape {
			convex := st.Convex(&st.Shapes[b.FirstShape])
			sizes[i] = 2 * measure.Reach(&convex, b.Center)
		}
	}
	slices.Sort(sizes[:])
	return sizes[len(sizes)/2]
}
