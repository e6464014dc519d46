package physics

import (
	"iter"

	"github.com/jostle/jostle/internal/contact"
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
	// Divide by dt for a force. A sleeping contact keeps those of its last step. Where a [Character] holds its
	// body clear of something, they are zero.
	NormalImpulse, TangentImpulse float64
}

// Contacts returns the contacts of a body. Do not change the world while it runs.
func (w *World) Contacts(b Body) iter.Seq[Contact] {
	return func(yield func(Contact) bool) { w.eachContact(b, yield) }
}

func (w *World) eachContact(b Body, yield func(Contact) bool) {
	if !w.Alive(b) {
		return
	}
	more := true
	w.contacts.EachOf(b.index(), func(summary contact.Summary) bool {
		contact, ok := w.describeContact(b.index(), &summary)
		more = !ok || yield(contact)
		return more
	})
	if more {
		w.eachCharacterContact(b.index(), yield)
	}
}

// describeContact turns a contact's summary into its public form. It returns false if one of the shapes has been
// removed.
func (w *World) describeContact(body record.BodyIndex, c *contact.Summary) (Contact, bool) {
	own, other := c.Shapes()
	contact, ok := w.describeTouch(body, own, other)
	contact.NormalImpulse, contact.TangentImpulse = float64(c.Impulse.TotalNormal), float64(c.Impulse.TotalTangent)
	return contact, ok
}

// describeTouch is describeContact without the impulses.
func (w *World) describeTouch(body record.BodyIndex, own, other store.ShapeIndex) (Contact, bool) {
	if w.store.Shapes[own].Body != body {
		own, other = other, own
	}
	if !w.store.Shapes[own].Exists() || !w.store.Shapes[other].Exists() {
		return Contact{}, false
	}
	m := w.nearestManifold(own, other)
	contact := Contact{Touch: Touch{w.party(own), w.party(other)}, Normal: m.Normal(), Gap: m.Gap()}
	for _, p := range m.Points[:m.Count] {
		if p.Separation < contact.Gap+w.store.PairScale(own, other).Margin() {
			contact.Points[contact.PointCount] = m.Frame.Apply(p.OnA.Add(p.OnB).Scale(0.5))
			contact.PointCount++
		}
	}
	return contact, true
}

// nearestManifold returns how a shape meets the nearest periodic image of another.
func (w *World) nearestManifold(a, b store.ShapeIndex) (m store.PlacedManifold) {
	for shift := range w.store.Shifts() {
		if image := w.store.Collide(a, b, shift); m.Count == 0 || image.Gap() < m.Gap() {
			m = image
		}
	}
	return m
}
