package contact

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Ride is a kinematic body that follows a dynamic one in this step. The two pass through each other: otherwise the rider
// would drive its carrier with infinite mass, and be carried faster in the next step for it.
type Ride struct{ Rider, Carrier record.BodyIndex }

// OnARide reports whether two shapes belong to a rider and its carrier. Workers may call it.
func (t *Table) OnARide(a, b store.ShapeIndex) bool { return len(t.Rides) > 0 && t.findRide(a, b) }

func (t *Table) findRide(a, b store.ShapeIndex) bool {
	rider, carrier := t.store.Shapes[a].Body, t.store.Shapes[b].Body
	if t.store.Bodies[carrier].Kind == store.Kinematic {
		rider, carrier = carrier, rider
	}
	if t.store.Bodies[rider].Kind != store.Kinematic {
		return false
	}
	at, found := slices.BinarySearchFunc(t.Rides, rider, func(r Ride, b record.BodyIndex) int { return cmp.Compare(r.Rider, b) })
	return found && t.Rides[at].Carrier == carrier
}
