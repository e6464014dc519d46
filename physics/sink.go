package physics

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/soa"
)

// Sink is a handle to a sink. The zero Sink is never alive.
// It means something only in its own world and that world's copies, also after it has been encoded.
type Sink struct{ handle soa.Handle }

// String returns the handle's index and generation.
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

// Removal is a body that a sink took, or whose lifetime ended.
type Removal struct {
	Body     Body // stale by now
	UserData uint64
	Sink     Sink // zero if its lifetime ended
	State    State
}

const maxSinks = 1 << 16

// AddSink adds a sink.
func (w *World) AddSink(def SinkDef) (Sink, error) {
	f, k := &w.flow, check.Values{Err: cmp.Or(def.check(), w.changeable())}
	if k.Between("the number of sinks", float64(f.sinkHandles.Len()+1), 0, maxSinks); k.Err != nil {
		return Sink{}, k.Err
	}
	added := Sink{f.sinkHandles.New()}
	f.sinkIndex.current = false
	f.sinks = buffer.Extended(f.sinks, f.sinkHandles.Indices())
	f.sinks[added.handle.Index], f.sleepersUnchecked = SinkInfo{Def: def}, true
	return added, nil
}

// SetSink changes a sink, which keeps its counts.
func (w *World) SetSink(s Sink, def SinkDef) error {
	err := cmp.Or(def.check(), w.findSink(s))
	if err == nil {
		w.flow.sinks[s.handle.Index].Def, w.flow.sleepersUnchecked, w.flow.sinkIndex.current = def, true, false
	}
	return err
}

// RemoveSink removes a sink.
func (w *World) RemoveSink(s Sink) error {
	err := w.findSink(s)
	if err == nil {
		w.flow.sinkHandles.Free(s.handle)
		w.flow.sinkIndex.current = false
	}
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

func (d *SinkDef) check() error {
	var k check.Values
	k.Region("SinkDef.Region", d.Region)
	d.Filter.checkLasting(&k)
	return k.Err
}

func (w *World) findSink(s Sink) error {
	if !w.flow.sinkHandles.Alive(s.handle) {
		return fmt.Errorf("physics: %w: %v is not in this world", ErrStale, s)
	}
	return w.changeable()
}
