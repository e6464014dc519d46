package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// patch is what planning knows of one chunk. It is kept from plan to plan, and each part is made
// again only if something that it follows from has changed.
type patch struct {
	// These follow from the chunk's edges alone.
	changed         bool   // in this plan
	touched         rowSet // by an edge within the chunk
	fragments       int    // of those rows
	crossings       []crossing
	machineContacts []record.Edge

	bridges []bridge // made in every plan

	// These also follow from the islands, and from other chunks' crossings.
	rerouted         bool   // in this plan
	members          rowSet // rows that any edge touches
	loners           int    // of those, the ones that only crossings touch: each is a fragment
	inTile, inBundle rowSet
	onSeams          rowSet // rows in the tile that a seam kicks
	letters          []record.Edge
	parcels          []parcel
	blow             blow

	// These are made in every step that chooses refinements.
	tallies []tally // by fragment
	refined bool

	// And these in every step that calms an island.
	calmed  []calmedBody
	drivers []record.Edge

	_ [64]byte
}

// crossing is an edge with a dynamic end outside the chunk that lists it.
type crossing struct {
	edge record.Edge
	seam taskID // the lowest node above its ends
	to   taskID // that, or the bundle of its island
}

// bridge is two fragments that a crossing joins.
type bridge struct{ a, b record.Row }

// forget sizes everything for new chunks, in which no row has an edge yet.
func (s *Solver) forget(chunks record.Chunks) {
	// Well above a chunk's boundary in a gas, so that chance never allocates. A few chunks can afford the
	// room for a boundary that wanders through a heap.
	usualCrossings, usualParcels := 96*max(1, 16/max(chunks.Count, 1)), 24

	s.chunks, s.levels = chunks, bits.Len(uint(chunks.Count))
	s.env.Flying = buffer.Sized(s.env.Flying, chunks.Rows)
	s.env.Turn = buffer.Sized(s.env.Turn, chunks.Rows)
	s.tasks = buffer.Sized(s.tasks, 3*chunks.Count)
	s.rows, s.roots = buffer.Sized(s.rows, chunks.Rows), buffer.Sized(s.roots, chunks.Rows)
	s.merged, s.home = buffer.Sized(s.merged, chunks.Rows/4)[:0], buffer.Sized(s.home, chunks.Rows)
	s.reached = buffer.Sized(s.reached, chunks.Count*s.levels)
	s.wereReached = buffer.Sized(s.wereReached, len(s.reached))
	s.patches = buffer.Extended(s.patches, chunks.Count)
	for i := range s.patches {
		if p := &s.patches[i]; p.parcels == nil && chunks.Count > 1 {
			p.crossings, p.bridges = make([]crossing, 0, usualCrossings), make([]bridge, 0, usualCrossings)
			p.letters, p.parcels = make([]record.Edge, 0, 3*usualCrossings), make([]parcel, 0, usualParcels)
		}
	}
}

// setMembers also marks the chunk's other rows as flying.
func (s *Solver) setMembers(chunk int, members *rowSet) {
	first, end := s.chunks.Range(chunk)
	p, flying := &s.patches[chunk], s.env.Flying[first:end]
	if s.fresh {
		p.members = rowSet{}
		for i := range flying {
			flying[i] = 1
		}
	}
	joined, left := members.without(&p.members), p.members.without(members)
	for i := range joined.each {
		flying[i] = 0
	}
	for i := range left.each {
		flying[i] = 1
	}
	p.members, p.loners = *members, members.size()-p.touched.size()
}
