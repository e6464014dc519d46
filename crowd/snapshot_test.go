package crowd_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

// station has some of everything that a snapshot holds. Its goals are 1, the exit; 2, a point; and 3, a waypoint.
func station(t testing.TB, workers, agents int, side float64) fixture {
	f := newCrowdIn(t, physics.Config{Workers: workers, SleepSpeed: 0.05, RestitutionThreshold: physics.Some(1)},
		crowd.Config{Area: with(rect(0, 0, side, side), rect(3, 3, 4, 5)), CellSize: side / 20, RebuildCells: 5, Seed: 3})
	out := f.leaveBy(rect(0, 0, 1, side))
	f.goal(f.ToPoint(v(6, 6)))
	tour := f.goal(f.Via(v(2, 6), 1, out))
	f.must(f.AddSlowZone(rect(1, 0, 2, 4), 0.6))
	f.must(second(f.AddLine(v(1.5, 0), v(1.5, side))))
	f.must(second(f.AddSource(crowd.SourceDef{Area: rect(5, 0, 7, 2), Rate: 3, Limit: 9, Agent: crowd.AgentDef{Goal: tour, Delay: 0.2}})))
	f.must(second(f.world.Add(physics.BodyDef{Position: v(2, 2), LinearDrag: 1}, physics.Box(0.5, 0.5))))
	for goal := range crowd.Goal(4) {
		f.scatter(agents/4, nil, crowd.AgentDef{Goal: goal, Push: 0.2})
	}
	return f
}

// tower has what station lacks: floors, journeys and populations. Its goal 2 is a point.
func tower(t testing.TB, workers, agents int, routing crowd.Routing) fixture {
	f := newCrowdIn(t, physics.Config{Workers: workers}, crowd.Config{
		Floors: []crowd.FloorDef{{Name: "street", Area: rect(0, 0, 8, 8)}, {Name: "shop", Area: rect(0, 0, 8, 8), Height: 1.5}},
		Stairs: []crowd.StairsDef{flight(0, 1, 2, 4.5, 6, 7.5), {
			Kind: crowd.EscalatorDown, Upper: 1, Bottom: [2]crowd.Vec{v(2, 4), v(2, 5)}, Top: [2]crowd.Vec{v(4.5, 4), v(4.5, 5)},
		}},
		CellSize: 0.4, RebuildCells: 50, Routing: routing, TimeGap: 0.7, Seed: 4,
	})
	out := f.leaveBy(rect(0, 0, 1, 2))
	f.goal(f.ToPoint(v(6, 6)))
	f.must(f.RemoveGoal(f.goal(f.Toward(v(1, 0)))))
	till := f.goal(f.Queue(crowd.QueueDef{Line: []crowd.Vec{f.PointOn(1, v(1, 1)), f.PointOn(1, v(4, 1))}, Service: crowd.Distribution{Kind: crowd.Exponential, Mean: 3}}, out))
	browse := f.goal(f.Wait(crowd.Distribution{Kind: crowd.Uniform, Min: 1, Max: 20}, till))
	who := crowd.AgentDef{
		Goal:   f.goal(f.Split(crowd.Share{Goal: out, Share: 2}, crowd.Share{Goal: till, Share: 1}, crowd.Share{Goal: browse, Share: 1})),
		Speeds: crowd.Over50.Speeds(), Radii: crowd.Distribution{Kind: crowd.Uniform, Min: 0.15, Max: 0.16}, Delays: crowd.Distribution{Kind: crowd.LogNormal, Mean: 0.5, Deviation: 0.3},
	}
	f.scatter(agents, f.AreaOn(1, rect(4, 0, 8, 8)), who)
	f.must(second(f.AddSource(crowd.SourceDef{Area: f.AreaOn(1, rect(6, 0, 8, 2)), Rate: 0.5, Limit: 9, Agent: who})))
	f.must(f.AddSlowZone(rect(1, 0, 2, 4), 0.6))
	return f
}

func TestABuildingGoesOnBitForBit(t *testing.T) {
	for _, routing := range []crowd.Routing{crowd.Nearest, crowd.Quickest} {
		const ticks = 400
		want, f, copied := tower(t, 1, 40, routing).play(0, ticks), tower(t, 3, 40, routing), newCrowd(t, crowd.Config{})
		for at := 0; at < ticks; at += 16 {
			copied.must(copied.Restore(f.AppendSnapshot(nil)))
			if !slices.Equal(copied.play(at, at+16), want[at:at+16]) || !slices.Equal(f.play(at, at+16), want[at:at+16]) {
				t.Fatalf("with routing %d, a copy from tick %d goes on differently", routing, at)
			}
		}
		if f.Evacuated().Count == 0 {
			t.Error("nobody came down the stairs")
		}
	}
}

