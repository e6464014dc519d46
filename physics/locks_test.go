package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// wantHeld checks that a body has not moved along its fixed axes by one bit.
func (f fixture) wantHeld(b physics.Body, start vec) {
	f.t.Helper()
	def, _ := f.BodyDef(b)
	if s := f.state(b); def.FixedX && (s.Position.X != start.X || s.Velocity.X != 0) || def.FixedY && (s.Position.Y != start.Y || s.Velocity.Y != 0) {
		f.t.Fatalf("%v was fixed at %v, and is at %v with the velocity %v", b, start, s.Position, s.Velocity)
	}
}

func TestAFixedAxisTakesNoPush(t *testing.T) {
	f := newWorld(t, physics.Config{Gravity: v(2, -gravity)})
	b := f.add(bodyDef{Position: v(0.1, 0.7), Velocity: v(1, 1), FixedY: true, Mass: 2}, physics.Circle(0.5))
	_, err := f.AddField(physics.UniformField{Acceleration: v(3, 5)})
	f.must(err)
	f.wantHeld(b, v(0.1, 0.7))
	f.must(f.ApplyImpulse(b, v(2, 9)))
	for range 60 {
		f.wantHeld(b, v(0.1, 0.7))
		f.must(f.ApplyForce(b, v(8, 8)))
		f.steps(1)
	}
	f.near("the speed along the free axis", f.state(b).Velocity.X, 1+1+2+3+4, 1e-9)
	f.must(f.SetFixedAxes(b, true, false))
	start := f.state(b).Position
	f.run(1)
	f.wantHeld(b, start)
	f.near("the speed along the freed axis", f.state(b).Velocity.Y, 5-gravity, 1e-9)
}

// A wedge of slope 1 pushes a follower that can only rise, and so has both their masses.
func TestAWedgeLiftsAFollower(t *testing.T) {
	f := newWorld(t, physics.Config{})
	wedge := f.add(bodyDef{FixedY: true, FixedRotation: true, Mass: 3}, physics.Polygon(v(-9, -9), v(9, -9), v(-9, 9)).WithFriction(0))
	follower := f.add(bodyDef{Position: v(0, 0.5*math.Sqrt2), FixedX: true, Mass: 1}, physics.Circle(0.5))
	for range 60 {
		f.must(f.ApplyForce(wedge, v(8, 0)))
		f.steps(1)
	}
	f.nearVec("the wedge's velocity", f.state(wedge).Velocity, v(2, 0), 0.01)
	f.nearVec("the follower's", f.state(follower).Velocity, v(0, 2), 0.01)
}

// An elastic impact gives the impulse 2 u / (J M⁻¹ Jᵀ), to which a fixed axis adds nothing.
func TestABallBouncesOffAFixedAxis(t *testing.T) {
	f := newWorld(t, physics.Config{})
	ball := physics.Circle(0.5).WithRestitution(1).WithFriction(0)
	bead := f.add(bodyDef{FixedY: true, Mass: 1}, ball)
	shot := f.add(bodyDef{Position: v(-2, -2), Velocity: v(3, 3), Mass: 1}, ball)
	f.run(1)
	f.nearVec("the bead's velocity", f.state(bead).Velocity, v(4, 0), 1e-6)
	f.nearVec("the ball's", f.state(shot).Velocity, v(-1, -1), 1e-6)
}

func TestAHeavyBodyLandsOnALightOneWithAFixedAxis(t *testing.T) {
	for _, speed := range []float64{0, 8, 400} {
		f := newWorld(t, earth())
		shelf := f.add(bodyDef{FixedY: true, FixedRotation: true, Mass: 1}, physics.Box(4, 0.2))
		load := f.add(bodyDef{Position: v(0, 3), Velocity: v(0, -speed), Mass: 100}, physics.Box(1, 1))
		for range 180 {
			f.steps(1)
			f.wantHeld(shelf, vec{})
			f.atMost("the depth of the load", 0.6-f.state(load).Position.Y, 0.05)
			f.atMost("its rebound", f.state(load).Velocity.Y, 0.5)
		}
		f.wantAsleep(shelf, load)
	}
}

