package physics_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
)

var (
	firstCacheSeed = flag.Uint64("caches.first", 0, "the first seed of TestCachesOfManyChunksArePure")
	cacheSeeds     = flag.Uint64("caches.seeds", 4, "how many seeds it tries")
)

// Most caches are kept by chunk, so the model's small worlds do not reach them. Changes are rare
// here, since most of them make a world start its caches again.
func TestCachesOfManyChunksArePure(t *testing.T) {
	for seed := *firstCacheSeed; seed < *firstCacheSeed+*cacheSeeds; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d := &dice{Rand: rand.New(rand.NewPCG(seed, 0))}
			config, calm := sprawlConfig(d), seed%2 == 1
			if calm {
				config.Gravity = vec{}
			}
			kept := newWorld(t, config)
			scatterSprawl(d, kept, calm)
			config.Workers, config.GenericKernels, config.CellSize = 3, true, oneOf(d, 0, 0, 0.3, 3)
			generic, restored := newWorld(t, config), newWorld(t, physics.Config{})
			snapshot := kept.AppendSnapshot(nil)
			generic.must(generic.Restore(snapshot))
			calls, pause := sprawlCalls(), oneOf(d, 2, 6, 20)
			for step := range unlessShort(60, 15) {
				if d.oneIn(10) { // a new world has not even the arrays
					restored = newWorld(t, physics.Config{})
				}
				restored.must(restored.Restore(snapshot))
				var names []string
				for more := d.oneIn(pause); more; more = d.oneIn(2) {
					call, callSeed := oneOf(d, calls...), d.Uint64()
					names = append(names, call.name)
					for _, w := range [...]fixture{kept, generic, restored} {
						own := &dice{Rand: rand.New(rand.NewPCG(callSeed, 1)), fixture: w, live: new(handlesOf(w.World)), gone: &handles{}}
						_ = call.make(own) // a refusal changes nothing
					}
				}
				kept.steps(1)
				snapshot = kept.AppendSnapshot(snapshot[:0])
				for name, twin := range map[string]fixture{"generic": generic, "restored": restored} {
					twin.steps(1)
					if !bytes.Equal(snapshot, twin.AppendSnapshot(nil)) || !sameEvents(kept, twin) {
						t.Fatalf("the %s twin differs in step %d, after %v:\n%+v\n%+v", name, step, names, kept.Stats(), twin.Stats())
					}
				}
			}
		})
	}
}

func sameEvents(a, b fixture) bool {
	x, y := a.Events(), b.Events()
	return slices.Equal(x.Began, y.Began) && slices.Equal(x.Ended, y.Ended) && slices.Equal(x.Hits, y.Hits) &&
		slices.Equal(x.Woke, y.Woke) && slices.Equal(x.Slept, y.Slept) && slices.Equal(x.SensorBegan, y.SensorBegan)
}

// A sprawl is a square of a few thousand bodies, whose sides are sprawlHalf from the origin.
const sprawlHalf = 20

func sprawlConfig(d *dice) physics.Config {
	low, high := v(-sprawlHalf, -sprawlHalf), v(sprawlHalf, sprawlHalf)
	tube := physics.Walled(low, high)
	tube.MinX, tube.MaxX = physics.Periodic, physics.Periodic
	return physics.Config{
		Gravity: v(0, oneOf(d, -gravity, -1, 0, 0)), Bounds: oneOf(d, physics.Walled(low, high), physics.Walled(low, high), tube, torus(low, high)),
		Substeps: 2, DisableSleep: d.oneIn(3), SleepSpeed: oneOf(d, 0, 0.5), Workers: 2,
	}
}

