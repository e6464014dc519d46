package physics

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Shapes placed inside each other are tangled until they have nearly parted. Their overlap did not come from
// motion, so undoing it must leave none: the solver calms their island.

// leastTangle returns the overlap under which a contact is not tangled. One that was stays so until it has all but
// parted, unless there is gravity, whose weight keeps some overlap for ever.
func (w *World) leastTangle(before keyBits, size tuning.Scale) float64 {
	if before&tangled != 0 && w.store.Env.Gravity == 0 {
		return size.Feature()
	}
	return size.Deep()
}

// tangledAfter returns the tangled flag of a contact that overlaps by more than that.
// margins is the sum of the two shapes': a new overlap of twice that did not come from their motion.
func tangledAfter(before keyBits, overlap, margins float64) keyBits {
	if before&tangled != 0 || before&near == 0 && overlap > 2*margins {
		return tangled
	}
	return 0
}

func (e *edgeWriter) tangle(key *contactKey, flag keyBits) {
	key.bits |= flag
	e.tangled += int(flag / tangled)
}

// tangledRows yields a dynamic body of each such contact.
func (w *World) tangledRows(yield func(record.Row) bool) {
	c := &w.contacts
	for chunk := range c.chunks {
		left := c.chunks[chunk].tangled
		for edges := c.edgesByChunk[chunk]; left > 0 && len(edges) > 0; edges = edges[1:] {
			if key := c.keyOf(edges[0]); key != nil && key.bits&tangled != 0 {
				if !yield(record.Row(max(edges[0].A, edges[0].B))) {
					return
				}
				left--
			}
		}
	}
}
