package contact

import (
	"iter"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/joint"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Table has a record for each candidate pair, in the pairs' order. Each chunk has room of its own, within which its
// records are updated and, when its pairs change, moved. Only when a chunk outgrows its room, or the store says that
// everything has changed, are all written anew in the other generation.
//
// A record whose shapes are not really near is blank, so margins in the grid never affect a result.
type Table struct {
	store  *store.Store
	joints *joint.Set
	pairs  *candidate.Pairs

	now, before generation
	swapped     bool // the generations were swapped in this step, so the old records are in before
	orphans     orphans
	changes     *record.Changes // while they are being followed
	unreusable  store.Log       // the shapes whose manifolds may not be reused
	parked      parkedContacts

	chunks   []chunkState
	allEdges []record.Edge
	// Edges holds each chunk's constraints: its joints, then its contacts. EdgesChanged says where they differ from the last step's.
	Edges        [][]record.Edge
	EdgesChanged []bool

	// Hook holds what the user has said about pairs in this step.
	Hook Hook

	// Rides are those of this step, in the order of their riders.
	Rides []Ride

	inner  innerTotals
	byBody bodyContacts

	// Scratch.
	workers []narrowPhase
	scratch []linkScratch // by worker
	loaded  []recordKey   // while loading: the keys of all contacts, awake and asleep
	jobs    struct{ renumber, countPairs, indexOrphans pool.Job }
}

// chunkState is what the table keeps for one chunk. It is padded, since different workers write neighbouring ones.
type chunkState struct {
	pairs       [familyCount]int32 // candidate pairs, when they were last counted
	room        [familyCount]int32 // for records
	relink      bool               // its pairs have changed since its last link
	parted      []ShapePair        // that were touching, and whose records a merge dropped in the last step
	prefetched  store.ProxyFlags   // only so that the compiler keeps the reads of prefetch
	firstEdge   int32              // in allEdges
	edgeRoom    int32
	orphans     int            // records that renumber has marked
	links       int            // a work counter
	contacts    int            // edges that are not joints
	computed    int            // manifolds computed afresh in this step
	embedded    int            // contacts with that flag
	leftToSweep []record.Proxy // that left a contact out, and so must be swept
	_           [64]byte
}

// New returns an empty table for a world's candidate pairs.
func New(st *store.Store, joints *joint.Set, pairs *candidate.Pairs) *Table {
	t := &Table{store: st, joints: joints, pairs: pairs}
	t.jobs.renumber, t.jobs.countPairs, t.jobs.indexOrphans = t.renumber, t.countPairs, t.indexOrphans
	t.Hook.table, t.Hook.find = t, t.Hook.findNear
	t.unreusable.Restart()
	return t
}

// Begin readies the records for the pairs that have been found and followed. Collide must follow for every chunk, and then End.
func (t *Table) Begin() {
	t.makeRoom()
	t.findOrphans()
	t.prepareWorkers()
	t.byBody.awake.Invalidate()
}

// Collide updates a chunk's records and writes its edges: its joints, then the contacts that the solver must see.
// Workers may call it for different chunks at once.
func (t *Table) Collide(chunk, worker int) {
	state := &t.chunks[chunk]
	state.parted, state.leftToSweep = state.parted[:0], buffer.Sized(state.leftToSweep, t.store.Chunks.Size/8)[:0]
	if state.relink || t.swapped {
		t.link(chunk, &t.scratch[worker])
		state.relink, state.links = false, state.links+1
	}
	out := edgeWriter{edges: t.allEdges[state.firstEdge:]}
	joints := t.joints.Edges(chunk)
	out.changed = !slices.Equal(out.edges[:len(joints)], joints)
	out.count = copy(out.edges, joints)
	t.collideDiscs(t.now.spans[chunk][discs], &out)
	state.computed = t.collideManifolds(t.now.spans[chunk][manifolds], &out, worker)
	// After a swap the chunk's edges have a new place, so the comparison with what lay there means nothing.
	if changed := out.changed || out.count != len(t.Edges[chunk]) || t.swapped; changed != t.EdgesChanged[chunk] {
		t.EdgesChanged[chunk] = changed
	}
	state.embedded = out.embedded
	state.contacts, t.Edges[chunk] = out.count-len(joints), out.edges[:out.count]
}

// End drops the records that found no successor.
func (t *Table) End() {
	t.dropOrphans()
	t.unreusable.Restart()
}

// LeftToSweep returns a chunk's shapes that must be swept, because a contact of theirs was left to continuous
// collision.
func (t *Table) LeftToSweep(chunk int) []record.Proxy { return t.chunks[chunk].leftToSweep }

// TouchingFixed yields each of a chunk's shapes that touches a fixed one, with their gap.
func (t *Table) TouchingFixed(chunk int) iter.Seq2[record.Proxy, float64] {
	return func(yield func(record.Proxy, float64) bool) {
		now := &t.now
		for i := now.spans[chunk][manifolds].first; i < now.spans[chunk][manifolds].end; i++ {
			if pair := now.keys[manifolds][i].pair; pair.Fixed() && now.touching(manifolds, i) && !yield(pair.A(), t.store.Env.Manifolds[i].Gap()) {
				return
			}
		}
	}
}

// ForgetManifolds stops the reuse of a body's local manifolds, for when its centre of mass changes or it becomes or
// ceases to be fixed. Only orphans are checked, so the store must have been told of the change too.
func (t *Table) ForgetManifolds(index record.BodyIndex) {
	for s := range t.store.ShapesOf(&t.store.Bodies[index]) {
		t.unreusable.Add(s)
	}
}

// isReusable reports whether the next step may reuse the manifold of the shapes in a key.
func (t *Table) isReusable(local *record.LocalManifold, bits keyBits) bool {
	return local.Reusable && !t.unreusable.Has(bits.shapeA()) && !t.unreusable.Has(bits.shapeB())
}

// Counts returns the work of the last step: pairs, those given to the solver, and manifolds computed afresh.
func (t *Table) Counts() (pairs, constraints, computed int) {
	for i := range t.chunks {
		chunk := &t.chunks[i]
		pairs += int(chunk.pairs[discs] + chunk.pairs[manifolds])
		constraints, computed = constraints+chunk.contacts, computed+chunk.computed
	}
	return pairs, constraints, computed
}

// Links returns how often a chunk's records have been matched with its pairs, as a measure of work.
func (t *Table) Links() (count int) {
	for i := range t.chunks {
		count += t.chunks[i].links
	}
	return count
}

// ManifoldCount returns the number of records that are not of two discs.
func (t *Table) ManifoldCount() (count int) {
	for _, spans := range t.now.spans {
		count += int(spans[manifolds].end - spans[manifolds].first)
	}
	return count
}
