package physics_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
)

func (f fixture) countAsleep(bodies []physics.Body) (count int) {
	for _, b := range bodies {
		if f.Asleep(b) {
			count++
		}
	}
	return count
}

func (f fixture) wantCount(what string, got, want int) {
	f.t.Helper()
	if got != want {
		f.t.Fatalf("%s: got %d, want %d", what, got, want)
	}
}

func (f fixture) firstShape(b physics.Body) physics.Shape { return slices.Collect(f.Shapes(b))[0] }

// column stacks shapes that are 1 high on y = 0, and returns them from the bottom up.
func (f fixture) column(def bodyDef, shape physics.ShapeDef, height int) (bodies []physics.Body) {
	for i := range height {
		def.Position.Y = float64(i) + 0.5
		bodies = append(bodies, f.add(def, shape))
	}
	return bodies
}

func TestASleeperReactsInTheNextStep(t *testing.T) {
	type scene struct {
		fixture
		support physics.Body
	}
	falls := v(0, -gravity*dt)
	for _, c := range []struct {
		name    string
		support physics.Kind
		change  func(s scene) error
		want    vec // the velocity of the box on the support
	}{
		{"support removed", physics.Static, func(s scene) error { return s.Remove(s.support) }, falls},
		{"kinematic support removed", physics.Kinematic, func(s scene) error { return s.Remove(s.support) }, falls},
		{"dynamic support removed", physics.Dynamic, func(s scene) error { return s.Remove(s.support) }, falls},
		{"shape removed", physics.Static, func(s scene) error { return s.RemoveShape(s.firstShape(s.support)) }, falls},
		{"disabled", physics.Static, func(s scene) error { return s.SetDisabled(s.support, true) }, falls},
		{"teleported", physics.Static, func(s scene) error { return s.Teleport(s.support, v(50, 0), 0) }, falls},
		{"refiltered", physics.Kinematic, func(s scene) error {
			return s.SetFilter(s.firstShape(s.support), physics.Filter{Ignore: 1})
		}, falls},
		{"made dynamic", physics.Static, func(s scene) error { return s.SetKind(s.support, physics.Dynamic) }, falls},
		{"holder drops", physics.Kinematic, func(s scene) error { return s.SetVelocity(s.support, v(0, -30)) }, falls},
		{"holder slides", physics.Kinematic, func(s scene) error { return s.SetVelocity(s.support, v(1e-3, 0)) }, v(1e-3, 0)},
		{"gravity turns", physics.Static, func(s scene) error { return s.SetGravity(v(0, gravity)) }, falls.Neg()},
	} {
		for _, startAsleep := range []bool{false, true} {
			t.Run(fmt.Sprint(c.name, "/", startAsleep), func(t *testing.T) {
				f := newWorld(t, earth())
				if c.support == physics.Dynamic {
					f.add(bodyDef{Kind: physics.Static, Position: v(0, -3)}, physics.Box(10, 2))
				}
				support := f.add(bodyDef{Kind: c.support, Position: v(0, -1), Asleep: startAsleep}, physics.Box(10, 2))
				stack := f.column(bodyDef{Asleep: startAsleep}, physics.Box(3, 1), 2)
				f.run(1.5)
				f.wantCount("asleep before", f.countAsleep(stack), 2)
				f.must(c.change(scene{f, support}))
				f.steps(1)
				f.wantCount("asleep after", f.countAsleep(stack), 0)
				f.nearVec("the velocity", f.state(stack[0]).Velocity, c.want, 0.25*c.want.Len())
			})
		}
	}
}

func TestASlowHolderKeepsItsLoadAwake(t *testing.T) {
	f := newWorld(t, earth())
	lift := f.add(bodyDef{Kind: physics.Kinematic, Position: v(0, -1)}, physics.Box(10, 2))
	stack := f.column(bodyDef{}, physics.Box(1, 1), 2)
	f.run(1)
	f.must(f.SetVelocity(lift, v(0, -0.01)))
	for range 300 {
		f.steps(1)
		f.wantCount("fell asleep", len(f.Events().Slept), 0)
	}
	f.near("the top's height", f.state(stack[1]).Position.Y, 1.45, 0.002)
}

