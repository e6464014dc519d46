package contact

import (
	"iter"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// The two families of records have arrays of their own.
const discs, manifolds, familyCount = store.DiscFamily, store.ManifoldFamily, store.FamilyCount

// generation is a full set of records, as parallel arrays for each family. A Table has two, so that it can lay all its
// records out anew while it reads the old ones.
type generation struct {
	keys   [familyCount][]recordKey
	spans  [][familyCount]span // by chunk: its records; spare room leaves gaps between spans
	linked int                 // spans that belong to chunks; the overflow span may follow

	discImpulses     []record.DiscImpulse
	manifoldImpulses []record.ManifoldImpulse
	locals           []record.LocalManifold
}

// span is the records from first up to, but without, end.
type span struct{ first, end int32 }

// records walks the records of the first spans.
func (g *generation) records(spans int) iter.Seq2[store.Family, int32] {
	return func(yield func(store.Family, int32) bool) {
		for f := range familyCount {
			for _, s := range g.spans[:spans] {
				for i := s[f].first; i < s[f].end; i++ {
					if !yield(f, i) {
						return
					}
				}
			}
		}
	}
}

func (g *generation) totalImpulse(f store.Family, i int32) float32 {
	if f == discs {
		return g.discImpulses[i].TotalNormal
	}
	return g.manifoldImpulses[i].TotalNormal
}

// touching reports whether a record's shapes touched at some time in the step that last updated it.
func (g *generation) touching(f store.Family, i int32) bool {
	return g.keys[f][i].bits&withinTouch != 0 || g.totalImpulse(f, i) > 0
}

func (g *generation) totals(f store.Family, i int32) (normal, tangent *float32) {
	if f == discs {
		return &g.discImpulses[i].TotalNormal, &g.discImpulses[i].TotalTangent
	}
	return &g.manifoldImpulses[i].TotalNormal, &g.manifoldImpulses[i].TotalTangent
}

func (g *generation) resize(discCount, manifoldCount int) {
	g.keys[discs], g.discImpulses = buffer.Sized(g.keys[discs], discCount), buffer.Sized(g.discImpulses, discCount)
	g.keys[manifolds], g.locals = buffer.Sized(g.keys[manifolds], manifoldCount), buffer.Sized(g.locals, manifoldCount)
	g.manifoldImpulses = buffer.Sized(g.manifoldImpulses, manifoldCount)
}

// reserve discards the records, and makes as much room as another generation has.
func (g *generation) reserve(other *generation) {
	discCount, manifoldCount := cap(other.keys[discs]), cap(other.keys[manifolds])
	g.keys[discs], g.discImpulses = buffer.Exact(g.keys[discs], discCount), buffer.Exact(g.discImpulses, discCount)
	g.keys[manifolds], g.locals = buffer.Exact(g.keys[manifolds], manifoldCount), buffer.Exact(g.locals, manifoldCount)
	g.manifoldImpulses, g.spans = buffer.Exact(g.manifoldImpulses, manifoldCount), buffer.Exact(g.spans, cap(other.spans))
}

// openOverflow adds a span after those of the chunks, once, for contacts that arrive between links.
func (g *generation) openOverflow() {
	if len(g.spans) == g.linked {
		d, m := int32(len(g.keys[discs])), int32(len(g.keys[manifolds]))
		g.spans = append(g.spans, [familyCount]span{discs: {d, d}, manifolds: {m, m}})
	}
}

// closeOverflow drops the overflow span, if there is one.
func (g *generation) closeOverflow() {
	if len(g.spans) > g.linked {
		overflow := g.spans[g.linked]
		g.resize(int(overflow[discs].first), int(overflow[manifolds].first))
		g.spans = g.spans[:g.linked]
	}
}

// hasState reports whether a record has anything to hand to a successor: it is neither blank nor parked.
func (g *generation) hasState(f store.Family, i int32) bool {
	if f == discs {
		return g.discHasState(i)
	}
	return g.manifoldHasState(i)
}

func (g *generation) discHasState(i int32) bool {
	bits := g.keys[discs][i].bits
	return bits&parked == 0 && (bits&(withinTouch|embedded) != 0 || g.discImpulses[i] != record.DiscImpulse{})
}

func (g *generation) manifoldHasState(i int32) bool {
	bits := g.keys[manifolds][i].bits
	return bits&parked == 0 && (g.locals[i].Count > 0 || g.touching(manifolds, i))
}
