package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

const degree = math.Pi / 180

func (f fixture) join(def physics.JointDef) physics.Joint {
	f.t.Helper()
	j, err := f.AddJoint(def)
	f.must(err)
	return j
}

func (f fixture) joint(j physics.Joint) physics.JointState {
	f.t.Helper()
	s, ok := f.JointState(j)
	if !ok {
		f.t.Fatalf("%v is not alive", j)
	}
	return s
}

// weight adds a unit box of the given mass, whose inertia is a sixth of that.
func (f fixture) weight(x, y, mass float64) physics.Body {
	return f.add(bodyDef{Position: v(x, y), Mass: mass}, physics.Box(1, 1))
}

// swingTime returns the mean time between rising zero crossings of a signal.
func (f fixture) swingTime(seconds float64, signal func() float64) float64 {
	var crossings []float64
	for step, last := 0.0, signal(); step < seconds/dt; step++ {
		f.steps(1)
		now := signal()
		if last < 0 && now >= 0 {
			crossings = append(crossings, (step+last/(last-now))*dt)
		}
		last = now
	}
	if len(crossings) < 2 {
		f.t.Fatalf("%d swings", len(crossings))
	}
	return (crossings[len(crossings)-1] - crossings[0]) / float64(len(crossings)-1)
}

func restless(config physics.Config) physics.Config {
	config.DisableSleep = true
	return config
}

func TestPendulumPeriod(t *testing.T) {
	const length, swing = 2.0, 0.2
	at := v(length*math.Sin(swing), -length*math.Cos(swing))
	for name, inertia := range map[string]float64{"hinge": length*length + 1.0/6, "rod": length * length, "rope": length * length} {
		f := newWorld(t, earth())
		bob := f.weight(at.X, at.Y, 1)
		f.join(map[string]physics.JointDef{
			"hinge": physics.RevoluteJoint{B: bob},
			"rod":   physics.DistanceJoint{B: bob, AnchorB: at},
			"rope":  physics.DistanceJoint{B: bob, AnchorB: at, Limit: physics.Limit{Max: physics.Some(length)}},
		}[name])
		energy, want := f.energy(), 2*math.Pi*math.Sqrt(inertia/(gravity*length))*(1+swing*swing/16)
		f.near(name+"'s period", f.swingTime(20, func() float64 { return f.state(bob).Position.X }), want, 0.001*want)
		f.near(name+"'s energy", f.energy(), energy, 0.02*(energy+gravity*length))
	}
}

func TestWhirlingKeepsItsSpeedAndPullsInward(t *testing.T) {
	const spin, radius = 10.0, 2.0
	for _, hinged := range []bool{true, false} {
		f := newWorld(t, physics.Config{})
		b := f.add(bodyDef{Position: v(radius, 0), Velocity: v(0, spin*radius), Spin: spin}, physics.Box(1, 1))
		var def physics.JointDef = physics.DistanceJoint{B: b, AnchorB: v(radius, 0)}
		if hinged {
			def = physics.RevoluteJoint{B: b}
		}
		j := f.join(def)
		f.run(2)
		f.near("speed", f.state(b).Velocity.Len(), spin*radius, 0.01*spin*radius)
		f.near("force", f.joint(j).Force.Len(), f.state(b).Velocity.LenSq()/radius, 0.01*spin*spin*radius)
		f.near("angle", f.joint(j).Angle, 2*spin, 0.2)
	}
}

func TestSpringsHaveTheirFrequencyAndSag(t *testing.T) {
	const hertz, omega = 1.5, 2 * math.Pi * 1.5
	spring, up := physics.Spring{Hertz: hertz}, v(0, 1)
	for name, def := range map[string]func(b physics.Body) physics.JointDef{
		"distance": func(b physics.Body) physics.JointDef {
			return physics.DistanceJoint{B: b, AnchorA: v(0, 3), Spring: spring}
		},
		"prismatic, off centre": func(b physics.Body) physics.JointDef {
			return physics.PrismaticJoint{B: b, Anchor: v(2, 1), Axis: up, Spring: spring}
		},
		"wheel": func(b physics.Body) physics.JointDef { return physics.WheelJoint{B: b, Axis: up, Spring: spring} },
		"weld":  func(b physics.Body) physics.JointDef { return physics.WeldJoint{B: b, Linear: spring} },
		"motor": func(b physics.Body) physics.JointDef { return physics.MotorJoint{B: b, Linear: spring} },
		"mouse": func(b physics.Body) physics.JointDef { return physics.MouseJoint{B: b, Spring: spring} },
	} {
		f := newWorld(t, restless(earth()))
		b := f.weight(0, 0, 3)
		f.join(def(b))
		const sag = gravity / (omega * omega)
		f.near(name+" period", f.swingTime(3, func() float64 { return f.state(b).Position.Y + sag }), 1/hertz, 0.005/hertz)

		f, spring.Damping = newWorld(t, restless(earth())), 1
		b = f.weight(0, 0, 3)
		j := f.join(def(b))
		f.run(3)
		spring.Damping = 0
		f.nearVec(name+" sag", f.state(b).Position, v(0, -sag), 0.002)
		f.nearVec(name+" force", f.joint(j).Force, v(0, 3*gravity), 0.1)
	}
}

