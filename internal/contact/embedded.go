package contact

import (
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Shapes that were placed inside each other are embedded until they have nearly parted. Their overlap did not come from
// motion, so undoing it must not leave them moving: the solver limits the energy of their island.

// leastEmbedding returns the overlap below which a contact is not embedded, given its flags in the last step. An
// embedded contact stays so until it has all but parted, except under a load, which keeps some overlap for
// ever.
func (t *Table) leastEmbedding(before keyBits, size tuning.Scale) float64 {
	if before&embedded != 0 && t.store.Env.PeakLoad == 0 {
		return size.Feature()
	}
	return size.Deep()
}

// embeddedAfter returns the embedded flag, or 0, for a contact that overlaps by more than leastEmbedding. margins is
// the sum of the two shapes' margins: a new overlap of twice that cannot have come from their motion.
func embeddedAfter(before keyBits, overlap, margins float64) keyBits {
	if before&embedded != 0 || before&withinTouch == 0 && overlap > 2*margins {
		return embedded
	}
	return 0
}

// EmbeddedRows yields the row of one dynamic body of each embedded contact.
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
