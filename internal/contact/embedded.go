package contact

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Shapes placed inside each other are tangled until they have nearly parted. Their overlap did not come from
// motion, so undoing it must leave none: the solver calms their island.

// leastEmbedding returns the overlap under which a contact is not tangled. One that was stays so until it has all but
// parted, unless there is gravity, whose weight keeps some overlap for ever.
func (t *Table) leastEmbedding(before keyBits, size tuning.Scale) float64 {
	if before&embedded != 0 && t.store.Env.Gravity == 0 {
		return size.Feature()
	}
	return size.Deep()
}

// embeddedAfter returns the tangled flag of a contact that overlaps by more than that.
// margins is the sum of the two shapes': a new overlap of twice that did not come from their motion.
func embeddedAfter(before keyBits, overlap, margins float64) keyBits {
	if before&embedded != 0 || before&near == 0 && overlap > 2*margins {
		return embedded
	}
	return 0
}

func (e *edgeWriter) markEmbedded(key *recordKey, flag keyBits) {
	key.bits |= flag
	e.embedded += int(flag / embedded)
}

// EmbeddedRows yields a dynamic body of each such contact.
func (t *Table) EmbeddedRows(yield func(record.Row) bool) {
	for chunk := range t.chunks {
		left := t.chunks[chunk].embedded
		for edges := t.Edges[chunk]; left > 0 && len(edges) > 0; edges = edges[1:] {
			if key := t.keyOf(edges[0]); key != nil && key.bits&embedded != 0 {
				if !yield(record.Row(max(edges[0].A, edges[0].B))) {
					return
				}
				left--
			}
		}
	}
}
