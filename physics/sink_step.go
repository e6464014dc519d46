package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// sinkEntry is a body reaching a sink.
type sinkEntry struct {
	body record.BodyIndex
	sink Sink
	when float64 // as a share of the step
}

func (e sinkEntry) compare(other sinkEntry) int {
	return cmp.Or(cmp.Compare(e.body, other.body), cmp.Compare(e.when, other.when), cmp.Compare(e.sink.handle.Index, other.sink.handle.Index))
}

// sinkIndex finds the sinks, and their periodic images, by place.
type sinkIndex struct {
	current bool
	sinks   []Sink      // by item
	regions []geom.AABB // by item
	grid    broadphase.Grid
}

// indexSinks brings the index up to date.
func (w *World) indexSinks() {
	x := &w.flow.sinkIndex
	if x.current {
		return
	}
	x.current, x.sinks, x.regions = true, x.sinks[:0], x.regions[:0]
	for index := range w.flow.sinks {
		if handle, alive := w.flow.sinkHandles.At(uint32(index)); alive {
			region := w.flow.sinks[index].Def.Region
			for shift := range w.store.ImagesAround(region.Center()) {
				x.sinks, x.regions = append(x.sinks, Sink{handle}), append(x.regions, region.Shift(shift.Neg()))
			}
		}
	}
	x.grid.UseKernels(w.store.Kernels.Grid())
	x.grid.Build(x.regions)
}

// findSinkEntries lists the entries of a chunk's bodies, whose paths all lie in extent.
func (w *World) findSinkEntries(chunk int, extent geom.AABB) {
	if !w.flow.sinkIndex.grid.Within(&extent, func(int, *geom.AABB) bool { return false }) {
		w.eachCenterPath(chunk, func(row record.Row, from, to Vec) {
			w.flow.chunkEntries[chunk] = w.appendSinkEntry(w.flow.chunkEntries[chunk], row, from, to)
		})
	}
}

// appendSinkEntry appends the first entry, if any, of a body whose centre takes a straight path.
func (w *World) appendSinkEntry(entries []sinkEntry, row record.Row, from, to Vec) []sinkEntry {
	x, first := &w.flow.sinkIndex, sinkEntry{body: w.store.Env.Body[row], when: math.Inf(1)}
	bounds := geom.AABB{Min: from, Max: from}.Union(geom.AABB{Min: to, Max: to})
	x.grid.Within(&bounds, func(item int, region *geom.AABB) bool {
		when, enters := entryFraction(*region, from, to)
		if entry := (sinkEntry{first.body, x.sinks[item], when}); enters && entry.compare(first) < 0 && w.sinkTakes(entry.sink, row) {
			first = entry
		}
		return true
	})
	if first.when > 1 {
		return entries
	}
	return append(entries, first)
}

// findSleepersInSinks looks at the bodies that took no part in the step, if they or the sinks are new.
func (w *World) findSleepersInSinks() {
	f, rows := &w.flow, record.Row(len(w.store.Env.Body))
	if !f.sleepersUnchecked && len(f.newSleepers) == 0 {
		return
	}
	first := rows
	if f.sleepersUnchecked {
		first = w.store.Rows.Awake()
		if len(w.sleepers.Woken()) > 0 { // a joint that broke just now has moved sleepers into the awake rows
			first = 0
		}
	}
	awake := len(f.entries)
	for row := first; row < rows; row++ {
		f.entries = w.appendSinkEntry(f.entries, row, w.store.Center(row), w.store.Center(row))
	}
	for _, b := range f.newSleepers {
		if w.Alive(b) {
			row := w.store.Row(b.index())
			f.entries = w.appendSinkEntry(f.entries, row, w.store.Center(row), w.store.Center(row))
		}
	}
	for i := awake; i < len(f.entries); i++ {
		f.entries[i].when = 1 // so that it yields to an entry on the way
	}
	f.sleepersUnchecked, f.newSleepers = false, f.newSleepers[:0]
}

// applySinks removes each body that entered a sink, and counts it for the sink that it reached first.
func (w *World) applySinks() {
	for _, c := range firstEntries(w.flow.entries) {
		if b := w.bodyHandle(c.body); w.Alive(b) {
			sink := &w.flow.sinks[c.sink.handle.Index]
			sink.Count++
			sink.Mass += 1 / w.store.Env.InvMass[w.store.Row(c.body)]
			w.removeAndReport(b, c.sink)
		}
	}
}

// sinkTakes reports whether a body is of a kind that a sink removes.
func (w *World) sinkTakes(sink Sink, row record.Row) bool {
	b, filter := w.store.BodyAt(row), &store.Filter{}
	if b.FirstShape != store.NoShape {
		filter = &w.store.TraitsOf(b.FirstShape).Filter
	}
	return b.Kind == store.Dynamic && b.Flags&store.Disabled == 0 && w.flow.sinks[sink.handle.Index].Def.Filter.inner().Finds(filter)
}

// entryFraction returns the fraction of a straight path at which it is first in a box, or false if it never is.
func entryFraction(box geom.AABB, from, to Vec) (float64, bool) {
	enter, leave := 0.0, 1.0
	clip := func(from, to, low, high float64) bool {
		if from < low && to < low || from > high && to > high {
			return false
		}
		if from != to {
			a, b := (low-from)/(to-from), (high-from)/(to-from)
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		}
		return true
	}
	crosses := clip(from.X, to.X, box.Min.X, box.Max.X) && clip(from.Y, to.Y, box.Min.Y, box.Max.Y)
	return enter, crosses && enter <= leave
}

// firstEntries keeps the earliest entry of each body, in the order of the bodies.
func firstEntries(entries []sinkEntry) []sinkEntry {
	slices.SortFunc(entries, sinkEntry.compare)
	return slices.CompactFunc(entries, func(a, b sinkEntry) bool { return a.body == b.body })
}
