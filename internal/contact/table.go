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

// Table has a record for each pair of nearby shapes, in the pairs' order. Each chunk has room of its
// own, within which its records are updated and, when its pairs change, moved. Only when the proxies are
// renumbered, or a chunk outgrows its room, are all written anew in the other book.
//
// A record whose shapes are not really near is blank, so margins in the grid never affect a result.
type Table struct {
	store  *store.Store
	joints *joint.Set
	pairs  *candidate.Pairs

	now, before generation
	swapped     bool // the last step wrote now from before
	rematched   bool // and found predecessors by their shapes
	index       [familyCount]keyIndex
	inherited   [familyCount][]bool // if rematched, by record of before: it has a successor
	workers     []narrowPhase
	parked      parkedContacts
	inner       innerTotals
	touching    touchIndex
	jobs        struct{ countPairs, indexOld pool.Job }
	loaded      []recordKey   // while loading: the keys of all contacts, awake and asleep
	scratch     []linkScratch // by worker

	chunks   []chunkState
	allEdges []record.Edge
	Edges    [][]record.Edge
	changes  []bool // by chunk: its edges differ from the last step's
}

// New returns an empty table for a world's candidate pairs.
func New(st *store.Store, joints *joint.Set, pairs *candidate.Pairs) *Table {
	t := &Table{store: st, joints: joints, pairs: pairs}
	t.jobs.countPairs, t.jobs.indexOld = t.countPairs, t.indexOldContacts
	return t
}

// chunkState is one chunk's share of the work.
type chunkState struct {
	pairs      [familyCount]int32
	room       [familyCount]int32 // for records
	relink     bool               // in this step
	parted     []ShapePair        // that were touching, and whose records a merge dropped in the last step
	prefetched store.ProxyFlags   // only so that the compiler keeps the reads of warm
	firstEdge  int32
	contacts   int
	computed   int
	embedded   int
	unguarded  []record.Proxy // that left a contact out, and so must be swept
	_          [64]byte
}

// Begin readies the records for the pairs that have just been found. Collide must follow for every chunk.
func (t *Table) Begin(pairsChanged bool) {
	t.swapped, t.rematched = false, t.store.Renumbered
	t.chunks = buffer.Extended(t.chunks, t.store.Chunks.Count)
	if pairsChanged || t.store.Renumbered {
		t.makeRoom()
	}
	t.prepareWorkers()
	t.touching.awake.Invalidate()
}

// EdgesChanged reports whether the constraints differ from the last step's.
func (t *Table) EdgesChanged() bool { return t.rematched || slices.Contains(t.changes, true) }

// ChangedChunks tells the solver what it can keep of its last plan.
func (t *Table) ChangedChunks() []bool {
	if t.rematched {
		return nil
	}
	return t.changes
}

// Collide decides which of a chunk's pairs the solver must see.
func (t *Table) Collide(chunk, worker int) {
	share := &t.chunks[chunk]
	share.parted, share.unguarded = share.parted[:0], share.unguarded[:0]
	if share.relink || t.swapped {
		t.link(chunk, &t.scratch[worker])
		share.relink = false
	}
	out := edgeWriter{edges: t.allEdges[share.firstEdge:]}
	joints := t.joints.Edges(chunk)
	out.count = copy(out.edges, joints)
	t.collideDiscs(t.now.spans[chunk][discs], &out)
	share.computed = t.collideManifolds(t.now.spans[chunk][manifolds], &out, worker)
	// In another book the edges are compared with leftovers.
	if changed := out.changed || out.count-len(joints) != share.contacts || t.swapped; changed != t.changes[chunk] {
		t.changes[chunk] = changed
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

// ManifoldCount returns the number of records that are not of two discs.
func (t *Table) ManifoldCount() (count int) {
	for _, spans := range t.now.spans {
		count += int(spans[manifolds].end - spans[manifolds].first)
	}
	return count
}

// ForgetManifolds stops the reuse of a body's manifolds, which are relative to its centre of mass.
func (t *Table) ForgetManifolds(index record.BodyIndex) {
	now := &t.now
	for _, spans := range now.spans {
		for i := spans[manifolds].first; i < spans[manifolds].end; i++ {
			if bits := now.keys[manifolds][i].bits; t.store.Shapes[bits.shapeA()].Body == index || t.store.Shapes[bits.shapeB()].Body == index {
				now.locals[i].Reusable = false
			}
		}
	}
}
