package solver

import (
	"math/bits"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
)

// pack turns the edges of every task that changed into batches. rerouted is the number of chunks whose
// routes changed. A task keeps its spans of the arenas while it fits them. If an arena runs out, or over
// 7/8 of the chunks were rerouted, the arenas are emptied and all tasks are packed.
func (s *Solver) pack(rerouted int) {
	maxTransfers := 0
	for i := range s.tasks {
		maxTransfers = max(maxTransfers, s.tasks[i].incoming.transfers)
	}
	edges := s.maxEdges() + maxTransfers
	for i := 0; i < len(s.tasks) && s.refined; i++ { // room for all layers, so that later refinements allocate nothing
		t := &s.tasks[i]
		t.layers = slices.Grow(t.layers, MaxRefinement+1-len(t.layers))
	}
	for i := range s.scratch {
		w := &s.scratch[i]
		w.edges, w.sorted = buffer.Sized(w.edges, edges), buffer.Sized(w.sorted, edges)
		w.anchored, w.colours = buffer.Sized(w.anchored, edges), buffer.Sized(w.colours, edges)
		w.bodies = buffer.Sized(w.bodies, s.chunks.Size+maxTransfers)
		if s.needsFiltering() {
			w.taskEdges, w.taskBodies = buffer.Sized(w.taskEdges, edges), buffer.Sized(w.taskBodies, len(w.bodies))
		}
		w.usedColours = buffer.Sized(w.usedColours, s.chunks.Capacity())
	}
	if s.packAll = 8*rerouted > 7*s.chunks.Count; !s.packAll {
		s.workers.Run(s.chunks.Count, s.jobs.pack)
		s.packAll = s.slots.ranOut() || s.lanes.ranOut() || s.standIns.ranOut()
	}
	for again := s.packAll; again; {
		s.slots.used.Store(0)
		s.lanes.used.Store(0)
		s.standIns.used.Store(0)
		s.workers.Run(s.chunks.Count, s.jobs.pack)
		again = num.OneIf(s.slots.growIfShort())+num.OneIf(s.lanes.growIfShort())+num.OneIf(s.standIns.growIfShort()) > 0
	}
	s.placeData()
}

// placeData sizes the arrays that the kernels index, gives the layers their working data, and fills in the counters.
func (s *Solver) placeData() {
	total, largest := 0, 0
	s.bundleLevels, s.subdomainLevels = 0, 0
	for id := range taskID(len(s.tasks)) {
		var levels refinements
		for level := range s.tasks[id].layers {
			l := &s.tasks[id].layers[level]
			levels |= refinements(num.OneIf(len(l.slots) > 0)) << level
			if s.stats.Batches += len(l.lanes.items); id < s.bundle(0) {
				total += l.dataSize
			} else {
				largest = max(largest, l.dataSize)
			}
			if level > 0 && id >= s.subdomain(0) {
				s.stats.Refined += len(l.members())
			}
		}
		if id >= s.bundle(0) {
			s.bundleLevels |= levels
		} else if id >= s.subdomain(0) {
			s.subdomainLevels, s.stats.Tiles = s.subdomainLevels|levels, s.stats.Tiles+num.OneIf(levels != 0)
		}
	}
	if s.bundleLevels|s.subdomainLevels == 0 {
		return
	}
	s.stats.Refinement = bits.Len16(uint16(s.bundleLevels|s.subdomainLevels)) - 1
	slots := s.chunks.Capacity() + len(s.standIns.items)
	if slots > cap(s.env.Motions) && s.chunks.Capacity() == s.slottedRows {
		s.env.Motions, s.env.Drives = nil, nil // only standIns have been added, so the rows need no headroom
	}
	s.env.Motions, s.env.Drives, s.slottedRows = buffer.Sized(s.env.Motions, slots), buffer.Sized(s.env.Drives, slots), s.chunks.Capacity()
	for i := range s.scratch {
		s.scratch[i].data = buffer.Sized(s.scratch[i].data, largest)
	}
	s.data = buffer.Sized(s.data, total)
	rest := s.data
	for id := range s.bundle(0) {
		for level := range s.tasks[id].layers {
			l := &s.tasks[id].layers[level]
			l.data, rest = rest[:l.dataSize], rest[l.dataSize:]
		}
	}
}
