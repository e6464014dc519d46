package contact

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/narrowphase"
)

// Summary is a contact of either family without its geometry.
type Summary struct {
	bits     keyBits // 0 in a free record
	Impulse  record.ManifoldImpulse
	features [2]narrowphase.Feature
	next     parkedIndex
	family   store.Family
	Points   uint8
	swapped  bool
}

// Shapes returns the contact's A and B, as the solver had them.
func (s *Summary) Shapes() (a, b store.ShapeIndex) {
	if s.swapped {
		return s.bits.shapeB(), s.bits.shapeA()
	}
	return s.bits.shapeA(), s.bits.shapeB()
}

// IsOfDiscs reports whether the contact is between two plain discs.
func (s *Summary) IsOfDiscs() bool { return s.family == discs }

// summary returns a record without its geometry.
func (g *generation) summary(f store.Family, i int32) Summary {
	s := Summary{bits: g.keys[f][i].bits, family: f}
	if f == discs {
		d := g.discImpulses[i]
		s.Impulse = record.ManifoldImpulse{
			Normal1: d.Normal, Tangent: d.Tangent, TotalNormal: d.TotalNormal, TotalTangent: d.TotalTangent,
		}
	} else {
		s.Impulse, s.features, s.Points, s.swapped = g.manifoldImpulses[i], featuresOf(&g.locals[i]), uint8(g.locals[i].Count), g.locals[i].Swapped
	}
	return s
}

// add appends a record made from a summary to the last span, which must reach the end of its arrays.
func (g *generation) add(s *Summary) {
	f := s.family
	at := len(g.keys[f])
	g.keys[f] = buffer.Extended(g.keys[f], at+1)
	g.keys[f][at] = recordKey{bits: s.bits}
	g.spans[len(g.spans)-1][f].end++
	if i := &s.Impulse; f == discs {
		g.discImpulses = buffer.Extended(g.discImpulses, at+1)
		g.discImpulses[at] = record.DiscImpulse{Normal: i.Normal1, Tangent: i.Tangent, TotalNormal: i.TotalNormal, TotalTangent: i.TotalTangent}
		return
	}
	g.manifoldImpulses, g.locals = buffer.Extended(g.manifoldImpulses, at+1), buffer.Extended(g.locals, at+1)
	g.manifoldImpulses[at] = s.Impulse
	g.locals[at] = manifoldWith(s.features, s.Points, s.swapped)
}
