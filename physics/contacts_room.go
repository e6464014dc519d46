package physics

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// makeRoom prepares for linking the chunks whose pairs have changed.
func (w *World) makeRoom() {
	c := &w.contacts
	w.store.Workers.Run(w.store.Chunks.Count, w.contacts.jobs.countPairs)
	c.turned = w.store.Renumbered
	for i := range c.chunks {
		share := &c.chunks[i]
		c.turned = c.turned || share.pairs[store.DiscFamily] > share.room[store.DiscFamily] || share.pairs[store.ManifoldFamily] > share.room[store.ManifoldFamily]
	}
	// Sized even when unused, so that they grow only when the records do.
	c.before.reserve(&c.now)
	for f := range store.FamilyCount {
		room := cap(c.now.keys[f])
		c.inherited[f] = buffer.Exact(c.inherited[f], room)
		c.index[f].reserve(room)
	}
	if c.turned {
		w.turnBook()
	}
	if w.store.Renumbered {
		for f := range store.FamilyCount {
			c.index[f].reset(len(c.before.keys[f]))
		}
		w.store.Workers.Run(len(c.before.spans), w.contacts.jobs.indexOld)
	}
}

func familyOf(families []store.Family, pair record.Pair) store.Family {
	if pair.Fixed() {
		return store.ManifoldFamily
	}
	return families[pair.A()] | families[pair.B()]
}

func (w *World) countPairs(chunk, _ int) {
	if !w.store.Renumbered && !w.pairs.Changed(chunk) {
		return
	}
	share, families := &w.contacts.chunks[chunk], w.store.Proxies.Families
	pairs, others := w.pairs.Of(chunk), int32(0)
	for _, pair := range pairs {
		others += int32(familyOf(families, pair))
	}
	share.pairs, share.relink = [store.FamilyCount]int32{store.DiscFamily: int32(len(pairs)) - others, store.ManifoldFamily: others}, true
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
	now.spans, now.linked = buffer.Sized(now.spans, w.store.Chunks.Count), w.store.Chunks.Count
	var total, most [store.FamilyCount]int32
	joints := int32(0)
	for i := range c.chunks {
		share := &c.chunks[i]
		share.firstEdge = joints + total[store.DiscFamily] + total[store.ManifoldFamily]
		joints += int32(len(w.joints.Edges(i)))
		for f := range store.FamilyCount {
			now.spans[i][f], share.room[f] = span{total[f], total[f]}, roomFor(share.pairs[f])
			total[f], most[f] = total[f]+share.room[f], max(most[f], share.room[f])
		}
		if share.parted == nil && w.store.Chunks.Count > 1 {
			const usualPartings = 64 // well above a chunk's in a gas, so that chance never allocates
			share.parted = make([]shapePair, 0, usualPartings)
		}
	}
	now.resize(int(total[store.DiscFamily]), int(total[store.ManifoldFamily]))
	c.edges = buffer.Sized(c.edges, int(joints+total[store.DiscFamily]+total[store.ManifoldFamily]))
	c.edgesByChunk, c.changes = buffer.Sized(c.edgesByChunk, w.store.Chunks.Count), buffer.Sized(c.changes, w.store.Chunks.Count)
	c.scratch = buffer.Extended(c.scratch, w.store.Workers.Workers())
	for i := range c.scratch {
		c.scratch[i].reserve(int(most[store.DiscFamily]), int(most[store.ManifoldFamily]))
	}
	w.store.Env.Manifolds = buffer.Sized(w.store.Env.Manifolds, int(total[store.ManifoldFamily]))
	w.store.Env.Surfaces = buffer.Sized(w.store.Env.Surfaces, int(total[store.ManifoldFamily]))
	w.store.Env.DiscImpulses, w.store.Env.ManifoldImpulses, w.store.Env.Faces = now.discImpulses, now.manifoldImpulses, now.faces
}

func (b *book) resize(discCount, manifoldCount int) {
	b.keys[store.DiscFamily], b.discImpulses = buffer.Sized(b.keys[store.DiscFamily], discCount), buffer.Sized(b.discImpulses, discCount)
	b.keys[store.ManifoldFamily], b.faces = buffer.Sized(b.keys[store.ManifoldFamily], manifoldCount), buffer.Sized(b.faces, manifoldCount)
	b.manifoldImpulses = buffer.Sized(b.manifoldImpulses, manifoldCount)
}

// reserve discards the records, and makes as much room as another book has.
func (b *book) reserve(other *book) {
	discCount, manifoldCount := cap(other.keys[store.DiscFamily]), cap(other.keys[store.ManifoldFamily])
	b.keys[store.DiscFamily], b.discImpulses = buffer.Exact(b.keys[store.DiscFamily], discCount), buffer.Exact(b.discImpulses, discCount)
	b.keys[store.ManifoldFamily], b.faces = buffer.Exact(b.keys[store.ManifoldFamily], manifoldCount), buffer.Exact(b.faces, manifoldCount)
	b.manifoldImpulses, b.spans = buffer.Exact(b.manifoldImpulses, manifoldCount), buffer.Exact(b.spans, cap(other.spans))
}
