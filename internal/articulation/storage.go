package articulation

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// storage is the memory that the articulations share for their contacts, axes and rows. What each needs changes
// as it makes and loses contacts, but the sum is steady, so steps rarely allocate.
type storage struct {
	counts   []int // of contacts, by articulation
	contacts []contact
	axes     []axis
	rows     []row
}

// rowsPerContact is the most rows, and axes, of a contact: two points, sliding and rolling.
const rowsPerContact = 4

// SetContacts gives the articulations the edges between their bodies and ones that are not dynamic. It follows Build.
func (s *Set) SetContacts(edges []record.Edge) {
	if len(s.All) == 0 {
		return
	}
	r, contacts, axes, rows := &s.storage, 0, 0, 0
	r.counts = buffer.Sized(r.counts, len(s.All))
	clear(r.counts)
	for _, e := range edges {
		r.counts[s.IndexOf(max(e.A, e.B))]++
	}
	for i, count := range r.counts {
		ownAxes, ownRows := s.All[i].capacity(count)
		contacts, axes, rows = contacts+count, axes+ownAxes, rows+ownRows
	}
	r.contacts, r.axes, r.rows = buffer.Sized(r.contacts, contacts), buffer.Sized(r.axes, axes), buffer.Sized(r.rows, rows)
	left := *r
	for i, count := range r.counts {
		m := s.All[i]
		axes, rows = m.capacity(count)
		m.bodies, m.contacts, m.axes, m.rows = m.bodies[:m.jointedBodies], take(&left.contacts, count), take(&left.axes, axes), take(&left.rows, rows)
	}
	for _, e := range edges {
		m := s.Of(max(e.A, e.B))
		m.contacts = append(m.contacts, contact{edge: e, a: m.bodyFor(e.A), b: m.bodyFor(e.B)})
	}
}

// take cuts n places off the front of a slice, and returns them as an empty list.
func take[T any](from *[]T, n int) (list []T) {
	list, *from = (*from)[:0:n], (*from)[n:]
	return list
}

// capacity returns the most axes and rows that an articulation has with so many contacts.
func (m *Articulation) capacity(contacts int) (axes, rows int) {
	own := int(m.dynamicCount) + rowsPerContact*contacts
	return own + 3*len(m.joints) + pulleyAxes*m.pulleys, own + m.maxJointRows
}

// maxRows returns the most rows that prepareJoint makes: the joint's locks or damper, and a spring, a motor
// and two limits for each freedom.
func maxRows(kind record.Kind) int {
	const perFreedom = 4
	switch kind {
	case record.Distance:
		return 1 + perFreedom
	case record.Slider:
		return 1 + 2*perFreedom
	case record.Gear:
		return perFreedom
	case record.Pivot, record.Pulley:
		return 2 + perFreedom
	default:
		return 2
	}
}
