package candidate

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// MayCollide reports whether filters, sensors and joints let two shapes push each other.
func (ps *Pairs) MayCollide(a, b store.ShapeIndex) bool {
	first, second := &ps.store.Shapes[a], &ps.store.Shapes[b]
	traitsA, traitsB := &ps.store.Catalog.Traits[first.Traits], &ps.store.Catalog.Traits[second.Traits]
	if first.Body == second.Body || traitsA.Sensor || traitsB.Sensor || !traitsA.Filter.Meets(&traitsB.Filter) {
		return false
	}
	return ps.store.Bodies[first.Body].Flags&ps.store.Bodies[second.Body].Flags&store.Jointed == 0 || !ps.joints.Forbids(first.Body, second.Body)
}

// colliding keeps the pairs whose shapes can push or wake each other.
func (ps *Pairs) colliding(pairs []record.Pair) []record.Pair {
	kept, selective := 0, ps.store.Proxies.Selective
	if !ps.store.Proxies.AnySelective {
		for kept < len(pairs) && !pairs[kept].Fixed() {
			kept++
		}
	}
	for _, pair := range pairs[kept:] {
		if !pair.Fixed() && !selective[pair.A()] && !selective[pair.B()] || ps.pairCollides(pair) {
			pairs[kept] = pair
			kept++
		}
	}
	return pairs[:kept]
}

func (ps *Pairs) pairCollides(pair record.Pair) bool {
	a := &ps.store.Proxies.List[pair.A()]
	if pair.Fixed() {
		other := store.ShapeIndex(pair.B())
		return (a.Flags&store.OnKinematic == 0 || ps.store.Owner(other).IsSleeper()) && ps.MayCollide(a.Shape, other)
	}
	b := &ps.store.Proxies.List[pair.B()]
	return a.Row != b.Row && a.Flags&b.Flags&store.OnKinematic == 0 && ((a.Flags|b.Flags)&store.Filtered == 0 || ps.MayCollide(a.Shape, b.Shape))
}
