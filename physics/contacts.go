package physics

import (
	"iter"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// family is how a contact is stored. Pairs of lean discs need no geometry of their own.
type family uint8

const (
	discs family = iota
	manifolds
	familyCount
)

// contacts has a record for each pair of nearby shapes, in the pairs' order. While the pairs stay the
// same the records are updated in place. Otherwise they are written anew, and each inherits from its
// predecessor in the other book.
//
// A record whose shapes are not really near is blank, so margins in the grid never affect a result.
type contacts struct {
	now, before book
	relinked    bool // the last step wrote now anew
	index       [familyCount]contactIndex
	inherited   [familyCount][]bool // by record of before: it has a successor

	chunks       []contactChunk
	edges        []record.Edge
	edgesByChunk [][]record.Edge
	changes      []bool
}

// book is one generation of contacts.
type book struct {
	keys   [familyCount][]contactKey
	spans  [][familyCount]span // by chunk: its records; filtered pairs leave gaps between spans
	linked int                 // spans that belong to chunks; one more, the annex, may follow

	discImpulses     []record.DiscImpulse
	manifoldImpulses []record.ManifoldImpulse
	faces            []record.Face
}

type span struct{ first, end int32 }

// contactChunk is one chunk's share of the work.
type contactChunk struct {
	pairs     [familyCount]int32
	firstEdge int32
	contacts  int
	computed  int
	tangled   int
	changed   bool               // its edges differ from the last step's
	runaway   bool               // one of its bodies may need halting
	drowsy    int                // bodies that could sleep
	touched   []record.BodyIndex // sleepers
	impacts   []impact
	_         [64]byte
}

// records walks the records of the first spans.
func (b *book) records(spans int) iter.Seq2[family, int32] {
	return func(yield func(family, int32) bool) {
		for f := range familyCount {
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

func (b *book) totalImpulse(f family, i int32) float32 {
	if f == discs {
		return b.discImpulses[i].TotalNormal
	}
	return b.manifoldImpulses[i].TotalNormal
}

// touching reports whether a record's shapes touched at some time in the step that last updated it.
func (b *book) touching(f family, i int32) bool {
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
)

func (k keyBits) shapeA() shapeIndex { return shapeIndex(k & shapeMask) }
func (k keyBits) shapeB() shapeIndex { return shapeIndex(k >> shapeBits & shapeMask) }

// reversed returns the identity of the same contact with A and B exchanged.
func (k keyBits) reversed() keyBits {
	laps := k >> lapShift
	return keyBits(k.shapeB()) | keyBits(k.shapeA())<<shapeBits | (-laps&3|-(laps&12)&12)<<lapShift
}

func familyOfKind(kind record.Kind) family { return family(oneIf(kind >= record.ManifoldContact)) }

// keyOf returns the key of the contact behind an edge, or nil for a joint.
func (c *contacts) keyOf(e record.Edge) *contactKey {
	if int(e.Kind()) < int(record.DiscContact) {
		return nil
	}
	return &c.now.keys[familyOfKind(e.Kind())][e.Index()]
}

// updateContacts reports whether the constraints differ from the last step's.
func (w *World) updateContacts(pairsChanged bool) bool {
	c := &w.contacts
	if c.relinked = pairsChanged; c.relinked {
		w.openBook()
	}
	w.workers.Run(w.chunks.Count, w.jobs.collide)
	changed := w.renumbered
	for i := range c.chunks {
		changed = changed || c.chunks[i].changed || c.relinked && c.chunks[i].contacts > 0
	}
	return changed
}

// openBook makes room for the new pairs' records.
func (w *World) openBook() {
	c := &w.contacts
	c.now, c.before = c.before, c.now
	for f := range familyCount {
		// Sized for the book's room, and even when unused, so that they grow only when it does.
		room := cap(c.before.keys[f])
		c.inherited[f] = buffer.Exact(c.inherited[f], room)[:len(c.before.keys[f])]
		clear(c.inherited[f])
		c.index[f].reserve(room)
	}
	if w.renumbered {
		for f := range familyCount {
			c.index[f].reset(len(c.before.keys[f]))
		}
		w.workers.Run(len(c.before.spans), w.jobs.indexOld)
	}
	w.workers.Run(w.chunks.Count, w.jobs.countPairs)

	now := &c.now
	now.spans, now.linked = buffer.Sized(now.spans, w.chunks.Count), w.chunks.Count
	var total [familyCount]int32
	joints := int32(0)
	for i := range c.chunks {
		c.chunks[i].firstEdge = joints + total[discs] + total[manifolds]
		joints += int32(len(w.jointEdges(i)))
		for f := range familyCount {
			now.spans[i][f] = span{total[f], total[f]}
			total[f] += c.chunks[i].pairs[f]
		}
	}
	now.resize(int(total[discs]), int(total[manifolds]))
	c.edges = buffer.Sized(c.edges, int(joints+total[discs]+total[manifolds]))
	c.edgesByChunk = buffer.Sized(c.edgesByChunk, w.chunks.Count)
	w.env.Manifolds = buffer.Sized(w.env.Manifolds, int(total[manifolds]))
	w.env.DiscImpulses, w.env.ManifoldImpulses, w.env.Faces = now.discImpulses, now.manifoldImpulses, now.faces
}

func (b *book) resize(discCount, manifoldCount int) {
	b.keys[discs], b.discImpulses = buffer.Sized(b.keys[discs], discCount), buffer.Sized(b.discImpulses, discCount)
	b.keys[manifolds], b.faces = buffer.Sized(b.keys[manifolds], manifoldCount), buffer.Sized(b.faces, manifoldCount)
	b.manifoldImpulses = buffer.Sized(b.manifoldImpulses, manifoldCount)
}

func familyOf(families []family, pair record.Pair) family {
	if pair.Fixed() {
		return manifolds
	}
	return families[pair.A()] | families[pair.B()]
}

func (w *World) countPairs(chunk, _ int) {
	pairs, others := w.finder.Pairs(chunk), int32(0)
	for _, pair := range pairs {
		others += int32(familyOf(w.proxies.families, pair))
	}
	w.contacts.chunks[chunk].pairs = [familyCount]int32{discs: int32(len(pairs)) - others, manifolds: others}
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
	if c.relinked {
		w.link(chunk)
	}
	share := &c.chunks[chunk]
	out := edgeWriter{edges: c.edges[share.firstEdge:]}
	joints := w.jointEdges(chunk)
	out.count = copy(out.edges, joints)
	w.prepareJoints(chunk)
	w.collideDiscs(c.now.spans[chunk][discs], &out)
	share.computed = w.collideManifolds(c.now.spans[chunk][manifolds], &out, worker)
	share.changed = out.changed || out.count-len(joints) != share.contacts
	share.tangled = out.tangled
	share.contacts, c.edgesByChunk[chunk] = out.count-len(joints), out.edges[:out.count]
	w.findImpacts(chunk)
}
