package grains

import (
	"math"

	"github.com/jostle/jostle/physics"
)

// Liquid is the energy of a Lennard-Jones liquid over time.
type Liquid struct {
	Series           // the total energy over its first value, by time
	Worst    float64 // the largest relative error in it
	Momentum float64 // the largest change in the mean velocity
}

// LennardJones follows 400 frictionless discs for some steps of 0.005, in reduced units. They start on a square lattice
// at a density of 0.8 and a temperature of 1, and melt.
func LennardJones(steps int) (result Liquid, err error) {
	const side, density, step, samples = 20, 0.8, 0.005, 200
	spacing := 1 / math.Sqrt(density)
	l, err := newLab(physics.Config{Bounds: torus(side * spacing)})
	if err != nil {
		return result, err
	}
	defer l.Close()
	for i := range side * side {
		l.discs.Positions = append(l.discs.Positions, physics.V(float64(i%side), float64(i/side)).Scale(spacing))
		l.discs.Velocities = append(l.discs.Velocities, physics.V(l.uniform(-1, 1), l.uniform(-1, 1)).Scale(math.Sqrt(3)))
	}
	l.note(l.AddBatch(physics.BodyDef{Mass: 1}, physics.Circle(0.4).WithFriction(0), &l.discs))
	_, err = l.AddPairForce(physics.LennardJones{Epsilon: 1, Sigma: 1})
	l.note(err)
	measure := func() (energy float64, meanVelocity physics.Vec) {
		l.ReadAll(&l.discs, physics.Velocities)
		for _, v := range l.discs.Velocities {
			energy, meanVelocity = energy+float64(v.LenSq()*0.5), meanVelocity.AddScaled(v, 1.0/(side*side))
		}
		return energy + l.PairEnergy(), meanVelocity
	}
	first, drift := measure()
	for range samples {
		for range steps / samples {
			l.note(l.Step(step))
		}
		energy, velocity := measure()
		result.add(l.Time(), energy/first, 1)
		result.Worst, result.Momentum = max(result.Worst, math.Abs(energy/first-1)), max(result.Momentum, velocity.Sub(drift).Len())
	}
	return result, l.err
}
