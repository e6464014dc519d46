package physics_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// stepHalting takes a step that must halt just the given bodies, and leave them as they were but at rest.
func (f fixture) stepHalting(seconds float64, bodies ...physics.Body) {
	f.t.Helper()
	var before []physics.State
	for _, b := range bodies {
		before = append(before, f.state(b))
	}
	f.must(f.Step(seconds))
	if got := f.Events().Halted; !slices.Equal(got, bodies) {
		f.t.Fatalf("halted %v, want %v", got, bodies)
	}
	for i, b := range bodies {
		f.wantPutBack(b, before[i], true)
	}
}

func (f fixture) wantPutBack(b physics.Body, before physics.State, disabled bool) {
	f.t.Helper()
	def, _ := f.BodyDef(b)
	f.nearVec("the place", def.Position, before.Position, 1e-9)
	f.near("the turn", before.Rotation.Relative(f.state(b).Rotation).Angle(), 0, 1e-9)
	if def.Velocity != (vec{}) || def.Spin != 0 || def.Disabled != disabled {
		f.t.Errorf("%v is %+v, want it at rest with Disabled %v", b, def, disabled)
	}
}

// A free bead on a rod that spins at w moves out as cosh(w t), and would overflow within a minute.
func TestARunawayIsHaltedOnceAndCanComeBack(t *testing.T) {
	f := newWorld(t, wakeful())
	rod := f.add(bodyDef{Kind: physics.Kinematic, Position: v(0, 100), Spin: 15})
	bead := f.at(1, 100, physics.Circle(0.1))
	rail := f.join(physics.PrismaticJoint{A: rod, B: bead, Anchor: v(1, 100), Axis: v(1, 0)})
	var halted []physics.Body
	for range 3600 {
		before := f.state(bead)
		f.steps(1)
		if halted = append(halted, f.Events().Halted...); len(f.Events().Halted) > 0 {
			f.wantPutBack(bead, before, true)
		}
		def, _ := f.BodyDef(bead)
		f.must(f.Remove(f.add(def)))
	}
	if !slices.Equal(halted, []physics.Body{bead}) {
		t.Fatalf("halted %v, want the bead once", halted)
	}
	f.must(f.RemoveJoint(rail))
	f.must(f.SetDisabled(bead, false))
	f.must(f.Teleport(bead, vec{}, 0))
	f.run(1)
	f.nearVec("its velocity in free fall", f.state(bead).Velocity, v(0, -gravity), 1e-9)
}

func TestEveryWayOutOfRangeIsHalted(t *testing.T) {
	const most = 1e15
	pull := func(s physics.FieldSample) { s.AX[0] += 1e20 }
	for name, c := range map[string]struct {
		def  bodyDef
		push func(fixture, physics.Body)
	}{
		"far":       {def: bodyDef{Position: v(most, 0), Velocity: v(60, 0), Spin: 1e13}},
		"kinematic": {def: bodyDef{Kind: physics.Kinematic, Position: v(0, -most), Velocity: v(0, -60), Spin: 7}},
		"force":     {bodyDef{Mass: 1e-6, Spin: 3}, func(f fixture, b physics.Body) { f.must(f.ApplyForce(b, v(most, 0))) }},
		"torque": {bodyDef{}, func(f fixture, b physics.Body) {
			f.must(f.SetMass(b, geom.Mass{Mass: 1, Inertia: 0.01, Center: v(0.5, 0)}))
			f.must(f.ApplyTorque(b, most))
		}},
		"field": {bodyDef{Velocity: v(most, 0)}, func(f fixture, _ physics.Body) {
			f.field(physics.UniformField{Acceleration: v(most, 0)})
		}},
		"custom field": {bodyDef{}, func(f fixture, _ physics.Body) { f.SetCustomField(pull) }},
	} {
		t.Run(name, func(t *testing.T) {
			for method := range physics.RK4 + 1 {
				for _, shapes := range [][]physics.ShapeDef{{}, {physics.Circle(1)}, {physics.Box(1, 1), physics.Box(2, 1)}} {
					f, def := newWorld(t, physics.Config{Integrator: method}), c.def
					def.Position, def.Angle = def.Position.Add(v(0, 0.1)), 2
					b := f.add(def, shapes...)
					if c.push != nil {
						c.push(f, b)
					}
					f.stepHalting(dt, b)
					f.stepHalting(dt)
				}
			}
		})
	}
}

func TestTheEdgeOfTheRangeIsWithinIt(t *testing.T) {
	f := newWorld(t, physics.Config{})
	f.add(bodyDef{Position: v(1e15, -1e15), Velocity: v(-1e15, 1e15), Spin: 1e15}, physics.Circle(1))
	f.stepHalting(dt)
}

func TestWhatARunawayHeldIsPutBackAndStaysEnabled(t *testing.T) {
	for _, kind := range []physics.Kind{physics.Dynamic, physics.Kinematic} {
		f := newWorld(t, physics.Config{})
		leader := f.add(bodyDef{Kind: kind, Position: v(1e15-10, 0)}, physics.Circle(1))
		wheel := f.add(bodyDef{Position: v(1e15-1000, 0), Spin: 20}, physics.Circle(1))
		rope := f.join(physics.MotorJoint{A: leader, B: wheel, Anchor: v(1e15-1000, 0)})
		f.run(1)
		f.must(f.SetVelocity(leader, v(6000, 0)))
		f.must(f.SetVelocity(wheel, v(0, 60)))
		before := f.state(wheel)
		f.stepHalting(dt, leader)
		f.wantPutBack(wheel, before, false)
		f.near("the joint's angle", f.joint(rope).Angle, 20, 1e-6)
	}
}

