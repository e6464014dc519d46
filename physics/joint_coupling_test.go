package physics_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

// enmesh ties a body, by a rope that stays slack, to a tangle of such ropes that is too dear to solve at once. The
// kernels then iterate all that is jointed to the body.
func (f fixture) enmesh(b physics.Body) {
	knots, d := make([]physics.Body, 60), drawFor(1)
	tie := func(a, b physics.Body) {
		f.join(physics.DistanceJoint{A: a, B: b, Limit: physics.Limit{Max: physics.Some(1e6)}, Collide: true})
	}
	for i := range knots {
		knots[i] = f.add(bodyDef{GravityScale: physics.Some(0)})
	}
	for i, knot := range knots {
		for range 6 {
			tie(knot, knots[(i+1+d.IntN(len(knots)-1))%len(knots)])
		}
	}
	tie(knots[0], b)
}

// bothWays tries a machine as an articulation, and then in a mesh. It calls ready with one of its bodies before it steps.
func bothWays(t *testing.T, config physics.Config, try func(f fixture, ready func(physics.Body))) {
	config.DisableSleep = true
	t.Run("at once", func(t *testing.T) { try(newWorld(t, config), func(physics.Body) {}) })
	t.Run("in a mesh", func(t *testing.T) {
		f := newWorld(t, config)
		try(f, f.enmesh)
		if physics.Articulations(f.World) > 0 {
			t.Error("the mesh is not iterated")
		}
	})
}

// wheel adds a disc that is hinged to a frame at its centre, and returns its inertia too.
func (f fixture) wheel(frame physics.Body, at vec, radius float64) (wheel physics.Body, hinge physics.Joint, inertia float64) {
	wheel = f.add(bodyDef{Position: at}, physics.Circle(radius).WithFilter(physics.Filter{Group: -1}))
	mass, _ := f.Mass(wheel)
	return wheel, f.join(physics.RevoluteJoint{A: frame, B: wheel, Anchor: at}), mass.Inertia
}

func (f fixture) atwood(massA, massB, ratio float64) (a, b physics.Body, rope physics.Joint) {
	a, b = f.weight(-2, 0, massA), f.weight(2, 0, massB)
	return a, b, f.join(physics.PulleyJoint{A: a, B: b, AnchorA: v(-2, 0), AnchorB: v(2, 0), GroundA: v(-2, 20), GroundB: v(2, 20), Ratio: ratio})
}

func TestAtwoodsMachine(t *testing.T) {
	for _, c := range [][3]float64{{1, 3, 1}, {2, 1, 3}, {1, 2, 2}, {500, 1, 0.5}} {
		bothWays(t, earth(), func(f fixture, ready func(physics.Body)) {
			massA, massB, ratio := c[0], c[1], c[2]
			a, b, rope := f.atwood(massA, massB, ratio)
			ready(a)
			f.run(1)
			rise := gravity * (ratio*massA - massB) / (ratio*ratio*massA + massB) // B's acceleration
			f.near("B's speed", f.state(b).Velocity.Y, rise, 0.01)
			f.near("A's speed", f.state(a).Velocity.Y, -ratio*rise, 0.01)
			f.nearVec("the pull on B", f.joint(rope).Force, v(0, massB*(gravity+rise)), 0.01*massB)
			f.near("the rope's length", f.joint(rope).Position, 20*(1+ratio), 0.002)
			f.near("its rate", f.joint(rope).Speed, 0, 0.002)
		})
	}
}

func TestAPulleysRopeGoesSlackAndCanBeWoundIn(t *testing.T) {
	bothWays(t, earth(), func(f fixture, ready func(physics.Body)) {
		a, b, rope := f.atwood(1, 1, 1)
		ready(a)
		f.must(f.SetVelocity(a, v(0, 10)))
		f.run(0.25)
		f.near("the thrown weight's speed", f.state(a).Velocity.Y, 10-0.25*gravity, 1e-9)
		f.near("the other's", f.state(b).Velocity.Y, -0.25*gravity, 1e-9)
		f.near("the tension", f.joint(rope).Force.Len(), 0, 0)
		f.run(1.25) // the jerk keeps the momentum along the rope
		f.near("the speed after the jerk", f.state(a).Velocity.Y, 5, 0.01)
		f.must(f.SetTarget(rope, 39.5))
		f.run(1)
		f.near("the length", f.joint(rope).Position, 39.5, 0.002)
	})
}

