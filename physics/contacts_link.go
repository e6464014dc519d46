package physics

import (
	"math"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// link writes a record for each of a chunk's pairs, from its predecessor if it has one.
func (w *World) link(chunk int, scratch *linkScratch) {
	c := &w.contacts
	if w.renumbered {
		w.writeKeys(chunk)
		c.rematchDiscs(c.now.spans[chunk][discs])
		w.rematchManifolds(c.now.spans[chunk][manifolds])
		return
	}
	from := &c.now
	if c.turned {
		from = &c.before
	}
	old := from.spans[chunk]
	scratch.save(from, old)
	w.writeKeys(chunk)
	c.mergeDiscs(chunk, scratch.discs)
	w.mergeManifolds(chunk, scratch, from, old[manifolds].first)
}

// writeKeys starts a chunk's spans again, with keys that have no flags.
func (w *World) writeKeys(chunk int) {
	now, list, families := &w.contacts.now, w.proxies.list, w.proxies.families
	w.contacts.chunks[chunk].warmed = warm(list[w.proxies.starts[chunk]:w.proxies.starts[chunk+1]])
	spans := &now.spans[chunk]
	next := [familyCount]int32{spans[discs].first, spans[manifolds].first}
	for pairs := w.finder.Pairs(chunk); ; pairs = pairs[1:] {
		if !w.isPeriodic() {
			pairs = now.writePlainKeys(&next, pairs, list, families)
		}
		if len(pairs) == 0 {
			break
		}
		pair := pairs[0]
		a, f := &list[pair.A()], familyOf(families, pair)
		key := contactKey{pair: pair}
		if f == manifolds {
			key.bits = w.identify(a, pair)
		} else {
			key.bits = keyBits(a.shape) | keyBits(list[pair.B()].shape)<<shapeBits
		}
		if key.bits != 0 {
			now.keys[f][next[f]] = key
			next[f]++
		}
	}
	spans[discs].end, spans[manifolds].end = next[discs], next[manifolds]
}

// warm reads proxies in order, which brings them into the cache much faster than their pairs would.
func warm(list []proxy) (flags proxyFlags) {
	for i := range list {
		flags |= list[i].flags
	}
	return flags
}

// writePlainKeys stops at a pair that needs a closer look, and returns the pairs from that one on.
func (b *book) writePlainKeys(next *[familyCount]int32, pairs []record.Pair, list []proxy, families []family) []record.Pair {
	families = families[:len(list)]
	for i, pair := range pairs {
		if pair.Fixed() {
			return pairs[i:]
		}
		first, second := &list[pair.A()], &list[pair.B()]
		f := (families[pair.A()] | families[pair.B()]) % familyCount
		b.keys[f][next[f]] = contactKey{pair, keyBits(first.shape) | keyBits(second.shape)<<shapeBits}
		next[f]++
	}
	return nil
}

// startManifold makes a blank record for a key that has no predecessor.
func (w *World) startManifold(at int32) {
	now := &w.contacts.now
	now.faces[at], now.manifoldImpulses[at] = record.Face{}, record.ManifoldImpulse{}
	w.describeFace(&now.faces[at], now.keys[manifolds][at])
}

// describeFace sets what a face takes from its shapes. It reports whether Swapped changed.
func (w *World) describeFace(f *record.Face, key contactKey) (flipped bool) {
	// A is the static shape or else the larger, whatever the order of the rows.
	list := w.proxies.list
	first, second := key.bits.shapeA(), key.bits.shapeB()
	swapped := key.pair.Fixed()
	if !swapped {
		reachA, reachB := list[key.pair.A()].reach, list[key.pair.B()].reach
		swapped = reachB > reachA || reachB == reachA && second < first
	}
	flipped, f.Swapped = f.Swapped != swapped, swapped
	mix(f, w.traitsOf(first), w.traitsOf(second))
	return flipped
}

func mix(f *record.Face, a, b *traits) {
	f.Friction, f.Restitution = float32(math.Sqrt(a.Friction*b.Friction)), float32(max(a.Restitution, b.Restitution))
	f.OneWay = a.oneWay != Vec{} || b.oneWay != Vec{}
	switch {
	case a.ConveyorSpeed+b.ConveyorSpeed != 0 || a.RollingResistance+b.RollingResistance > 0:
		f.Kind = record.SurfaceContact
	case f.Restitution > 0:
		f.Kind = record.BouncyManifoldContact
	default:
		f.Kind = record.ManifoldContact
	}
}

// identify returns the identity of a pair that is not two lean discs, or 0 if it needs no record.
func (w *World) identify(a *proxy, pair record.Pair) keyBits {
	other := shapeIndex(pair.B())
	if !pair.Fixed() {
		other = w.proxies.list[pair.B()].shape
	} else if w.bodies[w.shapes[other].body].isSleeper() { // one that this step could reach has been woken
		return 0
	}
	key := keyBits(a.shape) | keyBits(other)<<shapeBits
	if w.isPeriodic() && w.bodyHandle(w.shapes[other].body) == w.walls {
		// A wall runs on past the periodic sides, so its images add nothing.
		return key * keyBits(num.OneIf(pair.Image() == record.Image{}))
	}
	if w.isPeriodic() {
		lapsA, lapsB, image := w.bodyAt(a.row).laps, w.bodies[w.shapes[other].body].laps, pair.Image()
		x, y := uint8(image.X)+lapsA-lapsB, uint8(image.Y)+lapsA>>2-lapsB>>2
		key |= keyBits(x&3|y&3<<2) << lapShift
	}
	return key
}
