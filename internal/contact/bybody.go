package contact

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/lazy"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// bodyContacts finds contacts by body. It is built on demand, in two parts, so that the contacts of sleeping bodies are
// not listed again after every step.
type bodyContacts struct{ awake, parked adjacency }

// adjacency is a linked list of contacts for each body. A link is an index in entries plus 1, and 0 ends a list.
type adjacency struct {
	lazy.Guard
	heads   []int32 // by body: its first entry + 1, or 0 for none
	entries []adjacent
}

// adjacent is one contact in one body's list.
type adjacent struct {
	body   record.BodyIndex
	next   int32
	index  int32 // of a record in the present generation, or of a parked one
	family store.Family
}

// EachOf visits the contacts that a live body had in the last step, or has kept in its sleep.
func (t *Table) EachOf(body record.BodyIndex, yield func(Summary) bool) {
	index := &t.byBody
	index.awake.Ensure(t.listAwakeContacts)
	index.parked.Ensure(t.listParkedContacts)
	for _, a := range [...]*adjacency{&index.awake, &index.parked} {
		if int(body) >= len(a.heads) {
			continue
		}
		for link := a.heads[body]; link != 0; {
			var summary Summary
			summary, link = t.gatherPair(a, link)
			if summary.bits&parked == 0 && !yield(summary) { // ParkBody leaves its records listed
				return
			}
		}
	}
}

// gatherPair sums the entries from link on that are of one pair of shapes, which has one for each
// periodic image that it touches. It returns the link after them.
func (t *Table) gatherPair(a *adjacency, link int32) (sum Summary, next int32) {
	for ; link != 0; link = a.entries[link-1].next {
		var one Summary
		if e := &a.entries[link-1]; a == &t.byBody.parked {
			one = t.parked.records[e.index]
		} else {
			one = t.now.summary(e.family, e.index)
		}
		if sum.bits != 0 && sum.bits.shapePair() != one.bits.shapePair() {
			break
		}
		one.Impulse.TotalNormal += sum.Impulse.TotalNormal
		one.Impulse.TotalTangent += sum.Impulse.TotalTangent
		sum = one
	}
	return sum, link
}

// TouchesExceed reports whether the awake bodies had more than a number of contacts in the last step.
func (t *Table) TouchesExceed(count int) bool {
	now := &t.now
	for f, i := range now.records(len(now.spans)) {
		if now.keys[f][i].bits&parked == 0 && now.touching(f, i) {
			if count--; count < 0 {
				return true
			}
		}
	}
	return false
}

func (t *Table) listAwakeContacts() {
	now := &t.now
	t.byBody.awake.reset(len(t.store.Bodies))
	for f, i := range now.records(len(now.spans)) {
		if bits := now.keys[f][i].bits; bits&parked == 0 && now.touching(f, i) {
			t.addAdjacent(&t.byBody.awake, bits, f, i)
		}
	}
}

func (t *Table) listParkedContacts() {
	t.byBody.parked.reset(len(t.store.Bodies))
	for at := range t.parked.all {
		t.addAdjacent(&t.byBody.parked, t.parked.records[at].bits, 0, int32(at))
	}
}

// addAdjacent enters a contact in the lists of both its bodies.
func (t *Table) addAdjacent(a *adjacency, bits keyBits, f store.Family, index int32) {
	for _, s := range [...]store.ShapeIndex{bits.shapeA(), bits.shapeB()} {
		body := t.store.Shapes[s].Body
		a.entries = append(a.entries, adjacent{body, a.heads[body], index, f})
		a.heads[body] = int32(len(a.entries))
	}
}

func (a *adjacency) reset(bodies int) {
	for _, e := range a.entries {
		a.heads[e.body] = 0
	}
	a.heads, a.entries = buffer.Extended(a.heads, max(bodies, len(a.heads))), a.entries[:0]
}
