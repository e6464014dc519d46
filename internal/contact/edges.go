package contact

import (
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// edgeWriter overwrites a chunk's edges and notices whether they change.
type edgeWriter struct {
	edges    []record.Edge
	count    int
	embedded int
	changed  bool
}

func (w *edgeWriter) add(edge record.Edge) {
	if slot := &w.edges[w.count]; *slot != edge {
		*slot, w.changed = edge, true
	}
	w.count++
}

// markEmbedded sets and counts a flag that is either embedded or 0.
func (w *edgeWriter) markEmbedded(key *recordKey, flag keyBits) {
	key.bits |= flag
	w.embedded += int(flag / embedded)
}

// keyOf returns the key of the contact behind an edge, or nil for a joint.
func (t *Table) keyOf(e record.Edge) *recordKey {
	if int(e.Kind()) < int(record.DiscContact) {
		return nil
	}
	return &t.now.keys[familyOfKind(e.Kind())][e.Index()]
}

func familyOfKind(kind record.Kind) store.Family {
	return store.Family(num.OneIf(kind >= record.ManifoldContact))
}

// ForgetImpulses empties what the contact behind an edge carries to the next step.
func (t *Table) ForgetImpulses(e record.Edge) {
	if now := &t.now; familyOfKind(e.Kind()) == discs {
		now.discImpulses[e.Index()] = record.DiscImpulse{}
	} else {
		now.manifoldImpulses[e.Index()] = record.ManifoldImpulse{}
	}
}
