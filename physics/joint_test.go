package physics_test

import (
	"errors"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

// everyJoint returns a definition of each type, with most settings in use, for bodies near a point.
func everyJoint(a, b physics.Body, at vec) []physics.JointDef {
	spring, motor := physics.Spring{Hertz: 2, Damping: 0.2, MaxForce: 500}, physics.Motor{Speed: 3, MaxForce: 4}
	limit, axis := physics.Between(-0.5, 9), v(1, 2)
	return []physics.JointDef{
		physics.DistanceJoint{A: a, B: b, AnchorA: at, AnchorB: at.Add(axis), Spring: spring, Limit: limit, Motor: motor, UserData: 1},
		physics.RevoluteJoint{A: a, B: b, Anchor: at, Spring: spring, Target: 5, Limit: limit, Motor: motor, BreakForce: 1e9},
		physics.RevoluteJoint{A: a, B: b, Anchor: at, Collide: true},
		physics.PrismaticJoint{A: a, B: b, Anchor: at, Axis: axis, Spring: spring, Target: 1, Limit: limit, Motor: motor},
		physics.WeldJoint{A: a, B: b, Anchor: at, Angular: spring, BreakTorque: 1e9},
		physics.WheelJoint{A: a, B: b, Anchor: at, Axis: axis, Spring: spring, Limit: limit, Motor: motor},
		physics.MotorJoint{A: a, B: b, Anchor: at, Velocity: axis, MaxForce: 2, Motor: motor, Linear: spring, Angular: spring, Target: 1},
		physics.MouseJoint{B: b, Anchor: at, Offset: v(0.1, 0)},
		physics.FilterJoint{A: a, B: b, UserData: 2},
		physics.GearJoint{A: a, B: b, Ratio: -1.5, BreakTorque: 1e9},
		physics.GearJoint{A: a, B: b, Ratio: 0.7, AxleB: at.Add(v(1, -0.5)), Lead: 0.1},
		physics.RackJoint{A: a, B: b, Axle: at, Axis: axis, Radius: 0.5, Lead: 0.1},
		physics.PulleyJoint{A: a, B: b, AnchorA: at.Sub(axis), AnchorB: at, GroundA: at.Add(v(0, -9)), GroundB: at.Add(v(1, -9)), Ratio: 2},
	}
}

func TestJointDefRemakesTheJoint(t *testing.T) {
	for i := range everyJoint(physics.Body{}, physics.Body{}, vec{}) {
		var ends [2]vec
		for remake := range 2 {
			f := newWorld(t, physics.Config{})
			a := f.add(bodyDef{Spin: 1, Angle: 1}, physics.Box(1, 2).At(v(0.2, 0), 0))
			b := f.add(bodyDef{Position: v(3, 0), Velocity: v(0, 1)}, physics.Box(1, 1))
			made := everyJoint(a, b, v(2, 0.5))[i]
			j := f.join(made)
			f.run(2)
			if remake == 1 {
				def, _ := f.JointDef(j)
				before := f.joint(j)
				f.must(f.RemoveJoint(j))
				after := f.joint(f.join(def))
				if reflect.TypeOf(def) != reflect.TypeOf(made) || after.A != before.A || after.UserData != before.UserData {
					t.Errorf("%T came back as %+v", made, def)
				}
				if _, ok := reflect.TypeOf(def).FieldByName("Angle"); ok {
					f.near("angle", after.Angle, before.Angle, 1e-12)
				}
				f.near("position", after.Position, before.Position, 1e-12)
				f.nearVec("anchor", after.AnchorB, before.AnchorB, 1e-12)
			}
			f.run(1)
			ends[remake] = f.state(b).Pose().Apply(v(1, 0))
		}
		if off := ends[1].Sub(ends[0]).Len(); !(off < 0.01) {
			t.Errorf("joint %d went on differently by %g once remade", i, off)
		}
	}
}

func TestJointBreaksPastItsForceOrTorque(t *testing.T) {
	const force, torque = 2 * gravity, 3 * 2 * gravity
	for _, c := range []struct {
		force, torque float64
		breaks        bool
	}{{1.03 * force, 1.03 * torque, false}, {0.97 * force, 0, true}, {0, 0.97 * torque, true}} {
		f := newWorld(t, earth())
		wall, b := f.add(bodyDef{Kind: physics.Static}), f.weight(3, 0, 2)
		j := f.join(physics.WeldJoint{A: wall, B: b, BreakForce: c.force, BreakTorque: c.torque, UserData: 7})
		var broken []physics.Break
		for range 60 {
			f.steps(1)
			broken = append(broken, f.Events().Broken...)
		}
		_, alive := f.JointState(j)
		if fell := f.state(b).Position.Y < -4; alive == c.breaks || fell != c.breaks || !c.breaks && len(broken) > 0 {
			t.Errorf("%+v: alive %v, fell %v, events %v", c, alive, fell, broken)
		}
		if c.breaks {
			if len(broken) != 1 || broken[0].Joint != j || broken[0].A != wall || broken[0].B != b || broken[0].UserData != 7 {
				t.Fatalf("events are %+v", broken)
			}
			f.near("force", broken[0].Force.Y, force, 0.03*force)
		}
	}
}

func TestAJerkShorterThanAStepBreaksARope(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.add(bodyDef{Velocity: v(6, 0)}, physics.Box(1, 1))
	f.join(physics.DistanceJoint{B: b, Limit: physics.Limit{Max: physics.Some(0.01)}, BreakForce: 0.9 * 6 / dt})
	if f.steps(1); len(f.Events().Broken) != 1 {
		t.Error("the rope held")
	}
}

func TestJointedBodiesCollideOnlyIfAsked(t *testing.T) {
	f := newWorld(t, earth())
	floor, b := f.floor(), f.weight(0, 0.5, 1)
	def := physics.PrismaticJoint{A: floor, B: b, Axis: v(0, 1), Collide: true}
	j := f.join(def)
	f.run(1)
	f.near("height", f.state(b).Position.Y, 0.5, 0.005)
	def.Collide = false
	f.must(f.SetJoint(j, def))
	if f.steps(1); len(f.Events().Ended) != 1 {
		t.Errorf("%d contacts ended", len(f.Events().Ended))
	}
	ghost := f.weight(5, 0.5, 1)
	f.join(physics.FilterJoint{A: ghost, B: floor})
	f.run(1)
	f.near("speed on the slider", f.state(b).Velocity.Y, -gravity*(1+dt), 1e-6)
	f.near("speed of the filtered body", f.state(ghost).Velocity.Y, -gravity, 1e-6)
}

func TestSleeperOnAJointReactsInTheNextStep(t *testing.T) {
	type rig struct {
		fixture
		hook, upper physics.Body
		joint       physics.Joint
	}
	for name, change := range map[string]func(r rig) error{
		"joint removed": func(r rig) error { return r.RemoveJoint(r.joint) },
		"hook removed":  func(r rig) error { return r.Remove(r.hook) },
		"hook disabled": func(r rig) error { return r.SetDisabled(r.hook, true) },
		"hook moves":    func(r rig) error { return r.SetVelocity(r.hook, v(0, 1)) },
		"hook jumps":    func(r rig) error { return r.Teleport(r.hook, v(0, 1), 0) },
		"rod longer":    func(r rig) error { return r.SetTarget(r.joint, 3) },
		"rod a spring":  func(r rig) error { return r.SetSpring(r.joint, physics.Spring{Hertz: 1}) },
		"rod a rope":    func(r rig) error { return r.SetLimit(r.joint, physics.Between(0, 5)) },
		"rod a winch":   func(r rig) error { return r.SetMotor(r.joint, physics.Motor{Speed: -1, MaxForce: 100}) },
		"tied to a moving body": func(r rig) error {
			kite := r.add(bodyDef{Position: v(2, -2), Velocity: v(5, 0)}, physics.Circle(0.5))
			_, err := r.AddJoint(physics.WeldJoint{A: kite, B: r.upper, Anchor: v(0, -2)})
			return err
		},
	} {
		f := newWorld(t, earth())
		hook, upper, lower := f.add(bodyDef{Kind: physics.Kinematic}), f.weight(0, -2, 1), f.weight(0, -4, 1)
		j := f.join(physics.DistanceJoint{A: hook, B: upper, AnchorB: v(0, -2)})
		f.join(physics.WeldJoint{A: upper, B: lower, Anchor: v(0, -3)})
		if f.run(2); !f.Asleep(lower) {
			t.Fatal("it did not fall asleep")
		}
		f.near("force while asleep", f.joint(j).Force.Y, 2*gravity, 0.01)
		before := f.state(lower).Position
		f.must(change(rig{f, hook, upper, j}))
		if f.steps(1); f.state(lower).Position.Sub(before).Len() < 5e-4 {
			t.Errorf("%s: it did not move", name)
		}
	}
}

func TestJoiningSleepersLetsThemSleep(t *testing.T) {
	f := newWorld(t, physics.Config{})
	a, b := f.add(bodyDef{Asleep: true}, physics.Box(1, 1)), f.add(bodyDef{Asleep: true, Position: v(3, 0)}, physics.Box(1, 1))
	j := f.join(physics.RevoluteJoint{A: a, B: b, Anchor: v(1.5, 0)})
	f.must(f.SetMotor(j, physics.Motor{}))
	if f.steps(1); f.Stats().Awake != 0 {
		t.Error("they woke")
	}
	f.must(f.SetVelocity(a, v(1, 0)))
	f.steps(1)
	f.near("shared speed", f.state(b).Velocity.X, 0.5, 0.01)
}

func TestSlowMotorStaysAwakeUntilItsLimit(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.add(bodyDef{Asleep: true}, physics.Box(1, 1))
	j := f.join(physics.RevoluteJoint{B: b, Motor: physics.Motor{Speed: 0.01, MaxForce: 1}, Limit: physics.Between(0, 0.03)})
	f.run(2)
	f.near("angle", f.joint(j).Angle, 0.02, 1e-4)
	if f.run(2); !f.Asleep(b) {
		t.Error("it is awake at its limit")
	}
}

func TestJointsFollowTheirBodies(t *testing.T) {
	f := newWorld(t, earth())
	a, b, c := f.weight(0, -1, 1), f.weight(0, -3, 1), f.weight(0, -5, 1)
	top := f.join(physics.RevoluteJoint{B: a})
	middle := f.join(physics.RevoluteJoint{A: a, B: b, Anchor: v(0, -2)})
	bottom := f.join(physics.RevoluteJoint{A: b, B: c, Anchor: v(0, -4)})
	if got := slices.Collect(f.JointsOf(b)); !slices.Equal(got, []physics.Joint{middle, bottom}) {
		t.Errorf("the middle body has %v", got)
	}
	f.must(f.SetMass(a, geom.Mass{Mass: 5, Inertia: 1, Center: v(0, 0.3)}))
	f.must(f.SetDisabled(c, true))
	f.run(1)
	f.nearVec("anchor after the centre of mass moved", f.joint(top).AnchorB, vec{}, 1e-3)
	f.near("load without the disabled body", f.joint(top).Force.Y, 6*gravity, 0.05)
	f.must(f.SetDisabled(c, false))
	f.run(1)
	f.near("load with it", f.joint(top).Force.Y, 7*gravity, 0.05)
	f.must(f.Remove(b))
	if got := slices.Collect(f.Joints()); !slices.Equal(got, []physics.Joint{top}) || len(slices.Collect(f.JointsOf(c))) != 0 {
		t.Errorf("joints left: %v", got)
	}
}

func TestJointsReachAcrossAPeriodicEdge(t *testing.T) {
	for i := range 3 {
		var spins [2]float64
		for k, bounds := range []physics.Bounds{{}, torus(v(-5, -5), v(5, 5))} {
			f := newWorld(t, physics.Config{Bounds: bounds})
			a := f.add(bodyDef{Position: v(4, 0), Velocity: v(3, 4)}, physics.Box(1, 1))
			b := f.add(bodyDef{Position: v(6, 0), Velocity: v(3, 3)}, physics.Box(1, 1))
			j := f.join(everyJoint(a, b, v(5.2, 0))[i])
			f.run(3)
			spins[k] = f.joint(j).Angle
		}
		if math.Abs(spins[0]-spins[1]) > 1e-6 {
			t.Errorf("joint %d turned by %v in the plane and %v on the torus", i, spins[0], spins[1])
		}
	}
}

func TestBadJointsChangeNothing(t *testing.T) {
	f := newWorld(t, earth())
	a, b, gone := f.weight(0, 0, 1), f.weight(2, 0, 1), f.weight(9, 0, 1)
	weld, hinge := f.join(physics.WeldJoint{A: a, B: b}), f.join(physics.RevoluteJoint{B: a})
	stale := f.join(physics.WeldJoint{A: a, B: gone})
	f.must(f.Remove(gone))
	before, _ := f.JointDef(hinge)
	add := func(def physics.JointDef) error {
		_, err := f.AddJoint(def)
		return err
	}
	for want, errs := range map[error][]error{
		physics.ErrInvalid: {
			add(nil), add((*physics.WeldJoint)(nil)), add(physics.WeldJoint{A: a, B: a}),
			add(physics.RevoluteJoint{B: b, Anchor: v(math.NaN(), 0)}),
			add(physics.RevoluteJoint{B: b, Limit: physics.Between(1, 0)}),
			add(physics.PrismaticJoint{B: b}),
			add(physics.DistanceJoint{B: b, Length: physics.Some(-1)}),
			add(physics.MouseJoint{B: b, Spring: physics.Spring{Hertz: -1}}),
			add(physics.WeldJoint{B: b, BreakForce: math.Inf(1)}),
			f.SetMotor(weld, physics.Motor{}), f.SetMotor(hinge, physics.Motor{MaxForce: -1}),
			f.SetTargetPoint(hinge, vec{}), f.SetTarget(hinge, math.NaN()),
			f.SetJoint(hinge, physics.WeldJoint{B: a}), f.SetJoint(hinge, physics.RevoluteJoint{B: b}),
		},
		physics.ErrStale: {
			add(physics.WeldJoint{A: gone, B: b}), add(physics.WeldJoint{A: a}), f.RemoveJoint(stale),
			f.RemoveJoint(physics.Joint{}), f.SetLimit(stale, physics.Limit{}), f.SetJoint(stale, before),
		},
	} {
		for i, err := range errs {
			if !errors.Is(err, want) {
				t.Errorf("call %d gave %v, want %v", i, err, want)
			}
		}
	}
	if after, _ := f.JointDef(hinge); after != before || len(slices.Collect(f.Joints())) != 2 {
		t.Errorf("the hinge is now %+v", after)
	}
}

// jointedHeap is one island of many tiles, with every type of joint in it and long chains across it.
func jointedHeap(t *testing.T, config physics.Config) fixture {
	f := newWorld(t, restless(config))
	f.floor()
	const columns, rows = 60, 10
	for k := range columns * rows / 2 {
		at := v(float64(k%(columns/2))*2-columns/2, float64(k/(columns/2))+0.5)
		a, b := f.at(at.X, at.Y, physics.Circle(0.5)), f.at(at.X+1, at.Y, physics.Circle(0.5))
		defs := everyJoint(a, b, at.Add(v(0.5, 0)))
		f.join(defs[k%len(defs)])
	}
	f.chain("bars", v(-28, rows+0.1), v(1, 0), 55, 50)
	f.chain("ropes", v(-28, rows+0.1), v(1, 0), 40, 50)
	f.chain("bars", v(100, 50), v(1, 0), 30, 50)
	return f
}

func TestJointsGiveTheSameBitsAndAllocateNothing(t *testing.T) {
	var want uint64
	for i, config := range []physics.Config{{Workers: 1}, {Workers: 3}, {Workers: 2, GenericKernels: true}} {
		config.Gravity = earth().Gravity
		f := jointedHeap(t, config)
		f.steps(unlessShort(90, 20))
		if i == 0 {
			want = f.Hash()
		}
		if f.Hash() != want || f.Stats().Tiles < 2 || !(f.topSpeed() < 100) {
			t.Errorf("%+v: hash %x, want %x; %d tiles; top speed %v", config, f.Hash(), want, f.Stats().Tiles, f.topSpeed())
		}
		if i == 1 && !testing.Short() {
			if allocs := pooltest.AllocsPerRun(1, func() { f.steps(20) }); allocs != 0 {
				t.Errorf("%v allocations in 20 steps", allocs)
			}
		}
	}
}
