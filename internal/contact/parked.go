package contact

import (
	"iter"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// parkedContacts keeps the touching contacts of sleeping bodies, in a list for each body, so that
// an island wakes with its impulses and with no events.
type parkedContacts struct {
	records []Summary
	free    []parkedIndex
	firsts  []parkedIndex // by body
}

type parkedIndex int32

const noParked parkedIndex = -1

// Park hands the contacts of the bodies that have just fallen asleep over to them. sleptIn says which chunks have such bodies.
func (t *Table) Park(sleptIn []bool) {
	for f := range familyCount {
		for chunk, slept := range sleptIn {
			// A record is in the chunk of one of its bodies, and of those only a kinematic one can have stayed awake.
			if slept || t.store.Summaries[chunk].HasKinematic {
				t.parkSpan(f, t.now.spans[chunk][f])
			}
		}
	}
}

func (t *Table) parkSpan(f store.Family, records span) {
	now := &t.now
	for i := records.first; i < records.end; i++ {
		if !now.touching(f, i) {
			continue
		}
		key := &now.keys[f][i]
		owner := t.store.Shapes[key.bits.shapeA()].Body
		if !t.store.Bodies[owner].IsSleeper() {
			owner = t.store.Shapes[key.bits.shapeB()].Body
		}
		if t.store.Bodies[owner].IsSleeper() {
			t.park(owner, now.summary(f, i))
			key.bits |= parked
		}
	}
}

func (t *Table) park(owner record.BodyIndex, contact Summary) {
	p, first := &t.parked, t.parked.firstOf(owner)
	at := parkedIndex(len(p.records))
	if last := len(p.free) - 1; last >= 0 {
		at, p.free = p.free[last], p.free[:last]
	} else {
		p.records = buffer.Extended(p.records, int(at)+1)
	}
	contact.next, *first = *first, at
	p.records[at] = contact
	t.byBody.parked.Invalidate()
}

// Unpark moves a waking body's contacts to the overflow span, where the next link finds them as orphans.
func (t *Table) Unpark(owner record.BodyIndex) {
	p, now := &t.parked, &t.now
	for at := range p.of(owner) {
		now.openOverflow()
		now.add(&p.records[at])
		p.records[at].bits, p.free = 0, append(p.free, at)
		t.byBody.parked.Invalidate()
		t.byBody.awake.Invalidate()
	}
	*p.firstOf(owner) = noParked
}

// AppendParked appends a sleeping body's contacts.
func (t *Table) AppendParked(list []Summary, owner record.BodyIndex) []Summary {
	for at := range t.parked.of(owner) {
		list = append(list, t.parked.records[at])
	}
	return list
}

// ReplaceParked gives a body the contacts that AppendParked found, in place of any that it has.
func (t *Table) ReplaceParked(owner record.BodyIndex, list []Summary) {
	p := &t.parked
	for at := range p.of(owner) {
		p.records[at].bits, p.free = 0, append(p.free, at)
	}
	if int(owner) < len(p.firsts) {
		p.firsts[owner] = noParked
	}
	for _, contact := range slices.Backward(list) {
		t.park(owner, contact)
	}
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
