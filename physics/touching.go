package physics

import (
	"iter"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/lazy"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Contact is a place where a body, A, touched another in the last step.
type Contact struct {
	Touch
	Normal Vec // from A to B

	// Points are the one or two places of contact, midway between the surfaces.
	Points     [2]Vec
	PointCount int
	Gap        float64 // negative for an overlap

	// NormalImpulse and TangentImpulse are what A gave B over the step, along Normal and Normal.Perp().
	// Divide by dt for a force. A sleeping contact keeps those of its last step.
	NormalImpulse, TangentImpulse float64
}

// Contacts returns the contacts of a body. Do not change the world while it runs.
func (w *World) Contacts(b Body) iter.Seq[Contact] {
	return func(yield func(Contact) bool) { w.eachContact(b, yield) }
}

// touchIndex finds contacts by body. It is made when first needed, in two parts so that sleeping
// contacts are not listed again for every step.
type touchIndex struct{ awake, parked adjacency }

type adjacency struct {
	lazy.Guard
	heads   []int32 // by body: an entry + 1
	entries []adjacent
}

type adjacent struct {
	body   record.BodyIndex
	next   int32
	index  int32 // in the book, or among the parked
	family store.Family
}

func (a *adjacency) reset(bodies int) {
	for _, e := range a.entries {
		a.heads[e.body] = 0
	}
	a.heads, a.entries = buffer.Extended(a.heads, max(bodies, len(a.heads))), a.entries[:0]
}

func (w *World) list(a *adjacency, bits keyBits, f store.Family, index int32) {
	for _, s := range [...]store.ShapeIndex{bits.shapeA(), bits.shapeB()} {
		body := w.store.Shapes[s].Body
		a.entries = append(a.entries, adjacent{body, a.heads[body], index, f})
		a.heads[body] = int32(len(a.entries))
	}
}

func (w *World) listAwakeContacts() {
	now := &w.contacts.now
	w.contacts.touching.awake.reset(len(w.store.Bodies))
	for f, i := range now.records(len(now.spans)) {
		if bits := now.keys[f][i].bits; bits&parked == 0 && now.touching(f, i) {
			w.list(&w.contacts.touching.awake, bits, f, i)
		}
	}
}

func (w *World) listParkedContacts() {
	c := &w.contacts
	c.touching.parked.reset(len(w.store.Bodies))
	for at := range c.parked.all {
		w.list(&c.touching.parked, c.parked.records[at].bits, 0, int32(at))
	}
}

func (w *World) eachContact(b Body, yield func(Contact) bool) {
	if !w.Alive(b) {
		return
	}
	w.eachSummary(b.index(), func(summary parkedContact) bool {
		contact, ok := w.describeContact(b.index(), &summary)
		return !ok || yield(contact)
	})
}

// eachSummary visits the contacts that a live body had in the last step, or has kept in its sleep.
func (w *World) eachSummary(body record.BodyIndex, yield func(parkedContact) bool) {
	t := &w.contacts.touching
	t.awake.Ensure(w.listAwakeContacts)
	t.parked.Ensure(w.listParkedContacts)
	for _, a := range [...]*adjacency{&t.awake, &t.parked} {
		if int(body) >= len(a.heads) {
			continue
		}
		for link := a.heads[body]; link != 0; {
			var summary parkedContact
			summary, link = w.gatherPair(a, link)
			if !yield(summary) {
				return
			}
		}
	}
}

// gatherPair sums the entries from link on that are of one pair of shapes, which has one for each
// periodic image that it touches. It returns the link after them.
func (w *World) gatherPair(a *adjacency, link int32) (sum parkedContact, next int32) {
	for ; link != 0; link = a.entries[link-1].next {
		var one parkedContact
		if e := &a.entries[link-1]; a == &w.contacts.touching.parked {
			one = w.contacts.parked.records[e.index]
		} else {
			one = w.contacts.now.summary(e.family, e.index)
		}
		if sum.bits != 0 && sum.bits.shapePair() != one.bits.shapePair() {
			break
		}
		one.impulse.TotalNormal += sum.impulse.TotalNormal
		one.impulse.TotalTangent += sum.impulse.TotalTangent
		sum = one
	}
	return sum, link
}

// describeContact returns false if one of the shapes has been removed.
func (w *World) describeContact(body record.BodyIndex, c *parkedContact) (Contact, bool) {
	own, other := c.shapes()
	if w.store.Shapes[own].Body != body {
		own, other = other, own
	}
	if !w.store.Shapes[own].Exists() || !w.store.Shapes[other].Exists() {
		return Contact{}, false
	}
	var m store.PlacedManifold
	for shift := range w.store.Shifts() {
		if image := w.store.Collide(own, other, shift); m.Count == 0 || image.Gap() < m.Gap() {
			m = image
		}
	}
	contact := Contact{
		Touch: Touch{w.party(own), w.party(other)}, Normal: m.Normal(), Gap: m.Gap(),
		NormalImpulse: float64(c.impulse.TotalNormal), TangentImpulse: float64(c.impulse.TotalTangent),
	}
	for _, p := range m.Points[:m.Count] {
		if p.Separation < contact.Gap+w.store.PairScale(own, other).Margin() {
			contact.Points[contact.PointCount] = m.Frame.Apply(p.OnA.Add(p.OnB).Scale(0.5))
			contact.PointCount++
		}
	}
	return contact, true
}