func TestAShapeMadeInsideASleeperPushesItOut(t *testing.T) {
	for name, place := range map[string]func(f fixture, far physics.Body) error{
		"added": func(f fixture, _ physics.Body) error { _, err := f.Add(static, physics.Box(1, 1)); return err },
		"attached": func(f fixture, far physics.Body) error {
			_, err := f.AddShape(far, physics.Box(1, 1).At(v(-9, 0), 0))
			return err
		},
		"teleported": func(f fixture, far physics.Body) error { return f.Teleport(far, vec{}, 0) },
	} {
		f := newWorld(t, physics.Config{})
		b, far := f.at(0.8, 0, physics.Box(1, 1)), f.add(bodyDef{Kind: physics.Static, Position: v(9, 0)}, physics.Box(1, 1))
		f.run(1)
		f.wantCount("asleep", f.Stats().Asleep, 1)
		f.must(place(f, far))
		if f.steps(1); f.state(b).Position.X < 0.81 {
			t.Errorf("%s: the sleeper is at %v", name, f.state(b).Position)
		}
		f.run(2)
		f.near(name+": its place", f.state(b).Position.X, 1, 0.005)
	}
}

func TestBodiesThatStartAsleepWakeTogether(t *testing.T) {
	f := newWorld(t, physics.Config{})
	var row []physics.Body
	for i := range 50 {
		row = append(row, f.add(bodyDef{Position: v(float64(i), 0), Asleep: true}, specimens(1)[i%2].shape))
	}
	apart := f.add(bodyDef{Position: v(51, 0), Asleep: true}, physics.Circle(0.5))
	f.add(bodyDef{Position: v(-3, 0), Velocity: v(5, 0)}, physics.Circle(0.5))
	for step := 0; f.countAsleep(row) == len(row) && step < 60; step++ {
		f.steps(1)
	}
	f.wantCount("woken in one step", len(f.Events().Woke), len(row))
	f.wantCount("still asleep", f.countAsleep(append(row, apart)), 1)
}

func TestAnIslandSleepsAndWakesWholeAndUnchanged(t *testing.T) {
	for name, build := range map[string]func(fixture) []physics.Body{
		"boxes": func(f fixture) []physics.Body { return f.pyramid(0, 8, 1) },
		"discs": func(f fixture) []physics.Body { return f.column(bodyDef{}, physics.Circle(0.5), 8) },
	} {
		f := newWorld(t, earth())
		f.floor()
		island, other := build(f), f.at(20, 0.5, physics.Box(1, 1))
		twin := newWorld(t, physics.Config{Gravity: v(0, -gravity), DisableSleep: true}) // steps while the island is awake
		twin.floor()
		twins := build(twin)
		for range 180 {
			if !f.Asleep(island[0]) {
				twin.steps(1)
			}
			f.steps(1)
			if asleep := f.countAsleep(island); asleep != 0 && asleep != len(island) {
				t.Fatalf("%s: %d of %d are asleep", name, asleep, len(island))
			}
			f.wantCount("ends", len(f.Events().Ended), 0)
		}
		f.wantCount("asleep", f.countAsleep(island), len(island))
		f.must(f.Wake(island[0]))
		f.steps(1)
		events := f.Events()
		f.wantCount("woke", len(events.Woke), len(island))
		f.wantCount("moved", len(events.Moved), len(island))
		f.wantCount("begins and ends", len(events.Began)+len(events.Ended), 0)
		f.wantCount("other sleepers", f.countAsleep([]physics.Body{other}), 1)
		// Without its impulses the stack would sag at about g dt, 0.17 m/s.
		f.atMost(name+": the speed on waking", f.topSpeed(), 0.002)
		f.run(0.6)
		twin.run(0.5)
		f.atMost(name+": the distance from a twin that never slept", f.furthestFrom(twin.positions(twins), island), 1e-4)
		f.wantCount("asleep again", f.countAsleep(island), len(island))
	}
}

func TestNeighboursDoNotKeepWakingEachOther(t *testing.T) {
	box := physics.Box(1, 1)
	for name, shape := range map[string]physics.ShapeDef{"box": box, "disc": physics.Circle(0.5), "one-way": box.OneWay(v(0, 1))} {
		for _, gap := range []float64{0, 0.01, 0.02, 0.0225, 0.024, 0.026, 0.03, 0.05} {
			f := newWorld(t, physics.Config{})
			f.at(0, 0.5, shape)
			f.run(0.25)
			f.at(1+gap, 0.5, shape)
			f.run(2)
			for range 40 {
				f.steps(1)
				f.wantCount(fmt.Sprint(name, " awake at a gap of ", gap), len(f.Events().Moved), 0)
			}
		}
	}
}

