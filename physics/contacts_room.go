package physics

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// makeRoom prepares for linking the chunks whose pairs have changed.
func (w *World) makeRoom() {
	c := &w.contacts
	w.workers.Run(w.chunks.Count, w.jobs.countPairs)
	c.turned = w.renumbered
	for i := range c.chunks {
		share := &c.chunks[i]
		c.turned = c.turned || share.pairs[discs] > share.room[discs] || share.pairs[manifolds] > share.room[manifolds]
	}
	// Sized even when unused, so that they grow only when the records do.
	c.before.reserve(&c.now)
	for f := range familyCount {
		room := cap(c.now.keys[f])
		c.inherited[f] = buffer.Exact(c.inherited[f], room)
		c.index[f].reserve(room)
	}
	if c.turned {
		w.turnBook()
	}
	if w.renumbered {
		for f := range familyCount {
			c.index[f].reset(len(c.before.keys[f]))
		}
		w.workers.Run(len(c.before.spans), w.jobs.indexOld)
	}
}

func familyOf(families []family, pair record.Pair) family {
	if pair.Fixed() {
		return manifolds
	}
	return families[pair.A()] | families[pair.B()]
}

func (w *World) countPairs(chunk, _ int) {
	if !w.renumbered && !w.finder.Changed(chunk) {
		return
	}
	share, families := &w.contacts.chunks[chunk], w.proxies.families
	pairs, others := w.finder.Pairs(chunk), int32(0)
	for _, pair := range pairs {
		others += int32(familyOf(families, pair))
	}
	share.pairs, share.relink = [familyCount]int32{discs: int32(len(pairs)) - others, manifolds: others}, true
}

// roomFor allows for a count that wanders as a sum of chances does. A chunk with more than about a
// pair for each body is a heap, whose count wanders less.
func roomFor(records int32) int32 {
	return records + 3*int32(math.Sqrt(float64(min(records, 900)))) + 2
}

// turnBook makes the other book the present one, with room for each chunk's pairs and a few more.
func (w *World) turnBook() {
	c := &w.contacts
	c.now, c.before = c.before, c.now
	now := &c.now
	now.spans, now.linked = buffer.Sized(now.spans, w.chunks.Count), w.chunks.Count
	var total, most [familyCount]int32
	joints := int32(0)
	for i := range c.chunks {
		share := &c.chunks[i]
		share.firstEdge = joints + total[discs] + total[manifolds]
		joints += int32(len(w.jointEdges(i)))
		for f := range familyCount {
			now.spans[i][f], share.room[f] = span{total[f], total[f]}, roomFor(share.pairs[f])
			total[f], most[f] = total[f]+share.room[f], max(most[f], share.room[f])
		}
		if share.parted == nil && w.chunks.Count > 1 {
			const usualPartings = 64 // well above a chunk's in a gas, so that chance never allocates
			share.parted = make([]shapePair, 0, usualPartings)
		}
	}
	now.resize(int(total[discs]), int(total[manifolds]))
	c.edges = buffer.Sized(c.edges, int(joints+total[discs]+total[manifolds]))
	c.edgesByChunk, c.changes = buffer.Sized(c.edgesByChunk, w.chunks.Count), buffer.Sized(c.changes, w.chunks.Count)
	c.scratch = buffer.Extended(c.scratch, w.workers.Workers())
	for i := range c.scratch {
		c.scratch[i].reserve(int(most[discs]), int(most[manifolds]))
	}
	w.env.Manifolds = buffer.Sized(w.env.Manifolds, int(total[manifolds]))
	w.env.Surfaces = buffer.Sized(w.env.Surfaces, int(total[manifolds]))
	w.env.DiscImpulses, w.env.ManifoldImpulses, w.env.Faces = now.discImpulses, now.manifoldImpulses, now.faces
}

func (b *book) resize(discCount, manifoldCount int) {
	b.keys[discs], b.discImpulses = buffer.Sized(b.keys[discs], discCount), buffer.Sized(b.discImpulses, discCount)
	b.keys[manifolds], b.faces = buffer.Sized(b.keys[manifolds], manifoldCount), buffer.Sized(b.faces, manifoldCount)
	b.manifoldImpulses = buffer.Sized(b.manifoldImpulses, manifoldCount)
}

// reserve discards the records, and makes as much room as another book has.
func (b *book) reserve(other *book) {
	discCount, manifoldCount := cap(other.keys[discs]), cap(other.keys[manifolds])
	b.keys[discs], b.discImpulses = buffer.Exact(b.keys[discs], discCount), buffer.Exact(b.discImpulses, discCount)
	b.keys[manifolds], b.faces = buffer.Exact(b.keys[manifolds], manifoldCount), buffer.Exact(b.faces, manifoldCount)
	b.manifoldImpulses, b.spans = buffer.Exact(b.manifoldImpulses, manifoldCount), buffer.Exact(b.spans, cap(other.spans))
}
