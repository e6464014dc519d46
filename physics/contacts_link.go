package physics

import (
	"math"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// link writes a record for each of a chunk's pairs, from its predecessor if it has one.
func (w *World) link(chunk int, scratch *linkScratch) {
	c := &w.contacts
	if w.store.Renumbered {
		w.writeKeys(chunk)
		c.rematchDiscs(c.now.spans[chunk][store.DiscFamily])
		w.rematchManifolds(c.now.spans[chunk][store.ManifoldFamily])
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
	w.mergeManifolds(chunk, scratch, from, old[store.ManifoldFamily].first)
}

// writeKeys starts a chunk's spans again, with keys that have no flags.
func (w *World) writeKeys(chunk int) {
	now, list, families := &w.contacts.now, w.store.Proxies.List, w.store.Proxies.Families
	w.contacts.chunks[chunk].warmed = warm(list[w.store.Proxies.Starts[chunk]:w.store.Proxies.Starts[chunk+1]])
	spans := &now.spans[chunk]
	next := [store.FamilyCount]int32{spans[store.DiscFamily].first, spans[store.ManifoldFamily].first}
	for pairs := w.pairs.Of(chunk); ; pairs = pairs[1:] {
		if !w.store.IsPeriodic() {
			pairs = now.writePlainKeys(&next, pairs, list, families)
		}
		if len(pairs) == 0 {
			break
		}
		pair := pairs[0]
		a, f := &list[pair.A()], familyOf(families, pair)
		key := contactKey{pair: pair}
		if f == store.ManifoldFamily {
			key.bits = w.identify(a, pair)
		} else {
			key.bits = keyBits(a.Shape) | keyBits(list[pair.B()].Shape)<<shapeBits
		}
		if key.bits != 0 {
			now.keys[f][next[f]] = key
			next[f]++
		}
	}
	spans[store.DiscFamily].end, spans[store.ManifoldFamily].end = next[store.DiscFamily], next[store.ManifoldFamily]
}

// warm reads proxies in order, which brings them into the cache much faster than their pairs would.
func warm(list []store.Proxy) (flags store.ProxyFlags) {
	for i := range list {
		flags |= list[i].Flags
	}
	return flags
}

// writePlainKeys stops at a pair that needs a closer look, and returns the pairs from that one on.
func (b *book) writePlainKeys(next *[store.FamilyCount]int32, pairs []record.Pair, list []store.Proxy, families []store.Family) []record.Pair {
	families = families[:len(list)]
	for i, pair := range pairs {
		if pair.Fixed() {
			return pairs[i:]
		}
		first, second := &list[pair.A()], &list[pair.B()]
		f := (families[pair.A()] | families[pair.B()]) % store.FamilyCount
		b.keys[f][next[f]] = contactKey{pair, keyBits(first.Shape) | keyBits(second.Shape)<<shapeBits}
		next[f]++
	}
	return nil
}

// startManifold makes a blank record for a key that has no predecessor.
func (w *World) startManifold(at int32) {
	now := &w.contacts.now
	now.faces[at], now.manifoldImpulses[at] = record.Face{}, record.ManifoldImpulse{}
	w.describeFace(&now.faces[at], now.keys[store.ManifoldFamily][at])
}

// describeFace sets what a face takes from its shapes. It reports whether Swapped changed.
func (w *World) describeFace(f *record.Face, key contactKey) (flipped bool) {
	// A is the static shape or else the larger, whatever the order of the rows.
	list := w.store.Proxies.List
	first, second := key.bits.shapeA(), key.bits.shapeB()
	swapped := key.pair.Fixed()
	if !swapped {
		reachA, reachB := list[key.pair.A()].Reach, list[key.pair.B()].Reach
		swapped = reachB > reachA || reachB == reachA && second < first
	}
	flipped, f.Swapped = f.Swapped != swapped, swapped
	mix(f, w.store.TraitsOf(first), w.store.TraitsOf(second))
	return flipped
}

func mix(f *record.Face, a, b *store.Traits) {
	f.Friction, f.Restitution = float32(math.Sqrt(a.Friction*b.Friction)), float32(max(a.Restitution, b.Restitution))
	f.OneWay = a.OneWay != Vec{} || b.OneWay != Vec{}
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
func (w *World) identify(a *store.Proxy, pair record.Pair) keyBits {
	other := store.ShapeIndex(pair.B())
	if !pair.Fixed() {
		other = w.store.Proxies.List[pair.B()].Shape
	} else if w.store.Owner(other).IsSleeper() { // one that this step could reach has been woken
		return 0
	}
	key := keyBits(a.Shape) | keyBits(other)<<shapeBits
	if w.store.IsPeriodic() && w.store.IsWalls(w.store.Shapes[other].Body) {
		// A wall runs on past the periodic sides, so its images add nothing.
		return key * keyBits(num.OneIf(pair.Image() == record.Image{}))
	}
	if w.store.IsPeriodic() {
		lapsA, lapsB, image := w.store.BodyAt(a.Row).Laps, w.store.Owner(other).Laps, pair.Image()
		x, y := uint8(image.X)+lapsA-lapsB, uint8(image.Y)+lapsA>>2-lapsB>>2
		key |= keyBits(x&3|y&3<<2) << lapShift
	}
	return key
}
