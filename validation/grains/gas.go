package grains

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// speed is the root mean square at the start: 1.9% of a diameter a step.
const speed = 0.019 / dt

// gas is a periodic square of smooth discs of mass 1.
type gas struct {
	*lab
	fraction float64 // of the area
}

// newGas starts across² discs on a square lattice, with equal speeds and no total momentum.
func newGas(across int, fraction, restitution float64) (gas, error) {
	pitch := math.Sqrt(math.Pi / 4 / fraction)
	l, err := newLab(physics.Config{Bounds: torus(pitch * float64(across))})
	if err != nil {
		return gas{}, err
	}
	discs := &l.discs
	for i := range across * across / 2 {
		heading := geom.Rotation(l.uniform(-math.Pi, math.Pi)).Apply(physics.V(speed, 0))
		discs.Velocities = append(discs.Velocities, heading, heading.Neg())
		for _, k := range [...]int{2 * i, 2*i + 1} {
			discs.Positions = append(discs.Positions, physics.V(float64(k%across), float64(k/across)).Scale(pitch))
		}
	}
	l.random.Shuffle(len(discs.Velocities), func(i, j int) {
		discs.Velocities[i], discs.Velocities[j] = discs.Velocities[j], discs.Velocities[i]
	})
	l.note(l.AddBatch(physics.BodyDef{Mass: 1}, physics.Circle(0.5).WithFriction(0).WithRestitution(restitution), discs))
	return gas{l, fraction}, nil
}

// collisionRate is Enskog's, for one disc at the starting temperature.
func (g gas) collisionRate() float64 {
	f := g.fraction
	density, atContact := 4*f/math.Pi, (1-float64(7*f/16))/((1-f)*(1-f))
	return 2 * density * atContact * math.Sqrt(math.Pi*speed*speed/2)
}

func (g gas) stepsFor(collisions float64) int {
	return int(math.Ceil(collisions / g.collisionRate() / dt))
}

// moments returns the means of v² and v⁴.
func (g gas) moments() (second, fourth float64) {
	g.ReadAll(&g.discs, physics.Velocities)
	for _, v := range g.discs.Velocities {
		second, fourth = second+v.LenSq(), fourth+float64(v.LenSq()*v.LenSq())
	}
	count := float64(len(g.discs.Bodies))
	return second / count, fourth / count
}

// Pressure returns the pressure of across² elastic discs over that of an ideal gas, by area fraction,
// beside Henderson's equation of state. It is measured by the virial theorem, from contact impulses.
func Pressure(across int) (s Series, err error) {
	for _, f := range [...]float64{0.1, 0.2, 0.3, 0.4, 0.5} {
		g, err := newGas(across, f, 1)
		if err != nil {
			return s, err
		}
		g.steps(g.stepsFor(10))
		steps, impulse := g.stepsFor(10), 0.0
		for range steps {
			g.steps(1)
			for _, b := range g.discs.Bodies {
				for c := range g.Contacts(b) {
					impulse += float64(c.NormalImpulse / 2) // each is met from both sides
				}
			}
		}
		squareSpeed, _ := g.moments()
		s.add(f, 1+impulse/(float64(steps)*dt*float64(across*across)*squareSpeed), (1+float64(f*f/8))/((1-f)*(1-f)))
		if g.Close(); g.err != nil {
			return s, g.err
		}
	}
	return s, nil
}

// Speeds is how the speeds of a gas end up.
type Speeds struct {
	Density Series  // of probability, by speed over the root mean square, beside Maxwell and Boltzmann's
	Ratio   float64 // mean(v⁴)/mean(v²)², which starts at 1 and should reach 2
}

// Thermalize starts across² elastic discs at equal speeds. After 20 collisions a disc it takes 20
// samples, a collision apart: the ratio of one sample has a standard error of 2/across.
func Thermalize(across int) (result Speeds, err error) {
	const samples, bins, perUnit = 20, 15, 5
	g, err := newGas(across, 0.2, 1)
	if err != nil {
		return result, err
	}
	defer g.Close()
	g.steps(g.stepsFor(20))
	var counts [bins + 1]float64
	for range samples {
		second, fourth := g.moments()
		result.Ratio += fourth / (second * second * samples)
		for _, v := range g.discs.Velocities {
			counts[int(min(perUnit*math.Sqrt(v.LenSq()/second), bins))]++
		}
		g.steps(g.stepsFor(1))
	}
	for bin, count := range counts[:bins] {
		low, high := float64(bin)/perUnit, float64(bin+1)/perUnit
		result.Density.add((low+high)/2, count*perUnit/float64(samples*across*across), perUnit*(geom.Exp(-low*low)-geom.Exp(-high*high)))
	}
	return result, g.err
}

// Cooling is how an inelastic gas loses its energy.
type Cooling struct {
	Series      // sqrt(T0/T) by t/t0, with t0 from kinetic theory, beside Haff's law
	Fit    Line // whose slope should be 1
}

// Cool follows across² discs of restitution 0.98 down to a tenth of their energy.
func Cool(across int) (result Cooling, err error) {
	const restitution, interval = 0.98, 0.1
	g, err := newGas(across, 0.1, restitution)
	if err != nil {
		return result, err
	}
	defer g.Close()
	const collisions = 4 / (1 - restitution*restitution) // in t0, at the starting rate
	for second := speed * speed; second > speed*speed/10 && len(result.X) < 100; g.steps(g.stepsFor(interval * collisions)) {
		second, _ = g.moments()
		time := float64(g.Time() * g.collisionRate() / collisions)
		result.add(time, speed/math.Sqrt(second), 1+time)
	}
	result.Fit = fit(result.X, result.Measured)
	return result, g.err
}
