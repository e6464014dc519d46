package fluid

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/cellsort"
	"github.com/jostle/jostle/internal/record"
)

// clock is how a step is divided, and how far it has come.
type clock struct {
	dt            float64
	longestRun    float64 // seconds for which the forces of one search may be held
	hasTension    bool
	traits        [maxLiquids]traits
	viscosity     float64 // the greatest dynamic one
	skinViscosity float64 // the least kinematic one at a dynamic body

	taken            int     // substeps
	runStart, runEnd int     // the substeps for which the links serve
	bodyTravel       float64 // the most that a body has moved in this run
	anyFastest       float64 // the greatest speed as it began

	// Liquids that are all thin take two runs' viscosity in every second one.
	mayCoast, isCoasting bool
	undamped             int // substeps whose viscosity is owed

	isSorted bool    // the particles were sorted for this run
	skin     float64 // spacings beyond their reach to which the lists of neighbours go
	drift    float64 // the most that two particles have closed since those were made

	stacks []float64 // scratch, for weighStacks
}

// traits is a liquid as the kernels take it.
type traits struct {
	invDensity, tension float64
	viscosity           float32 // over the greatest
}

// divideStep chooses the substeps. The stiffness is the most that they can bear, so they are chosen for the stiffness that
// keeps the strain small: under the fluid's weight, under the pressure that it has, and in the impacts that its speed may bring.
func (f *Fluid) divideStep(dt float64) {
	c, play, gravity := &f.clock, &f.survey.play, f.world.Config().Gravity
	lightest, densest, forceRate := math.Inf(1), 0.0, 0.0
	c.hasTension = false
	for i := range f.liquids {
		l := &f.liquids[i]
		lightest, densest, c.hasTension = min(lightest, l.Density), max(densest, l.Density), c.hasTension || l.SurfaceTension > 0
		// Viscosity and tension are held from search to search, which is stable only for so long.
		const viscous, capillary = 16, 6
		forceRate = max(forceRate, viscous*l.Viscosity/(f.spacing*f.spacing), capillary*math.Sqrt(l.SurfaceTension/(l.Density*f.spacing))/f.spacing)
	}
	count, fastest, weight := float64(max(play.count, 1)), math.Sqrt(play.fastestSq), float64(f.weighStacks(gravity)*gravity.Len())
	stirredSq := play.speedsSq / count
	if len(f.solids.shapes) == 0 { // with nothing to hit but itself
		stirredSq = max(0, stirredSq-play.velocity.Scale(1/count).LenSq())
	}
	for i := range f.solids.bodies {
		fastest = max(fastest, f.solids.bodies[i].fastest())
	}
	f.peakPressure = max(play.pressure/count, f.peakPressure*max(0, 1-float64(loadDecay*dt)))
	modulus := max(max(weight/2, 0.4*f.peakPressure)/(targetStrain*(1-creepShare)), densest*stirredSq/(machNumber*machNumber))
	perRateSq := stability * lightest / (headroom * f.smoothing.linksSquared)
	rate := max(math.Sqrt(modulus/perRateSq), fastest/(travelPerSubstep*f.spacing), forceRate, leastSubstepRate, f.substepRate*(1-float64(paceDecay*dt)))
	rate = min(rate, maxSubsteps/dt)
	f.stiffen(rate)
	f.substepRate, f.stats.Substeps = rate, int(max(1, math.Ceil(float64(rate*dt)-1e-9)))

	h := dt / float64(f.stats.Substeps)
	modulus = float64(perRateSq * rate * rate)
	sound := math.Sqrt(modulus / densest)
	// The slowest sound wave crosses the depth of the fluid, or with no gravity its width.
	depth := max(f.spacing, math.Sqrt(count)*f.spacing/2)
	if weight > 0 {
		depth = max(f.spacing, weight/(gravity.Len()*densest))
	}
	f.choosePatience(depth, gravity.Len())
	pressureScale := record.MostSharedPressure / (greatestStrain * modulus)
	f.columns.FluidParams = record.FluidParams{
		LengthScale: f.smoothing.lengthScale, DensityScale: f.smoothing.densityScale, GradientScale: f.smoothing.gradientScale,
		PressureScale: pressureScale, ForceScale: f.smoothing.gradientScale / (unpacked * pressureScale),
		GravityX: gravity.X, GravityY: gravity.Y, H: h, Modulus: modulus, Stability: stability * lightest / (h * h),
		ReliefCeiling: reliefCeiling, Damping: damping * h, CreepShare: creepShare, CreepRate: min(1.5*sound/depth*h, 0.5), SpeedLimit: maxSubsteps * travelPerSubstep * f.spacing / dt,
	}
	c.dt, c.taken, c.runStart, c.runEnd, c.longestRun = dt, 0, 0, 0, min(f.substepsPerRun(modulus, stirredSq)*h, 1/forceRate)*(1+1e-9)
	c.mayCoast, c.undamped = 4*mostPerRun*h*forceRate < 1, 0
	stable := 1 / max(forceRate*h, 1) // which is below 1 only at the limit on substeps
	viscosity := func(l *LiquidDef) float64 {
		return max(l.Viscosity*stable, leastViscosity*sound*f.spacing, leastOhnesorge*stable*math.Sqrt(l.SurfaceTension*f.spacing/l.Density)) * l.Density
	}
	c.viscosity, c.skinViscosity = 0, skinShare*leastViscosity*sound*f.spacing
	for i := range f.liquids {
		c.viscosity = max(c.viscosity, viscosity(&f.liquids[i]))
	}
	for i := range f.liquids {
		l := &f.liquids[i]
		c.traits[i] = traits{1 / l.Density, l.SurfaceTension * stable * stable, float32(viscosity(l) / c.viscosity)}
	}
}

