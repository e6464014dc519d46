package physics

import (
	"iter"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/narrowphase"
)

// parkedContacts keeps the touching contacts of sleeping bodies, in a list for each body, so that
// an island wakes with its impulses and with no events.
type parkedContacts struct {
	records []parkedContact
	free    []parkedIndex
	firsts  []parkedIndex // by body
}

type parkedIndex int32

const noParked parkedIndex = -1

// parkedContact is a contact of either family without its geometry.
type parkedContact struct {
	bits     keyBits // 0 in a free record
	impulse  record.ManifoldImpulse
	features [2]narrowphase.Feature
	next     parkedIndex
	family   store.Family
	points   uint8
	swapped  bool
}

// shapes returns the contact's A and B, as the solver had them.
func (p *parkedContact) shapes() (a, b store.ShapeIndex) {
	if p.swapped {
		return p.bits.shapeB(), p.bits.shapeA()
	}
	return p.bits.shapeA(), p.bits.shapeB()
}

// firstOf returns the head of a body's list.
func (p *parkedContacts) firstOf(body record.BodyIndex) *parkedIndex {
	for int(body) >= len(p.firsts) {
		p.firsts = append(p.firsts, noParked)
	}
	return &p.firsts[body]
}

// of walks a body's list.
func (p *parkedContacts) of(body record.BodyIndex) iter.Seq[parkedIndex] {
	return func(yield func(parkedIndex) bool) {
		if int(body) >= len(p.firsts) {
			return
		}
		for at := p.firsts[body]; at != noParked && yield(at); at = p.records[at].next {
		}
	}
}

// all walks the lists in the order of their bodies. A snapshot does not keep the order of the records.
func (p *parkedContacts) all(yield func(parkedIndex) bool) {
	for body := range record.BodyIndex(len(p.firsts)) {
		for at := range p.of(body) {
			if !yield(at) {
				return
			}
		}
	}
}

// summary returns a record without its geometry.
func (b *book) summary(f store.Family, i int32) parkedContact {
	p := parkedContact{bits: b.keys[f][i].bits, family: f}
	if f == store.DiscFamily {
		d := b.discImpulses[i]
		p.impulse = record.ManifoldImpulse{
			Normal1: d.Normal, Tangent: d.Tangent, TotalNormal: d.TotalNormal, TotalTangent: d.TotalTangent,
		}
	} else {
		p.impulse, p.features, p.points, p.swapped = b.manifoldImpulses[i], featuresOf(&b.faces[i]), uint8(b.faces[i].Count), b.faces[i].Swapped
	}
	return p
}

// extend undoes summary, in the book's last span, which must reach the end of its arrays.
func (b *book) extend(p *parkedContact) {
	f := p.family
	at := len(b.keys[f])
	b.keys[f] = buffer.Extended(b.keys[f], at+1)
	b.keys[f][at] = contactKey{bits: p.bits}
	b.spans[len(b.spans)-1][f].end++
	if i := &p.impulse; f == store.DiscFamily {
		b.discImpulses = buffer.Extended(b.discImpulses, at+1)
		b.discImpulses[at] = record.DiscImpulse{Normal: i.Normal1, Tangent: i.Tangent, TotalNormal: i.TotalNormal, TotalTangent: i.TotalTangent}
		return
	}
	b.manifoldImpulses, b.faces = buffer.Extended(b.manifoldImpulses, at+1), buffer.Extended(b.faces, at+1)
	b.manifoldImpulses[at] = p.impulse
	b.faces[at] = faceWith(p.features, p.points, p.swapped)
}

// openAnnex adds a span after those of the chunks, once, for contacts that arrive between links.
func (b *book) openAnnex() {
	if len(b.spans) == b.linked {
		d, m := int32(len(b.keys[store.DiscFamily])), int32(len(b.keys[store.ManifoldFamily]))
		b.spans = append(b.spans, [store.FamilyCount]span{store.DiscFamily: {d, d}, store.ManifoldFamily: {m, m}})
	}
}

// parkContacts hands the contacts of the bodies that have just fallen asleep over to them.
func (w *World) parkContacts() {
	now := &w.contacts.now
	for f, i := range now.records(now.linked) {
		if !now.touching(f, i) {
			continue
		}
		key := &now.keys[f][i]
		owner := w.store.Shapes[key.bits.shapeA()].Body
		if !w.store.Bodies[owner].IsSleeper() {
			owner = w.store.Shapes[key.bits.shapeB()].Body
		}
		if w.store.Bodies[owner].IsSleeper() {
			w.park(owner, now.summary(f, i))
			key.bits |= parked
		}
	}
}

func (w *World) park(owner record.BodyIndex, contact parkedContact) {
	p, first := &w.contacts.parked, w.contacts.parked.firstOf(owner)
	at := parkedIndex(len(p.records))
	if last := len(p.free) - 1; last >= 0 {
		at, p.free = p.free[last], p.free[:last]
	} else {
		p.records = buffer.Extended(p.records, int(at)+1)
	}
	contact.next, *first = *first, at
	p.records[at] = contact
	w.contacts.touching.parked.Invalidate()
}

// unpark returns a body's contacts to the book, where the next link will find them.
func (w *World) unpark(owner record.BodyIndex) {
	p, now := &w.contacts.parked, &w.contacts.now
	for at := range p.of(owner) {
		now.openAnnex()
		now.extend(&p.records[at])
		p.records[at].bits, p.free = 0, append(p.free, at)
		w.contacts.touching.parked.Invalidate()
		w.contacts.touching.awake.Invalidate()
	}
	*p.firstOf(owner) = noParked
}
