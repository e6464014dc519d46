package contact

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// link writes a record for each of a chunk's pairs, from its predecessor if it has one.
func (t *Table) link(chunk int, scratch *linkScratch) {
	from := &t.now
	if t.swapped {
		from = &t.before
	}
	var old [familyCount]span
	if !t.orphans.all {
		old = from.spans[chunk]
	}
	scratch.save(from, old)
	t.writeKeys(chunk)
	t.mergeDiscs(chunk, scratch.discs)
	t.inheritDiscs(t.now.spans[chunk][discs])
	t.mergeManifolds(chunk, scratch, from, old[manifolds].first)
}

// writeKeys starts a chunk's spans again, with keys that have no flags.
func (t *Table) writeKeys(chunk int) {
	now, list, families := &t.now, t.store.Proxies.List, t.store.Proxies.Families
	t.chunks[chunk].prefetched = prefetch(list[t.store.Proxies.Starts[chunk]:t.store.Proxies.Starts[chunk+1]])
	spans := &now.spans[chunk]
	next := [familyCount]int32{spans[discs].first, spans[manifolds].first}
	for pairs := t.pairs.Of(chunk); ; pairs = pairs[1:] {
		if !t.store.IsPeriodic() {
			pairs = now.writePlainKeys(&next, pairs, list, families)
		}
		if len(pairs) == 0 {
			break
		}
		pair := pairs[0]
		a, f := &list[pair.A()], familyOf(families, pair)
		key := recordKey{pair: pair}
		if f == manifolds {
			key.bits = t.identify(a, pair)
		} else {
			key.bits = keyBits(a.Shape) | keyBits(list[pair.B()].Shape)<<shapeBits
		}
		if key.bits != 0 {
			now.keys[f][next[f]] = key
			next[f]++
		}
	}
	spans[discs].end, spans[manifolds].end = next[discs], next[manifolds]
}

// prefetch reads proxies in order, which brings them into the cache much faster than their pairs would.
func prefetch(list []store.Proxy) (flags store.ProxyFlags) {
	for i := range list {
		flags |= list[i].Flags
	}
	return flags
}

// writePlainKeys stops at a pair that needs a closer look, and returns the pairs from that one on.
func (b *generation) writePlainKeys(next *[familyCount]int32, pairs []record.Pair, list []store.Proxy, families []store.Family) []record.Pair {
	families = families[:len(list)]
	for i, pair := range pairs {
		if pair.Fixed() {
			return pairs[i:]
		}
		first, second := &list[pair.A()], &list[pair.B()]
		f := (families[pair.A()] | families[pair.B()]) % familyCount
		b.keys[f][next[f]] = recordKey{pair, keyBits(first.Shape) | keyBits(second.Shape)<<shapeBits}
		next[f]++
	}
	return nil
}

// describeManifold sets what a face takes from its shapes. It reports whether Swapped changed.
func (t *Table) describeManifold(f *record.LocalManifold, key recordKey) (flipped bool) {
	// A is the static shape or else the larger, whatever the order of the rows.
	list := t.store.Proxies.List
	first, second := key.bits.shapeA(), key.bits.shapeB()
	swapped := key.pair.Fixed()
	if !swapped {
		reachA, reachB := list[key.pair.A()].Reach, list[key.pair.B()].Reach
		swapped = reachB > reachA || reachB == reachA && second < first
	}
	flipped, f.Swapped = f.Swapped != swapped, swapped
	mix(f, t.store.TraitsOf(first), t.store.TraitsOf(second))
	return flipped
}

func mix(f *record.LocalManifold, a, b *store.Traits) {
	f.Friction, f.Restitution = float32(math.Sqrt(a.Friction*b.Friction)), float32(max(a.Restitution, b.Restitution))
	f.OneWay = a.OneWay != geom.Vec{} || b.OneWay != geom.Vec{}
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
func (t *Table) identify(a *store.Proxy, pair record.Pair) keyBits {
	other := store.ShapeIndex(pair.B())
	if !pair.Fixed() {
		other = t.store.Proxies.List[pair.B()].Shape
	} else if t.store.Owner(other).IsSleeper() { // one that this step could reach has been woken
		return 0
	}
	key := keyBits(a.Shape) | keyBits(other)<<shapeBits
	if t.store.IsPeriodic() && t.store.IsWalls(t.store.Shapes[other].Body) {
		// A wall runs on past the periodic sides, so its images add nothing.
		return key * keyBits(num.OneIf(pair.Image() == record.Image{}))
	}
	if t.store.IsPeriodic() {
		lapsA, lapsB, image := t.store.BodyAt(a.Row).Laps, t.store.Owner(other).Laps, pair.Image()
		x, y := uint8(image.X)+lapsA-lapsB, uint8(image.Y)+lapsA>>2-lapsB>>2
		key |= keyBits(x&3|y&3<<2) << lapShift
	}
	return key
}
