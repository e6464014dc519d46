package contact

import (
	"math"

	"github.com/jostle/jostle/internal/store"
)

// HandOver lets pieces take the place of a static shape that is about to be removed, so that what sleeps on it need
// not wake. Each parked contact with the shape passes to the nearest piece.
func (t *Table) HandOver(old store.ShapeIndex, pieces []store.ShapeIndex) {
	if len(pieces) == 0 {
		return
	}
	bounds := t.store.ShapeBounds(old)
	for shift := range t.store.Shifts() {
		t.store.Fixed.WithRole(store.WakeableRole, bounds.Shift(shift), func(item int32) {
			t.store.TouchBody(t.store.Shapes[item].Body)
			for at := range t.parked.of(t.store.Shapes[item].Body) {
				switch bits := &t.parked.records[at].bits; old {
				case bits.shapeA():
					*bits = *bits&^shapeMask | keyBits(t.nearest(bits.shapeB(), pieces))
				case bits.shapeB():
					*bits = *bits&^(shapeMask<<shapeBits) | keyBits(t.nearest(bits.shapeA(), pieces))<<shapeBits
				}
			}
		})
	}
	t.byBody.parked.Invalidate()
}

// nearest returns the first of the pieces that has the least gap to a shape.
func (t *Table) nearest(shape store.ShapeIndex, pieces []store.ShapeIndex) store.ShapeIndex {
	best, least := pieces[0], math.Inf(1)
	for _, piece := range pieces {
		for shift := range t.store.Shifts() {
			if gap := t.store.Collide(shape, piece, shift).Gap(); gap < least {
				best, least = piece, gap
			}
		}
	}
	return best
}
