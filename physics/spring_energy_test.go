package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/physics"
)

// These are the springs that the kernels iterate.
func TestUndampedSpringsKeepRinging(t *testing.T) {
	const stretch = 0.5
	for _, hertz := range []float64{0.5, 1, 2} {
		spring := physics.Spring{Hertz: hertz}
		for name, joint := range map[string]func(physics.Body) physics.JointDef{
			"distance": func(b physics.Body) physics.JointDef {
				return physics.DistanceJoint{B: b, AnchorA: physics.V(-3, 0), Spring: spring}
			},
			"weld": func(b physics.Body) physics.JointDef { return physics.WeldJoint{B: b, Linear: spring} },
		} {
			w := newWorld(t, physics.Config{Gravity: physics.V(0, -1e-9), DisableSleep: true})
			b := w.add(bodyDef{Velocity: physics.V(2*math.Pi*hertz*stretch, 0)}, physics.Circle(0.5))
			_, err := w.AddJoint(joint(b))
			w.must(err)
			w.run(4)
			s := w.state(b)
			w.near(name+": amplitude", math.Hypot(s.Position.X, s.Velocity.X/(2*math.Pi*hertz)), stretch, 0.04*stretch)
		}
	}
}

// A light hub feels all its springs at once, which is far stiffer than any one of them.
func TestLawAHubOfManySpringsGainsNoEnergy(t *testing.T) {
	for seed := range uint64(40) {
		r := rand.New(rand.NewPCG(seed, 3))
		w := newWorld(t, physics.Config{Gravity: physics.V(0, -1e-9), DisableSleep: true})
		hub := w.add(bodyDef{Velocity: physics.V(1, 0)}, physics.Circle(0.5))
		spring := physics.Spring{Hertz: math.Pow(10, 2*r.Float64())}
		for range 1 + r.IntN(100) {
			_, err := w.AddJoint(physics.DistanceJoint{B: hub, AnchorA: physics.V(math.Cos(7*r.Float64()), math.Sin(7*r.Float64())).Unit().Scale(3), Spring: spring})
			w.must(err)
		}
		for range 120 {
			// The speed at a substep's end overstates the energy of a fast oscillation, by a bounded factor.
			if w.steps(1); w.state(hub).Velocity.Len() > 2 {
				t.Fatalf("seed %d: at %.2f s the hub's speed is %v", seed, w.Time(), w.state(hub).Velocity.Len())
			}
		}
	}
}
