package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// BenchmarkRandomOrder reports the step time of bodies added in random order over that of the same
// bodies in lattice order. An iteration is 60 steps of each.
func BenchmarkRandomOrder(b *testing.B) {
	for _, name := range []string{"gas", "pile"} {
		b.Run(name, func(b *testing.B) {
			s, opts := named(b, name), scene.Options{Seed: 1}
			alternate(b, 10, contender{"random", warm(b, reordered(s, shuffle), opts)}, contender{"lattice", warm(b, s, opts)})
		})
	}
}

// BenchmarkHundredBodies reports the step time of a small world on the default workers, which follow
// -cpu, over that on one. An iteration is 600 steps of each.
func BenchmarkHundredBodies(b *testing.B) {
	for _, name := range []string{"gas", "pile", "pyramid"} {
		b.Run(name, func(b *testing.B) {
			on := func(workers int) engine {
				return warm(b, named(b, name), scene.Options{Bodies: 100, Seed: 1, Workers: workers})
			}
			alternate(b, 100, contender{"default", on(0)}, contender{"one", on(1)})
		})
	}
}

type contender struct {
	name string
	engine
}

// alternate steps two worlds in turn, a stretch at a time, so that the machine's drift cancels. It reports
// the subject's time over the baseline's in two ways: "ratio" is of the totals, and counts rare costs such
// as sorts; "median-ratio" is over pairs of stretches, and ignores those along with interruptions.
func alternate(b *testing.B, stretch int, subject, baseline contender) {
	const pairs = 6 // An iteration has an even number, so that each side goes first as often.
	sides := [2]contender{subject, baseline}
	var totals [2]time.Duration
	var ratios []float64
	for b.Loop() {
		for pair := range pairs {
			var took [2]time.Duration
			for _, side := range [2]int{pair % 2, 1 - pair%2} {
				start := time.Now()
				advance(b, sides[side], stretch)
				took[side] = time.Since(start)
				totals[side] += took[side]
			}
			ratios = append(ratios, took[0].Seconds()/took[1].Seconds())
		}
	}
	for i, side := range sides {
		b.ReportMetric(milliseconds(totals[i])/float64(stretch*len(ratios)), side.name+"-ms/step")
	}
	slices.Sort(ratios)
	b.ReportMetric(totals[0].Seconds()/totals[1].Seconds(), "ratio")
	b.ReportMetric((ratios[len(ratios)/2-1]+ratios[len(ratios)/2])/2, "median-ratio")
	b.ReportMetric(0, "ns/op") // Hides the sum of both sides.
}

// warm starts a scene and takes its usual warm-up.
func warm(t testing.TB, s scene.Scene, opts scene.Options) engine {
	t.Helper()
	e, err := startJostle(s, opts)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.close)
	advance(t, e, s.Warmup)
	return e
}

func shuffle(bodies []physics.Body) {
	random := splitMix(1)
	for i := len(bodies) - 1; i > 0; i-- {
		j := random.next() % uint64(i+1)
		bodies[i], bodies[j] = bodies[j], bodies[i]
	}
}

// reordered returns a scene of discs of one material with the same discs, added in the order that
// permute leaves them in.
func reordered(original scene.Scene, permute func([]physics.Body)) scene.Scene {
	s := original
	s.Setup = func(opts scene.Options) scene.Setup {
		setup := original.Setup(opts)
		setup.Populate = func(sim *scene.Simulation) {
			source, err := original.Start(opts)
			if err != nil {
				sim.Fail(err)
				return
			}
			defer source.Close()
			world := source.World
			walls, _ := world.Walls()
			discs := physics.Batch{Bodies: slices.DeleteFunc(slices.Collect(world.Bodies()), func(b physics.Body) bool { return b == walls })}
			permute(discs.Bodies)
			sim.Fail(world.Read(&discs, physics.Positions|physics.Velocities|physics.Radii))
			info, _ := world.ShapeInfo(slices.Collect(world.Shapes(discs.Bodies[0]))[0])
			disc := physics.Circle(discs.Radii[0]).WithFriction(info.Material.Friction).WithRestitution(info.Material.Restitution)
			sim.AddBatch(physics.BodyDef{}, disc, &physics.Batch{Positions: discs.Positions, Velocities: discs.Velocities, Radii: discs.Radii})
		}
		return setup
	}
	return s
}

func TestReorderingChangesOnlyTheOrder(t *testing.T) {
	for _, name := range []string{"gas", "pile"} {
		s, opts := named(t, name), scene.Options{Bodies: 200, Seed: 1}
		hash := func(s scene.Scene) uint64 { return warm(t, s, opts).(jostleEngine).sim.World.Hash() }
		want := hash(s)
		if hash(reordered(s, func([]physics.Body) {})) != want {
			t.Errorf("a copy of %s in the same order differs from it", name)
		}
		if hash(reordered(s, shuffle)) == want {
			t.Errorf("a shuffled copy of %s has the same order", name)
		}
	}
}