func TestASwingingPulleyKeepsItsEnergy(t *testing.T) {
	bothWays(t, earth(), func(f fixture, ready func(physics.Body)) {
		a, b := f.weight(-5, 0, 1), f.weight(6, 0, 2.1)
		rope := f.join(physics.PulleyJoint{A: a, B: b, AnchorA: v(-5, 0.1), AnchorB: v(6, 0.1), GroundA: v(-8, 8), GroundB: v(8, 8), Ratio: 2})
		ready(a)
		start, length := f.energy(), f.joint(rope).Position
		for range 5 {
			f.run(1)
			f.near("the energy", f.energy(), start, 0.1) // of 10 that the swings hold
			f.near("the length", f.joint(rope).Position, length, 0.002)
		}
	})
}

func TestAWeightThatReachesItsPulleyGainsNoEnergy(t *testing.T) {
	bothWays(t, earth(), func(f fixture, ready func(physics.Body)) {
		a, b := f.weight(-2.2, 0, 1), f.weight(2, 0, 20)
		f.join(physics.PulleyJoint{A: a, B: b, AnchorA: v(-2.2, 0), AnchorB: v(2, 0), GroundA: v(-2, 2), GroundB: v(2, 2)})
		ready(a)
		start := f.energy()
		for range 20 {
			f.run(0.25)
			f.atMost("the energy", f.energy(), start+0.1)
			f.atMost("the heavy one's fall", -f.state(b).Position.Y, 2.1)
		}
	})
}

func TestAGearTrainHasItsReflectedInertia(t *testing.T) {
	for _, apart := range []float64{0, 1} { // whether the axles are given
		bothWays(t, physics.Config{}, func(f fixture, ready func(physics.Body)) {
			first, _, reflected := f.wheel(physics.Body{}, vec{}, 1)
			last, speedUp, lastInertia := first, 1.0, 0.0
			var mesh physics.Joint
			for i, ratio := range []float64{-2, 0.75, -3} {
				at := v(float64(i+1), 0)
				next, _, inertia := f.wheel(physics.Body{}, at, 0.8)
				mesh = f.join(physics.GearJoint{A: last, B: next, Ratio: ratio, AxleA: at.Sub(v(apart, 0)), AxleB: at})
				last, speedUp, lastInertia = next, speedUp*ratio, inertia
				reflected += inertia * speedUp * speedUp
			}
			ready(first)
			for range 60 {
				f.must(f.ApplyTorque(first, 10))
				f.steps(1)
			}
			f.near("the first wheel's spin", f.state(first).Spin, 10/reflected, 0.001)
			f.near("the last one's", f.state(last).Spin, speedUp*10/reflected, 0.005)
			f.near("the torque on it", f.joint(mesh).Torque, lastInertia*speedUp*10/reflected, 0.01)
		})
	}
}

