package contact

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// contactTotal is one contact's impulses, summed over the inner steps so far.
type contactTotal struct {
	identity        keyBits
	normal, tangent float32
	family          store.Family
	listed          bool // it has a record as the step ends
}

// innerTotals sums the impulses of a step that has several inner steps.
type innerTotals struct {
	totals  []contactTotal
	totalOf map[keyBits]int32 // by canonical identity; never ranged over
}

// BeginTotals starts the sums of a step that has several inner steps.
func (t *Table) BeginTotals() {
	s := &t.inner
	if s.totals = s.totals[:0]; s.totalOf == nil {
		s.totalOf = map[keyBits]int32{}
	}
	clear(s.totalOf)
}

// AddTotals adds the impulses of the inner step just solved.
func (t *Table) AddTotals() {
	s, now := &t.inner, &t.now
	for f, i := range now.records(now.linked) {
		if !now.touching(f, i) {
			continue
		}
		key := now.keys[f][i].bits.canonical()
		at, known := s.totalOf[key]
		if !known {
			at = int32(len(s.totals))
			s.totalOf[key], s.totals = at, append(s.totals, contactTotal{identity: key})
		}
		normal, tangent := now.totals(f, i)
		sum := &s.totals[at]
		sum.normal, sum.tangent, sum.family = sum.normal+*normal, sum.tangent+*tangent, f
	}
}

// EndTotals gives the records the totals of the whole step. A pair that touched and then parted gets a record in the
// overflow span, so that its end is reported in the next step, as it is when a step is not divided.
func (t *Table) EndTotals() {
	s, now := &t.inner, &t.now
	for f, i := range now.records(now.linked) {
		key := &now.keys[f][i]
		if at, known := s.totalOf[key.bits.canonical()]; known && now.hasState(f, i) {
			sum := &s.totals[at]
			normal, tangent := now.totals(f, i)
			if *normal, *tangent, sum.listed = sum.normal, sum.tangent, true; sum.normal == 0 {
				key.bits |= withinTouch
			}
		}
	}
	for _, sum := range s.totals {
		if !sum.listed {
			now.openOverflow()
			now.add(&Summary{
				bits: sum.identity | withinTouch, family: sum.family, Impulse: record.ManifoldImpulse{TotalNormal: sum.normal, TotalTangent: sum.tangent},
			})
			// Its pair may have a blank record, which must not take the orphan's place.
			t.store.Relist(t.store.Shapes[sum.identity.shapeA()].Body)
			t.store.Relist(t.store.Shapes[sum.identity.shapeB()].Body)
		}
	}
}