func TestSomeBodiesNeverSleep(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	stack := f.column(bodyDef{}, physics.Box(1, 1), 3)
	f.must(f.SetNeverSleep(stack[2], true))
	f.add(bodyDef{Position: v(9, 9), Spin: 1, GravityScale: physics.Some(0)}, physics.Circle(0.5))
	f.add(bodyDef{Kind: physics.Kinematic, Position: v(-9, 9), Velocity: v(1e-4, 0)}, physics.Circle(0.5))
	f.run(2)
	f.wantCount("asleep", f.Stats().Asleep, 0)
	f.must(f.SetNeverSleep(stack[2], false))
	f.run(1)
	f.wantCount("asleep once allowed", f.Stats().Asleep, 3)
}

// town has stacks of ten boxes: first the awake ones, then those that have fallen asleep, in streets.
func town(t reporter, awake, asleep int) fixture {
	f := newWorld(t, earth())
	build := func(count int, def bodyDef, firstStreet int) {
		for i := range count / 10 {
			y := 15 * float64(firstStreet+i/100)
			if i%100 == 0 {
				f.add(bodyDef{Kind: physics.Static, Position: v(100, y-1)}, physics.Box(210, 2))
			}
			for level := range 10 {
				def.Position = v(2*float64(i%100), y+float64(level)+0.5)
				f.add(def, physics.Box(1, 1))
			}
		}
	}
	build(awake, bodyDef{NeverSleep: true}, 0)
	build(asleep, bodyDef{}, 1+awake/1000)
	f.run(1.5)
	f.wantCount("asleep", f.Stats().Asleep, asleep)
	return f
}

func TestSleepersAreNoWork(t *testing.T) {
	alone, among := town(t, 100, 0).Stats(), town(t, 100, 2000).Stats()
	among.Bodies, among.Shapes, among.Asleep = alone.Bodies, alone.Shapes, 0
	if alone != among {
		t.Errorf("among sleepers the work is\n%+v, want\n%+v", among, alone)
	}
	if s := town(t, 0, 100).Stats(); s.Awake+s.BoxTests+s.Pairs+s.Contacts+s.Manifolds+s.Islands != 0 {
		t.Errorf("a sleeping world does work: %+v", s)
	}
}

func BenchmarkStepAmongSleepers(b *testing.B) {
	for _, asleep := range []int{0, 100_000} {
		f := town(b, 1000, asleep)
		b.Run(fmt.Sprint("asleep=", asleep), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if err := f.Step(dt); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestASleeperFallsWhenItsJointGoes(t *testing.T) {
	for _, removeHook := range []bool{false, true} {
		f := newWorld(t, earth())
		hook, b := f.add(static), f.at(0, -2, physics.Box(1, 1))
		joint, err := f.AddJoint(physics.RevoluteJoint{A: hook, B: b})
		f.must(err)
		f.run(1)
		f.wantCount("asleep", f.Stats().Asleep, 1)
		if removeHook {
			f.must(f.Remove(hook))
		} else {
			f.must(f.RemoveJoint(joint))
		}
		f.steps(1)
		f.nearVec("the velocity", f.state(b).Velocity, v(0, -gravity*dt), 1e-9)
	}
}

func TestANewJointWakesABodyThatHadSettled(t *testing.T) {
	for name, joint := range map[string]func(floor, box physics.Body) physics.JointDef{
		"that ends its contact": func(floor, box physics.Body) physics.JointDef { return physics.FilterJoint{A: floor, B: box} },
		"that lifts it": func(_, box physics.Body) physics.JointDef {
			return physics.DistanceJoint{B: box, AnchorA: v(0, 5), AnchorB: v(0, 0.5), Length: physics.Some(2)}
		},
	} {
		f := newWorld(t, earth())
		floor, box := f.floor(), f.at(0, 0.5, physics.Box(1, 1))
		f.run(1)
		f.join(joint(floor, box))
		f.run(1)
		if y := f.state(box).Position.Y; y > 0 && y < 2.9 {
			t.Errorf("with a joint %s the box stays at %v", name, y)
		}
	}
}