// The slowest wheel is driven so that the fastest reaches up to 2,000 rad/s, which is more than a turn in a substep.
func TestHardDrivenGearsHoldAtAnyRatio(t *testing.T) {
	for _, ratios := range [][]float64{{-200}, {-400}, {400}, {-1000}, {-1e4}, {-1.0 / 400}, {1e-4}, {-20, -20}, {-100, -100}, {-0.1, -0.1, -0.1}} {
		for _, apart := range []float64{0, 3} { // whether the axles are given
			f := newWorld(t, physics.Config{DisableSleep: true})
			first, _, reflected := f.wheel(physics.Body{}, vec{}, 1)
			wheels, speeds := []physics.Body{first}, []float64{1}
			for i, ratio := range ratios {
				at := v(3*float64(i+1), 0)
				next, _, inertia := f.wheel(physics.Body{}, at, 0.5)
				f.join(physics.GearJoint{A: wheels[i], B: next, Ratio: ratio, AxleA: at.Sub(v(apart, 0)), AxleB: at})
				wheels, speeds = append(wheels, next), append(speeds, speeds[i]*ratio)
				reflected += inertia * speeds[i+1] * speeds[i+1]
			}
			slow, fast := 0, len(ratios)
			if math.Abs(speeds[fast]) < 1 {
				slow, fast = fast, slow
			}
			acceleration := min(1/math.Abs(speeds[slow]), 1000/math.Abs(speeds[fast])) // of the first wheel
			for range 120 {
				f.must(f.ApplyTorque(wheels[slow], acceleration*reflected/speeds[slow]))
				f.steps(1)
			}
			for i, wheel := range wheels {
				what := fmt.Sprint("wheel ", i, " of ", ratios, " with axles ", apart, " apart")
				f.near("the spin of "+what, f.state(wheel).Spin/(speeds[i]*acceleration), 2, 1e-3)
				f.nearVec("the place of "+what, f.state(wheel).Position, v(3*float64(i), 0), 1e-5)
			}
		}
	}
}

func TestAFastWheelStaysOnItsHinge(t *testing.T) {
	for _, spin := range []float64{100, 700, -3000} {
		bothWays(t, earth(), func(f fixture, ready func(physics.Body)) {
			wheel, _, _ := f.wheel(physics.Body{}, vec{}, 0.5)
			ready(wheel)
			f.must(f.SetSpin(wheel, spin))
			f.run(2)
			f.near("the spin", f.state(wheel).Spin/spin, 1, 1e-6)
			f.nearVec("the place", f.state(wheel).Position, vec{}, 1e-3)
		})
	}
}

func TestGearsDoNotDriftInThousandsOfTurns(t *testing.T) {
	const ratio, spin = -math.Sqrt2, 250 // over half a turn in each step
	bothWays(t, physics.Config{}, func(f fixture, ready func(physics.Body)) {
		a, hingeA, _ := f.wheel(physics.Body{}, vec{}, 1)
		b, hingeB, _ := f.wheel(physics.Body{}, v(2, 0), 1)
		f.must(errors.Join(f.SetSpin(a, spin), f.SetSpin(b, ratio*spin)))
		f.join(physics.GearJoint{A: a, B: b, Ratio: ratio, AxleB: v(2, 0)})
		ready(a)
		f.run(26)
		f.must(f.Restore(f.AppendSnapshot(nil)))
		f.run(26)
		f.near("A's angle", f.joint(hingeA).Angle, 52*spin, 0.01)
		f.near("B's angle", f.joint(hingeB).Angle, ratio*f.joint(hingeA).Angle, 1e-6)
	})
}

// A planet of radius r that rolls round a fixed sun of radius R turns 1 + R/r times for each turn of its carrier.
func TestAPlanetWheelRollsRoundItsSun(t *testing.T) {
	bothWays(t, physics.Config{}, func(f fixture, ready func(physics.Body)) {
		carrier, arm, inertia := f.wheel(physics.Body{}, vec{}, 2)
		planet, pin, own := f.wheel(carrier, v(2, 0), 0.5)
		mesh := f.join(physics.GearJoint{B: planet, Ratio: -3, AxleB: v(2, 0)})
		ready(carrier)
		for range 240 {
			f.must(f.ApplyTorque(carrier, 30))
			f.steps(1)
		}
		mass, _ := f.Mass(planet)
		f.near("the carrier's spin", f.state(carrier).Spin, 4*30/(inertia+4*mass.Mass+16*own), 0.01)
		f.near("the planet's angle on it", f.joint(pin).Angle, 3*f.joint(arm).Angle, 0.002)
		f.near("the lead", f.joint(mesh).Position, 0, 0.002)
		f.near("its rate", f.joint(mesh).Speed, 0, 0.01)
	})
}

