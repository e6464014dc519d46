package sweep

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Sweeper holds the scratch memory of continuous collision.
type Sweeper struct {
	store    *store.Store
	joints   *joint.Set
	pairs    *candidate.Pairs
	contacts *contact.Table

	needs     []need // by proxy
	chunks    []chunkState
	searchers []searcher // by worker
	packings  []packing  // by proxy
	index     pathIndex
	settling  settlement
	halted    []record.BodyIndex // ascending; see Run
	jobs      struct{ survey, list, sweep pool.Job }

	sweeps int // pairs swept in the last step
}

// chunkState is one chunk's share of the work.
type chunkState struct {
	needs    need           // of all its shapes together
	escapees []record.Proxy // ascending
	slowStay bool           // a shape with no need is known to be no stray
	bounds   escapeeBounds

	targets []record.Proxy // its part of the index
	boxes   []geom.AABB
	found   results
	_       [64]byte // keeps workers off each other's cache lines
}

// New returns a sweeper for a world.
func New(st *store.Store, joints *joint.Set, pairs *candidate.Pairs, contacts *contact.Table) *Sweeper {
	sw := &Sweeper{store: st, joints: joints, pairs: pairs, contacts: contacts}
	sw.index.grid.UseKernels(st.Kernels.Grid())
	sw.jobs.survey, sw.jobs.list, sw.jobs.sweep = sw.surveyEscapees, sw.listTargets, sw.sweepChunk
	return sw
}

// Prepare sizes the arrays for a step, whenever the proxies have been listed.
func (sw *Sweeper) Prepare() {
	sw.chunks, sw.needs = buffer.Extended(sw.chunks, sw.store.Chunks.Count), buffer.Sized(sw.needs, len(sw.store.Proxies.List))
}

// Run stops the bodies that the solver took through others. Halted lists, ascending, the bodies that must be left
// where they are.
func (sw *Sweeper) Run(halted []record.BodyIndex) {
	sw.halted = halted
	if sw.sweeps = 0; sw.store.DisableContinuous {
		return
	}
	var needs need
	for i := range sw.chunks {
		needs |= sw.chunks[i].needs
	}
	if needs == 0 {
		return
	}
	if sw.searchers == nil { // made late, since there is one for each worker and many worlds never sweep
		sw.searchers = make([]searcher, sw.store.Workers.Workers())
		for i := range sw.searchers {
			sw.searchers[i].Sweeper = sw
		}
	}
	sw.notePacking()
	sw.indexForEscapees()
	sw.store.Workers.Run(sw.store.Chunks.Count, sw.jobs.sweep)
	sw.settleImpacts()
}

// sweepChunk finds the impacts of a chunk's candidate pairs and of its escapees.
func (sw *Sweeper) sweepChunk(chunk, worker int) {
	state, s := &sw.chunks[chunk], &sw.searchers[worker]
	s.begin(&state.found)
	for _, pair := range sw.pairs.Of(chunk) {
		both := sw.needs[pair.A()]
		if !pair.Fixed() {
			both = (both | sw.needs[pair.B()]) &^ crushed
		}
		// An escapee's own search finds all its pairs.
		if both != 0 && both&escaped == 0 {
			s.sweepPair(pair)
		}
	}
	for _, i := range state.escapees {
		s.sweepEscapee(chunk, i)
	}
}

// Count returns the number of pairs that the last step swept.
func (sw *Sweeper) Count() int { return sw.sweeps }

func (sw *Sweeper) wasHalted(row record.Row) bool {
	_, found := slices.BinarySearch(sw.halted, sw.store.Env.Body[row])
	return found
}
