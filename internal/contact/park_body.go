package contact

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// These serve a body that the user puts to sleep. They leave the lists by body valid, so that putting many islands to
// sleep walks the table once.

// eachAwakeOf visits the touching records of a body that no sleeper has taken over.
func (t *Table) eachAwakeOf(body record.BodyIndex, visit func(f store.Family, i int32)) {
	a := &t.byBody.awake
	if a.Ensure(t.listAwakeContacts); int(body) >= len(a.heads) {
		return
	}
	for link := a.heads[body]; link != 0; link = a.entries[link-1].next {
		if e := &a.entries[link-1]; t.now.keys[e.family][e.index].bits&parked == 0 {
			visit(e.family, e.index)
		}
	}
}

// Touched reports whether an awake shape touched another in the last step.
func (t *Table) Touched(own, other store.ShapeIndex) (touched bool) {
	t.eachAwakeOf(t.store.Shapes[own].Body, func(f store.Family, i int32) {
		touched = touched || t.now.keys[f][i].bits.shapePair() == PairOf(own, other)
	})
	return touched
}

// ParkBody is Park between steps, for one body. Shapes may have changed since the last step, so it takes only the
// contacts that hold still. The next step ends the others.
func (t *Table) ParkBody(body record.BodyIndex, holds func(own, other store.ShapeIndex) bool) {
	t.eachAwakeOf(body, func(f store.Family, i int32) {
		key := &t.now.keys[f][i]
		own, other := key.bits.shapeA(), key.bits.shapeB()
		if t.store.Shapes[own].Body != body {
			own, other = other, own
		}
		if t.store.IsPresent(own) && t.store.IsPresent(other) && holds(own, other) {
			t.park(body, t.now.summary(f, i))
			key.bits |= parked
		}
	})
}
