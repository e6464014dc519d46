package contact

import (
	"iter"
	"slices"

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
	swapped     bool // this step writes now from before
	orphans     orphans
	changes     *record.Changes // while they are being followed
	forgotten   store.Log       // the shapes whose manifolds may not be reused
	parked      parkedContacts

	chunks   []chunkState
	allEdges []record.Edge
	// Edges holds each chunk's constraints: its joints, then its contacts. EdgesChanged says where they differ from the last step's.
	Edges        [][]record.Edge
	EdgesChanged []bool

	inner    innerTotals
	touching touchIndex

	// Scratch.
	workers []narrowPhase
	scratch []linkScratch // by worker
	loaded  []recordKey   // while loading: the keys of all contacts, awake and asleep
	jobs    struct{ renumber, countPairs, indexOrphans pool.Job }
}

// New returns an empty table for a world's candidate pairs.
func New(st *store.Store, joints *joint.Set, pairs *candidate.Pairs) *Table {
	t := &Table{store: st, joints: joints, pairs: pairs}
	t.jobs.renumber, t.jobs.countPairs, t.jobs.indexOrphans = t.renumber, t.countPairs, t.indexOrphans
	t.forgotten.Restart()
	return t
}

// chunkState is one chunk's share of the work.
type chunkState struct {
	pairs      [familyCount]int32
	room       [familyCount]int32 // for records
	relink     bool               // in this step
	parted     []ShapePair        // that were touching, and whose records a merge dropped in the last step
	prefetched store.ProxyFlags   // only so that the compiler keeps the reads of prefetch
	firstEdge  int32
	edgeRoom   int32
	orphans    int // records that renumber has marked
	links      int // a work counter
	contacts   int
	computed   int
	embedded   int
	unguarded  []record.Proxy // that left a contact out, and so must be swept
	_          [64]byte
}

// Begin readies the records for the pairs that have been found and followed. Collide must follow for every chunk, and then End.
func (t *Table) Begin() {
	t.makeRoom()
	t.findOrphans()
	t.prepareWorkers()
	t.touching.awake.Invalidate()
}

// End drops the records that found no successor.
func (t *Table) End() {
	t.dropOrphans()
	t.forgotten.Restart()
}

// Collide decides which of a chunk's pairs the solver must see.
func (t *Table) Collide(chunk, worker int) {
	share := &t.chunks[chunk]
	share.parted, share.unguarded = share.parted[:0], share.unguarded[:0]
	if share.relink || t.swapped {
		t.link(chunk, &t.scratch[worker])
		share.relink, share.links = false, share.links+1
	}
	out := edgeWriter{edges: t.allEdges[share.firstEdge:]}
	joints := t.joints.Edges(chunk)
	out.changed = !slices.Equal(out.edges[:len(joints)], joints)
	out.count = copy(out.edges, joints)
	t.collideDiscs(t.now.spans[chunk][discs], &out)
	share.computed = t.collideManifolds(t.now.spans[chunk][manifolds], &out, worker)
	// In another generation the edges are compared with leftovers.
	if changed := out.changed || out.count != len(t.Edges[chunk]) || t.swapped; changed != t.EdgesChanged[chunk] {
		t.EdgesChanged[chunk] = changed
	}
	share.embedded = out.embedded
	share.contacts, t.Edges[chunk] = out.count-len(joints), out.edges[:out.count]
}

// edgeWriter overwrites a chunk's edges and notices whether they change.
type edgeWriter struct {
	edges    []record.Edge
	count    int
	embedded int
	changed  bool
}

func (e *edgeWriter) add(edge record.Edge) {
	if slot := &e.edges[e.count]; *slot != edge {
		*slot, e.changed = edge, true
	}
	e.count++
}

// LeftToSweep returns a chunk's shapes that go without a contact which they may need.
func (t *Table) LeftToSweep(chunk int) []record.Proxy { return t.chunks[chunk].unguarded }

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

// ForgetImpulses empties what the contact behind an edge carries to the next step.
func (t *Table) ForgetImpulses(e record.Edge) {
	if now := &t.now; familyOfKind(e.Kind()) == discs {
		now.discImpulses[e.Index()] = record.DiscImpulse{}
	} else {
		now.manifoldImpulses[e.Index()] = record.ManifoldImpulse{}
	}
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

// ForgetManifolds stops the reuse of a body's manifolds. They depend on its centre of mass, and on whether it is
// fixed, so it is for when either changes.
func (t *Table) ForgetManifolds(index record.BodyIndex) {
	for s := range t.store.ShapesOf(&t.store.Bodies[index]) {
		t.forgotten.Add(s)
	}
}

// isReusable reports whether the next step may reuse the manifold of the shapes in a key.
func (t *Table) isReusable(m *record.LocalManifold, bits keyBits) bool {
	return m.Reusable && !t.forgotten.Has(bits.shapeA()) && !t.forgotten.Has(bits.shapeB())
}
