package physics_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
)

// pairBudget is 40 pairs for each shape of the largest heaps here.
const pairBudget = 4_000_000

// heap adds bodies at the origin.
func (f fixture) heap(count int, def bodyDef, shape physics.ShapeDef) []physics.Body {
	batch := physics.Batch{Positions: make([]vec, count)}
	f.must(f.AddBatch(def, shape, &batch))
	return batch.Bodies
}

// Where a case is about a search and not about contacts, its shapes pass through each other, which is quicker.
// Each would take minutes, or more memory than there is, if its search were not bounded.
func TestBodiesAtOnePoint(t *testing.T) {
	count, static := unlessShort(100_000, 200), bodyDef{Kind: physics.Static}
	disc := physics.Circle(0.5)
	ghost := disc.WithFilter(physics.Filter{Group: -1})
	for name, build := range map[string]func(fixture){
		"discs":   func(f fixture) { f.heap(count, bodyDef{}, disc) },
		"bullets": func(f fixture) { f.heap(count, bodyDef{Bullet: true, Velocity: v(100, 0)}, ghost) },
		"sleepers": func(f fixture) {
			f.must(f.Wake(f.heap(count, bodyDef{Asleep: true}, ghost)[0]))
		},
		"movers among statics": func(f fixture) {
			f.heap(count/2, static, ghost)
			f.heap(count/2, bodyDef{}, ghost)
		},
		"movers among sensors": func(f fixture) {
			f.heap(count/2, static, disc.AsSensor())
			f.heap(count/2, bodyDef{}, ghost)
		},
		"the shapes of one body": func(f fixture) {
			f.add(bodyDef{Kind: physics.Static, Position: v(0, -0.7)}, disc)
			f.at(0, 0, slices.Repeat([]physics.ShapeDef{disc}, count-1)...)
		},
		"statics under one mover": func(f fixture) {
			f.add(bodyDef{Position: v(9, 0), Asleep: true}, disc) // which each new static body looks for
			f.heap(count-2, static, disc)
			f.at(0, 0.99, disc)
		},
	} {
		t.Run(name, func(t *testing.T) {
			before, f := liveHeap(), newWorld(t, physics.Config{Workers: 2})
			build(f)
			f.steps(1)
			events := f.Events()
			f.atMost("the number of pairs", float64(f.Stats().Pairs), pairBudget)
			f.atMost("the number of events", float64(len(events.Began)+len(events.SensorBegan)), pairBudget)
			f.atMost("the heap", liveHeap()-before, 1.5e9)
			f.wantCount("shapes", len(slices.Collect(f.Overlapping(region(-10, -10, 10, 10), physics.Filter{}))), count)
		})
	}
}

func TestNeighborsInAHeap(t *testing.T) {
	f := newWorld(t, physics.Config{})
	bodies := f.heap(100_000, bodyDef{}, physics.Circle(0.5))
	var list physics.NeighborList
	f.must(f.AllNeighbors(&list, physics.Filter{}, physics.Near{Count: 3}))
	for i, b := range list.Bodies {
		want := slices.DeleteFunc(slices.Clone(bodies[:4]), func(other physics.Body) bool { return other == b })[:3]
		if got := listed(&list, i); !slices.Equal(got, want) {
			t.Fatalf("%v has the neighbours %v, want %v", b, got, want)
		}
	}
	before := liveHeap()
	if err := f.AllNeighbors(&list, physics.Filter{}, physics.Near{Radius: 1}); !errors.Is(err, physics.ErrInvalid) {
		t.Errorf("ten billion neighbours gave the error %v", err)
	}
	f.atMost("the memory that the refusal took", liveHeap()-before, 50e6)
	f.wantCount("bodies listed", len(list.Bodies), 0)
}

