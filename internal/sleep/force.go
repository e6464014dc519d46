package sleep

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Force puts some awake bodies to sleep as one island, between steps and whatever their motion.
func (sl *Sleepers) Force(island []record.BodyIndex) {
	for _, index := range island {
		sl.fallAsleep(index, island[0])
	}
	for _, index := range island {
		if !sl.store.Bodies[index].IsSleeper() {
			continue
		}
		sl.contacts.ParkBody(index, func(own, other store.ShapeIndex) bool {
			return (sl.store.Owner(other).Kind != store.Dynamic || sl.store.Owner(other).IsSleeper()) && sl.abuts(own, other)
		})
	}
}

// Joins reports whether a shape of an awake body holds another in its island. Shapes that may let each other
// through do so only if they touched in the last step.
func (sl *Sleepers) Joins(own, other store.ShapeIndex) bool {
	st := sl.store
	mayPass := st.EitherHooked(own, other) || st.TraitsOf(own).OneWay != geom.Vec{} || st.TraitsOf(other).OneWay != geom.Vec{}
	return sl.abuts(own, other) && (!mayPass || sl.contacts.Touched(own, other)) || sl.pairForces.Acts(own, other)
}

// abuts reports whether two shapes can collide, and are within the contact margin.
func (sl *Sleepers) abuts(a, b store.ShapeIndex) bool {
	if !sl.pairs.MayCollide(a, b) {
		return false
	}
	for shift := range sl.store.Shifts() {
		if sl.store.Collide(a, b, shift).Gap() < sl.store.PairScale(a, b).Margin() {
			return true
		}
	}
	return false
}
