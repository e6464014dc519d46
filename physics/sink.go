package physics

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// Sink is a handle to a sink. The zero Sink is never alive.
type Sink struct{ handle soa.Handle }

func (s Sink) String() string { return fmt.Sprintf("sink %d/%d", s.handle.Index, s.handle.Generation) }

// SinkDef describes a sink. At the end of each step it removes the dynamic bodies, awake or asleep,
// whose centres of mass are in its region or crossed it, and lists them in [Events.Removed].
type SinkDef struct {
	Region geom.AABB
	Filter Filter // applied to a body's first shape
}

// SinkInfo is a sink's definition, and what it has taken so far.
type SinkInfo struct {
	Def   SinkDef
	Count int64
	Mass  float64
}

const maxSinks = 1 << 16

func (d *SinkDef) check() error {
	var k check.Values
	k.Region("SinkDef.Region", d.Region)
	return k.Err
}

func (w *World) findSink(s Sink) error {
	if !w.flow.sinkHandles.Alive(s.handle) {
		return fmt.Errorf("physics: %w: %v is not in this world", ErrStale, s)
	}
	return nil
}

// AddSink adds a sink.
func (w *World) AddSink(def SinkDef) (Sink, error) {
	f, k := &w.flow, check.Values{Err: def.check()}
	if k.Between("the number of sinks", float64(f.sinkHandles.Len()+1), 0, maxSinks); k.Err != nil {
		return Sink{}, k.Err
	}
	added := Sink{f.sinkHandles.New()}
	f.sinks = buffer.Extended(f.sinks, f.sinkHandles.Indices())
	f.sinks[added.handle.Index], f.sleepersUnchecked = SinkInfo{Def: def}, true
	return added, nil
}

// SetSink changes a sink, which keeps its counts.
func (w *World) SetSink(s Sink, def SinkDef) error {
	err := cmp.Or(def.check(), w.findSink(s))
	if err == nil {
		w.flow.sinks[s.handle.Index].Def, w.flow.sleepersUnchecked = def, true
	}
	return err
}

// RemoveSink removes a sink.
func (w *World) RemoveSink(s Sink) error {
	err := w.findSink(s)
	w.flow.sinkHandles.Free(s.handle)
	return err
}

// SinkInfo describes a sink, or returns false if the handle is stale.
func (w *World) SinkInfo(s Sink) (SinkInfo, bool) {
	if !w.flow.sinkHandles.Alive(s.handle) {
		return SinkInfo{}, false
	}
	return w.flow.sinks[s.handle.Index], true
}

// Sinks returns every sink.
func (w *World) Sinks() iter.Seq[Sink] {
	return func(yield func(Sink) bool) {
		for index := range w.flow.sinks {
			if handle, alive := w.flow.sinkHandles.At(uint32(index)); alive && !yield(Sink{handle}) {
				return
			}
		}
	}
}

// catch is a body that reached a sink.
type catch struct {
	body record.BodyIndex
	sink Sink
	when float64 // as a share of the step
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

func (w *World) catchInChunk(chunk int, extent geom.AABB) {
	w.eachSinkImage(func(sink Sink, region geom.AABB) {
		if !region.Overlaps(extent) {
			return
		}
		w.eachTrip(chunk, func(row record.Row, from, to Vec) {
			if when, enters := entry(region, from, to); enters && w.sinkTakes(sink, row) {
				w.flow.chunks[chunk] = append(w.flow.chunks[chunk], catch{w.store.Env.Body[row], sink, when})
			}
		})
		if len(w.flow.chunks[chunk]) > 4*record.MaxChunk { // or sinks that overlap would multiply them
			w.flow.chunks[chunk] = earliest(w.flow.chunks[chunk])
		}
	})
}

// catchSleepers looks at the bodies that took no part in the step, if they or the sinks are new.
func (w *World) catchSleepers() {
	f := &w.flow
	if !f.sleepersUnchecked {
		return
	}
	f.sleepersUnchecked = false
	first := w.store.Rows.Awake()
	if len(w.sleepers.Woken()) > 0 { // by a joint that broke just now
		first = 0
	}
	w.eachSinkImage(func(sink Sink, region geom.AABB) {
		for row := first; int(row) < len(w.store.Env.Body); row++ {
			if at := w.store.Center(row); region.Contains(geom.AABB{Min: at, Max: at}) && w.sinkTakes(sink, row) {
				f.catches = append(f.catches, catch{w.store.Env.Body[row], sink, 1})
			}
		}
		if len(f.catches) > 4*len(w.store.Env.Body) {
			f.catches = earliest(f.catches)
		}
	})
}

func (w *World) sinkTakes(sink Sink, row record.Row) bool {
	b, filter := w.store.BodyAt(row), &store.Filter{}
	if b.FirstShape != store.NoShape {
		filter = &w.store.TraitsOf(b.FirstShape).Filter
	}
	return b.Kind == store.Dynamic && b.Flags&store.Disabled == 0 && w.flow.sinks[sink.handle.Index].Def.Filter.inner().Finds(filter)
}

// entry returns the share of a straight path after which it is first in a box.
func entry(box geom.AABB, from, to Vec) (float64, bool) {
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

// earliest keeps the first catch of each body, in the order of the bodies.
func earliest(catches []catch) []catch {
	slices.SortFunc(catches, func(a, b catch) int {
		return cmp.Or(cmp.Compare(a.body, b.body), cmp.Compare(a.when, b.when), cmp.Compare(a.sink.handle.Index, b.sink.handle.Index))
	})
	return slices.CompactFunc(catches, func(a, b catch) bool { return a.body == b.body })
}

// drain gives each caught body to the sink that it reached first.
func (w *World) drain() {
	for _, c := range earliest(w.flow.catches) {
		if b := w.bodyHandle(c.body); w.Alive(b) {
			sink := &w.flow.sinks[c.sink.handle.Index]
			sink.Count++
			sink.Mass += 1 / w.store.Env.InvMass[w.store.Row(c.body)]
			w.takeAway(b, c.sink)
		}
	}
}
