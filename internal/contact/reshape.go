package contact

import (
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/narrowphase"
)

// Reshaped stops the reuse of the manifolds of a shape whose geometry has been replaced. If it has lost corners, their
// features may name those, and are cleared in a pass over all records.
func (t *Table) Reshaped(s store.ShapeIndex, lostCorners bool) {
	if t.unreusable.Add(s); !lostCorners {
		return
	}
	now := &t.now
	for _, spans := range now.spans {
		for i := spans[manifolds].first; i < spans[manifolds].end; i++ {
			if bits := now.keys[manifolds][i].bits; bits.shapeA() == s || bits.shapeB() == s {
				now.locals[i].Feature1, now.locals[i].Feature2 = 0, 0
			}
		}
	}
	for i := range t.parked.records {
		if p := &t.parked.records[i]; p.bits != 0 && (p.bits.shapeA() == s || p.bits.shapeB() == s) {
			t.store.TouchBody(t.store.Shapes[p.bits.shapeA()].Body)
			t.store.TouchBody(t.store.Shapes[p.bits.shapeB()].Body)
			p.features = [2]narrowphase.Feature{}
		}
	}
}
