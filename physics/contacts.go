package physics

import (
	"iter"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// contacts has a record for each pair of nearby shapes, in the pairs' order. Each chunk has room of its
// own, within which its records are updated and, when its pairs change, moved. Only when the proxies are
// renumbered, or a chunk outgrows its room, are all written anew in the other book.
//
// A record whose shapes are not really near is blank, so margins in the grid never affect a result.
type contacts struct {
	now, before book
	turned      bool // the last step wrote now from before
	rematched   bool // and found predecessors by their shapes
	index       [store.FamilyCount]contactIndex
	inherited   [store.FamilyCount][]bool // if rematched, by record of before: it has a successor
	workers     []collider
	parked      parkedContacts
	inner       innerTotals
	touching    touchIndex
	jobs        struct{ countPairs, indexOld pool.Job }
	loaded      []contactKey  // while loading: the keys of all contacts, awake and asleep
	scratch     []linkScratch // by worker

	chunks       []contactChunk
	edges        []record.Edge
	edgesByChunk [][]record.Edge
	changes      []bool // by chunk: its edges differ from the last step's
}

// book is one generation of contacts.
type book struct {
	keys   [store.FamilyCount][]contactKey
	spans  [][store.FamilyCount]span // by chunk: its records; spare room leaves gaps between spans
	linked int                       // spans that belong to chunks; one more, the annex, may follow

	discImpulses     []record.DiscImpulse
	manifoldImpulses []record.ManifoldImpulse
	faces            []record.Face
}

type span struct{ first, end int32 }

// contactChunk is one chunk's share of the work.
type contactChunk struct {
	pairs     [store.FamilyCount]int32
	room      [store.FamilyCount]int32 // for records
	relink    bool                     // in this step
	parted    []shapePair              // that were touching, and whose records a merge dropped in the last step
	warmed    store.ProxyFlags         // only so that the compiler keeps the reads of warm
	firstEdge int32
	contacts  int
	computed  int
	tangled   int
	unguarded []record.Proxy // that left a contact out, and so must be swept
	_         [64]byte
}

// records walks the records of the first spans.
func (b *book) records(spans int) iter.Seq2[store.Family, int32] {
	return func(yield func(store.Family, int32) bool) {
		for f := range store.FamilyCount {
			for _, s := range b.spans[:spans] {
				for i := s[f].first; i < s[f].end; i++ {
					if !yield(f, i) {
						return
					}
				}
			}
		}
	}
}

func (b *book) totalImpulse(f store.Family, i int32) float32 {
	if f == store.DiscFamily {
		return b.discImpulses[i].TotalNormal
	}
	return b.manifoldImpulses[i].TotalNormal
}

// touching reports whether a record's shapes touched at some time in the step that last updated it.
func (b *book) touching(f store.Family, i int32) bool {
	return b.keys[f][i].bits&near != 0 || b.totalImpulse(f, i) > 0
}

// contactKey names a contact both by this step's proxies and, lastingly, by its shapes.
type contactKey struct {
	pair record.Pair
	bits keyBits
}

// keyBits holds the pair's shape A in the low 28 bits, its shape B in the next 28, then flags.
type keyBits uint64

const (
	shapeBits = 28
	shapeMask = 1<<shapeBits - 1

	// lapShift places the periodic image, corrected for the laps of the two bodies so that it does not
	// change when one wraps: two bits for each axis.
	lapShift         = 2 * shapeBits
	identity keyBits = 1<<(lapShift+4) - 1

	near        keyBits = 1 << 60 // within touching distance when the step began
	wasTouching keyBits = 1 << 61 // in the step before
	tangled     keyBits = 1 << 62 // placed deep inside each other, and still there
	parked      keyBits = 1 << 63 // a sleeping body has taken the contact over

	lasting = near | tangled // the flags that a successor inherits
)

func (k keyBits) shapeA() store.ShapeIndex { return store.ShapeIndex(k & shapeMask) }
func (k keyBits) shapeB() store.ShapeIndex { return store.ShapeIndex(k >> shapeBits & shapeMask) }

// reversed returns the identity of the same contact with A and B exchanged.
func (k keyBits) reversed() keyBits {
	laps := k >> lapShift
	return keyBits(k.shapeB()) | keyBits(k.shapeA())<<shapeBits | (-laps&3|-(laps&12)&12)<<lapShift
}

func familyOfKind(kind record.Kind) store.Family {
	return store.Family(num.OneIf(kind >= record.ManifoldContact))
}

// keyOf returns the key of the contact behind an edge, or nil for a joint.
func (c *contacts) keyOf(e record.Edge) *contactKey {
	if int(e.Kind()) < int(record.DiscContact) {
		return nil
	}
	return &c.now.keys[familyOfKind(e.Kind())][e.Index()]
}

// beginContacts readies the records for the pairs that have just been found. collideChunk must follow for every chunk.
func (w *World) beginContacts(pairsChanged bool) {
	c := &w.contacts
	c.turned, c.rematched = false, w.store.Renumbered
	c.chunks = buffer.Extended(c.chunks, w.store.Chunks.Count)
	if pairsChanged || w.store.Renumbered {
		w.makeRoom()
	}
	w.prepareWorkers()
	c.touching.awake.Invalidate()
}

// edgesChanged reports whether the constraints differ from the last step's.
func (c *contacts) edgesChanged() bool { return c.rematched || slices.Contains(c.changes, true) }

// leftToSweep returns a chunk's shapes that go without a contact which they may need.
func (w *World) leftToSweep(chunk int) []record.Proxy { return w.contacts.chunks[chunk].unguarded }

// touchingFixed yields each of a chunk's shapes that touches a fixed one, with their gap.
func (w *World) touchingFixed(chunk int) iter.Seq2[record.Proxy, float64] {
	return func(yield func(record.Proxy, float64) bool) {
		now := &w.contacts.now
		for i := now.spans[chunk][store.ManifoldFamily].first; i < now.spans[chunk][store.ManifoldFamily].end; i++ {
			if pair := now.keys[store.ManifoldFamily][i].pair; pair.Fixed() && now.touching(store.ManifoldFamily, i) && !yield(pair.A(), w.store.Env.Manifolds[i].Gap()) {
				return
			}
		}
	}
}

// forgetContactImpulses empties what the contact behind an edge carries to the next step.
func (w *World) forgetContactImpulses(e record.Edge) {
	if now := &w.contacts.now; familyOfKind(e.Kind()) == store.DiscFamily {
		now.discImpulses[e.Index()] = record.DiscImpulse{}
	} else {
		now.manifoldImpulses[e.Index()] = record.ManifoldImpulse{}
	}
}

// countContacts returns the work of the last step: pairs, those given to the solver, and manifolds computed afresh.
func (w *World) countContacts() (pairs, constraints, computed int) {
	for i := range w.contacts.chunks {
		chunk := &w.contacts.chunks[i]
		pairs += int(chunk.pairs[store.DiscFamily] + chunk.pairs[store.ManifoldFamily])
		constraints, computed = constraints+chunk.contacts, computed+chunk.computed
	}
	return pairs, constraints, computed
}

// changedChunks tells the solver what it can keep of its last plan.
func (c *contacts) changedChunks() []bool {
	if c.rematched {
		return nil
	}
	return c.changes
}

// edgeWriter overwrites a chunk's edges and notices whether they change.
type edgeWriter struct {
	edges   []record.Edge
	count   int
	tangled int
	changed bool
}

func (e *edgeWriter) add(edge record.Edge) {
	if slot := &e.edges[e.count]; *slot != edge {
		*slot, e.changed = edge, true
	}
	e.count++
}

// collideChunk decides which of a chunk's pairs the solver must see.
func (w *World) collideChunk(chunk, worker int) {
	c := &w.contacts
	share := &c.chunks[chunk]
	share.parted, share.unguarded = share.parted[:0], share.unguarded[:0]
	if share.relink || c.turned {
		w.link(chunk, &c.scratch[worker])
		share.relink = false
	}
	out := edgeWriter{edges: c.edges[share.firstEdge:]}
	joints := w.joints.Edges(chunk)
	out.count = copy(out.edges, joints)
	w.collideDiscs(c.now.spans[chunk][store.DiscFamily], &out)
	share.computed = w.collideManifolds(c.now.spans[chunk][store.ManifoldFamily], &out, worker)
	// In another book the edges are compared with leftovers.
	if changed := out.changed || out.count-len(joints) != share.contacts || c.turned; changed != c.changes[chunk] {
		c.changes[chunk] = changed
	}
	share.tangled = out.tangled
	share.contacts, c.edgesByChunk[chunk] = out.count-len(joints), out.edges[:out.count]
}
