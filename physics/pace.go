package physics

import (
	"math"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/solver"
)

// Time is divided at three levels, each only as far as it must be:
//
//   - A step is cut into inner steps if the typical body would otherwise fall far, for its size, between two
//     searches for contacts, or a pair force must be evaluated more often. It may fall by gravity or by other forces.
//   - An inner step is cut into substeps, at a steady rate under gravity.
//   - The solver doubles the substeps of each island that bears too much for them.

// pace is how a step is divided.
type pace struct {
	dt         float64 // of the whole step
	innerSteps int
	substeps   int     // in each inner step, before any doubling
	hertz      float64 // the frequency of the contacts' springs
	load       float64 // the acceleration that fields and applied forces give the typical body
	pull       float64 // the greatest with which a pair force holds two circles together
	steps      uint32  // inner steps so far, which time the review of large islands
	steered    bool    // a crowd applies the forces, and walkers are meant to be soft, so those are no load
}

// divideStep chooses the inner steps and substeps of a step. The inner steps are a multiple of parts.
func (w *World) divideStep(dt float64, parts int) {
	config, p := &w.config, &w.pace
	p.dt, p.innerSteps, p.substeps = dt, parts, config.Substeps
	var fall, pairRate float64
	p.load, fall = w.typicalLoad()
	if p.pull = 0; w.pairForces.Any() {
		pairRate, p.pull = w.pairForces.Demand()
	}
	if p.substeps == 0 {
		p.innerSteps = int(min(max(math.Round(dt*math.Sqrt(fall/tuning.InnerStepFall)), 1), tuning.MaxInnerSteps))
		p.innerSteps = max(p.innerSteps, int(min(math.Ceil(dt*pairRate*(1-1e-9)), tuning.MaxPairSteps)))
		p.innerSteps = (p.innerSteps + parts - 1) / parts * parts
		inner, wanted := dt/float64(p.innerSteps), 0.0
		if config.Gravity != (Vec{}) {
			wanted = min(inner*tuning.SubstepRate, tuning.MaxPlainSubsteps)
		}
		// Parts count toward the least. An impulse at the start of one acts as a steady force only if it has a single substep.
		wanted = max(wanted, tuning.LeastSubsteps/float64(parts), inner*config.ContactHertz/tuning.HertzPerSubstepRate)
		p.substeps = int(min(max(math.Ceil(wanted-tuning.SubstepSlack), 1), tuning.MaxSubsteps))
	} else if w.pairForces.Any() { // they are evaluated in each of the given substeps
		p.innerSteps, p.substeps = parts*p.substeps, 1
	}
	p.hertz = tuning.HertzPerSubstepRate * float64(p.substeps*p.innerSteps) / dt
	if config.ContactHertz > 0 {
		p.hertz = min(p.hertz, config.ContactHertz)
	}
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
	load := max(gravity, p.load)
	jointOmega := 2 * math.Pi * tuning.JointHertzPerSubstepRate / h
	w.store.Env.Params = record.Params{
		Substeps: int64(p.substeps), Dt: dt, H: h, InvH: 1 / h,
		GravityX: config.Gravity.X, GravityY: config.Gravity.Y, Gravity: gravity, Meter: config.meter(),
		Load: load, PeakLoad: max(load, p.pull),
		WarmScale: warmScale(h, w.store.Env.H), StoreScale: 1,

		Contact:  record.NewSoftness(omega, tuning.ContactDamping, h),
		Anchored: record.NewSoftness(tuning.AnchoredStiffening*omega, tuning.ContactDamping, h),
		Joint:    record.NewSoftness(jointOmega, tuning.JointDamping, h), JointOmega: jointOmega,

		ScalePerRadius: 2,
		Threshold:      config.RestitutionThreshold.value, BriskShare: record.Unbounded, RestThreshold: tuning.RestKicks * max(load, p.pull) * h,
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
