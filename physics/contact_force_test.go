package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestContactForcesBalanceWeights(t *testing.T) {
	for _, config := range []physics.Config{earth(), wakeful()} {
		w := newWorld(t, config)
		floor := w.floor()
		plank := w.add(bodyDef{Position: v(3, 0.25), Mass: 2}, physics.Box(6, 0.5))
		load := w.add(bodyDef{Position: v(5, 1), Mass: 5}, physics.Box(1, 1))
		w.run(2)
		for _, c := range []struct {
			body          physics.Body
			force, torque float64
		}{{floor, -70, -20*3 - 50*5}, {plank, 20, 0}, {load, 50, 0}} {
			force, torque, _ := w.ContactForce(c.body)
			w.nearVec("force", force, v(0, c.force), 0.05)
			w.near("torque", torque, c.torque, 0.2)
		}
	}
}

func TestForceOnEachWall(t *testing.T) {
	config := physics.Config{Gravity: v(-3, -4), Bounds: physics.Walled(vec{}, v(5, 5))}
	config.Bounds.Friction = physics.Some(0)
	w := newWorld(t, config)
	w.add(bodyDef{Position: v(0.5, 0.5), Mass: 2}, physics.Circle(0.5))
	w.run(1)
	walls, _ := w.Walls()
	for i, s := range slices.Collect(w.Shapes(walls)) {
		force, _, _ := w.ShapeContactForce(s)
		w.nearVec("force", force, []vec{v(-6, 0), {}, v(0, -8), {}}[i], 0.01)
	}
	_, _, bodyOK := w.ContactForce(physics.Body{})
	if _, _, shapeOK := w.ShapeContactForce(physics.Shape{}); bodyOK || shapeOK {
		t.Error("a stale handle has a force")
	}
}

func TestContactForceIsTheChangeOfMomentum(t *testing.T) {
	w := newWorld(t, earth())
	w.floor()
	ball := w.add(bodyDef{Position: v(0, 1), Velocity: v(3, -4)}, physics.Circle(0.5).WithRestitution(0.5).WithRollingResistance(0.1))
	mass, _ := w.Mass(ball)
	for step := range 110 {
		before := w.state(ball)
		w.steps(1)
		force, torque, _ := w.ContactForce(ball)
		after := w.state(ball)
		w.nearVec("force", force, after.Velocity.Sub(before.Velocity).Scale(1/dt).Add(v(0, gravity)).Scale(mass.Mass), 1e-3)
		if want := mass.Inertia * (after.Spin - before.Spin) / dt; step > 90 { // rolling by now
			w.near("torque", torque, want, 0.01*math.Abs(want))
		}
	}
}