func TestOneLargeSensorIsNotCut(t *testing.T) {
	f := newWorld(t, physics.Config{})
	const count = 10_000
	for i := range count {
		f.add(bodyDef{Position: v(float64(i%100), float64(i/100)), Asleep: true}, physics.Circle(0.1))
	}
	f.add(bodyDef{Kind: physics.Static}, physics.Circle(200).AsSensor())
	f.steps(1)
	f.wantCount("overlaps", len(f.Events().SensorBegan), count)
}

func TestALongSlopeInALargeLevelWakesNothingFarAway(t *testing.T) {
	f, static := newWorld(t, physics.Config{}), bodyDef{Kind: physics.Static}
	for i := range 10_000 {
		f.add(bodyDef{Kind: physics.Static, Position: v(float64(2*(i%100)), float64(2*(i/100)))}, physics.Box(1, 1))
	}
	near := f.add(bodyDef{Position: v(101, 101), Asleep: true}, physics.Circle(0.1))
	far := f.add(bodyDef{Position: v(1000, 0), Asleep: true}, physics.Circle(0.1))
	f.add(static, physics.Segment(v(0, 0), v(200, 200)))
	if f.Asleep(near) || !f.Asleep(far) {
		t.Errorf("asleep: %v on the slope and %v far from it, want only the far one", f.Asleep(near), f.Asleep(far))
	}
}

func TestSparksFromOnePointBesideAnotherEmitter(t *testing.T) {
	f, burst := newWorld(t, physics.Config{}), unlessShort(50_000, 500)
	sparks := f.emitter(physics.EmitterDef{Rate: float64(burst) / dt, Shape: physics.Circle(0.5).WithFilter(physics.Filter{Group: -1})})
	stones := f.emitter(physics.EmitterDef{Rate: 1 / dt, Shape: physics.Circle(0.5)})
	f.steps(2)
	f.near("the sparks", f.emitted(sparks), float64(2*burst), 0)
	f.near("the stones, for which they leave no room", f.emitted(stones), 0, 0)
}

func TestEmittersShareTheWorkOfAStep(t *testing.T) {
	before, f, shape := liveHeap(), newWorld(t, physics.Config{}), regular(2000, 1)
	const busy = 2
	var emitters []physics.Emitter
	for i := range 64 {
		def := physics.EmitterDef{Region: region(1e4*float64(i), 0, 1e4*float64(i)+9000, 9000), Shape: shape}
		if i < busy {
			def.Rate = 1e15
		}
		emitters = append(emitters, f.emitter(def))
	}
	f.steps(1)
	f.atMost("the heap", liveHeap()-before, 50e6)
	for _, e := range emitters[:busy] {
		f.near("an emitter's bodies", f.emitted(e), 1<<20/64*8/2000, 1)
	}
}

func TestSinksInOnePlaceTakeEachBodyOnce(t *testing.T) {
	f, sinks := newWorld(t, physics.Config{}), []physics.Sink{}
	const count = 2000
	for i := range count {
		f.add(bodyDef{Position: v(float64(i), 0), Asleep: i%2 == 0}, physics.Circle(0.1))
	}
	for range 200 {
		sinks = append(sinks, f.sink(physics.SinkDef{Region: region(-1, -1, count, 1)}))
	}
	before := liveHeap()
	f.steps(1)
	f.atMost("the memory of the step", liveHeap()-before, 4e6)
	first, _ := f.SinkInfo(sinks[0])
	f.wantCount("bodies that the first sink took", int(first.Count), count)
}

func TestOversizedShapesAreRefused(t *testing.T) {
	r := newRefusals(t)
	r.check(r.adding(bodyDef{}, regular(2049, 1)), physics.ErrInvalid, "corners")
	newWorld(t, physics.Config{}).add(bodyDef{}, regular(2048, 1))
	chequered := func(column, row int) bool { return (column+row)%2 == 0 }
	r.check(r.adding(bodyDef{}, physics.Tiles(1<<14, 1<<14, 1, chequered)[0]), physics.ErrInvalid, "boxes that the tiles make")
}
