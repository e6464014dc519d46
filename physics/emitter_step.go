package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/soa"
)

// flow holds the emitters, sinks and lifetimes, which add and remove bodies at the end of each step.
type flow struct {
	flowState
	sleepersUnchecked bool   // a sink is new, so any sleeper may be in it
	newSleepers       []Body // that started asleep since the last step, while there were sinks

	// Scratch.
	sinkIndex    sinkIndex
	sites        sites
	chunkEntries [][]sinkEntry
	entries      []sinkEntry
	scanJob      pool.Job
}

// flowState is the part that a snapshot holds.
type flowState struct {
	emitterHandles, sinkHandles soa.Handles
	emitters                    []emitter
	sinks                       []SinkInfo
	lifetimes                   lifetimes
}

// emitAndRemove runs the emitters, sinks and lifetimes. It tests sites and sinks against the world as the step left
// it, and only then adds or removes any body.
func (w *World) emitAndRemove() {
	f := &w.flow
	w.proposeSites()
	f.entries = f.entries[:0]
	if len(f.sites.list) > 0 || f.sinkHandles.Len() > 0 {
		w.indexSinks()
		f.chunkEntries = buffer.Extended(f.chunkEntries, w.store.Chunks.Count)
		w.store.Workers.Run(w.store.Chunks.Count, f.scanJob)
		for _, entries := range f.chunkEntries {
			f.entries = append(f.entries, entries...)
		}
		w.findSleepersInSinks()
	}
	w.emit()
	w.applySinks()
	w.expire()
}

// scanChunk tests a chunk's bodies against the sinks and sites that are near the chunk. Usually there are none.
func (w *World) scanChunk(chunk, _ int) {
	f := &w.flow
	f.chunkEntries[chunk] = f.chunkEntries[chunk][:0]
	first, end := w.store.Chunks.Range(chunk)
	if first == end {
		return
	}
	proxies := w.store.Proxies.List[w.store.Proxies.Starts[chunk]:w.store.Proxies.Starts[chunk+1]]
	start := w.store.Center(w.store.RowNow(record.Row(first)))
	extent, reach := geom.AABB{Min: start, Max: start}, 0.0
	w.eachCenterPath(chunk, func(_ record.Row, from, to Vec) {
		extent.Min = V(num.Smaller(num.Smaller(from.X, to.X), extent.Min.X), num.Smaller(num.Smaller(from.Y, to.Y), extent.Min.Y))
		extent.Max = V(num.Larger(num.Larger(from.X, to.X), extent.Max.X), num.Larger(num.Larger(from.Y, to.Y), extent.Max.Y))
	})
	w.findSinkEntries(chunk, extent)
	if len(f.sites.list) > 0 {
		for i := range proxies {
			reach = num.Larger(proxies[i].Reach, reach)
		}
		w.blockByProxies(proxies, extent.Grow(reach))
	}
}

// eachCenterPath visits the straight path that each of a chunk's centres took in this step. In a periodic
// world it ends between the sides, and may start beyond one.
func (w *World) eachCenterPath(chunk int, visit func(row record.Row, from, to Vec)) {
	proxies := w.store.Proxies.List[w.store.Proxies.Starts[chunk]:w.store.Proxies.Starts[chunk+1]]
	first, end := w.store.Chunks.Range(chunk)
	periodic := w.store.IsPeriodic()
	for was := record.Row(first); was < record.Row(end); was++ {
		for len(proxies) > 0 && proxies[0].Row < was {
			proxies = proxies[1:]
		}
		row, hasShape := w.store.RowNow(was), len(proxies) > 0 && proxies[0].Row == was
		to := w.store.Center(row)
		if hasShape && !periodic {
			visit(row, proxies[0].Center, to)
			continue
		}
		from := to.AddScaled(w.store.Velocity(row), -w.store.Env.Dt)
		if hasShape {
			from = from.Add(w.Offset(from, proxies[0].Center))
		}
		visit(row, from, to)
	}
}

// emit makes the bodies that are due, at the first sites that are free.
func (w *World) emit() {
	f, s := &w.flow, &w.flow.sites
	s.chosen = s.chosen[:0]
	if len(s.list) > 0 {
		w.blockByWoken()
	}
	room := min(tuning.MaxBodies-w.store.BodyHandles.Len(), tuning.MaxShapes-w.store.ShapeHandles.Len())
	for item := range s.list {
		if e := &f.emitters[s.list[item].emitter]; len(s.chosen) < room && e.due() > 0 && w.claimSite(item) {
			s.chosen = append(s.chosen, item)
			e.Count++
			e.owed--
		}
	}
	for i := range f.emitters {
		f.emitters[i].owed = min(f.emitters[i].owed, 1) // so that a blocked emitter builds up no backlog
	}
	for _, item := range s.chosen {
		w.emitAt(&s.list[item])
	}
}

// emitAt makes a body at a site, and reports it.
func (w *World) emitAt(s *site) {
	e := &w.flow.emitters[s.emitter]
	def, shapes, spread := e.Def.Body, [...]ShapeDef{e.Def.Shape}, e.Def.VelocitySpread
	def.Position, shapes[0].convex = s.pose.Position, w.siteShape(s)
	def.Velocity = check.CappedVec(def.Velocity.Add(V(float64(spread.X*e.random(s.emitter)), float64(spread.Y*e.random(s.emitter)))))
	mass, _ := w.weighSole(&def, shapes[0]) // checkEmitter has tried the extremes
	handle, _ := w.flow.emitterHandles.At(uint32(s.emitter))
	w.events.emitted = append(w.events.emitted, Emission{w.add(&def, shapes[:], mass), def.UserData, Emitter{handle}})
}

// removeAndReport removes a body, and lists it in Events.Removed.
func (w *World) removeAndReport(b Body, sink Sink) {
	state, _ := w.State(b)
	w.events.removed = append(w.events.removed, Removal{b, w.store.Bodies[b.index()].UserData, sink, state})
	_ = w.Remove(b) // which fails only on a stale handle
}
