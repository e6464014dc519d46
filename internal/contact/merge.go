package contact

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// Once the old records of a chunk have been renumbered, they are in the same order as the new ones, apart from periodic
// images, and the two are merged.

// linkScratch is one worker's memory of the old records that the new ones overwrite.
type linkScratch struct {
	discs     []discRecord // those that are not blank: few in a gas
	manifolds []recordKey  // all of them
	moves     []move
	_         [64]byte
}

type discRecord struct {
	key     recordKey
	impulse record.DiscImpulse
}

// move is a run of records that stay neighbours.
type move struct{ from, to, count int32 }

func (s *linkScratch) reserve(discCount, manifoldCount int) {
	s.discs = buffer.Sized(s.discs, discCount)
	s.manifolds, s.moves = buffer.Sized(s.manifolds, manifoldCount), buffer.Sized(s.moves, manifoldCount)
}

// save copies what the merge needs of a chunk's old records.
func (s *linkScratch) save(g *generation, spans [familyCount]span) {
	s.manifolds = append(s.manifolds[:0], g.keys[manifolds][spans[manifolds].first:spans[manifolds].end]...)

	keys := g.keys[discs][spans[discs].first:spans[discs].end]
	impulses, saved, count := g.discImpulses[spans[discs].first:][:len(keys)], s.discs[:len(keys)], 0
	for i := range keys {
		impulse, to := &impulses[i], &saved[count]
		to.key, to.impulse = keys[i], *impulse
		pushed := math.Float32bits(impulse.Normal) | math.Float32bits(impulse.Tangent) |
			math.Float32bits(impulse.TotalNormal) | math.Float32bits(impulse.TotalTangent)
		count += num.OneIf(keys[i].bits&inheritedFlags|keyBits(pushed) != 0)
	}
	s.discs = saved[:count]
}

// mergeDiscs hands the flags and impulses of old records to the new ones with the same proxies, and notes the touches
// that have no successor. Plain discs can touch by only one periodic image, so images are ignored.
func (t *Table) mergeDiscs(chunk int, old []discRecord) {
	state, records := &t.chunks[chunk], t.now.spans[chunk][discs]
	keys := t.now.keys[discs][records.first:records.end]
	impulses := t.now.discImpulses[records.first:][:len(keys)]
	clear(impulses)
	at := 0
	for i := range old {
		wanted, found := old[i].key.pair.WithoutImage(), false
		for ; at < len(keys) && keys[at].pair.WithoutImage() <= wanted; at++ {
			if found = keys[at].pair.WithoutImage() == wanted; found {
				keys[at].bits |= old[i].key.bits & inheritedFlags
				impulses[at] = old[i].impulse
			}
		}
		if !found && (old[i].key.bits&withinTouch != 0 || old[i].impulse.TotalNormal > 0) {
			state.parted = append(state.parted, old[i].key.bits.shapePair())
		}
	}
}

// mergeManifolds moves a chunk's old records to the places of their new keys, and starts the other records afresh. The
// old ones begin at index first of from, which may be the present generation. They are large, so the merge reads only
// keys, and the records then move in runs.
func (t *Table) mergeManifolds(chunk int, scratch *linkScratch, from *generation, first int32) {
	now, records := &t.now, t.now.spans[chunk][manifolds]
	keys, old, moves := now.keys[manifolds][records.first:records.end], scratch.manifolds, scratch.moves[:0]
	for i, j := 0, 0; j < len(old); {
		if count := inheritRun(keys[i:], old[j:]); count > 0 {
			moves = append(moves, move{first + int32(j), records.first + int32(i), int32(count)})
			i, j = i+count, j+count
		} else if i == len(keys) || old[j].pair.WithoutImage() < keys[i].pair.WithoutImage() {
			if old[j].bits&withinTouch != 0 || from.manifoldImpulses[first+int32(j)].TotalNormal > 0 {
				t.chunks[chunk].parted = append(t.chunks[chunk].parted, old[j].bits.shapePair())
			}
			j++
		} else if !from.bringForward(old[j:], first+int32(j), keys[i]) {
			i++
		}
	}
	now.moveManifolds(from, moves)
	at := records.first
	for _, m := range moves {
		for ; at < m.to; at++ {
			t.startManifold(at)
		}
		at += m.count
	}
	for ; at < records.end; at++ {
		t.startManifold(at)
	}
}

// inheritRun gives keys the flags of old ones for as long as they name the same contacts, and returns
// how many do.
func inheritRun(keys, old []recordKey) int {
	keys = keys[:min(len(keys), len(old))]
	for i := range keys {
		if old[i].bits&identity != keys[i].bits || old[i].pair.WithoutImage() != keys[i].pair.WithoutImage() {
			return i
		}
		keys[i].bits |= old[i].bits & inheritedFlags
	}
	return len(keys)
}

// bringForward looks for a key's predecessor among the later images of the first old pair, and if it is
// there exchanges the two. The old records start at first. Images change order when a body wraps.
func (g *generation) bringForward(old []recordKey, first int32, key recordKey) bool {
	for i := 1; i < len(old) && old[i].pair.WithoutImage() == key.pair.WithoutImage(); i++ {
		if old[i].bits&identity == key.bits {
			buffer.Swap(&old[0], &old[i])
			buffer.Swap(&g.locals[first], &g.locals[first+int32(i)])
			buffer.Swap(&g.manifoldImpulses[first], &g.manifoldImpulses[first+int32(i)])
			return true
		}
	}
	return false
}

// moveManifolds makes the moves, which are in rising order, so that none overwrites a record that has
// yet to move.
func (g *generation) moveManifolds(from *generation, moves []move) {
	apply := func(m move) {
		copy(g.locals[m.to:m.to+m.count], from.locals[m.from:])
		copy(g.manifoldImpulses[m.to:m.to+m.count], from.manifoldImpulses[m.from:])
	}
	for _, m := range moves {
		if m.to < m.from || from != g {
			apply(m)
		}
	}
	for _, m := range slices.Backward(moves) {
		if m.to > m.from && from == g {
			apply(m)
		}
	}
}
