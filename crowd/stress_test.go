package crowd_test

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"sync"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func hall(t *testing.T, workers, people int) fixture {
	f := newCrowdIn(t, physics.Config{Workers: workers}, crowd.Config{Area: rect(0, 0, 20, 12), CellSize: 0.5})
	f.scatter(people, nil, crowd.AgentDef{Goal: f.leaveBy(rect(18, 0, 20, 12))})
	f.must(second(f.AddLine(v(10, 0), v(10, 12))))
	return f
}

// It is for the race detector, so -short does not shorten it.
func TestCrowdsStepAndAreReadAtOnce(t *testing.T) {
	read := func(f fixture) []any {
		agents := f.AppendAgents(nil)
		exit, _ := f.ExitAt(v(19, 1))
		return []any{
			agents, f.agent(agents[0].Body), f.AppendSnapshot(nil), f.Density(rect(0, 0, 9, 9)), f.Flow(0), f.Evacuated(exit),
			f.Departures(), f.Len(), f.Time(), f.Walkable(v(1, 1)), f.Rebuilding(),
		}
	}
	const people = 400 // several chunks, which the workers share
	alone := hall(t, 1, people)
	alone.run(0.3)
	want := read(alone)
	var group sync.WaitGroup
	for range 8 {
		f := hall(t, 3, people)
		group.Go(func() {
			f.run(0.3)
			for range 8 {
				group.Go(func() {
					if !reflect.DeepEqual(read(f), want) {
						t.Error("a crowd differs from one that ran alone")
					}
				})
			}
		})
	}
	group.Wait()
}

func TestMemoryIsFlatWhileAgentsAndObstaclesComeAndGo(t *testing.T) {
	steps, random := unlessShort(100_000, 2000), rand.New(rand.NewPCG(1, 2))
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 8, 8), CellSize: 0.5, RebuildCells: 20})
	goals := []crowd.Goal{f.leaveBy(rect(7, 0, 8, 4)), f.goal(f.ToPoint(v(1, 1)))}
	var agents [8]physics.Body
	door, settled := f.obstacle(rect(1, 6, 2, 7)), 0.0
	anywhere := func() crowd.Vec { return v(1+6*random.Float64(), 1+3*random.Float64()) }
	// The number of flow fields depends on who is there, so the heap is weighed with nobody, and after a change that drops them.
	emptyHeap := func() float64 {
		for _, a := range f.AppendAgents(nil) {
			f.must(f.Remove(a.Body))
		}
		f.must(f.RemoveObstacle(f.obstacle(rect(0, 0, 1, 1))))
		return liveHeap()
	}
	for step := range steps {
		i := random.IntN(len(agents))
		if f.world.Alive(agents[i]) {
			f.must([]func(physics.Body) error{f.Remove, f.world.Remove}[step%2](agents[i]))
		}
		agents[i] = f.add(anywhere(), crowd.AgentDef{Goal: goals[random.IntN(2)], Radius: 0.1 + 0.1*random.Float64()})
		if step%40 == 0 {
			f.must(f.MoveGoal(goals[1], anywhere()))
			f.must(f.RemoveObstacle(door))
			x := 6 * random.Float64()
			door = f.obstacle(rect(x, 6, x+1, 6.5+random.Float64()))
		}
		if f.must(f.Step(dt)); step == steps/5 {
			settled = emptyHeap()
		}
	}
	if grown, left := emptyHeap()-settled, f.Evacuated().Count; grown > 16<<10 || left == 0 {
		t.Errorf("the heap grew by %.0f bytes, and %d agents left", grown, left)
	}
}

func TestAgentsAtOnePoint(t *testing.T) {
	count, before := unlessShort(100_000, 300), liveHeap()
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 20, 20)})
	def := crowd.AgentDef{Goal: f.leaveBy(rect(19, 0, 20, 20))}
	for range count {
		f.add(v(10, 10), def)
	}
	f.run(dt)
	if stats, heap := f.world.Stats(), liveHeap()-before; stats.Pairs > 2_000_000 || heap > 1e9 || f.Len() != count {
		t.Errorf("%d agents take %.0f bytes: %+v", f.Len(), heap, stats)
	}
}

func TestAFloodFromSourcesOverlapsNobody(t *testing.T) {
	f := newCrowd(t, crowd.Config{})
	for _, radius := range []float64{0.1, 0.3} {
		f.must(second(f.AddSource(crowd.SourceDef{Area: rect(0, 0, 40, 40), Rate: 600 / dt, Agent: crowd.AgentDef{Radius: radius}})))
	}
	f.run(dt)
	agents := f.AppendAgents(nil)
	wantNear(t, "the number of agents", float64(len(agents)), 1200, 0)
	for i, a := range agents {
		for _, b := range agents[:i] {
			if a.Position.Sub(b.Position).Len() < a.Radius+b.Radius {
				t.Fatalf("%+v overlaps %+v", a, b)
			}
		}
	}
}

func TestRoutesThatWouldExhaustMemoryAreRefused(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 30, 30)})
	goal := f.goal(f.ToPoint(v(1, 1)))
	for range 12_000 { // of 90,000 cells each
		goal = f.goal(f.Via(v(2, 2), 1, goal))
	}
	wantError(t, second(f.Add(v(5, 5), crowd.AgentDef{Goal: goal})), crowd.ErrTooLarge, "goals would have routes")
	f.add(v(5, 5), crowd.AgentDef{Goal: 3})
}