func TestAngularSpringsSwingAboutTheAnchor(t *testing.T) {
	spring := physics.Spring{Hertz: 1}
	for _, weld := range []bool{false, true} {
		f := newWorld(t, restless(physics.Config{}))
		b := f.weight(3, 0, 2)
		var def physics.JointDef = physics.RevoluteJoint{B: b, Angle: 0.2, Spring: spring}
		if weld {
			def = physics.WeldJoint{B: b, Angle: 0.2, Angular: spring}
		}
		j := f.join(def)
		f.near("period", f.swingTime(4, func() float64 { return f.joint(j).Angle }), 1, 0.005)
	}
}

func TestSpringDampingRatio(t *testing.T) {
	const ratio = 0.3
	f := newWorld(t, physics.Config{})
	j := f.join(physics.PrismaticJoint{B: f.weight(0, 0, 1), Axis: v(3, 4), Spring: physics.Spring{Hertz: 0.5, Damping: ratio}, Target: 1})
	peak := 0.0
	for range 90 {
		f.steps(1)
		peak = max(peak, f.joint(j).Position)
	}
	f.near("overshoot", peak-1, math.Exp(-math.Pi*ratio/math.Sqrt(1-ratio*ratio)), 0.01)
}

func TestHingeAnglesPassHalfATurn(t *testing.T) {
	f := newWorld(t, physics.Config{})
	limited := f.join(physics.RevoluteJoint{
		B: f.weight(2, 0, 1), Limit: physics.Between(-400*degree, 270*degree), Motor: physics.Motor{Speed: 4, MaxForce: 100},
	})
	sprung := f.join(physics.RevoluteJoint{
		B: f.weight(22, 0, 1), Anchor: v(20, 0), Spring: physics.Spring{Hertz: 2, Damping: 1}, Target: 135 * degree,
	})
	f.run(3)
	f.near("upper limit", f.joint(limited).Angle/degree, 270, 0.1)
	f.near("target", f.joint(sprung).Angle/degree, 135, 0.1)
	f.must(f.SetMotor(limited, physics.Motor{Speed: -8, MaxForce: 100}))
	f.must(f.SetTarget(sprung, -500*degree))
	f.run(3)
	f.near("lower limit", f.joint(limited).Angle/degree, -400, 0.1)
	f.near("new target", f.joint(sprung).Angle/degree, -500, 0.1)
}

func TestMotorsAccelerateAtTheirForceUpToTheirSpeed(t *testing.T) {
	const mass = 6.0 // so the inertia is 1
	motor, right := physics.Motor{Speed: 2, MaxForce: 3}, v(1, 0)
	for _, c := range []struct {
		inertia float64
		angular bool
		def     func(b physics.Body) physics.JointDef
	}{
		{1 + mass, true, func(b physics.Body) physics.JointDef { return physics.RevoluteJoint{B: b, Anchor: right, Motor: motor} }},
		{1, true, func(b physics.Body) physics.JointDef { return physics.WheelJoint{B: b, Axis: right, Motor: motor} }},
		{1, true, func(b physics.Body) physics.JointDef { return physics.MotorJoint{B: b, Motor: motor} }},
		{mass, false, func(b physics.Body) physics.JointDef {
			return physics.PrismaticJoint{B: b, Axis: v(1, 1), Motor: motor}
		}},
		{mass, false, func(b physics.Body) physics.JointDef {
			return physics.DistanceJoint{B: b, AnchorA: right, Motor: motor}
		}},
		{mass, false, func(b physics.Body) physics.JointDef {
			return physics.MotorJoint{B: b, Velocity: v(1.2, 1.6), MaxForce: 3}
		}},
	} {
		f := newWorld(t, physics.Config{})
		j := f.join(c.def(f.weight(0, 0, mass)))
		read := func() (speed, force float64) {
			if s := f.joint(j); c.angular {
				return s.Spin, s.Torque
			}
			return f.joint(j).Speed, f.joint(j).Force.Len()
		}
		f.run(0.5)
		speed, force := read()
		f.near("speed while accelerating", speed, 0.5*motor.MaxForce/c.inertia, 1e-3)
		f.near("force", force, motor.MaxForce, 1e-6)
		f.run(5)
		speed, _ = read()
		f.near("final speed", speed, motor.Speed, 1e-3)
	}
}

func TestLimitsStopAFall(t *testing.T) {
	for _, way := range []float64{1, -1} { // toward the upper limit, then the lower
		axis := v(0, -way)
		for _, def := range []func(b physics.Body) physics.JointDef{
			func(b physics.Body) physics.JointDef {
				return physics.PrismaticJoint{B: b, Axis: axis, Limit: physics.Between(-2, 2)}
			},
			func(b physics.Body) physics.JointDef {
				return physics.WheelJoint{B: b, Axis: axis, Limit: physics.Between(-2, 2)}
			},
			func(b physics.Body) physics.JointDef {
				return physics.DistanceJoint{B: b, AnchorA: v(0, 5*way), Limit: physics.Between(3, 7)}
			},
		} {
			f := newWorld(t, earth())
			b := f.weight(0, 0, 2)
			j := f.join(def(b))
			f.run(0.5)
			f.near("free fall", f.state(b).Velocity.Y, -0.5*gravity, 1e-9)
			for range 60 {
				f.steps(1)
				f.atMost("depth", -f.state(b).Position.Y, 2.001)
			}
			f.nearVec("rest", f.state(b).Position, v(0, -2), 0.001)
			f.nearVec("force", f.joint(j).Force, v(0, 2*gravity), 0.01)
		}
	}
}

