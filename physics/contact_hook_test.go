package physics_test

import (
	"bytes"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

func vetoAll(c *physics.PendingContact) { c.Veto = true }

func TestAVetoedPairPassesAtAnySpeedAndLeavesNoTrace(t *testing.T) {
	for _, wall := range []bodyDef{{Kind: physics.Static}, {Kind: physics.Kinematic}, {NeverSleep: true}, {Asleep: true}} {
		for _, speed := range []float64{5, 60, 900, 1e5} {
			for _, s := range specimens(0.5) {
				f, calls := newWorld(t, physics.Config{}), 0
				target := f.add(wall, physics.Circle(1).WithContactHook().WithHitEvents())
				shot := f.add(bodyDef{Position: v(-4, 0), Velocity: v(speed, 0)}, s.shape)
				f.SetContactHook(func(c *physics.PendingContact) { c.Veto, calls = c.A.Body == target, calls+1 })
				steps := int(8/speed/dt) + 1
				for range steps {
					f.steps(1)
					if e := f.Events(); len(e.Began)+len(e.Hits)+len(e.Woke) > 0 {
						t.Fatalf("a %s at %g gives %+v", s.name, speed, e)
					}
				}
				f.nearVec("the shot", f.state(shot).Position, v(-4+speed*dt*float64(steps), 0), 1e-9)
				if f.state(target).Position != (vec{}) || calls == 0 {
					t.Errorf("a %s at %g moved its target, or the hook was never called: %d", s.name, speed, calls)
				}
			}
		}
	}
}

func TestAFastShotIsAskedAboutWhatItReachesInOrder(t *testing.T) {
	f := newWorld(t, physics.Config{})
	for _, x := range []float64{40, 30, 20, 10} {
		f.add(bodyDef{Kind: physics.Static, Position: v(x, 0)}, physics.Box(0.2, 4))
	}
	shot := f.add(bodyDef{Velocity: v(6000, 0)}, physics.Circle(0.1).WithContactHook())
	var places []float64
	f.SetContactHook(func(c *physics.PendingContact) {
		f.nearVec("the normal", c.Normal, v(1, 0), 1e-9)
		f.nearVec("the velocity", c.Velocity, v(-6000, 0), 1e-9)
		places, c.Veto = append(places, math.Round(10*c.Point.X)), c.Point.X < 25
	})
	f.steps(1)
	if f.near("the shot", f.state(shot).Position.X, 29.8, 0.01); !slices.Equal(places, []float64{99, 199, 299}) {
		t.Errorf("the hook was asked at %v", places)
	}
}

func TestAHookSetsTheMaterials(t *testing.T) {
	slide := func(shape physics.ShapeDef, def bodyDef, seconds float64, hook func(*physics.PendingContact)) vec {
		f := newWorld(t, earth())
		f.floor()
		b := f.add(def, shape.WithContactHook())
		f.SetContactHook(hook)
		f.run(seconds)
		return f.state(b).Velocity
	}
	f, box, pushed := newWorld(t, physics.Config{}), physics.Box(1, 1), bodyDef{Position: v(0, 0.5), Velocity: v(8, 0)}
	f.nearVec("on ice", slide(box, pushed, 1, func(c *physics.PendingContact) { c.Friction = 0.1 }), v(8-0.1*gravity, 0), 0.02)
	f.nearVec("on a belt", slide(box, pushed, 3, func(c *physics.PendingContact) { c.SurfaceSpeed = -2 }), v(-2, 0), 0.01)
	f.nearVec("with bad numbers", slide(box, pushed, 1, func(c *physics.PendingContact) {
		c.Friction, c.Restitution, c.SurfaceSpeed = -1, 2, math.NaN()
	}), v(8-0.6*gravity, 0), 0.02)

	a := f.add(bodyDef{Velocity: v(4, 0)}, physics.Circle(0.5))
	b := f.at(2, 0, physics.Circle(0.5).WithContactHook())
	f.SetContactHook(func(c *physics.PendingContact) { c.Restitution = 0.5 })
	f.run(1)
	f.near("the first disc's speed", f.state(a).Velocity.X, 1, 1e-6)
	f.near("the second disc's speed", f.state(b).Velocity.X, 3, 1e-6)
}

func TestAVetoEndsATouchAndItsLiftingThrowsNothing(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	box := f.add(bodyDef{Position: v(0, 0.5), NeverSleep: true}, physics.Box(1, 1).WithContactHook())
	f.steps(10)
	f.SetContactHook(vetoAll)
	if f.steps(1); len(f.Events().Ended) != 1 {
		t.Errorf("the events are %+v, want one end", f.Events())
	}
	f.steps(17)
	f.near("the height", f.state(box).Position.Y, 0.5-gravity*0.3*0.3/2, 0.02)
	f.SetContactHook(nil)
	for range 120 {
		f.steps(1)
		f.atMost("the height", f.state(box).Position.Y, 0.52)
	}
	f.near("the last height", f.state(box).Position.Y, 0.5, 0.01)
}

func TestAVetoedPieceHidesNoSeam(t *testing.T) {
	// The box is inside a vetoed piece, and must be stopped by the side of the next, which that piece lies against.
	f := newWorld(t, physics.Config{DisableContinuous: true})
	f.add(bodyDef{Kind: physics.Static}, physics.Box(4, 1).At(v(-2, 0), 0).WithContactHook(), physics.Box(4, 1).At(v(2, 0), 0))
	box := f.add(bodyDef{Position: v(-2, 0), Velocity: v(2, 0)}, physics.Box(1, 1))
	f.SetContactHook(vetoAll)
	for range 90 {
		f.steps(1)
		f.atMost("the box's place", f.state(box).Position.X, -0.49)
	}
}

// hookedPile has fast and slow bodies of every shape in two chunks. Every fifth is hooked.
func hookedPile(t *testing.T, config physics.Config) fixture {
	config.Gravity, config.Bounds = v(0, -gravity), physics.Walled(v(-1, -1), v(50, 60))
	config.Bounds.MinX, config.Bounds.MaxX = physics.Periodic, physics.Periodic
	f, random, kinds := newWorld(t, config), rand.New(rand.NewPCG(4, 1)), specimens(0.9)
	for i := range 1100 {
		def, shape := bodyDef{Position: v(float64(i%50), float64(i/50)), Asleep: i%4 == 0}, kinds[i%3].shape
		if !def.Asleep {
			def.Velocity = v(random.NormFloat64(), random.NormFloat64()).Scale([]float64{2, 200}[i%97/96])
		}
		if i%5 == 0 {
			shape = shape.WithContactHook()
		}
		f.add(def, shape)
	}
	return f
}

func TestHookCallsAndResultsAreTheSameEverywhere(t *testing.T) {
	play := func(config physics.Config, restoreAt int) (calls []physics.PendingContact, snapshot []byte) {
		f := hookedPile(t, config)
		for step := range 16 {
			if step == restoreAt {
				snapshot, f = f.AppendSnapshot(nil), newWorld(t, config)
				f.must(f.Restore(snapshot))
			}
			asked := map[physics.Touch]int{}
			f.SetContactHook(func(c *physics.PendingContact) {
				calls, asked[c.Touch] = append(calls, *c), asked[c.Touch]+1
				c.Veto, c.Friction, c.SurfaceSpeed = c.B.Shape.Index()%3 == 0, 0.2, float64(c.B.Shape.Index()%2)
				if step == restoreAt { // reading must change nothing
					f.CastRay(c.Point, v(0, 0), physics.Filter{})
				}
			})
			f.steps(1)
			for pair, count := range asked {
				if info, _ := f.ShapeInfo(pair.A.Shape); count > f.Stats().InnerSteps || !info.Hooked {
					t.Fatalf("%v was asked about %d times", pair, count)
				}
			}
		}
		return calls, f.AppendSnapshot(nil)
	}
	wantCalls, want := play(physics.Config{}, -1)
	for i, config := range []physics.Config{{Workers: 3, CellSize: 0.3}, {GenericKernels: true, CellSize: 9}} {
		if calls, got := play(config, 3+5*i); !slices.Equal(calls, wantCalls) || !bytes.Equal(got, want) {
			t.Errorf("with %+v the calls or the result differ", config)
		}
	}
}

func TestAHookThatChangesNothingChangesNoBit(t *testing.T) {
	plain, hooked := hookedPile(t, physics.Config{DisableContinuous: true}), hookedPile(t, physics.Config{DisableContinuous: true})
	hooked.SetContactHook(func(*physics.PendingContact) {})
	plain.steps(40)
	if hooked.steps(40); plain.Hash() != hooked.Hash() {
		t.Error("the hashes differ")
	}
}

func TestAHookIsAskedInEveryInnerStepAndAllocatesNothing(t *testing.T) {
	f, calls := newWorld(t, physics.Config{Gravity: v(0, -gravity), DisableSleep: true}), 0
	f.floor()
	f.add(bodyDef{Position: v(0, 0.001), MaxSpeed: 5}, physics.Box(0.002, 0.002).WithContactHook())
	f.SetContactHook(func(*physics.PendingContact) { calls++ })
	f.steps(20)
	calls = 0
	if f.steps(1); calls < 2 || calls != f.Stats().InnerSteps {
		t.Errorf("there were %d calls in %d inner steps", calls, f.Stats().InnerSteps)
	}
	f.atMost("the number of allocations", pooltest.AllocsPerRun(1, func() { f.steps(20) }), 0)
}

func TestAHookCannotChangeTheWorld(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	b := f.at(0, 0.5, physics.Box(1, 1).WithContactHook())
	hinge, err := f.AddJoint(physics.RevoluteJoint{B: b})
	f.must(err)
	drain := physics.SinkDef{Region: geom.AABB{Min: v(50, 50), Max: v(51, 51)}}
	sink, err := f.AddSink(drain)
	f.must(err)
	spout := physics.EmitterDef{Shape: physics.Circle(0.1), Region: geom.AABB{Min: v(60, 60), Max: v(61, 61)}, Rate: 1}
	emitter, err := f.AddEmitter(spout)
	f.must(err)
	saved, calls := f.AppendSnapshot(nil), 0
	f.SetContactHook(func(c *physics.PendingContact) {
		calls++
		for i, err := range []error{
			f.Step(dt), f.Restore(saved), f.Remove(b), f.RemoveShape(c.A.Shape), f.SetFriction(c.A.Shape, 0), f.Sleep(b),
			f.SetVelocity(b, v(1, 0)), f.ApplyImpulse(b, v(1, 0)), f.Teleport(b, v(1, 0), 0), f.SetGravity(v(1, 0)),
			f.RemoveJoint(hinge), errorOf(f.AddJoint(physics.RevoluteJoint{B: b})), errorOf(f.Add(bodyDef{})),
			f.AddBatch(bodyDef{}, physics.Circle(1), &physics.Batch{}), f.RemoveBodies([]physics.Body{b}),
			f.SetVelocities([]physics.Body{b}, []vec{{X: 1}}), f.ApplyForces([]physics.Body{b}, []vec{{X: 1}}),
			f.Explode(physics.Explosion{Radius: 1}), errorOf(f.AddField(physics.UniformField{})),
			f.MoveCharacter(&physics.Character{Shape: physics.Circle(1)}, dt), errorOf(f.KeepHistory(3)),
			errorOf(f.AddSink(drain)), f.SetSink(sink, drain), f.RemoveSink(sink),
			errorOf(f.AddEmitter(spout)), f.SetEmitter(emitter, spout), f.RemoveEmitter(emitter),
		} {
			if !errors.Is(err, physics.ErrInvalid) {
				t.Errorf("call %d gives %v, want ErrInvalid", i, err)
			}
		}
		if len(f.Events().Began)+len(slices.Collect(f.Contacts(b))) > 0 {
			t.Error("nothing has touched yet")
		}
	})
	if f.steps(1); calls != 1 || len(f.Events().Began) != 1 || len(slices.Collect(f.Contacts(b))) != 1 {
		t.Errorf("after %d calls the events are %+v", calls, f.Events())
	}
	f.must(f.RemoveSink(sink))
	f.must(f.RemoveEmitter(emitter))
}
