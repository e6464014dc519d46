package contact

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// makeRoom prepares for linking the chunks whose pairs have changed.
func (t *Table) makeRoom() {
	t.store.Workers.Run(t.store.Chunks.Count, t.jobs.countPairs)
	t.swapped = t.store.Renumbered
	for i := range t.chunks {
		share := &t.chunks[i]
		t.swapped = t.swapped || share.pairs[discs] > share.room[discs] || share.pairs[manifolds] > share.room[manifolds]
	}
	// Sized even when unused, so that they grow only when the records do.
	t.before.reserve(&t.now)
	for f := range familyCount {
		room := cap(t.now.keys[f])
		t.inherited[f] = buffer.Exact(t.inherited[f], room)
		t.index[f].reserve(room)
	}
	if t.swapped {
		t.swapGenerations()
	}
	if t.store.Renumbered {
		for f := range familyCount {
			t.index[f].reset(len(t.before.keys[f]))
		}
		t.store.Workers.Run(len(t.before.spans), t.jobs.indexOld)
	}
}

func familyOf(families []store.Family, pair record.Pair) store.Family {
	if pair.Fixed() {
		return manifolds
	}
	return families[pair.A()] | families[pair.B()]
}

func (t *Table) countPairs(chunk, _ int) {
	if !t.store.Renumbered && !t.pairs.Changed(chunk) {
		return
	}
	share, families := &t.chunks[chunk], t.store.Proxies.Families
	pairs, others := t.pairs.Of(chunk), int32(0)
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

// swapGenerations makes the other book the present one, with room for each chunk's pairs and a few more.
func (t *Table) swapGenerations() {
	t.now, t.before = t.before, t.now
	now := &t.now
	now.spans, now.linked = buffer.Sized(now.spans, t.store.Chunks.Count), t.store.Chunks.Count
	var total, most [familyCount]int32
	joints := int32(0)
	for i := range t.chunks {
		share := &t.chunks[i]
		share.firstEdge = joints + total[discs] + total[manifolds]
		joints += int32(len(t.joints.Edges(i)))
		for f := range familyCount {
			now.spans[i][f], share.room[f] = span{total[f], total[f]}, roomFor(share.pairs[f])
			total[f], most[f] = total[f]+share.room[f], max(most[f], share.room[f])
		}
		if share.parted == nil && t.store.Chunks.Count > 1 {
			const usualPartings = 64 // well above a chunk's in a gas, so that chance never allocates
			share.parted = make([]ShapePair, 0, usualPartings)
		}
	}
	now.resize(int(total[discs]), int(total[manifolds]))
	t.allEdges = buffer.Sized(t.allEdges, int(joints+total[discs]+total[manifolds]))
	t.Edges, t.changes = buffer.Sized(t.Edges, t.store.Chunks.Count), buffer.Sized(t.changes, t.store.Chunks.Count)
	t.scratch = buffer.Extended(t.scratch, t.store.Workers.Workers())
	for i := range t.scratch {
		t.scratch[i].reserve(int(most[discs]), int(most[manifolds]))
	}
	t.store.Env.Manifolds = buffer.Sized(t.store.Env.Manifolds, int(total[manifolds]))
	t.store.Env.Surfaces = buffer.Sized(t.store.Env.Surfaces, int(total[manifolds]))
	t.store.Env.DiscImpulses, t.store.Env.ManifoldImpulses, t.store.Env.LocalManifolds = now.discImpulses, now.manifoldImpulses, now.locals
}
