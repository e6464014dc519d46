package contact

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// makeRoom prepares for linking the chunks whose pairs have changed.
func (t *Table) makeRoom() {
	if t.swapped = t.orphans.all; t.swapped || slices.ContainsFunc(t.chunks, func(c chunkState) bool { return c.relink }) {
		t.store.Workers.Run(t.store.Chunks.Count, t.jobs.countPairs)
	}
	for i := 0; i < len(t.chunks) && !t.swapped; i++ {
		share := &t.chunks[i]
		t.swapped = share.pairs[discs] > share.room[discs] || share.pairs[manifolds] > share.room[manifolds] ||
			int32(len(t.joints.Edges(i)))+share.pairs[discs]+share.pairs[manifolds] > share.edgeRoom
	}
	// Sized even when unused, so that it grows only when the records do.
	if t.before.reserve(&t.now); t.swapped {
		t.swapGenerations()
	}
	env := &t.store.Env
	env.DiscImpulses, env.ManifoldImpulses, env.LocalManifolds = t.now.discImpulses, t.now.manifoldImpulses, t.now.locals
}

func familyOf(families []store.Family, pair record.Pair) store.Family {
	if pair.Fixed() {
		return manifolds
	}
	return families[pair.A()] | families[pair.B()]
}

func (t *Table) countPairs(chunk, _ int) {
	if !t.orphans.all && !t.chunks[chunk].relink {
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

// swapGenerations makes the other generation the present one, with room for each chunk's pairs and a few more.
func (t *Table) swapGenerations() {
	t.now, t.before = t.before, t.now
	now := &t.now
	now.spans, now.linked = buffer.Sized(now.spans, t.store.Chunks.Count), t.store.Chunks.Count
	var total, most [familyCount]int32
	edges := int32(0)
	for i := range t.chunks {
		share := &t.chunks[i]
		first, end := t.store.Chunks.Range(i)
		// New bodies come in the rows that are still free.
		withFreeRows := func(count int32) int32 {
			return count + int32(min(t.store.Chunks.Size-(end-first), end-first))*count/int32(max(end-first, 1))
		}
		for f := range familyCount {
			now.spans[i][f], share.room[f] = span{total[f], total[f]}, roomFor(withFreeRows(share.pairs[f]))
			total[f], most[f] = total[f]+share.room[f], max(most[f], share.room[f])
		}
		share.firstEdge, share.edgeRoom = edges, roomFor(int32(len(t.joints.Edges(i))))+share.room[discs]+share.room[manifolds]
		edges += share.edgeRoom
		if share.parted == nil && t.store.Chunks.Count > 1 {
			const usualPartings = 64 // well above a chunk's in a gas, so that chance never allocates
			share.parted = make([]ShapePair, 0, usualPartings)
		}
	}
	now.resize(int(total[discs]), int(total[manifolds]))
	t.allEdges = buffer.Sized(t.allEdges, int(edges))
	t.Edges, t.EdgesChanged = buffer.Sized(t.Edges, t.store.Chunks.Count), buffer.Sized(t.EdgesChanged, t.store.Chunks.Count)
	t.scratch = buffer.Extended(t.scratch, t.store.Workers.Workers())
	for i := range t.scratch {
		t.scratch[i].reserve(int(most[discs]), int(most[manifolds]))
	}
	t.store.Env.Manifolds = buffer.Sized(t.store.Env.Manifolds, int(total[manifolds]))
	t.store.Env.Surfaces = buffer.Sized(t.store.Env.Surfaces, int(total[manifolds]))
}
