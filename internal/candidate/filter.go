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

// pairCollides is MayCollide for a pair. It reads as little as it can beyond the proxies.
func (ps *Pairs) pairCollides(pair record.Pair) bool {
	st := ps.store
	a := &st.Proxies.List[pair.A()]
	if !pair.Fixed() {
		return a.Flags&st.Proxies.List[pair.B()].Flags&store.OnKinematic == 0 && ps.ProxiesMayCollide(pair.A(), record.Proxy(pair.B()))
	}
	other := &st.Shapes[pair.B()]
	traits := &st.Catalog.Traits[other.Traits]
	return !traits.Sensor && traits.Filter.Meets(&st.Catalog.Traits[st.Proxies.Traits[pair.A()]].Filter) &&
		(a.Flags&store.OnKinematic == 0 || st.Bodies[other.Body].IsSleeper()) &&
		(a.Flags&store.OnJointed == 0 || st.Bodies[other.Body].Flags&store.Jointed == 0 || !ps.joints.Forbids(st.Proxies.Bodies[a.Row], other.Body))
}

// ProxiesMayCollide is MayCollide for two awake shapes.
func (ps *Pairs) ProxiesMayCollide(first, second record.Proxy) bool {
	proxies, traits := &ps.store.Proxies, ps.store.Catalog.Traits
	a, b := &proxies.List[first], &proxies.List[second]
	return a.Row != b.Row && ((a.Flags|b.Flags)&store.Filtered == 0 || traits[proxies.Traits[first]].Filter.Meets(&traits[proxies.Traits[second]].Filter)) &&
		(a.Flags&b.Flags&store.OnJointed == 0 || !ps.joints.Forbids(proxies.Bodies[a.Row], proxies.Bodies[b.Row]))
}
