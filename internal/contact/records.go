package contact

import (
	"iter"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// The two families of records have arrays of their own.
const discs, manifolds, familyCount = store.DiscFamily, store.ManifoldFamily, store.FamilyCount

// generation is one generation of contacts.
type generation struct {
	keys   [familyCount][]recordKey
	spans  [][familyCount]span // by chunk: its records; spare room leaves gaps between spans
	linked int                 // spans that belong to chunks; one more, the annex, may follow

	discImpulses     []record.DiscImpulse
	manifoldImpulses []record.ManifoldImpulse
	locals           []record.LocalManifold
}

type span struct{ first, end int32 }

// records walks the records of the first spans.
func (b *generation) records(spans int) iter.Seq2[store.Family, int32] {
	return func(yield func(store.Family, int32) bool) {
		for f := range familyCount {
			for _, s := range b.spans[:spans] {
				for i := s[f].first; i < s[f].end; i++ {
					if !yield(f, i) {
						return
					}
				}
			}
		}
	}
}

func (b *generation) totalImpulse(f store.Family, i int32) float32 {
	if f == discs {
		return b.discImpulses[i].TotalNormal
	}
	return b.manifoldImpulses[i].TotalNormal
}

// touching reports whether a record's shapes touched at some time in the step that last updated it.
func (b *generation) touching(f store.Family, i int32) bool {
	return b.keys[f][i].bits&near != 0 || b.totalImpulse(f, i) > 0
}

func (b *generation) totals(f store.Family, i int32) (normal, tangent *float32) {
	if f == discs {
		return &b.discImpulses[i].TotalNormal, &b.discImpulses[i].TotalTangent
	}
	return &b.manifoldImpulses[i].TotalNormal, &b.manifoldImpulses[i].TotalTangent
}

func (b *generation) resize(discCount, manifoldCount int) {
	b.keys[discs], b.discImpulses = buffer.Sized(b.keys[discs], discCount), buffer.Sized(b.discImpulses, discCount)
	b.keys[manifolds], b.locals = buffer.Sized(b.keys[manifolds], manifoldCount), buffer.Sized(b.locals, manifoldCount)
	b.manifoldImpulses = buffer.Sized(b.manifoldImpulses, manifoldCount)
}

// reserve discards the records, and makes as much room as another book has.
func (b *generation) reserve(other *generation) {
	discCount, manifoldCount := cap(other.keys[discs]), cap(other.keys[manifolds])
	b.keys[discs], b.discImpulses = buffer.Exact(b.keys[discs], discCount), buffer.Exact(b.discImpulses, discCount)
	b.keys[manifolds], b.locals = buffer.Exact(b.keys[manifolds], manifoldCount), buffer.Exact(b.locals, manifoldCount)
	b.manifoldImpulses, b.spans = buffer.Exact(b.manifoldImpulses, manifoldCount), buffer.Exact(b.spans, cap(other.spans))
}

// summary returns a record without its geometry.
func (b *generation) summary(f store.Family, i int32) Summary {
	p := Summary{bits: b.keys[f][i].bits, family: f}
	if f == discs {
		d := b.discImpulses[i]
		p.Impulse = record.ManifoldImpulse{
			Normal1: d.Normal, Tangent: d.Tangent, TotalNormal: d.TotalNormal, TotalTangent: d.TotalTangent,
		}
	} else {
		p.Impulse, p.features, p.Points, p.swapped = b.manifoldImpulses[i], featuresOf(&b.locals[i]), uint8(b.locals[i].Count), b.locals[i].Swapped
	}
	return p
}

// add undoes summary, in the book's last span, which must reach the end of its arrays.
func (b *generation) add(p *Summary) {
	f := p.family
	at := len(b.keys[f])
	b.keys[f] = buffer.Extended(b.keys[f], at+1)
	b.keys[f][at] = recordKey{bits: p.bits}
	b.spans[len(b.spans)-1][f].end++
	if i := &p.Impulse; f == discs {
		b.discImpulses = buffer.Extended(b.discImpulses, at+1)
		b.discImpulses[at] = record.DiscImpulse{Normal: i.Normal1, Tangent: i.Tangent, TotalNormal: i.TotalNormal, TotalTangent: i.TotalTangent}
		return
	}
	b.manifoldImpulses, b.locals = buffer.Extended(b.manifoldImpulses, at+1), buffer.Extended(b.locals, at+1)
	b.manifoldImpulses[at] = p.Impulse
	b.locals[at] = manifoldWith(p.features, p.Points, p.swapped)
}

// openOverflow adds a span after those of the chunks, once, for contacts that arrive between links.
func (b *generation) openOverflow() {
	if len(b.spans) == b.linked {
		d, m := int32(len(b.keys[discs])), int32(len(b.keys[manifolds]))
		b.spans = append(b.spans, [familyCount]span{discs: {d, d}, manifolds: {m, m}})
	}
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

// closeOverflow drops the overflow span, if there is one.
func (b *generation) closeOverflow() {
	if len(b.spans) > b.linked {
		overflow := b.spans[b.linked]
		b.resize(int(overflow[discs].first), int(overflow[manifolds].first))
		b.spans = b.spans[:b.linked]
	}
}

// keeps reports whether a record has anything to hand on.
func (b *generation) keeps(f store.Family, i int32) bool {
	if f == discs {
		return b.keepsDisc(i)
	}
	return b.keepsManifold(i)
}