// scatterSprawl fills a lattice, in patches that differ in how tight and how lively they are.
// In a calm one so few bodies move that the grid only mends its pairs.
func scatterSprawl(d *dice, w fixture, calm bool) {
	const patches = 3
	side, mixed, joined := oneOf(d, 46, 52, 66), oneOf(d, 1, 2, 30, 1<<30), oneOf(d, 3, 50, 1<<30)
	cell, lively := 2*sprawlHalf/float64(side), oneOf(d, 1, 3, 9)
	var sizes, speeds [patches * patches]float64
	for i := range sizes {
		sizes[i] = cell * oneOf(d, 0.5, 0.8, 0.95, 1, 1)
		if calm || d.oneIn(lively) {
			speeds[i] = oneOf(d, 0.3, 2, 8)
		}
	}
	var last physics.Body
	for i := range side * side {
		x, y := i%side, i/side
		patch := x*patches/side + y*patches/side*patches
		def := bodyDef{
			Position: v(float64(x)+0.5, float64(y)+0.5).Scale(cell).Sub(v(sprawlHalf, sprawlHalf)),
			Velocity: v(d.NormFloat64(), d.NormFloat64()).Scale(speeds[patch]), Bullet: d.oneIn(300),
		}
		if calm && !d.oneIn(150) {
			def.Velocity = vec{}
		}
		if d.oneIn(200) {
			def.Kind, def.Velocity = oneOf(d, physics.Static, physics.Kinematic), vec{}
		}
		shape := physics.Circle(sizes[patch] / 2)
		if d.oneIn(mixed) {
			shape = oneOf(d, specimens(sizes[patch])...).shape
		}
		if patch%2 == 0 {
			shape = shape.WithRestitution(0.7).WithHitEvents()
		}
		b := w.add(def, shape)
		if x > 0 && d.oneIn(joined) {
			_, _ = w.AddJoint(physics.RevoluteJoint{A: last, B: b, Anchor: def.Position, BreakForce: oneOf(d, 0.0, 0, 0, 300)}) // unless neither is dynamic
		}
		last = b
	}
}

type namedCall struct {
	name string
	make modelCall
}

// sprawlCalls is the model's calls, and some that reach the whole of a sprawl.
func sprawlCalls() (all []namedCall) {
	calls := modelCalls()
	delete(calls, "SetCustomField") // no snapshot holds it, so a new twin would lack it
	place := func(d *dice) vec { return v(2*d.Float64()-1, 2*d.Float64()-1).Scale(sprawlHalf) }
	calls["Add anywhere"] = func(d *dice) error {
		def := d.bodyDef()
		def.Position = place(d)
		return errorOf(d.Add(def, d.shapeDef(), d.shapeDef()))
	}
	calls["Add a plank"] = func(d *dice) error {
		return errorOf(d.Add(bodyDef{Kind: d.kind(), Position: place(d), Spin: d.seldom(2)}, physics.Box(d.size(30), 0.2)))
	}
	calls["Add many"] = func(d *dice) error {
		var batch physics.Batch
		for range d.IntN(600) {
			batch.Positions = append(batch.Positions, place(d))
		}
		return d.AddBatch(bodyDef{}, physics.Circle(0.1), &batch)
	}
	calls["Remove many"] = func(d *dice) error {
		return d.RemoveBodies(slices.DeleteFunc(slices.Collect(d.Bodies()), func(physics.Body) bool { return !d.oneIn(6) }))
	}
	calls["Teleport anywhere"] = func(d *dice) error { return d.Teleport(d.body(), place(d), d.seldom(3)) }
	calls["Explode anywhere"] = func(d *dice) error {
		return d.Explode(physics.Explosion{Center: place(d), Radius: d.size(10), Impulse: d.signed(10)})
	}
	for name, call := range calls {
		all = append(all, namedCall{name, call})
	}
	slices.SortFunc(all, func(a, b namedCall) int { return cmp.Compare(a.name, b.name) })
	return all
}

// Among many still bodies the grid only mends its pairs, and may keep that of the image before a wrap.
func TestAContactOutlastsWrappingAmongStillBodies(t *testing.T) {
	for _, s := range specimens(1)[:2] {
		t.Run(s.name, func(t *testing.T) {
			config := physics.Config{Bounds: torus(v(0, 0), v(40, 40)), DisableSleep: true}
			w, restored := newWorld(t, config), newWorld(t, config)
			for i := range 900 {
				w.at(5+float64(i%30), 5+float64(i/30), physics.Circle(0.5))
			}
			pusher, pushed := w.at(2, 39.95, s.shape), w.at(2, 39.95-2*s.half, s.shape)
			for step := range 60 {
				speed := []float64{1, -1}[step/10%2] // to and fro across the side
				w.must(w.SetVelocities([]physics.Body{pusher, pushed}, []vec{v(0, speed-0.1), v(0, speed+0.1)}))
				if step == 45 {
					w.must(w.Teleport(pusher, w.state(pusher).Position.Add(v(40, 0)), 0))
				}
				restored.must(restored.Restore(w.AppendSnapshot(nil)))
				w.steps(1)
				restored.steps(1)
				if ended := w.Events().Ended; len(ended) > 0 {
					t.Errorf("step %d ended %v", step, ended)
				}
				if !bytes.Equal(w.AppendSnapshot(nil), restored.AppendSnapshot(nil)) {
					t.Fatalf("a restored world differs in step %d", step)
				}
			}
		})
	}
}
