package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
)

// flow is what brings bodies into the world and takes them out, at the end of each step.
type flow struct {
	flowState
	sleepersUnchecked bool // one may be in a sink

	// Scratch.
	sites    sites
	chunks   [][]catch
	catches  []catch
	scanning pool.Job
}

// flowState is the part that a snapshot holds.
type flowState struct {
	emitterHandles, sinkHandles soa.Handles
	emitters                    []emitter
	sinks                       []SinkInfo
	lifetimes                   lifetimes
}

// Emission is a body that an emitter made.
type Emission struct {
	Body     Body
	UserData uint64
	Emitter  Emitter
}

// Removal is a body that a sink took, or whose lifetime ended.
type Removal struct {
	Body     Body // stale by now
	UserData uint64
	Sink     Sink // zero if its lifetime ended
	State    State
}

// emitAndRemove judges everything by the world as the step left it, and only then changes it.
func (w *World) emitAndRemove() {
	f := &w.flow
	w.proposeSites()
	f.catches = f.catches[:0]
	if len(f.sites.list) > 0 || f.sinkHandles.Len() > 0 {
		if f.scanning == nil {
			f.scanning = w.scanChunk
		}
		f.chunks = buffer.Extended(f.chunks, w.store.Chunks.Count)
		w.store.Workers.Run(w.store.Chunks.Count, f.scanning)
		for _, catches := range f.chunks {
			f.catches = append(f.catches, catches...)
		}
		w.catchSleepers()
	}
	w.emit()
	w.drain()
	w.expire()
}

// scanChunk tests a chunk's bodies against the sinks and sites that are near it, which is mostly none.
func (w *World) scanChunk(chunk, _ int) {
	f := &w.flow
	f.chunks[chunk] = f.chunks[chunk][:0]
	first, end := w.store.Chunks.Range(chunk)
	if first == end {
		return
	}
	proxies := w.store.Proxies.List[w.store.Proxies.Starts[chunk]:w.store.Proxies.Starts[chunk+1]]
	start := w.store.Center(w.rowNow(record.Row(first)))
	extent, reach := geom.AABB{Min: start, Max: start}, 0.0
	w.eachTrip(chunk, func(_ record.Row, from, to Vec) {
		extent.Min = V(num.Smaller(num.Smaller(from.X, to.X), extent.Min.X), num.Smaller(num.Smaller(from.Y, to.Y), extent.Min.Y))
		extent.Max = V(num.Larger(num.Larger(from.X, to.X), extent.Max.X), num.Larger(num.Larger(from.Y, to.Y), extent.Max.Y))
	})
	w.catchInChunk(chunk, extent)
	if len(f.sites.list) > 0 {
		for i := range proxies {
			reach = num.Larger(proxies[i].Reach, reach)
		}
		w.blockByProxies(proxies, extent.Grow(reach))
	}
}

// rowNow follows a body from its row in this step, since falling asleep moves rows.
func (w *World) rowNow(row record.Row) record.Row {
	if index := w.store.Proxies.Bodies[row]; w.store.Env.Body[row] != index {
		return w.store.Row(index)
	}
	return row
}

// eachTrip visits the straight path that each of a chunk's centres took in this step. In a periodic
// world it ends between the sides, and may start beyond one.
func (w *World) eachTrip(chunk int, visit func(row record.Row, from, to Vec)) {
	proxies := w.store.Proxies.List[w.store.Proxies.Starts[chunk]:w.store.Proxies.Starts[chunk+1]]
	first, end := w.store.Chunks.Range(chunk)
	periodic := w.store.IsPeriodic()
	for was := record.Row(first); was < record.Row(end); was++ {
		for len(proxies) > 0 && proxies[0].Row < was {
			proxies = proxies[1:]
		}
		row, shaped := w.rowNow(was), len(proxies) > 0 && proxies[0].Row == was
		to := w.store.Center(row)
		if shaped && !periodic {
			visit(row, proxies[0].Center, to)
			continue
		}
		from := to.AddScaled(w.store.Velocity(row), -w.store.Env.Dt)
		if shaped {
			from = from.Add(w.Offset(from, proxies[0].Center))
		}
		visit(row, from, to)
	}
}

func (w *World) takeAway(b Body, sink Sink) {
	state, _ := w.State(b)
	w.events.removed = append(w.events.removed, Removal{b, w.store.Bodies[b.index()].UserData, sink, state})
	_ = w.Remove(b) // which fails only on a stale handle
}
