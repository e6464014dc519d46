package pairforce

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/tuning"
)

// law is a force's definition with what follows from it. Its argument s is the gap between two surfaces if ByGap is set,
// and otherwise the distance between the centres. A positive force repels.
type law struct {
	Def
	stiffness float64   // the greatest |dF/ds| that a step must resolve
	shift     float64   // the Lennard-Jones energy at the cutoff
	spacing   float64   // of a table's entries
	energies  []float64 // at a table's entries
}

// set copies a definition that has been checked. It reuses the law's memory.
func (l *law) set(def *Def) {
	forces := append(l.Forces[:0], def.Forces...)
	*l = law{Def: *def, energies: l.energies[:0]}
	switch l.Forces = forces; l.Kind {
	case Cohesion:
		l.stiffness = l.Strength / l.Range * tuning.CohesionStiffnessShare
	case SoftRepulsion:
		l.stiffness = l.Strength
	case LennardJones:
		l.stiffness = 456 * l.Strength / (l.Length * l.Length) // at s = σ, which a collision in a liquid just reaches
		l.shift, _ = l.lennardJones(l.Range)
	case Table:
		last := len(forces) - 1
		l.spacing, l.energies = (l.Range-l.Length)/float64(last), buffer.Sized(l.energies, last+1)
		l.energies[last] = 0
		for i := last - 1; i >= 0; i-- {
			l.energies[i] = l.energies[i+1] + float64((forces[i]+forces[i+1])*l.spacing*0.5)
			l.stiffness = max(l.stiffness, math.Abs(forces[i+1]-forces[i])/l.spacing)
		}
	}
}

// force returns F(s), for s below Range.
func (l *law) force(s float64) float64 {
	switch l.Kind {
	case Cohesion:
		return float64(l.Strength * (num.Larger(s, 0)/l.Range - 1))
	case SoftRepulsion:
		return float64(l.Strength * (l.Range - s))
	case LennardJones:
		_, force := l.lennardJones(num.Larger(s, tuning.LennardJonesCore*l.Length))
		return force
	default:
		_, _, force := l.interpolate(s)
		return force
	}
}

// grip returns the attraction between two circles of a radius that touch, or 0 if there is none.
func (l *law) grip(radius float64) float64 {
	s := radius + radius
	if l.ByGap {
		s = 0
	}
	if s >= l.Range {
		return 0
	}
	return num.Larger(-l.force(s), 0)
}

// energy returns the integral of F from s to Range.
func (l *law) energy(s float64) float64 {
	switch l.Kind {
	case Cohesion:
		from := max(s, 0)
		return float64(l.force(s) * (float64((l.Range-from)*0.5) + (from - s)))
	case SoftRepulsion:
		return float64(l.force(s) * (l.Range - s) * 0.5)
	case LennardJones:
		from := max(s, float64(tuning.LennardJonesCore*l.Length))
		energy, force := l.lennardJones(from)
		return energy - l.shift + float64(force*(from-s))
	default:
		next, share, force := l.interpolate(s)
		return l.energies[next] + float64((force+l.Forces[next])*(1-share)*l.spacing*0.5) + float64(force*max(l.Length-s, 0))
	}
}

// lennardJones returns U = 4 ε ((σ/r)¹² - (σ/r)⁶) and F = -dU/dr.
func (l *law) lennardJones(r float64) (energy, force float64) {
	inverse := 1 / r
	q := l.Length * inverse
	cube := q * q * q
	sixth := float64(cube * cube)
	return float64(4 * l.Strength * sixth * (sixth - 1)), float64(48 * l.Strength * sixth * (sixth - 0.5) * inverse)
}

// interpolate returns the table's entry after s, the share of the way to it from the one before, and the force there.
func (l *law) interpolate(s float64) (next int, share, force float64) {
	place := num.Larger(s-l.Length, 0) / l.spacing
	next = min(int(place)+1, len(l.Forces)-1)
	share = place - float64(next-1)
	return next, share, l.Forces[next-1] + float64(share*(l.Forces[next]-l.Forces[next-1]))
}
