package contact

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// link gives each of a chunk's candidate pairs a record. That is the pair's old record if the merge finds one, or else
// its orphan, or else a blank.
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

// writePlainKeys is the fast path of writeKeys, for a world that is not periodic. It stops at the first pair with a
// fixed shape, and returns the pairs from that one on.
func (g *generation) writePlainKeys(next *[familyCount]int32, pairs []record.Pair, list []store.Proxy, families []store.Family) []record.Pair {
	families = families[:len(list)]
	for i, pair := range pairs {
		if pair.Fixed() {
			return pairs[i:]
		}
		first, second := &list[pair.A()], &list[pair.B()]
		f := (families[pair.A()] | families[pair.B()]) % familyCount
		g.keys[f][next[f]] = recordKey{pair, keyBits(first.Shape) | keyBits(second.Shape)<<shapeBits}
		next[f]++
	}
	return nil
}

// identify returns the identity of a pair in the manifold family, or 0 if it needs no record.
func (t *Table) identify(a *store.Proxy, pair record.Pair) keyBits {
	other := store.ShapeIndex(pair.B())
	if !pair.Fixed() {
		other = t.store.Proxies.List[pair.B()].Shape
	} else if t.store.Owner(other).IsSleeper() { // any sleeper that this step could touch is awake by now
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

func familyOf(families []store.Family, pair record.Pair) store.Family {
	if pair.Fixed() {
		return manifolds
	}
	return families[pair.A()] | families[pair.B()]
}

// describeManifold sets what a local manifold takes from its shapes: their order and their materials. It reports
// whether Swapped changed.
func (t *Table) describeManifold(local *record.LocalManifold, key recordKey) (flipped bool) {
	// A is the fixed shape or else the larger, whatever the order of the rows.
	list := t.store.Proxies.List
	first, second := key.bits.shapeA(), key.bits.shapeB()
	swapped := key.pair.Fixed()
	if !swapped {
		reachA, reachB := list[key.pair.A()].Reach, list[key.pair.B()].Reach
		swapped = reachB > reachA || reachB == reachA && second < first
	}
	flipped, local.Swapped = local.Swapped != swapped, swapped
	mixMaterials(local, t.store.TraitsOf(first), t.store.TraitsOf(second))
	return flipped
}

// mixMaterials sets what a local manifold takes from the traits of its shapes.
func mixMaterials(local *record.LocalManifold, a, b *store.Traits) {
	local.OneWay, local.Hooked = a.OneWay != geom.Vec{} || b.OneWay != geom.Vec{}, a.Hooked || b.Hooked
	setMaterials(local, usualAnswer(a, b), a.RollingResistance+b.RollingResistance > 0)
}

// usualAnswer takes the geometric mean of the frictions and the greater restitution. Clockwise is against the tangent
// on A and along it on B, so the two conveyor speeds add.
func usualAnswer(a, b *store.Traits) Answer {
	return Answer{Friction: math.Sqrt(a.Friction * b.Friction), Restitution: max(a.Restitution, b.Restitution), SurfaceSpeed: a.ConveyorSpeed + b.ConveyorSpeed}
}

// setMaterials also picks the cheapest kind of constraint that can solve the contact.
func setMaterials(local *record.LocalManifold, mixed Answer, resistsRolling bool) {
	local.Friction, local.Restitution = float32(mixed.Friction), float32(mixed.Restitution)
	switch {
	case mixed.SurfaceSpeed != 0 || resistsRolling:
		local.Kind = record.SurfaceContact
	case local.Restitution > 0:
		local.Kind = record.BouncyManifoldContact
	default:
		local.Kind = record.ManifoldContact
	}
}
