package physics_test

import (
	"testing"

	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

func TestASwarmDoesNotEnterAWallOfCrates(t *testing.T) {
	for _, far := range []int{0, 20_000} {
		f, d := newWorld(t, physics.Config{}), drawFor(1)
		for i := range far {
			f.add(bodyDef{Position: v(1000+float64(i%200), float64(i/200)), NeverSleep: true}, physics.Circle(0.3))
		}
		var swarm []physics.Body
		for range 1000 {
			def := bodyDef{Position: v(d.between(-2.5, -0.5), d.between(-1, 1)), Velocity: v(5, 0)}
			swarm = append(swarm, f.add(def, physics.Circle(0.4).WithFilter(physics.Filter{Group: -1})))
		}
		for i := range 20 {
			f.add(bodyDef{Position: v(0.5+float64(i%2), float64(i/2)-4.5), NeverSleep: true}, physics.Box(1, 1).WithDensity(1e6))
		}
		for range 45 {
			f.steps(1)
			f.wantCount("cut searches", f.Stats().CutSearches, 0)
		}
		for _, p := range f.positions(swarm) {
			if p.X > -0.35 {
				t.Fatalf("with %d far bodies, a disc is at %v", far, p)
			}
		}
	}
}

func TestShapesThatCannotCollideCostLinearWork(t *testing.T) {
	count, disc := unlessShort(20_000, 4000), physics.Circle(0.5)
	ghost := disc.WithFilter(physics.Filter{Group: -1})
	for name, build := range map[string]func(fixture){
		"a negative group": func(f fixture) { f.heap(count, bodyDef{}, ghost) },
		"sensors":          func(f fixture) { f.heap(count, bodyDef{}, disc.AsSensor()) },
		"kinematic bodies": func(f fixture) { f.heap(count, bodyDef{Kind: physics.Kinematic}, disc) },
		"among static ones": func(f fixture) {
			f.heap(count/2, bodyDef{Kind: physics.Static}, ghost)
			f.heap(count/2, bodyDef{}, ghost)
		},
		"groups and layers, mingled": func(f fixture) {
			d := drawFor(1)
			filters := []physics.Filter{{Layers: 1, Ignore: 6, Group: -1}, {Layers: 2, Group: -2}, {Layers: 4, Ignore: 6}}
			for i := range count {
				f.add(bodyDef{Position: d.within(1)}, disc.WithFilter(filters[i%3]))
			}
		},
		"the tiles of one spinning body": func(f fixture) {
			tiles := make([]physics.ShapeDef, count)
			for i := range tiles {
				tiles[i] = physics.Box(1, 1).At(v(float64(i%100), float64(i/100)), 0)
			}
			f.add(bodyDef{Velocity: v(20, 0), Spin: 3}, tiles...)
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newWorld(t, physics.Config{DisableContinuous: true})
			build(f)
			f.steps(1)
			stats := f.Stats()
			f.wantCount("pairs", stats.Pairs, 0)
			f.wantCount("cut searches", stats.CutSearches, 0)
			f.atMost("box tests for each shape", float64(stats.BoxTests)/float64(count), 400)
		})
	}
}

func TestWideSensorsMissNothingOfASwarm(t *testing.T) {
	const sensors, sparks = 100, 300
	f := newWorld(t, physics.Config{})
	f.heap(sensors, bodyDef{Kind: physics.Kinematic}, physics.Circle(10).AsSensor())
	f.heap(sparks, bodyDef{}, physics.Circle(0.5).WithFilter(physics.Filter{Group: -1}))
	f.steps(1)
	f.wantCount("overlaps", len(f.Events().SensorBegan), sensors*sparks)
}

func TestHeapsThatMeetCostLinearSweeps(t *testing.T) {
	const count = 600
	for name, fixedAt := range map[string]float64{"leaving a fixed heap": 0, "running into one": 8} {
		f, disc := newWorld(t, physics.Config{}), physics.Circle(0.5)
		f.heap(count, bodyDef{Kind: physics.Static}, disc.At(v(fixedAt, 0), 0))
		f.add(bodyDef{Kind: physics.Static, Position: v(9, 0)}, physics.Box(0.01, 900))
		movers := f.heap(count, bodyDef{Velocity: v(700, 0)}, disc)
		f.steps(1)
		f.atMost(name+": sweeps for each", float64(f.Stats().Sweeps)/count, 2*record.HeapDepth)
		for _, p := range f.positions(movers) {
			f.atMost(name+": a disc's place, which is before a wall", p.X, 9)
		}
	}
}

func TestAHeapPushesItselfApartOnAFloor(t *testing.T) {
	count, before := unlessShort(3000, 300), liveHeap()
	config := earth()
	config.Workers = 2
	f := newWorld(t, config)
	for i := range 400 {
		f.add(bodyDef{Kind: physics.Static, Position: v(float64(i-200), -1)}, physics.Box(1, 1))
	}
	boxes := f.heap(count, bodyDef{}, physics.Box(1, 1))
	steps := 0
	for ; steps == 0 || f.Stats().CutSearches > 0 && steps < 600; steps++ {
		f.steps(1)
	}
	if steps == 1 || steps == 600 {
		t.Errorf("the heap was reported for %d steps", steps-1)
	}
	f.atMost("the memory", liveHeap()-before, 500e6)
	for _, p := range f.positions(boxes) {
		if p.Y < -0.5 {
			t.Fatalf("a box is at %v, in or under the floor", p)
		}
	}
}

func TestASleepingHeapWakesNothingFarAway(t *testing.T) {
	f := newWorld(t, physics.Config{})
	far := f.add(bodyDef{Position: v(1000, 0), Asleep: true}, physics.Circle(0.5))
	f.heap(5000, bodyDef{Kind: physics.Static}, physics.Circle(0.5).WithFilter(physics.Filter{Layers: 2}))
	sleepers := f.heap(5000, bodyDef{Asleep: true}, physics.Circle(0.5).WithFilter(physics.Filter{Ignore: 2}))
	f.must(f.Wake(sleepers[0]))
	f.steps(1)
	if f.wantCount("awake bodies", f.Stats().Awake, len(sleepers)); !f.Asleep(far) {
		t.Error("the far body woke")
	}
}
