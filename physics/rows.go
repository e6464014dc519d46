package physics

import (
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/record"
)

// rowOrder decides when to sort the rows. Disorder runs up a debt, in edges that cross between chunks
// beyond those that crossed just after the last sort. Sorting when the debt reaches the cost of a sort
// spends at most as much on sorting as disorder wastes.
type rowOrder struct {
	debt     int64
	baseline int64 // crossings after the last sort; negative until they are counted
	sort     record.Sort
}

const (
	sortCostPerRow = 2    // in crossings
	maxSortAge     = 1024 // steps, for bodies that mix without touching

	// A sort is spread over a step for each so many rows. Each of those steps also pays for matching
	// the contacts again, so there are few.
	rowsPerPiece = 1 << 14
	maxPieces    = 4
)

// disturb accounts for a body that joined or left the awake rows.
func (o *rowOrder) disturb() { o.debt += 4 * sortCostPerRow }

func (o *rowOrder) observe(crossings, rows int) {
	if o.sort.Pieces > 0 {
		return
	}
	if o.baseline < 0 {
		o.baseline = int64(crossings)
	}
	o.debt += max(0, int64(crossings)-o.baseline) + int64(rows*sortCostPerRow/maxSortAge)
}

// sortRows begins a sort if it is time, and does a piece of one that is under way.
func (w *World) sortRows() {
	o, rows := &w.order, int(w.table.Awake())
	if cost := int64(rows) * sortCostPerRow; o.sort.Pieces == 0 && o.debt >= cost && record.Cut(rows).Count > 1 {
		pieces := min(1+rows/rowsPerPiece, maxPieces)
		if o.debt >= 2*cost { // steps in such disorder would take longer than the sort
			pieces = 1
		}
		*o = rowOrder{baseline: -1, sort: w.table.BeginSort(w.typicalSize(), uint32(pieces))}
	}
	if o.sort.Pieces > 0 && w.table.SortPiece(&o.sort) {
		w.renumbered = true
	}
}

// arrangeRows cuts the awake rows into chunks, and lists their shapes if anything changed.
func (w *World) arrangeRows() {
	w.chunks = record.Cut(int(w.table.Awake()))
	if w.renumbered {
		w.contacts.chunks = buffer.Extended(w.contacts.chunks, w.chunks.Count)
		w.listProxies()
		w.listJoints()
	}
}

// typicalSize returns the median diameter of a sample of the awake shapes.
func (w *World) typicalSize() float64 {
	var sizes [15]float64
	for i := range sizes {
		sizes[i] = w.config.UnitsPerMeter
		if b := w.bodyAt(record.Row(i * (int(w.table.Awake()) / len(sizes)))); b.firstShape != noShape {
			convex := w.convex(&w.shapes[b.firstShape])
			sizes[i] = 2 * measure.Reach(&convex, b.center)
		}
	}
	slices.Sort(sizes[:])
	return sizes[len(sizes)/2]
}
