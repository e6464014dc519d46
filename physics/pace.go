package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/solver"
)

// Time is divided at three levels, each only as far as it must be:
//
//   - A step is cut into inner steps if the typical body would otherwise fall far, for its size, between two
//     searches for contacts, or a pair force must be evaluated more often.
//   - An inner step is cut into substeps, at a steady rate under gravity.
//   - The solver doubles the substeps of each island that bears too much for them.

// pace is how a step is divided.
type pace struct {
	dt         float64 // of the whole step
	innerSteps int
	substeps   int     // in each inner step, before any doubling
	hertz      float64 // the frequency of the contacts' springs
	steps      uint32  // inner steps so far, which time the review of large islands
	steered    bool    // a crowd applies the forces, and walkers are meant to be soft, so those are no load
}

// divideStep chooses the inner steps and substeps of a step. The inner steps are a multiple of parts.
func (w *World) divideStep(dt float64, parts int) {
	config, p := &w.config, &w.pace
	p.dt, p.innerSteps, p.substeps = dt, parts, config.Substeps
	if p.substeps == 0 {
		p.innerSteps = int(min(max(math.Round(dt*math.Sqrt(w.typicalFall()/tuning.InnerStepFall)), 1), tuning.MaxInnerSteps))
		if w.pairForces.Any() {
			p.innerSteps = max(p.innerSteps, int(min(math.Ceil(dt*w.pairForces.Rate()*(1-1e-9)), tuning.MaxPairSteps)))
		}
		p.innerSteps = (p.innerSteps + parts - 1) / parts * parts
		inner, wanted := dt/float64(p.innerSteps), 0.0
		if config.Gravity != (Vec{}) {
			wanted = min(inner*tuning.SubstepRate, tuning.MaxPlainSubsteps)
		}
		wanted = max(wanted, tuning.LeastSubsteps, inner*config.ContactHertz/tuning.HertzPerSubstepRate)
		p.substeps = int(min(math.Ceil(wanted-tuning.SubstepSlack), tuning.MaxSubsteps))
	} else if w.pairForces.Any() { // they are evaluated in each of the given substeps
		p.innerSteps, p.substeps = parts*p.substeps, 1
	}
	p.hertz = tuning.HertzPerSubstepRate * float64(p.substeps*p.innerSteps) / dt
	if config.ContactHertz > 0 {
		p.hertz = min(p.hertz, config.ContactHertz)
	}
}

// typicalFall returns the median, over a sample of the awake bodies, of gravity divided by size, in 1/s². With a
// median, a few small bodies among many large ones do not slow the whole world.
func (w *World) typicalFall() float64 {
	var sample [31]float64
	gravity, rows := w.config.Gravity.Len(), int(w.store.Rows.Awake())
	if gravity == 0 || rows == 0 {
		return 0
	}
	falls := sample[:0]
	for i, count := 0, min(rows, len(sample)); i < count; i++ {
		row := record.Row(int64(2*i+1) * int64(rows) / int64(2*count))
		if size := w.sizeOfBody(row); size > 0 && w.store.Env.InvMass[row] > 0 {
			falls = append(falls, gravity*math.Abs(w.store.Env.GravityScale[row])/size)
		}
	}
	if len(falls) == 0 {
		return 0
	}
	if most := slices.Max(falls); most*w.pace.dt*w.pace.dt < 2*tuning.InnerStepFall {
		return most // which asks for one inner step, as the median must
	}
	slices.Sort(falls)
	return falls[(len(falls)-1)/2]
}

// sizeOfBody returns the size of a body's first shape or, if it is more, its radius of gyration.
func (w *World) sizeOfBody(row record.Row) float64 {
	first := w.store.BodyAt(row).FirstShape
	if first == store.NoShape {
		return 0
	}
	return max(float64(w.store.Shapes[first].Size), math.Sqrt(w.store.Env.InvMass[row]*num.InverseOrZero(w.store.Env.InvInertia[row])))
}

// refine lets the solver double the substeps of loaded islands, unless the Config sets Substeps or ContactHertz.
func (w *World) refine() {
	most := 0
	if w.config.Substeps == 0 && w.config.ContactHertz == 0 {
		for most < solver.MaxRefinement && w.pace.substeps<<(most+1) <= tuning.MaxSubsteps {
			most++
		}
	}
	w.solver.Refine(most, 2*math.Pi*w.pace.hertz, w.store.Env.HasForces > 0 && !w.pace.steered, w.pace.steps%tuning.LargeIslandReview != 0)
	w.pace.steps++
}

// setParams readies the kernels' numbers for an inner step.
func (w *World) setParams() {
	config, p := &w.config, &w.pace
	dt := p.dt / float64(p.innerSteps)
	h, omega, gravity := dt/float64(p.substeps), float64(2*math.Pi*p.hertz), config.Gravity.Len()
	jointOmega := 2 * math.Pi * tuning.JointHertzPerSubstepRate / h
	w.store.Env.Params = record.Params{
		Substeps: int64(p.substeps), Dt: dt, H: h, InvH: 1 / h,
		GravityX: config.Gravity.X, GravityY: config.Gravity.Y, Gravity: gravity, Meter: config.meter(),
		WarmScale: warmScale(h, w.store.Env.H), StoreScale: 1,

		Contact:  record.NewSoftness(omega, tuning.ContactDamping, h),
		Anchored: record.NewSoftness(tuning.AnchoredStiffening*omega, tuning.ContactDamping, h),
		Joint:    record.NewSoftness(jointOmega, tuning.JointDamping, h), JointOmega: jointOmega,

		ScalePerRadius: 2,
		Threshold:      config.RestitutionThreshold.value, BriskShare: record.Unbounded, RestThreshold: tuning.RestKicks * gravity * h,
		Horizon: horizon(p.substeps),

		PeriodX: w.store.Period.X, InvPeriodX: num.InverseOrZero(w.store.Period.X),
		PeriodY: w.store.Period.Y, InvPeriodY: num.InverseOrZero(w.store.Period.Y),
	}
	if !w.store.FollowsShapes() {
		w.store.Env.ScalePerRadius, w.store.Env.GivenScale = 0, config.UnitsPerMeter
	}
	if !config.RestitutionThreshold.set {
		w.store.Env.Threshold, w.store.Env.BriskShare = tuning.DefaultRestitutionThreshold*w.store.Env.Meter, tuning.DefaultRestitutionThreshold
	}
}

// warmScale returns the factor that turns the last step's impulses into this step's: the ratio of their substeps'
// lengths. It is capped, since the impulse of a very short step may be an impact and not a steady force.
func warmScale(h, lastH float64) float64 {
	const most = 4
	if lastH == 0 {
		return 1
	}
	return min(h/lastH, most)
}

// horizon is how many steps ahead a contact's plane acts: the last relax already brakes for the
// next substep, and gravity adds a little to the travel.
func horizon(substeps int) float64 { return 1.05 + 1/float64(substeps) }
