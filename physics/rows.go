package physics

import (
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// rowOrder decides when to sort the rows. Disorder runs up a debt, in edges that cross between chunks
// beyond those that crossed just after the last sort. Sorting when the debt reaches the cost of a sort
// spends at most as much on sorting as disorder wastes.
type rowOrder struct {
	debt     int64
	baseline int64 // crossings after the last sort; negative until they are counted
}

const (
	sortCostPerRow = 2    // in crossings
	maxSortAge     = 1024 // steps, for bodies that mix without touching
)

// disturb accounts for a body that joined or left the awake rows.
func (o *rowOrder) disturb() { o.debt += 4 * sortCostPerRow }

func (o *rowOrder) observe(crossings, rows int) {
	if o.baseline < 0 {
		o.baseline = int64(crossings)
	}
	o.debt += max(0, int64(crossings)-o.baseline) + int64(rows*sortCostPerRow/maxSortAge)
}

// arrangeRows sorts the awake rows if it is time, and lists their shapes if anything changed.
func (w *World) arrangeRows() {
	w.chunks = record.Cut(int(w.table.Awake()))
	if w.chunks.Count > 1 && w.order.debt >= int64(w.chunks.Rows)*sortCostPerRow {
		w.table.Sort(w.chunks, w.typicalSize())
		w.order = rowOrder{baseline: -1}
		w.renumbered = true
	}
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
		if b := w.bodyAt(record.Row(i * (w.chunks.Rows / len(sizes)))); b.firstShape != noShape {
			convex := w.convex(&w.shapes[b.firstShape])
			sizes[i] = 2 * reach(&convex, b.center)
		}
	}
	slices.Sort(sizes[:])
	return sizes[len(sizes)/2]
}
