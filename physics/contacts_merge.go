package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// While the proxies keep their numbers, a chunk's old and new records are in the same order, apart
// from periodic images, and are merged.

// linkScratch is one worker's memory of the old records that the new ones overwrite.
type linkScratch struct {
	discs     []discRecord // those that are not blank: few in a gas
	manifolds []contactKey // all of them
	moves     []move
	_         [64]byte
}

type discRecord struct {
	key     contactKey
	impulse record.DiscImpulse
}

// move is a run of records that stay neighbours.
type move struct{ from, to, count int32 }

func (s *linkScratch) reserve(discCount, manifoldCount int) {
	s.discs = buffer.Sized(s.discs, discCount)
	s.manifolds, s.moves = buffer.Sized(s.manifolds, manifoldCount), buffer.Sized(s.moves, manifoldCount)
}

func (s *linkScratch) save(b *book, spans [store.FamilyCount]span) {
	s.manifolds = append(s.manifolds[:0], b.keys[store.ManifoldFamily][spans[store.ManifoldFamily].first:spans[store.ManifoldFamily].end]...)

	keys := b.keys[store.DiscFamily][spans[store.DiscFamily].first:spans[store.DiscFamily].end]
	impulses, saved, count := b.discImpulses[spans[store.DiscFamily].first:][:len(keys)], s.discs[:len(keys)], 0
	for i := range keys {
		impulse, to := &impulses[i], &saved[count]
		to.key, to.impulse = keys[i], *impulse
		pushed := math.Float32bits(impulse.Normal) | math.Float32bits(impulse.Tangent) |
			math.Float32bits(impulse.TotalNormal) | math.Float32bits(impulse.TotalTangent)
		count += num.OneIf(keys[i].bits&lasting|keyBits(pushed) != 0)
	}
	s.discs = saved[:count]
}

func (c *contacts) mergeDiscs(chunk int, old []discRecord) {
	share, records := &c.chunks[chunk], c.now.spans[chunk][store.DiscFamily]
	keys := c.now.keys[store.DiscFamily][records.first:records.end]
	impulses := c.now.discImpulses[records.first:][:len(keys)]
	clear(impulses)
	at := 0
	for i := range old {
		wanted, found := old[i].key.pair.WithoutImage(), false
		for ; at < len(keys) && keys[at].pair.WithoutImage() <= wanted; at++ {
			if found = keys[at].pair.WithoutImage() == wanted; found {
				keys[at].bits |= old[i].key.bits & lasting
				impulses[at] = old[i].impulse
			}
		}
		if !found && (old[i].key.bits&near != 0 || old[i].impulse.TotalNormal > 0) {
			share.parted = append(share.parted, old[i].key.bits.shapePair())
		}
	}
}

// mergeManifolds takes the old records from a book, which may be the present one, where they start at first.
func (w *World) mergeManifolds(chunk int, scratch *linkScratch, from *book, first int32) {
	c := &w.contacts
	now, records := &c.now, c.now.spans[chunk][store.ManifoldFamily]
	keys, old, moves := now.keys[store.ManifoldFamily][records.first:records.end], scratch.manifolds, scratch.moves[:0]
	for i, j := 0, 0; j < len(old); {
		if count := inheritRun(keys[i:], old[j:]); count > 0 {
			moves = append(moves, move{first + int32(j), records.first + int32(i), int32(count)})
			i, j = i+count, j+count
		} else if i == len(keys) || old[j].pair.WithoutImage() < keys[i].pair.WithoutImage() {
			if old[j].bits&near != 0 || from.manifoldImpulses[first+int32(j)].TotalNormal > 0 {
				c.chunks[chunk].parted = append(c.chunks[chunk].parted, old[j].bits.shapePair())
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
			w.startManifold(at)
		}
		at += m.count
	}
	for ; at < records.end; at++ {
		w.startManifold(at)
	}
}

// inheritRun gives keys the flags of old ones for as long as they name the same contacts, and returns
// how many do.
func inheritRun(keys, old []contactKey) int {
	keys = keys[:min(len(keys), len(old))]
	for i := range keys {
		if old[i].bits&identity != keys[i].bits || old[i].pair.WithoutImage() != keys[i].pair.WithoutImage() {
			return i
		}
		keys[i].bits |= old[i].bits & lasting
	}
	return len(keys)
}

// bringForward looks for a key's predecessor among the later images of the first old pair, and if it is
// there exchanges the two. The old records start at first. Images change order when a body wraps.
func (b *book) bringForward(old []contactKey, first int32, key contactKey) bool {
	for i := 1; i < len(old) && old[i].pair.WithoutImage() == key.pair.WithoutImage(); i++ {
		if old[i].bits&identity == key.bits {
			buffer.Swap(&old[0], &old[i])
			buffer.Swap(&b.faces[first], &b.faces[first+int32(i)])
			buffer.Swap(&b.manifoldImpulses[first], &b.manifoldImpulses[first+int32(i)])
			return true
		}
	}
	return false
}

// moveManifolds makes the moves, which are in rising order, so that none overwrites a record that has
// yet to move.
func (b *book) moveManifolds(from *book, moves []move) {
	apply := func(m move) {
		copy(b.faces[m.to:m.to+m.count], from.faces[m.from:])
		copy(b.manifoldImpulses[m.to:m.to+m.count], from.manifoldImpulses[m.from:])
	}
	for _, m := range moves {
		if m.to < m.from || from != b {
			apply(m)
		}
	}
	for _, m := range slices.Backward(moves) {
		if m.to > m.from && from == b {
			apply(m)
		}
	}
}