// play runs some ticks with changes at fixed ones, and returns all that a program could see of each.
func (f fixture) play(from, to int) (seen []string) {
	for tick := from; tick < to; tick++ {
		switch tick % 40 {
		case 3:
			f.obstacle(rect(5, 3, 6, 3.5))
		case 9, 10:
			f.must(f.MoveGoal(2, v(6, 7-float64(tick%3))))
		case 15:
			f.must(f.world.Remove(f.AppendAgents(nil)[2].Body))
		case 30:
			f.must(f.RemoveObstacle(crowd.Obstacle(1 + tick/40)))
		}
		f.run(dt)
		seen = append(seen, fmt.Sprint(f.world.Hash(), f.Departures(), f.Flow(0), f.Len(), crc32.ChecksumIEEE(f.AppendSnapshot(nil))))
	}
	return seen
}

func TestRestoreContinuesBitForBit(t *testing.T) {
	const ticks = 200 // one rebuild takes 80
	want := station(t, 1, 40, 8).play(0, ticks)
	for _, at := range []int{0, 4, 5, 16, 35, 90, 170}[:unlessShort(7, 3)] {
		f := station(t, 1, 40, 8)
		f.play(0, at)
		if at > 3 && !f.Rebuilding() {
			t.Errorf("no rebuild is under way at tick %d", at)
		}
		saved := f.AppendSnapshot(nil)
		f.play(at, at+7)
		for i, into := range []fixture{f, f, newCrowd(t, crowd.Config{}), station(t, 2, 8, 12)} {
			into.must(into.Restore(saved))
			if !bytes.Equal(into.AppendSnapshot(nil), saved) || !slices.Equal(into.play(at, ticks), want[at:]) {
				t.Errorf("restored at tick %d, crowd %d goes on differently", at, i)
			}
		}
	}
}

func TestTheSameBitsForAnyWorkers(t *testing.T) {
	ticks := unlessShort(40, 12)
	first := station(t, 1, 3000, 40)
	first.play(0, 5)
	saved, want := first.AppendSnapshot(nil), first.play(5, ticks)
	for _, workers := range []int{2, 5} {
		f := station(t, workers, 3000, 40)
		if got := f.play(0, ticks); !slices.Equal(got[5:], want) {
			t.Errorf("%d workers differ from one", workers)
		}
		if f.must(f.Restore(saved)); !slices.Equal(f.play(5, ticks), want) {
			t.Errorf("after a restore, %d workers differ from one", workers)
		}
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	f := newCrowdIn(t, physics.Config{Workers: 2}, crowd.Config{Area: rect(0, 0, 30, 6), CellSize: 0.3})
	out, point := f.leaveBy(rect(9, 0, 10, 6)), f.goal(f.ToPoint(v(25, 3)))
	f.must(second(f.AddSource(crowd.SourceDef{Area: rect(0, 0, 2, 6), Rate: 6, Agent: crowd.AgentDef{Goal: out}})))
	f.must(second(f.AddLine(v(5, 0), v(5, 6))))
	f.scatter(3, rect(20, 0, 30, 6), crowd.AgentDef{Goal: point})
	agents, saved, tick := make([]crowd.Agent, 0, 999), make([]byte, 0, 1<<20), 0
	steps := func() {
		for range 100 {
			tick++
			f.must(f.MoveGoal(point, v(25, 2+float64(tick%3))))
			f.run(dt)
			agents, saved = f.AppendAgents(agents[:0]), f.AppendSnapshot(saved[:0])
		}
	}
	for range 36 { // lists reach their most, and somebody has brushed a wall
		steps()
	}
	if allocs := pooltest.AllocsPerRun(1, steps); allocs != 0 {
		t.Errorf("%v allocations in 100 steps", allocs)
	}
}

func TestDamagedSnapshotsChangeNothing(t *testing.T) {
	f := station(t, 1, 8, 8)
	f.play(0, 12)
	saved := f.AppendSnapshot(nil)
	wantError(t, f.Restore(nil), physics.ErrDamagedSnapshot, "")
	wantError(t, f.Restore(saved[:len(saved)/2]), physics.ErrDamagedSnapshot, "")
	wantError(t, f.Restore(f.world.AppendSnapshot(nil)), physics.ErrDamagedSnapshot, "")
	if !bytes.Equal(f.AppendSnapshot(nil), saved) {
		t.Error("a refused snapshot changed the crowd")
	}
}

// The fixture is never rewritten: every release must open it.
func TestVersion1StillOpens(t *testing.T) {
	const path = "testdata/version1.snapshot"
	f := newCrowd(t, crowd.Config{})
	saved, err := os.ReadFile(path)
	f.must(err)
	f.must(f.Restore(saved))
	wantNear(t, "the time", f.Time(), 25*dt, 1e-12)
	// 12 were scattered, the source has made 3, and one was removed.
	if total := f.Len() + f.Evacuated().Count; total != 14 || !f.Rebuilding() || f.Walkable(v(5.5, 3.2)) || f.Walkable(v(3.5, 4)) {
		t.Errorf("there have been %d agents, want 14, a rebuild, an obstacle and a hole", total)
	}
	if f.run(60); f.Evacuated().Count < 14 {
		t.Errorf("%d have left, want the 9 of the source and at least 5 more", f.Evacuated().Count)
	}
}