// A pendulum on a free cart swings faster by sqrt(1 + m/M).
func TestAPendulumOnACartWithAFixedAxis(t *testing.T) {
	bothWays(t, earth(), func(f fixture, ready func(physics.Body)) {
		cart, bob := f.add(bodyDef{FixedY: true, Mass: 2}), f.weight(0.05, -2, 1)
		f.join(physics.DistanceJoint{A: cart, B: bob, AnchorB: v(0.05, -2)})
		ready(cart)
		period := f.swingTime(8, func() float64 { return f.state(bob).Position.X - f.state(cart).Position.X })
		f.near("the period", period, 2*math.Pi*math.Sqrt(2/(gravity*1.5)), 0.01)
		f.wantHeld(cart, vec{})
		f.near("the momentum along x", f.momentum().X, 0, 1e-9)
		f.must(f.SetFixedAxes(cart, false, false)) // which takes the cart's own articulation out of the mesh
		f.steps(1)
	})
}

// Some worlds are one island of several chunks, in which a body's contacts are solved in several tasks.
func TestLawFixedAxesHoldInAnyPile(t *testing.T) {
	eachSeed(t, 6, func(t *testing.T, seed uint64) {
		f, d := newWorld(t, physics.Config{Gravity: v(0, -gravity), Bounds: physics.Bounds{Max: v(40, 200), MinX: physics.Wall, MaxX: physics.Wall, MinY: physics.Wall}}), drawFor(seed)
		count, kinds := []int{1200, 80, 80, 120, 80, 80}[seed%6], specimens(1)[:5]
		_, err := f.AddWater(physics.WaterDef{Region: geom.AABB{Max: v(20, 2)}, Density: 10, Current: v(1, 0)})
		f.must(err)
		var bodies []physics.Body
		for i := range count {
			def := bodyDef{Position: v(0.5+float64(i%40), 0.5+0.6*float64(i/40)), FixedX: d.chance(0.1), FixedY: d.chance(0.1), Mass: d.spread(1, 10)}
			if d.chance(0.05) {
				def.Velocity = d.direction().Scale(d.spread(1, 500))
			} else if d.chance(0.2) {
				def.MaxSpeed = 1
			}
			bodies = append(bodies, f.add(def, kinds[d.IntN(5)].shape.WithRestitution(0.5*float64(d.IntN(2)))))
			if i%40 > 0 && d.chance(0.1) {
				f.join(physics.RevoluteJoint{A: bodies[i-1], B: bodies[i], Anchor: def.Position.Sub(v(0.5, 0))})
			}
		}
		starts, twin := f.positions(bodies), newWorld(t, physics.Config{Workers: 2, GenericKernels: true})
		for step := range 40 {
			i, x, y := d.IntN(count), d.chance(0.5), d.chance(0.5)
			f.must(f.SetFixedAxes(bodies[i], x, y))
			if starts[i] = f.state(bodies[i]).Position; step%8 == 7 {
				twin.must(twin.Restore(f.AppendSnapshot(nil)))
				twin.steps(1)
			}
			if f.steps(1); step%8 == 7 && twin.Hash() != f.Hash() {
				t.Fatalf("at step %d a restored copy differs", step)
			}
			for i, b := range bodies {
				f.wantHeld(b, starts[i])
			}
		}
	})
}

func TestAnEmittersFixedAxesSurviveASnapshot(t *testing.T) {
	f := newWorld(t, earth())
	_, err := f.AddEmitter(physics.EmitterDef{Rate: 60, Limit: 1, Body: bodyDef{FixedY: true}, Shape: physics.Circle(0.5), VelocitySpread: v(1, 1)})
	f.must(err)
	f.must(f.Restore(f.AppendSnapshot(nil)))
	f.run(1)
	f.near("the bodies", float64(f.Stats().Bodies), 1, 0)
	for b := range f.Bodies() {
		f.near("the height", f.state(b).Position.Y, 0, 0)
	}
}
