package sleep

import (
	"slices"

	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// lull is a body that a layer above, such as a fluid, knows to tremble on the spot.
type lull struct {
	body  record.BodyIndex
	still float64 // the seconds that it will have been still when the step ends
}

// Lull lets an awake body count as still for the next step, of some seconds, whatever its speed. A motor still keeps it awake.
func (sl *Sleepers) Lull(index record.BodyIndex, seconds float64) {
	if sl.store.IsAwake(index) && !sl.store.DisableSleep && !sl.joints.Drives(index) {
		sl.lulls = append(sl.lulls, lull{index, sl.store.Env.Still[sl.store.Row(index)] + seconds})
	}
}

// applyLulls follows the step's last UpdateTimers.
func (sl *Sleepers) applyLulls() {
	for _, l := range sl.lulls {
		if !sl.store.IsAwake(l.body) {
			continue
		}
		row := sl.store.Row(l.body)
		still, ready := &sl.store.Env.Still[row], &sl.chunks[sl.store.Chunks.Of(row)].ready
		if *still <= 0 {
			sl.trends[l.body] = trend{}
		}
		if *still = max(*still, l.still); *still < tuning.TimeToSleep {
			continue
		}
		if at, found := slices.BinarySearch(*ready, row); !found {
			*ready = slices.Insert(*ready, at, row)
		}
	}
	sl.lulls = sl.lulls[:0]
}