func TestAFallingRackTurnsItsPinion(t *testing.T) {
	bothWays(t, earth(), func(f fixture, ready func(physics.Body)) {
		const radius, mass = 0.5, 0.3
		rack := f.weight(radius, 0, mass)
		pinion, hinge, inertia := f.wheel(physics.Body{}, vec{}, radius)
		f.join(physics.PrismaticJoint{B: rack, Anchor: v(radius, 0), Axis: v(0, 1)})
		f.join(physics.RackJoint{A: rack, B: pinion, Axis: v(0, 1), Radius: radius})
		ready(rack)
		f.run(1)
		f.near("the rack's speed", f.state(rack).Velocity.Y, -gravity*mass/(mass+inertia/(radius*radius)), 0.01)
		f.near("the pinion's angle", f.joint(hinge).Angle, f.state(rack).Position.Y/radius, 0.002)
	})
}

func TestTeleportingAGearboxDoesNotTurnItsWheels(t *testing.T) {
	f := newWorld(t, physics.Config{})
	frame := f.weight(0, 0, 10)
	a, hinge, _ := f.wheel(frame, v(1, 0), 0.5)
	b, _, _ := f.wheel(frame, v(2, 0), 0.5)
	f.join(physics.GearJoint{A: a, B: b, Ratio: -2.5})
	f.must(f.TeleportJointed(frame, v(5, 5), 2))
	f.run(1)
	f.near("a wheel's angle on the frame", f.joint(hinge).Angle, 0, 1e-9)
}

func TestCouplingsRefuseWhatCannotWork(t *testing.T) {
	f := newWorld(t, earth())
	a, b := f.weight(0, 0, 1), f.weight(2, 0, 1)
	for _, def := range []physics.JointDef{
		physics.GearJoint{A: a, B: b}, physics.GearJoint{B: b, Ratio: 1}, physics.GearJoint{A: a, B: b, Ratio: 1, Lead: math.NaN()},
		physics.RackJoint{A: a, B: b, Axis: v(1, 0)}, physics.RackJoint{A: a, B: b, Radius: 1},
		physics.PulleyJoint{B: b, AnchorB: v(2, 0)}, physics.PulleyJoint{A: a, B: b, AnchorB: v(2, 0), Ratio: -1},
		physics.PulleyJoint{A: a, B: b, AnchorB: v(2, 0), Length: physics.Some(-1)},
		physics.PulleyJoint{A: a, B: b}, physics.PulleyJoint{A: a, B: b, GroundA: v(0, 5), GroundB: v(2, 5)},
	} {
		if _, err := f.AddJoint(def); !errors.Is(err, physics.ErrInvalid) {
			t.Errorf("%+v gives %v", def, err)
		}
	}
}

func TestAJointMayWaitForALaterCall(t *testing.T) {
	f := newWorld(t, physics.Config{})
	drone := f.at(0, 9, physics.Circle(1))
	f.must(f.SetMotor(f.join(physics.MotorJoint{B: drone}), physics.Motor{Speed: 2, MaxForce: 100}))
	frame, door := f.scenery(physics.Circle(1)), f.scenery(physics.Circle(1))
	f.join(physics.RevoluteJoint{A: frame, B: door})
	f.must(f.SetKind(door, physics.Dynamic))
	f.must(f.SetVelocity(door, v(1, 0)))
	f.run(1)
	f.near("the drone's spin", f.state(drone).Spin, 2, 1e-6)
	f.nearVec("the door's place", f.state(door).Position, vec{}, 1e-6)
}

func TestAPulleyAtTheOriginCanBeCopied(t *testing.T) {
	f := newWorld(t, earth())
	a, b := f.weight(0, 0, 1), f.weight(0, 0, 1)
	def := physics.PulleyJoint{A: a, B: b, AnchorA: v(0, -1), AnchorB: v(0, -2)} // over one peg
	rope := f.join(def)
	f.must(f.SetJoint(rope, physics.PulleyJoint{A: a, B: b, GroundA: v(0, 5), GroundB: v(2, 5)}))
	live, _ := f.JointDef(rope)
	f.join(live)
}
