package physics

import (
	"fmt"

	"github.com/jostle/jostle/geom"
)

// Integrator is the method that moves bodies in free flight, once a substep. A body with a contact or
// a joint, or in water, always moves by semi-implicit Euler, and feels fields as they were when the step began.
type Integrator uint8

// The integrators. Snapshots hold these numbers.
const (
	SemiImplicitEuler Integrator = iota // first order; keeps orbits closed, and agrees with contacts
	ExplicitEuler                       // first order; gains energy. For teaching and comparison
	Verlet                              // velocity Verlet: second order, and keeps orbits closed
	RK4                                 // fourth order, at four evaluations of the fields
)

func (i Integrator) String() string {
	if i > RK4 {
		return fmt.Sprintf("Integrator(%d)", uint8(i))
	}
	return [...]string{"semi-implicit Euler", "explicit Euler", "Verlet", "RK4"}[i]
}

// stages returns how often in a substep a method evaluates the fields.
func (i Integrator) stages() int { return [...]int{1, 1, 2, 4}[i] }

// stageTime returns when it does so, as a share of the substep.
func (i Integrator) stageTime(stage int) float64 {
	if i == RK4 {
		return [...]float64{0, 0.5, 0.5, 1}[stage]
	}
	return float64(stage)
}

// flyer is a body in flight. The point at which fields are next evaluated is in a FieldSample.
type flyer struct {
	x, v       Vec     // at the start of the substep
	sumX, sumV Vec     // RK4's weighted slopes
	steady     Vec     // acceleration from gravity and forces
	keep       float64 // of the velocity, by drag: over a substep, or half of one for Verlet and RK4
}

func (i Integrator) keep(drag, h float64) float64 {
	if drag == 0 {
		return 1
	}
	if i >= Verlet {
		h *= 0.5
	}
	return geom.Exp(-drag * h)
}

// start returns the velocity at which a substep's first evaluation is made.
func (i Integrator) start(f *flyer) Vec {
	if i >= Verlet {
		f.v = f.v.Scale(f.keep)
	}
	return f.v
}

// advance takes one stage, given the velocity and acceleration just evaluated. It returns the next
// position and velocity to evaluate: after the last stage, the new state.
func (i Integrator) advance(f *flyer, stage int, h float64, v, a Vec) (nextX, nextV Vec) {
	switch {
	case i == SemiImplicitEuler:
		f.v = v.AddScaled(a, h).Scale(f.keep)
		f.x = f.x.AddScaled(f.v, h)
	case i == ExplicitEuler:
		f.x, f.v = f.x.AddScaled(v, h), v.AddScaled(a, h).Scale(f.keep)
	case i == Verlet && stage == 0:
		f.v = v.AddScaled(a, 0.5*h)
		f.x = f.x.AddScaled(f.v, h)
		return f.x, v.AddScaled(a, h) // a guess, for fields that depend on velocity
	case i == Verlet:
		f.v = f.v.AddScaled(a, 0.5*h).Scale(f.keep)
	case stage == 0:
		f.sumX, f.sumV = v, a
		return f.x.AddScaled(v, 0.5*h), f.v.AddScaled(a, 0.5*h)
	case stage < 3:
		f.sumX, f.sumV = f.sumX.AddScaled(v, 2), f.sumV.AddScaled(a, 2)
		ahead := 0.5 * h * float64(stage)
		return f.x.AddScaled(v, ahead), f.v.AddScaled(a, ahead)
	default:
		f.x, f.v = f.x.AddScaled(f.sumX.Add(v), h/6), f.v.AddScaled(f.sumV.Add(a), h/6).Scale(f.keep)
	}
	return f.x, f.v
}
