package physics

import (
	"math"
	"math/bits"
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

const noContact = -1

// link writes a record for each of a chunk's pairs that may collide.
func (w *World) link(chunk int) {
	c, list := &w.contacts, w.proxies.list
	now, before := &c.now, &c.before
	spans := now.spans[chunk]
	var unmerged [familyCount]span
	if !w.renumbered {
		unmerged = before.spans[chunk]
	}
	for _, pair := range w.finder.Pairs(chunk) {
		a, f := &list[pair.A()], familyOf(w.proxies.families, pair)
		key := contactKey{pair, keyBits(a.shape)}
		if f == discs {
			b := &list[pair.B()]
			if (a.flags|b.flags)&picky != 0 && !w.mayCollide(a.shape, b.shape) {
				continue
			}
			key.bits |= keyBits(b.shape) << shapeBits
		} else if key.bits = w.identify(a, pair); key.bits == 0 {
			continue
		}

		var old int32
		if w.renumbered {
			old = c.index[f].find(before.keys[f], key.bits)
		} else {
			old = merge(before.keys[f], &unmerged[f], key)
		}
		if old != noContact {
			key.bits |= before.keys[f][old].bits & (near | tangled)
			c.inherited[f][old] = true
		}
		at := spans[f].end
		spans[f].end++
		now.keys[f][at] = key
		switch {
		case f == manifolds:
			w.inheritManifold(at, old)
		case old == noContact:
			now.discImpulses[at] = record.DiscImpulse{}
		default: // the same whichever disc is A
			now.discImpulses[at] = before.discImpulses[old]
		}
	}
	now.spans[chunk] = spans
}

// inheritManifold starts a new record from an old one, if there is one.
func (w *World) inheritManifold(at, old int32) {
	now, before := &w.contacts.now, &w.contacts.before
	f, impulse := &now.faces[at], &now.manifoldImpulses[at]
	if old == noContact {
		*f, *impulse = record.Face{}, record.ManifoldImpulse{}
	} else {
		*f, *impulse = before.faces[old], before.manifoldImpulses[old]
		if !w.renumbered {
			return
		}
	}

	// A is the static shape or else the larger, whatever the order of the rows.
	key, list := now.keys[manifolds][at], w.proxies.list
	first, second := key.bits.shapeA(), key.bits.shapeB()
	swapped := key.pair.Fixed()
	if !swapped {
		reachA, reachB := list[key.pair.A()].reach, list[key.pair.B()].reach
		swapped = reachB > reachA || reachB == reachA && second < first
	}
	if old != noContact && (before.keys[manifolds][old].bits.shapeA() == first) != (f.Swapped == swapped) {
		f.Count = 0 // A and B have changed places
	}
	f.Swapped = swapped
	mix(f, w.traitsOf(first), w.traitsOf(second))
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

// identify returns the identity of a pair that is not two lean discs, or 0 if it cannot collide.
func (w *World) identify(a *proxy, pair record.Pair) keyBits {
	other := shapeIndex(pair.B())
	if pair.Fixed() {
		// A sleeper that this step could reach has been woken.
		if a.flags&driven != 0 || w.bodies[w.shapes[other].body].isSleeper() || !w.mayCollide(a.shape, other) {
			return 0
		}
	} else {
		b := &w.proxies.list[pair.B()]
		if a.row == b.row || a.flags&b.flags&driven != 0 || (a.flags|b.flags)&picky != 0 && !w.mayCollide(a.shape, b.shape) {
			return 0
		}
		other = b.shape
	}
	key := keyBits(a.shape) | keyBits(other)<<shapeBits
	if w.isPeriodic() && w.bodyHandle(w.shapes[other].body) == w.walls {
		// A wall runs on past the periodic sides, so its images add nothing.
		return key * keyBits(oneIf(pair.Image() == record.Image{}))
	}
	if w.isPeriodic() {
		lapsA, lapsB, image := w.bodyAt(a.row).laps, w.bodies[w.shapes[other].body].laps, pair.Image()
		x, y := uint8(image.X)+lapsA-lapsB, uint8(image.Y)+lapsA>>2-lapsB>>2
		key |= keyBits(x&3|y&3<<2) << lapShift
	}
	return key
}

// merge finds a key's predecessor while the proxies keep their numbers: both books are then in the
// same order, apart from periodic images.
func merge(old []contactKey, rest *span, key contactKey) int32 {
	wanted := key.pair.WithoutImage()
	for rest.first < rest.end && old[rest.first].pair.WithoutImage() < wanted {
		rest.first++
	}
	for i := rest.first; i < rest.end && old[i].pair.WithoutImage() == wanted; i++ {
		if old[i].bits&identity == key.bits {
			return i
		}
	}
	return noContact
}

// contactIndex finds old contacts by their shapes: a chained hash table that workers fill together.
// The order of a chain depends on timing, but no two keys are equal.
type contactIndex struct {
	heads []int32 // record + 1
	next  []int32
}

func (x *contactIndex) reserve(records int) {
	x.heads, x.next = buffer.Exact(x.heads, bucketsFor(records)), buffer.Exact(x.next, records)
}

func (x *contactIndex) reset(records int) {
	x.heads = x.heads[:bucketsFor(records)]
	clear(x.heads)
}

func bucketsFor(records int) int { return 1 << bits.Len(uint(records/4)) }

// head keeps shapes with nearby indices, which tend to be nearby in space, in nearby buckets.
func (x *contactIndex) head(key keyBits) *int32 {
	low, high := uint32(min(key.shapeA(), key.shapeB())), uint32(max(key.shapeA(), key.shapeB()))
	return &x.heads[(2*low+high+low>>6*40503)&uint32(len(x.heads)-1)]
}

func (w *World) indexOldContacts(chunk, _ int) {
	c := &w.contacts
	for f := range familyCount {
		x, records := &c.index[f], c.before.spans[chunk][f]
		for i := records.first; i < records.end; i++ {
			if key := c.before.keys[f][i].bits; key&parked == 0 {
				x.next[i] = atomic.SwapInt32(x.head(key), i+1)
			}
		}
	}
}

func (x *contactIndex) find(old []contactKey, key keyBits) int32 {
	reversed := key.reversed()
	for link := *x.head(key); link != 0; link = x.next[link-1] {
		if found := old[link-1].bits & identity; found == key || found == reversed {
			return link - 1
		}
	}
	return noContact
}
