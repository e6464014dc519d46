package physics_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

// mixedScene fills a periodic world with a pile of every shape, kinematic paddles and a gas above.
func mixedScene(t *testing.T, config physics.Config, count int) (f fixture, bodies []physics.Body) {
	const across = 100
	config.Gravity = v(0, -gravity)
	config.Bounds = physics.Bounds{Max: v(across, 80), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Wall, MaxY: physics.Wall}
	f = newWorld(t, config)
	random, kinds := rand.New(rand.NewPCG(3, 4)), specimens(1.05)
	for i := range count {
		def, shape := bodyDef{Position: v(float64(i%across), 0.5+0.75*float64(i/across))}, kinds[max(0, random.IntN(10)-4)].shape
		if i >= count*3/4 {
			def.Position.Y, def.Velocity = 1.5*def.Position.Y+3, v(5*random.NormFloat64(), 5*random.NormFloat64())
			shape = shape.WithRestitution(random.Float64())
		}
		bodies = append(bodies, f.add(def, shape))
	}
	for i := range 5 {
		x := 20 * float64(i)
		f.add(bodyDef{Kind: physics.Kinematic, Position: v(x, 4), Velocity: v(-2, 0), Spin: 1}, physics.Box(6, 0.5))
		f.add(bodyDef{Kind: physics.Static, Position: v(x+10, 2)}, physics.Circle(1))
		f.at(x+5, 8, physics.Box(5, 1), physics.Circle(1).At(v(2, 1), 0))
	}
	return f, bodies
}

func TestSameBitsWhateverTheSpeedSettings(t *testing.T) {
	play := func(t *testing.T, config physics.Config) (hashes []uint64) {
		f, bodies := mixedScene(t, config, unlessShort(3000, 1200))
		random := rand.New(rand.NewPCG(5, 6))
		for step := range unlessShort(90, 20) {
			for range 10 * (step % 4 / 3) {
				i := random.IntN(len(bodies))
				f.must(f.Remove(bodies[i]))
				bodies[i] = f.at(100*random.Float64(), 30*random.Float64(), regular(3+random.IntN(9), 0.2+random.Float64()))
			}
			f.steps(1)
			hashes = append(hashes, f.Hash())
		}
		if stats := f.Stats(); stats.Tiles < 4 || stats.Islands < 2 {
			t.Errorf("the scene is too simple to prove much: %+v", stats)
		}
		return hashes
	}
	want := play(t, physics.Config{})
	for _, config := range []physics.Config{
		{Workers: 2}, {Workers: 3}, {Workers: 8}, {GenericKernels: true}, {Workers: 3, GenericKernels: true},
		{CellSize: 0.1}, {CellSize: 1.7, Workers: 2}, {CellSize: 30},
	} {
		t.Run(fmt.Sprintf("workers=%d generic=%v cell=%v", config.Workers, config.GenericKernels, config.CellSize), func(t *testing.T) {
			for step, hash := range play(t, config) {
				if hash != want[step] {
					t.Fatalf("the hash differs after step %d", step)
				}
			}
		})
	}
}

// A pile that is still compacting gains contacts and must grow its buffers, so these scenes are
// steady: one at rest on a moving floor, and one in equilibrium.
func TestSteadyStepAllocatesNothing(t *testing.T) {
	for name, build := range map[string]func(*testing.T, int) fixture{
		"pyramids": func(t *testing.T, workers int) fixture {
			f := newWorld(t, physics.Config{Gravity: v(0, -gravity), Workers: workers, DisableSleep: true})
			f.add(bodyDef{Kind: physics.Kinematic, Position: v(0, -1), Velocity: v(0.1, 0)}, physics.Box(200, 2))
			f.pyramid(0, 24, 1)
			f.pyramid(40, 8, 1)
			return f
		},
		"gas": func(t *testing.T, workers int) fixture {
			f := newWorld(t, physics.Config{Bounds: torus(v(0, 0), v(60, 66)), Workers: workers, RestitutionThreshold: physics.Some(0)})
			random, kinds := rand.New(rand.NewPCG(9, 9)), specimens(1)
			for i := range 900 {
				def := bodyDef{Position: v(2*float64(i%30), 2*float64(i/30)), Velocity: v(3*random.NormFloat64(), 3*random.NormFloat64())}
				f.add(def, kinds[max(0, i%12-7)].shape.WithFriction(0).WithRestitution(1))
			}
			// Now and then a particle comes to rest by chance. These start so, which takes sleep's buffers to their peak.
			for i := range 30 {
				f.add(bodyDef{Position: v(2*float64(i)+1, 63)}, kinds[i%len(kinds)].shape.WithFriction(0).WithRestitution(1))
			}
			return f
		},
	} {
		for _, workers := range []int{1, 2} {
			t.Run(fmt.Sprint(name, " on ", workers), func(t *testing.T) {
				f := build(t, workers)
				f.run(4)
				// One run of many steps, since AllocsPerRun rounds its mean down.
				f.atMost("the number of allocations", pooltest.AllocsPerRun(1, func() { f.steps(unlessShort(240, 30)) }), 0)
			})
		}
	}
}