func TestNoSweepCarriesAHaltedBodyOff(t *testing.T) {
	f := newWorld(t, physics.Config{})
	disc := f.add(bodyDef{Mass: 1e-6}, physics.Circle(0.1))
	f.add(bodyDef{Kind: physics.Static, Position: v(0, -1)}, physics.Box(10, 2)) // which crushes it, so that it is swept
	f.add(bodyDef{Kind: physics.Kinematic, Position: v(2, 1), Velocity: v(-180, 0)}, physics.Box(0.1, 4))
	f.must(f.ApplyForce(disc, v(0, 1e15)))
	f.stepHalting(dt, disc)
}

func TestAHaltEndsTouchesAndOverlapsAlsoAfterARestore(t *testing.T) {
	haltAndRestore(t, earth())
	haltAndRestore(t, physics.Config{Gravity: earth().Gravity, Substeps: 4})
}

func haltAndRestore(t *testing.T, config physics.Config) {
	f, twin := newWorld(t, config), newWorld(t, physics.Config{})
	f.floor()
	f.add(bodyDef{Kind: physics.Static}, physics.Circle(2).AsSensor())
	box := f.add(bodyDef{Position: v(0, 0.5), Mass: 1e-6}, physics.Box(1, 1))
	f.steps(2)
	f.must(f.ApplyForce(box, v(0, 1e15)))
	f.stepHalting(dt, box)
	early := len(f.Events().SensorEnded) // so great a force brings inner steps, and a later one can see the overlap end
	f.must(twin.Restore(f.AppendSnapshot(nil)))
	for _, w := range []fixture{f, twin} {
		w.stepHalting(dt)
		w.wantCount("ends", len(w.Events().Ended), 1)
		w.wantCount("sensor ends", early+len(w.Events().SensorEnded), 1)
	}
	if !bytes.Equal(f.AppendSnapshot(nil), twin.AppendSnapshot(nil)) {
		t.Error("the restored world went another way")
	}
}

// The culprit shares its task, its static floor and its round of sweeps with all the others.
func TestAnOverflowLeavesOtherIslandsAsTheyWouldHaveBeen(t *testing.T) {
	for _, generic := range []bool{false, true} {
		play := func(overflow bool) (states []physics.State) {
			f := newWorld(t, physics.Config{Gravity: v(0, -gravity), GenericKernels: generic})
			f.floor()
			culprit := f.add(bodyDef{Position: v(-30, 0.5), Mass: 1e15}, physics.Box(1, 1))
			others := f.pyramid(0, 3, 1)
			others = append(others, f.add(bodyDef{Kind: physics.Kinematic, Position: v(-33, 5)}, physics.Box(0.1, 4)))
			others = append(others, f.add(bodyDef{Position: v(-39, 5)}, physics.Circle(0.05)))
			f.steps(2)
			f.must(f.SetVelocity(others[len(others)-1], v(600, 0)))
			if overflow { // the impulse that would stop it is too much for single precision
				f.SetCustomField(func(s physics.FieldSample) {
					if i := slices.Index(s.Bodies, culprit); i >= 0 {
						s.AY[i] = -1e29
					}
				})
				f.stepHalting(dt, culprit)
			} else {
				f.SetCustomField(func(physics.FieldSample) {})
				f.stepHalting(dt)
			}
			for _, b := range others {
				states = append(states, f.state(b))
			}
			return states
		}
		if !slices.Equal(play(true), play(false)) {
			t.Errorf("with generic kernels %v, an overflow changed other islands", generic)
		}
	}
}

func TestAnImpulseCannotPassTheLimitsOnInput(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.at(0, 0, physics.Circle(1e-6))
	f.must(f.ApplyImpulseAt(b, v(0, -1e15), v(1e15, 0)))
	f.nearVec("the velocity", f.state(b).Velocity, v(0, -1e15), 0)
	f.near("the spin", f.state(b).Spin, -1e15, 0)
	f.must(f.Restore(f.AppendSnapshot(nil)))
}

func TestNoSpinLosesARotation(t *testing.T) {
	for _, seconds := range []float64{dt, 1, 1e6} {
		f := newWorld(t, physics.Config{})
		b := f.add(bodyDef{Spin: 1e15}, physics.Box(1, 1))
		f.must(f.Step(seconds))
		turn := f.state(b).Rotation
		f.near("the rotation's length", v(turn.Cos, turn.Sin).Len(), 1, 1e-6)
	}
}

func TestACharacterThatLeavesTheLimitsIsNotHalfRefused(t *testing.T) {
	f := newWorld(t, physics.Config{})
	c := physics.Character{Shape: physics.Circle(0.5), Position: v(1e15, 0), Velocity: v(600, 0)}
	c.Body = f.add(bodyDef{Kind: physics.Kinematic}, c.Shape)
	f.must(f.MoveCharacter(&c, dt))
	f.nearVec("its body's place", f.state(c.Body).Position, v(1e15, 0), 0)
}

func TestANewCentreOrAnEmitterCannotPassTheLimitsOnInput(t *testing.T) {
	f := newWorld(t, physics.Config{})
	b := f.add(bodyDef{Spin: 1e15}, physics.Circle(1))
	f.must(f.SetMass(b, geom.Mass{Mass: 1, Inertia: 1, Center: v(5, 0)}))
	f.nearVec("the velocity", f.state(b).Velocity, v(0, 1e15), 0)
	f.must(f.Remove(b))
	f.emitter(physics.EmitterDef{
		Region: geom.AABB{Max: v(100, 100)}, Rate: 600, Body: bodyDef{Velocity: v(1e15, 0)}, Shape: physics.Circle(1), VelocitySpread: v(1e15, 0),
	})
	f.steps(1)
	f.near("the top speed", f.topSpeed(), 1e15, 0)
}
