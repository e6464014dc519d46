package physics

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/contact"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pairforce"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// Interaction is the force between two shapes, by contact or by pair forces. A is always on a dynamic body.
type Interaction struct {
	Touch
	Point  Vec     // the centre of pressure, or the middle of the gap, beside A
	Normal Vec     // from A to B
	Gap    float64 // negative for an overlap

	// Force is what A puts on B. Its part along Normal is positive if they press on each other.
	Force Vec

	// ArmA and ArmB lead to Point from each body's centre of mass, by the shortest way in a periodic world.
	// ArmA - ArmB is the branch vector. ArmB is zero if B is not dynamic.
	ArmA, ArmB Vec
}

// AppendContactForces appends every contact of a dynamic body once, awake or asleep, in the order of A's body. Forces are
// means over the last step, as for [World.ContactForce]. It allocates nothing if buf has room, and like a query may run
// on many goroutines.
func (w *World) AppendContactForces(buf []Interaction) []Interaction {
	for index := range soa.Live[record.BodyIndex](&w.store.BodyHandles) {
		if w.store.Bodies[index].Kind != store.Dynamic {
			continue
		}
		first := len(buf)
		w.contacts.EachOf(index, func(s contact.Summary) bool {
			own, other := s.Shapes()
			if w.store.Shapes[own].Body != index {
				own, other = other, own
			}
			if !w.store.IsPresent(own) || !w.store.IsPresent(other) || w.store.Owner(other).Kind == store.Dynamic && w.store.Shapes[other].Body < index {
				return true
			}
			buf = append(buf, w.contactInteraction(own, other, &s))
			return true
		})
		// The order of the records depends on history.
		slices.SortFunc(buf[first:], func(a, b Interaction) int {
			return cmp.Or(a.B.Shape.Index()-b.B.Shape.Index(), a.A.Shape.Index()-b.A.Shape.Index())
		})
	}
	return buf
}

// contactInteraction describes a contact from the side of one of its shapes.
func (w *World) contactInteraction(own, other store.ShapeIndex, s *contact.Summary) Interaction {
	st, i := w.store, Interaction{Touch: Touch{w.party(own), w.party(other)}}
	a, b := &st.Shapes[own], &st.Shapes[other]
	centerA, centerB := st.Center(st.Row(a.Body)), st.Center(st.Row(b.Body))
	if offset := st.NearestImage(centerB.Sub(centerA)); s.IsOfDiscs() && offset != (Vec{}) {
		i.Normal, i.Gap = offset.Unit(), offset.Len()-a.Radius-b.Radius
		i.Point = centerA.AddScaled(i.Normal, a.Radius+float64(i.Gap*0.5))
	} else {
		c, _ := w.describeTouch(a.Body, own, other)
		first, _ := s.Shapes()
		i.Normal, i.Gap, i.Point = c.Normal, c.Gap, centerOfPressure(&c, s, first == own)
	}
	impulse := i.Normal.Scale(float64(s.Impulse.TotalNormal)).AddScaled(i.Normal.Perp(), float64(s.Impulse.TotalTangent))
	i.Force, i.ArmA = impulse.Scale(num.InverseOrZero(w.pace.dt)), i.Point.Sub(centerA)
	if st.Bodies[b.Body].Kind == store.Dynamic {
		i.ArmB = st.NearestImage(i.Point.Sub(centerB))
	}
	return i
}

// AppendPairForces is [World.AppendContactForces] for the pairs of circles between which pair forces act. It gives the
// sum of those forces where the bodies are now.
func (w *World) AppendPairForces(buf []Interaction) []Interaction {
	st := w.store
	w.pairForces.Each(func(p pairforce.Interaction) {
		if st.Owner(p.A).Kind != store.Dynamic {
			p.A, p.B, p.ArmA, p.Normal, p.Force = p.B, p.A, p.ArmB, p.Normal.Neg(), p.Force.Neg()
		}
		if st.Owner(p.B).Kind != store.Dynamic {
			p.ArmB = Vec{}
		}
		buf = append(buf, Interaction{
			Touch: Touch{w.party(p.A), w.party(p.B)}, Point: st.Center(st.Row(st.Shapes[p.A].Body)).Add(p.ArmA),
			Normal: p.Normal, Gap: p.Gap, Force: p.Force, ArmA: p.ArmA, ArmB: p.ArmB,
		})
	})
	return buf
}