func TestChurnKeepsEveryBodyItsOwn(t *testing.T) {
	type tenant struct {
		body     physics.Body
		id       uint64
		geometry geom.Convex
		speed    float64 // that its own friction leaves it after sliding for 0.2 s
	}
	f, random := newWorld(t, earth()), rand.New(rand.NewPCG(7, 8))
	f.add(bodyDef{Kind: physics.Static, Position: v(0, -1)}, physics.Box(1e4, 2).WithFriction(1))
	geometry := func(b physics.Body) geom.Convex {
		c, _ := f.Geometry(slices.Collect(f.Shapes(b))[0])
		return c
	}
	tenants := make([]tenant, 50)
	for id := range uint64(unlessShort(5000, 1000)) {
		i := int(id)
		if i >= len(tenants) {
			i = random.IntN(len(tenants))
			old := tenants[i].body
			if f.must(f.Remove(old)); f.Alive(old) {
				t.Fatalf("%v outlives its removal", old)
			}
		}
		friction := 0.5 * random.Float64()
		b := f.add(bodyDef{Position: v(10*float64(i), 0.25), UserData: id}, physics.Box(1+random.Float64(), 0.5).WithFriction(friction*friction))
		tenants[i] = tenant{b, id, geometry(b), 3 - 0.2*friction*gravity}
		if id%7 == 0 {
			f.steps(1)
		}
	}
	f.run(1)
	for _, tenant := range tenants {
		f.must(f.SetVelocity(tenant.body, v(3, 0)))
	}
	f.run(0.2)
	for _, tenant := range tenants {
		id, _ := f.UserData(tenant.body)
		if got := geometry(tenant.body); id != tenant.id || !slices.Equal(got.Points, tenant.geometry.Points) || !slices.Equal(got.Normals, tenant.geometry.Normals) {
			t.Errorf("%v has data %d and shape %v, want %+v", tenant.body, id, got, tenant)
		}
		f.near("the height", f.state(tenant.body).Position.Y, 0.25, 0.005)
		f.near("the speed", f.state(tenant.body).Velocity.X, tenant.speed, 0.02)
	}
	if stats := f.Stats(); stats.Bodies != 51 || stats.Shapes != 51 || stats.Contacts != 50 {
		t.Errorf("the counters are %+v, want 51 bodies and shapes and 50 contacts", stats)
	}
}

func TestBodyFallsWhenItsSupportIsRemoved(t *testing.T) {
	for _, kind := range []physics.Kind{physics.Static, physics.Kinematic, physics.Dynamic} {
		f := newWorld(t, earth())
		f.floor()
		support := f.add(bodyDef{Kind: kind, Position: v(0, 1)}, physics.Box(2, 2))
		b := f.at(0, 2.5, physics.Circle(0.5))
		f.run(2)
		f.must(f.Remove(support))
		f.steps(1)
		f.near("the velocity without a "+kind.String()+" support", f.state(b).Velocity.Y, -gravity*dt, 1e-3)
	}
}

func TestEmptiedWorldCanBeFilledAgain(t *testing.T) {
	f, _ := mixedScene(t, physics.Config{Workers: 2}, 600)
	f.steps(3)
	for b := range f.Bodies() {
		f.must(f.Remove(b))
	}
	f.steps(3)
	if s := f.Stats(); s.Bodies+s.Shapes+s.Pairs+s.Contacts+s.Islands+s.Tiles != 0 {
		t.Errorf("an empty world counts %+v", s)
	}
	f.Close()
	f.add(bodyDef{Kind: physics.Static, Position: v(50, -1)}, physics.Box(20, 2))
	f.stands(f.pyramid(50, 3, 1), 0.01)
}
