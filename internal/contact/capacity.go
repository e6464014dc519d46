package contact

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
)

// makeRoom counts the pairs of the chunks that must be linked, and swaps the generations if one has outgrown its room.
func (t *Table) makeRoom() {
	if t.swapped = t.orphans.all; t.swapped || slices.ContainsFunc(t.chunks, func(c chunkState) bool { return c.relink }) {
		t.store.Workers.Run(t.store.Chunks.Count, t.jobs.countPairs)
	}
	for i := 0; i < len(t.chunks) && !t.swapped; i++ {
		state := &t.chunks[i]
		t.swapped = state.pairs[discs] > state.room[discs] || state.pairs[manifolds] > state.room[manifolds] ||
			int32(len(t.joints.Edges(i)))+state.pairs[discs]+state.pairs[manifolds] > state.edgeRoom
	}
	// Sized even when unused, so that it grows only when the records do.
	if t.before.reserve(&t.now); t.swapped {
		t.swapGenerations()
	}
	env := &t.store.Env
	env.DiscImpulses, env.ManifoldImpulses, env.LocalManifolds = t.now.discImpulses, t.now.manifoldImpulses, t.now.locals
}

func (t *Table) countPairs(chunk, _ int) {
	if !t.orphans.all && !t.chunks[chunk].relink {
		return
	}
	state, families := &t.chunks[chunk], t.store.Proxies.Families
	pairs, others := t.pairs.Of(chunk), int32(0)
	for _, pair := range pairs {
		others += int32(familyOf(families, pair))
	}
	state.pairs, state.relink = [familyCount]int32{discs: int32(len(pairs)) - others, manifolds: others}, true
}

// roomFor returns the room to give a count of records. Contacts that come and go at random vary by about the square
// root of their number, so it adds three of those. The allowance is capped, since a chunk with more than about a pair
// for each body is a pile, whose count is steadier.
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
		state := &t.chunks[i]
		first, end := t.store.Chunks.Range(i)
		// New bodies come in the rows that are still free.
		withFreeRows := func(count int32) int32 {
			return count + int32(min(t.store.Chunks.Size-(end-first), end-first))*count/int32(max(end-first, 1))
		}
		for f := range familyCount {
			now.spans[i][f], state.room[f] = span{total[f], total[f]}, roomFor(withFreeRows(state.pairs[f]))
			total[f], most[f] = total[f]+state.room[f], max(most[f], state.room[f])
		}
		state.firstEdge, state.edgeRoom = edges, roomFor(int32(len(t.joints.Edges(i))))+state.room[discs]+state.room[manifolds]
		edges += state.edgeRoom
		if state.parted == nil && t.store.Chunks.Count > 1 {
			const usualPartings = 64 // well above a chunk's in a gas, so that chance never allocates
			state.parted = make([]ShapePair, 0, usualPartings)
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
