package physics

import (
	"cmp"
	"slices"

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

// findSinkEntries lists the entries of a chunk's bodies, whose paths all lie in extent.
func (w *World) findSinkEntries(chunk int, extent geom.AABB) {
	w.eachSinkImage(func(sink Sink, region geom.AABB) {
		if !region.Overlaps(extent) {
			return
		}
		w.eachCenterPath(chunk, func(row record.Row, from, to Vec) {
			if when, enters := entryFraction(region, from, to); enters && w.sinkTakes(sink, row) {
				w.flow.chunkEntries[chunk] = append(w.flow.chunkEntries[chunk], sinkEntry{w.store.Env.Body[row], sink, when})
			}
		})
		if len(w.flow.chunkEntries[chunk]) > 4*record.MaxChunk { // bounds the list where many sinks overlap
			w.flow.chunkEntries[chunk] = firstEntries(w.flow.chunkEntries[chunk])
		}
	})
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
	w.eachSinkImage(func(sink Sink, region geom.AABB) {
		look := func(row record.Row) {
			if at := w.store.Center(row); region.Contains(geom.AABB{Min: at, Max: at}) && w.sinkTakes(sink, row) {
				f.entries = append(f.entries, sinkEntry{w.store.Env.Body[row], sink, 1})
			}
		}
		for row := first; row < rows; row++ {
			look(row)
		}
		for _, b := range f.newSleepers {
			if w.Alive(b) {
				look(w.store.Row(b.index()))
			}
		}
		if len(f.entries) > 4*int(rows) {
			f.entries = firstEntries(f.entries)
		}
	})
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

// eachSinkImage visits the region of every sink, and its periodic images.
func (w *World) eachSinkImage(visit func(Sink, geom.AABB)) {
	for index := range w.flow.sinks {
		if handle, alive := w.flow.sinkHandles.At(uint32(index)); alive {
			region := w.flow.sinks[index].Def.Region
			for shift := range w.store.ImagesAround(region.Center()) {
				visit(Sink{handle}, region.Shift(shift.Neg()))
			}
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
	slices.SortFunc(entries, func(a, b sinkEntry) int {
		return cmp.Or(cmp.Compare(a.body, b.body), cmp.Compare(a.when, b.when), cmp.Compare(a.sink.handle.Index, b.sink.handle.Index))
	})
	return slices.CompactFunc(entries, func(a, b sinkEntry) bool { return a.body == b.body })
}
