package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestABoxBouncesStraightOffAJoinOfTiles(t *testing.T) {
	for _, join := range []float64{0, 0.1, -0.3, 0.49} {
		f := newWorld(t, physics.Config{})
		for _, side := range []float64{-2, 2} {
			f.add(bodyDef{Kind: physics.Static, Position: v(join+side, -0.5)}, physics.Box(4, 1))
		}
		box := f.add(bodyDef{Position: v(0, 2), Velocity: v(0, -5)}, physics.Box(1, 1).WithRestitution(0.8))
		f.run(1)
		f.nearVec("the velocity", f.state(box).Velocity, v(0, 4), 1e-3)
		f.near("the spin", f.state(box).Spin, 0, 1e-3)
	}
}

// A fall from h rebounds to e² h. Each of these has its lowest points at y = 0.
func TestBodiesWithTwoFeetReboundAsOne(t *testing.T) {
	const restitution, fall = 0.8, 3.0
	bouncy := func(s physics.ShapeDef, x, y float64) physics.ShapeDef {
		return s.At(v(x, y), 0).WithRestitution(restitution)
	}
	left, right, bar := bouncy(physics.Circle(0.3), -1, 0.3), bouncy(physics.Circle(0.3), 1, 0.3), bouncy(physics.Box(2, 0.1), 0, 0.3)
	for name, build := range map[string]func(f fixture) physics.Body{
		"dumbbell": func(f fixture) physics.Body { return f.at(0, fall, left, right, bar) },
		"arch": func(f fixture) physics.Body {
			return f.at(0, fall, bouncy(physics.Box(0.4, 1), -0.8, 0.5), bouncy(physics.Box(0.4, 1), 0.8, 0.5), bouncy(physics.Box(2, 0.4), 0, 1.2))
		},
		"welded dumbbell": func(f fixture) physics.Body {
			middle := f.at(0, fall, bar)
			f.join(physics.WeldJoint{A: middle, B: f.at(0, fall, left), Anchor: v(-1, fall+0.3)})
			f.join(physics.WeldJoint{A: middle, B: f.at(0, fall, right), Anchor: v(1, fall+0.3)})
			return middle
		},
	} {
		f := newWorld(t, earth())
		f.floor()
		body, peak := build(f), 0.0
		f.run(0.9)
		for range 60 {
			f.steps(1)
			peak = math.Max(peak, f.state(body).Position.Y)
		}
		f.near(name+": the height", peak, restitution*restitution*fall, 0.02)
		f.near(name+": the angle", f.state(body).Angle(), 0, 1e-3)
	}
}

// Newton's law and symmetry give the speeds: the ball is left with -1/5 of its own, and each of the pair gets 2√3/5.
func TestABallStrikesTwoOthersAtOnce(t *testing.T) {
	f, ball := newWorld(t, physics.Config{}), physics.Circle(0.5).WithRestitution(1).WithFriction(0)
	cue := f.add(bodyDef{Position: v(-3, 0), Velocity: v(5, 0)}, ball)
	upper, lower := f.at(0, 0.5, ball), f.at(0, -0.5, ball)
	f.run(1)
	f.nearVec("the first ball's velocity", f.state(cue).Velocity, v(-1, 0), 0.1)
	f.nearVec("the upper ball's", f.state(upper).Velocity, v(3, math.Sqrt(3)), 0.1)
	f.nearVec("the lower ball's", f.state(lower).Velocity, v(3, -math.Sqrt(3)), 0.1)
}
