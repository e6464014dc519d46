package grains

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// Convergence is how an integrator's error falls with its step.
type Convergence struct {
	Series                 // the largest error in position by dt, beside a line of the expected order through the last
	Order, Nominal float64 // as measured over the last halving, and as expected
}

// Orbit takes a body once round a circle of radius 1 in an inverse-square field, in 100 to 800 steps.
func Orbit(method physics.Integrator) (result Convergence, err error) {
	result.Nominal = map[physics.Integrator]float64{physics.SemiImplicitEuler: 1, physics.ExplicitEuler: 1, physics.Verlet: 2, physics.RK4: 4}[method]
	for steps := 100; steps <= 800; steps *= 2 {
		l, err := newLab(physics.Config{Integrator: method})
		if err != nil {
			return result, err
		}
		_, err = l.AddField(physics.RadialField{Strength: -1, Falloff: 2})
		l.note(err)
		moon, err := l.Add(physics.BodyDef{Position: physics.V(1, 0), Velocity: physics.V(0, 1)}, physics.Circle(0.1))
		l.note(err)
		step, worst := 2*math.Pi/float64(steps), 0.0
		for range steps {
			l.note(l.Step(step))
			state, _ := l.State(moon)
			worst = max(worst, state.Position.Sub(geom.Rotation(l.Time()).Apply(physics.V(1, 0))).Len())
		}
		if l.Close(); l.err != nil {
			return result, l.err
		}
		result.add(step, worst, 0)
	}
	last := len(result.X) - 1
	result.Order = geom.Log(result.Measured[last-1]/result.Measured[last]) / math.Ln2
	for i := range result.X {
		result.Expected[i] = math.Ldexp(result.Measured[last], int(result.Nominal)*(last-i))
	}
	return result, nil
}