func TestCantileversBearForceAndTorque(t *testing.T) {
	for _, def := range []func(b physics.Body) physics.JointDef{
		func(b physics.Body) physics.JointDef { return physics.WeldJoint{B: b} },
		func(b physics.Body) physics.JointDef { return physics.PrismaticJoint{B: b, Axis: v(1, 0)} },
		func(b physics.Body) physics.JointDef {
			return physics.RevoluteJoint{B: b, Limit: physics.Between(0, 1)}
		},
		func(b physics.Body) physics.JointDef {
			return physics.RevoluteJoint{B: b, Motor: physics.Motor{MaxForce: 61}}
		},
	} {
		f := newWorld(t, earth())
		b := f.weight(3, 0, 2)
		j := f.join(def(b))
		f.run(1)
		f.nearVec("place", f.state(b).Position, v(3, 0), 0.005)
		f.nearVec("force", f.joint(j).Force, v(0, 2*gravity), 0.05)
		f.near("torque", f.joint(j).Torque, 3*2*gravity, 0.1)
	}
}

// A bead on a rod that turns at w is flung out as cosh(wt).
func TestSliderTurnsWithAKinematicBody(t *testing.T) {
	f := newWorld(t, physics.Config{})
	rod := f.add(bodyDef{Kind: physics.Kinematic, Spin: 2})
	bead := f.add(bodyDef{Position: v(1, 0), Velocity: v(0, 2), Spin: 2}, physics.Circle(0.2))
	j := f.join(physics.PrismaticJoint{A: rod, B: bead, Offset: v(1, 0), Axis: v(1, 0)})
	f.run(1)
	f.near("position", f.joint(j).Position, math.Cosh(2), 0.02)
	f.near("speed", f.joint(j).Speed, 2*math.Sinh(2), 0.05)
	f.near("angle", f.state(bead).Angle(), 2, 1e-3)
}

func TestBungeeNeverPushes(t *testing.T) {
	f := newWorld(t, earth())
	b := f.weight(0, 0, 1)
	f.join(physics.DistanceJoint{B: b, AnchorA: v(0, 1), Length: physics.Some(4), Spring: physics.Spring{Hertz: 1, Damping: 1}, Bungee: true})
	f.run(0.4)
	f.near("free fall", f.state(b).Velocity.Y, -0.4*gravity, 1e-9)
	f.run(4)
	f.near("rest", f.state(b).Position.Y, -3-gravity/(4*math.Pi*math.Pi), 0.005)
}

func TestMouseFollowsItsTargetWithBoundedForce(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.weight(0, 0, 2)
	j := f.join(physics.MouseJoint{B: b, Spring: physics.Spring{MaxForce: 100}})
	f.must(f.SetTargetPoint(j, v(3, 4)))
	f.run(0.1)
	f.nearVec("velocity", f.state(b).Velocity, v(3, 4), 1e-6)
	f.run(8)
	f.nearVec("place", f.state(b).Position, v(3, 4), 1e-3)
}

func TestJointsKeepMomentum(t *testing.T) {
	for i := range 5 {
		f := newWorld(t, physics.Config{})
		a := f.add(bodyDef{Velocity: v(1, 2), Spin: 3}, physics.Box(1, 2))
		b := f.add(bodyDef{Position: v(2, 0), Velocity: v(0, -1)}, physics.Box(1, 1))
		at, spring := v(1, 0.5), physics.Spring{Hertz: 1}
		f.join([]physics.JointDef{
			physics.RevoluteJoint{A: a, B: b, Anchor: at},
			physics.WeldJoint{A: a, B: b, Anchor: at},
			physics.DistanceJoint{A: a, B: b, AnchorA: v(0, 1), AnchorB: at},
			physics.PrismaticJoint{A: a, B: b, Anchor: at, Axis: v(1, 0), Spring: spring},
			physics.WheelJoint{A: a, B: b, Anchor: at, Axis: v(1, 1), Spring: spring, Motor: physics.Motor{Speed: 1, MaxForce: 1}},
		}[i])
		angular := func() (total float64) {
			for b := range f.Bodies() {
				m, _ := f.Mass(b)
				total += m.Mass*f.state(b).Position.Cross(f.state(b).Velocity) + m.Inertia*f.state(b).Spin
			}
			return total
		}
		momentum, spin := f.momentum(), angular()
		f.run(5)
		f.nearVec("momentum", f.momentum(), momentum, 1e-9)
		f.near("angular momentum", angular(), spin, 0.005)
	}
}
