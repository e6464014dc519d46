package joint

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// A dynamic body with a locked axis is listed with the joints, as an edge of the kind record.Lock to the world. That gives it
// an island and an articulation, which solves it without that axis.

// LocksOf returns the locks of a row's body, if that body is awake and dynamic.
func (js *Set) LocksOf(row record.Row) record.Locks {
	if !js.store.MayHaveLocks || int(row) >= js.store.Chunks.Rows || js.store.BodyAt(row).Kind != store.Dynamic {
		return 0
	}
	return js.store.BodyAt(row).Locks()
}

// StopLocked follows the solve of a chunk. In a large island a contact may be relaxed after a body's articulation, and
// this takes back the velocity that it left along a locked axis.
func (js *Set) StopLocked(chunk int) {
	for _, row := range js.plan.chunks[chunk].locked {
		js.store.StopOnLockedAxes(row)
	}
}
