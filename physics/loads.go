package physics

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/soa"
)

// Stress is a symmetric tensor, in force per unit length. Tension is positive.
type Stress struct{ XX, YY, XY float64 }

// Pressure returns the mean normal stress, with compression positive.
func (s Stress) Pressure() float64 { return -(s.XX + s.YY) / 2 }

// Loads holds what contacts and pair forces do to many bodies, as slices with one element for each.
// [World.ReadLoads] fills it. Keep it from call to call, and its memory is reused.
type Loads struct {
	Bodies   []Body
	Forces   []Vec // the net force; gravity, fields and joints are left out
	Contacts []int // how many of its contacts bear a force: its coordination number

	// Stresses are the means over each body's own area: the symmetric part of Σ arm ⊗ force, divided by Areas
	// (the Love-Weber formula). For the stress in a region, sum each times its area, and divide by the region's.
	// The part that motion carries, -Σ m v ⊗ v, is left out.
	Stresses []Stress
	Areas    []float64 // of its solid shapes

	places       []int32 // by body index: its place in Bodies, or -1
	interactions []Interaction
}

// ReadLoads fills loads for the bodies that [World.ReadAll] gives, in the same order, from what
// [World.AppendContactForces] and [World.AppendPairForces] give.
// A kinematic body has a force and contacts, but no stress.
// Once warm it allocates nothing, and like a query it may run on many goroutines.
func (w *World) ReadLoads(loads *Loads) {
	if loads == nil {
		return
	}
	w.listLoaded(loads)
	all := w.AppendContactForces(loads.interactions[:0])
	contacts := len(all)
	all = w.AppendPairForces(all)
	for i := range all {
		c := &all[i]
		bearing := num.OneIf(i < contacts && c.Force != Vec{})
		loads.add(c.A.Body, c.ArmA, c.Force.Neg(), bearing)
		loads.add(c.B.Body, c.ArmB, c.Force, bearing)
	}
	loads.interactions = all
	for i, s := range loads.Stresses {
		perArea := num.InverseOrZero(loads.Areas[i])
		loads.Stresses[i] = Stress{s.XX * perArea, s.YY * perArea, s.XY * perArea}
	}
}

// listLoaded sets the bodies and their areas, and clears the sums.
func (w *World) listLoaded(l *Loads) {
	st := w.store
	l.Bodies, l.Areas = buffer.Sized(l.Bodies, st.BodyHandles.Len())[:0], buffer.Sized(l.Areas, st.BodyHandles.Len())[:0]
	l.places = buffer.Sized(l.places, len(st.Bodies))
	for index := range soa.Live[record.BodyIndex](&st.BodyHandles) {
		if l.places[index] = -1; st.Bodies[index].IsMobile() {
			l.places[index] = int32(len(l.Bodies))
			l.Bodies, l.Areas = append(l.Bodies, w.bodyHandle(index)), append(l.Areas, w.solidArea(&st.Bodies[index]))
		}
	}
	count := len(l.Bodies)
	l.Forces, l.Contacts, l.Stresses = buffer.Sized(l.Forces, count), buffer.Sized(l.Contacts, count), buffer.Sized(l.Stresses, count)
	clear(l.Forces)
	clear(l.Contacts)
	clear(l.Stresses)
}

func (w *World) solidArea(b *store.Body) (area float64) {
	for s := range w.store.ShapesOf(b) {
		if convex := w.store.Convex(&w.store.Shapes[s]); !w.store.TraitsOf(s).Sensor {
			area += convex.Mass(1).Mass
		}
	}
	return area
}

// add adds a force that acts on a body at an arm from its centre of mass.
func (l *Loads) add(b Body, arm, force Vec, contacts int) {
	i := l.places[b.index()]
	if i < 0 {
		return
	}
	l.Forces[i] = l.Forces[i].Add(force)
	l.Contacts[i] += contacts
	s := &l.Stresses[i]
	s.XX += float64(arm.X * force.X)
	s.YY += float64(arm.Y * force.Y)
	s.XY += float64((float64(arm.X*force.Y) + float64(arm.Y*force.X)) * 0.5)
}