// substepsPerRun returns the most that resolve the ringing of the particles, and of any body that is smaller than one. In a splash
// that ringing is lost among the rest, but it would keep a slow fluid from ever coming to rest.
func (f *Fluid) substepsPerRun(modulus, stirredSq float64) float64 {
	const least = 2
	if stirredSq >= restlessSpeed*restlessSpeed*f.spacing*f.spacing {
		return mostPerRun
	}
	for i := range f.solids.bodies {
		if b := &f.solids.bodies[i]; b.invInertia > 0 && b.radius < f.spacing {
			return least
		}
	}
	return min(max(math.Floor(mostPerRun*math.Sqrt(ringingStrain*modulus/f.survey.play.mostPressure)), least), mostPerRun)
}

// dampedSubsteps begins a run of some substeps, out of those that are left, and returns how many substeps' viscosity it takes.
func (c *clock) dampedSubsteps(length, left int) (owed int) {
	if c.isCoasting = c.mayCoast && c.undamped == 0 && length < left; c.isCoasting {
		c.undamped = length
		return 0
	}
	owed, c.undamped = c.undamped+length, 0
	return owed
}

// unpacked is the factor by which a link comes out of a record.Link too large.
const unpacked = 65536

// scaleVelocities chooses the unit in which a run shares velocities, from the greatest speed, and sets what depends on that. Viscosity acts for some seconds.
func (f *Fluid) scaleVelocities(fastest, seconds float64) {
	const slowest = 1e-6 // spacings in a substep
	p := &f.columns.FluidParams
	p.VelocityScale = record.MostSharedSpeed / max(fastest, slowest*f.spacing/p.H)
	p.RateScale, p.DragScale = p.GradientScale/(unpacked*p.VelocityScale), -f.clock.viscosity*f.smoothing.viscosity*seconds/p.VelocityScale
}

// stiffen keeps the pressures as they are if the stiffness rises, which would otherwise give the fluid energy.
func (f *Fluid) stiffen(rate float64) {
	if f.substepRate >= rate {
		return
	}
	c, kept := &f.columns, f.substepRate/rate*(f.substepRate/rate)
	for i := range f.count {
		c.Strain[i], c.Creep[i] = c.Strain[i]*kept, c.Creep[i]*kept
	}
}

// weighStacks returns the greatest mass that lies over a unit of length, along gravity. Spray is in flight, and weighs on nothing.
func (f *Fluid) weighStacks(gravity Vec) float64 {
	const width, loose = 4, -0.02 // spacings in a stack, and the strain of spray
	if gravity == (Vec{}) || f.survey.play.count == 0 {
		return 0
	}
	across, stacks := gravity.Unit().Perp().Scale(1/(width*f.spacing)), 64
	for stacks < f.count/width && float64(stacks) < f.survey.play.box.Size().Len()/(width*f.spacing)+2 {
		stacks *= 2
	}
	masses, most := buffer.Sized(f.clock.stacks, stacks), 0.0
	clear(masses)
	for i := range f.count {
		if p := f.position(i); f.columns.Strain[i] > loose && holds(&f.survey.play.box, p) {
			// It is shared between two stacks, or one would at times hold a column more than its neighbours.
			at, mass := across.Dot(p), f.liquids[f.kinds[i]].Density
			stack := cellsort.Floor(at)
			further := float64(mass * min(max(at-float64(stack), 0), 1))
			masses[stack&int64(stacks-1)] += mass - further
			masses[(stack+1)&int64(stacks-1)] += further
		}
	}
	for _, mass := range masses {
		most = max(most, mass)
	}
	f.clock.stacks = masses
	return most * f.spacing / width
}
