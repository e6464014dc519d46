package candidate

import (
	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Pairs keeps the candidate pairs from step to step. They are only a cache, so a snapshot holds nothing of them.
type Pairs struct {
	store  *store.Store
	joints *joint.Set

	finder    *broadphase.Finder
	cellSize  float64
	period    geom.Vec    // of the finder
	Boxes     []geom.AABB // by proxy: all that it may touch in this step
	outran    []bool      // by chunk: see Outran
	colliders colliderList
	editsOnly *record.Changes // if set, the boxes of chunks with no edit are right already
	bound     pool.Job
}

// New returns an empty set of pairs. cellSize is the side of the grid's smallest cell, or 0 to follow the shapes.
func New(st *store.Store, joints *joint.Set, cellSize float64) *Pairs {
	ps := &Pairs{store: st, joints: joints, cellSize: cellSize}
	ps.bound = ps.boundChunk
	ps.Reset()
	return ps
}

// Reset is for when the store has adopted a snapshot.
func (ps *Pairs) Reset() {
	if st := ps.store; ps.finder == nil || ps.period != st.Period {
		ps.finder, ps.period = broadphase.NewFinder(st.Workers, st.Kernels.Grid(), pairRules{ps}, ps.cellSize, st.Period), st.Period
	}
}

// Find brings the pairs up to date for this step. manifolds estimates how many pairs are not of plain discs, which
// affects only speed.
func (ps *Pairs) Find(changes *record.Changes, manifolds int) { ps.find(changes, manifolds, false) }

// FindAgain is Find after a change within the step, when nothing has moved.
func (ps *Pairs) FindAgain(changes *record.Changes, manifolds int) {
	ps.find(changes, manifolds, !changes.All)
}

func (ps *Pairs) find(changes *record.Changes, manifolds int, again bool) {
	st := ps.store
	ps.Boxes = ps.finder.Begin(st.Proxies.Starts, changes)
	ps.followColliders(changes, manifolds)
	ps.outran, ps.editsOnly = buffer.Sized(ps.outran, st.Chunks.Count), nil
	if again && (ps.colliders.current || !ps.colliders.listed) {
		ps.editsOnly = changes
	}
	st.Workers.Run(st.Chunks.Count, ps.bound)
	ps.finder.Update(&st.Fixed)
}

// Of returns the pairs whose A is in a chunk, ascending. Some of them may have moved apart: see BoxesMeet.
func (ps *Pairs) Of(chunk int) []record.Pair { return ps.finder.Pairs(chunk) }

// Changed reports whether the last search may have added to a chunk's pairs, or dropped any.
func (ps *Pairs) Changed(chunk int) bool { return ps.finder.Changed(chunk) }

// Repeats reports whether the last search was a FindAgain that left a chunk's pairs as they were.
func (ps *Pairs) Repeats(chunk int) bool { return ps.editsOnly != nil && !ps.Changed(chunk) }

// Vicinities returns what fixed shapes lie around a chunk's proxies. Only that chunk's task may call it.
func (ps *Pairs) Vicinities(chunk int) *broadphase.Vicinities { return ps.finder.Vicinities(chunk) }

// MayMeetFixed is false only if no fixed solid overlaps a box near one of a chunk's proxies. Only that chunk's task may call it.
func (ps *Pairs) MayMeetFixed(chunk int, a record.Proxy, box *geom.AABB) bool {
	return ps.finder.MayMeetFixed(chunk, a, box)
}

// Outran reports whether one of a chunk's shapes began the step with more travel than its box holds.
func (ps *Pairs) Outran(chunk int) bool { return ps.outran[chunk] }

// Clustered visits the proxies that lie too densely for the grid, and says which are in a heap.
func (ps *Pairs) Clustered(visit func(p record.Proxy, heaped bool)) { ps.finder.Clustered(visit) }

// Heaped reports whether a fixed shape is in a heap.
func (ps *Pairs) Heaped(s store.ShapeIndex) bool { return ps.finder.Heaped(int(s)) }

// Counters describes the last Find.
func (ps *Pairs) Counters() record.FinderCounters { return ps.finder.Counters() }

// AppendCellSizes appends the side of a cell in each level of the grid, finest first.
func (ps *Pairs) AppendCellSizes(sizes []float64) []float64 { return ps.finder.AppendCellSizes(sizes) }
