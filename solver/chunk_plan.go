package solver

import (
	"math/bits"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// chunkPlan is one chunk's part of the plan. It is kept from plan to plan, and each group of fields is
// computed again only if its inputs have changed.
type chunkPlan struct {
	// These depend on the chunk's edges alone.
	changed              bool   // the edges differ from those of the last plan
	touched              rowSet // the rows that an edge within the chunk uses
	fragments            int    // the number among those rows
	crossings            []crossing
	articulationContacts []record.Edge // against static and kinematic bodies

	fragmentPairs []fragmentPair // that the crossings join; listed in every plan

	// These also depend on the islands, and on other chunks' crossings.
	rerouted              bool   // they differ from those of the last plan
	members               rowSet // the rows with any edge
	crossingOnly          int    // the number of members that are not touched; each is a fragment
	inSubdomain, inBundle rowSet
	inSeparators          rowSet          // the rows of the subdomain that a separator uses, and so kicks
	transfers             []record.Edge   // sorted by task
	groups                []transferGroup // of the transfers

	// This is found in every step that has a large island.
	heavyImpact heavyImpact

	// These are computed in every step that chooses refinements.
	summaries []loadSummary // by fragment
	refined   bool          // a row has a refinement

	// These are listed in every step that limits an island's energy.
	limited     []limitedBody
	limitedSums []limitedIsland
	workEdges   []record.Edge // those that may do work on such an island, or hold it in place

	_ [64]byte // against false sharing
}

// crossing is an edge with a dynamic end outside the chunk that lists it.
type crossing struct {
	edge      record.Edge
	separator taskID // the lowest common ancestor of its ends' subdomains
	to        taskID // that, or the bundle of its island
	level     refinement
}

// fragmentPair is the root rows of two fragments that a crossing joins.
type fragmentPair struct{ a, b record.Row }

// resetPlans sizes everything for new chunks, in which no row has an edge yet.
func (s *Solver) resetPlans() {
	chunks := s.chunks
	// Well above the crossings of a chunk in a gas, so that a steady step does not allocate. A world of few
	// chunks can afford more, for a boundary that moves through a dense pile.
	usualCrossings, usualGroups := 96*max(1, 16/max(chunks.Count, 1)), 24

	s.treeHeight = bits.Len(uint(chunks.Count))
	s.env.Flying = buffer.Sized(s.env.Flying, chunks.Capacity())
	s.env.Turn = buffer.Sized(s.env.Turn, chunks.Capacity())
	s.tasks = buffer.Sized(s.tasks, 3*chunks.Count)
	s.rows, s.roots = buffer.Sized(s.rows, chunks.Capacity()), buffer.Sized(s.roots, chunks.Capacity())
	s.merged, s.fragmentTask = buffer.Sized(s.merged, chunks.Capacity()/4)[:0], buffer.Sized(s.fragmentTask, chunks.Capacity())
	s.usedAt = buffer.Sized(s.usedAt, chunks.Count*s.treeHeight)
	s.lastUsedAt = buffer.Sized(s.lastUsedAt, len(s.usedAt))
	s.plans = buffer.Extended(s.plans, chunks.Count)
	for i := range s.plans {
		if p := &s.plans[i]; p.groups == nil && chunks.Count > 1 {
			p.crossings, p.fragmentPairs = make([]crossing, 0, usualCrossings), make([]fragmentPair, 0, usualCrossings)
			p.transfers, p.groups = make([]record.Edge, 0, 3*usualCrossings), make([]transferGroup, 0, usualGroups)
		}
	}
}

// room returns the rows that a chunk has or may get. Planning covers them all, so that it holds when bodies with no
// edge come and go.
func (s *Solver) room(chunk int) (first, end int) {
	return chunk * s.chunks.Size, (chunk + 1) * s.chunks.Size
}

// setMembers sets which of a chunk's rows have constraints, and marks the others as flying.
func (s *Solver) setMembers(chunk int, members *rowSet) {
	first, end := s.room(chunk)
	p, flying := &s.plans[chunk], s.env.Flying[first:end]
	if s.fromScratch {
		p.members = rowSet{}
		for i := range flying {
			flying[i] = 1
		}
	}
	joined, left := members.minus(&p.members), p.members.minus(members)
	for i := range joined.each {
		flying[i] = 0
	}
	for i := range left.each {
		flying[i] = 1
	}
	p.members, p.crossingOnly = *members, members.size()-p.touched.size()
}
