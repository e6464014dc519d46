package crowd_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

func TestRoutesGoRoundWallsThinnerThanACell(t *testing.T) {
	for _, cell := range []float64{0.1, 0.5, 1} {
		f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 10, 10), rect(5.02, 0, 5.03, 8)), CellSize: cell})
		f.add(v(4.8, 1), crowd.AgentDef{Goal: f.leaveBy(rect(5.03, 0, 6, 1)), Speed: 1})
		wantNear(t, "the time", f.evacuate(30), 15.5, 1.5)
	}
}

func TestRoutesKeepClearanceForTheRadius(t *testing.T) {
	for _, cell := range []float64{0.1, 1} {
		// A gap of 0.5 straight ahead, and one of 2 far off.
		f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 10, 10), rect(5, 0, 5.1, 1.25), rect(5, 1.75, 5.1, 8)), CellSize: cell})
		exit := f.exit(rect(9, 0, 10, 3))
		f.add(v(1, 1.5), crowd.AgentDef{Goal: f.goal(f.ToExits(exit)), Speed: 1})
		f.add(v(1, 3), crowd.AgentDef{Goal: f.goal(f.ToExits(exit)), Speed: 1, Radius: 0.4})
		f.evacuate(30)
		wantNear(t, "the narrow one's time", f.Evacuated().First, 8, 0.7)
		wantNear(t, "the wide one's time", f.Evacuated().Last, math.Hypot(4, 5.5)+math.Hypot(4, 5.5)+1, 1.5)
	}
}

func TestTheNearestExitIsNearestOnFoot(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 10, 10), rect(5, 0, 5.1, 9))})
	behindWall, further := f.exit(rect(5.1, 0, 6, 1)), f.exit(rect(0, 4, 1, 5))
	f.add(v(4.5, 0.5), crowd.AgentDef{Goal: f.goal(f.ToExits(behindWall, further))})
	if f.evacuate(20); f.Evacuated(further).Count != 1 || f.Evacuated(behindWall).Count != 0 {
		t.Errorf("the far exit took %+v", f.Evacuated(further))
	}
}

func TestADoorShutsAndOpens(t *testing.T) {
	const budget, cells = 500, 100 * 60
	f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 10, 6), rect(5, 1, 5.1, 5)), RebuildCells: budget})
	out := f.leaveBy(rect(9, 0, 10, 1))
	walker := f.add(v(1, 0.5), crowd.AgentDef{Goal: out, Speed: 1})
	near := f.obstacle(rect(5, 0, 5.1, 1))
	steps := 0
	for ; f.Rebuilding(); steps++ {
		f.run(dt)
	}
	// Half of the floor is behind the door, and a repair visits a node at most twice.
	if steps < 2 || steps > cells/budget+1 {
		t.Errorf("the repair took %d steps of %d cells", steps, budget)
	}
	f.run(3)
	if y := f.agent(walker).Position.Y; y < 2 {
		t.Errorf("the walker is at y = %v, not on its way to the far door", y)
	}

	f.obstacle(rect(5, 5, 5.1, 6))
	if f.run(3); f.agent(walker).Velocity != v(0, 0) {
		t.Errorf("shut in, the walker moves at %v", f.agent(walker).Velocity)
	}
	f.must(f.RemoveObstacle(near))
	wantError(t, f.RemoveObstacle(near), physics.ErrStale, "obstacle")
	f.evacuate(25)
}

func TestAnObstacleMovesAgentsAside(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 10, 10)})
	f.scatter(100, nil, crowd.AgentDef{Goal: f.leaveBy(rect(9, 0, 10, 10))})
	wantError(t, second(f.AddObstacle(rect(-1, -1, 11, 11))), crowd.ErrNoRoom, "bury")
	f.obstacle(rect(3, -1, 7, 6))
	f.evacuate(60)
}

func TestAGoalThatMovesInEveryStepIsCaught(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 20, 6), rect(4, 2, 16, 4)), RebuildCells: 1000})
	goal := f.goal(f.ToPoint(v(2, 5)))
	hunter := f.add(v(10, 1), crowd.AgentDef{Goal: goal, Speed: 1.5})
	at := v(2, 5)
	for range 600 {
		at.X += 0.5 * dt
		f.must(f.MoveGoal(goal, at))
		f.run(dt)
	}
	wantNear(t, "the hunter's distance", f.agent(hunter).Position.Sub(at).Len(), 0, 0.5)
}

// A floor of 24 offices with walls 8 cm thick, on both sides of a corridor with an exit at each end.
func TestABuildingEmpties(t *testing.T) {
	origin := v(395000.37, 5268000.81)
	box := func(left, low, right, high float64) crowd.Area {
		return crowd.Rect(origin.Add(v(left, low)), origin.Add(v(right, high)))
	}
	plan := box(0, 0, 48, 14)
	for x := 0.0; x < 48; x += 4 {
		plan = with(plan, box(x+1, 5.92, x+4, 6), box(x+3.92, 0, x+4, 5.92), box(x, 8, x+3, 8.08), box(x, 8.08, x+0.08, 14))
	}
	f := newCrowd(t, crowd.Config{Area: plan})
	n := unlessShort(400, 50)
	if *full {
		n = 2000
	}
	f.scatter(n, nil, crowd.AgentDef{Goal: f.goal(f.ToExits(f.exit(box(0, 6, 0.5, 8)), f.exit(box(47.5, 6, 48, 8))))})
	t.Logf("%d left in %.0f s", n, f.evacuate(1800))
}

func TestAnExitTooThinToEnterIsAnErrorBesideAGoodOne(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 6, 2)})
	west, east := f.exit(rect(0, 0, 0.1, 2)), f.exit(rect(5, 0, 6, 2))
	out := f.goal(f.ToExits(east, west))
	wantError(t, second(f.Add(v(1, 1), crowd.AgentDef{Goal: out})), crowd.ErrUnreachable, "exit around (0.05, 1)")

	f.add(v(1, 1), crowd.AgentDef{Goal: out, Radius: 0.05})
	f.evacuate(3)
	wantNear(t, "the count at the thin exit", float64(f.Evacuated(west).Count), 1, 0)
}

func TestAnExitThatStartsShutIsNoError(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 6, 2)})
	west, east := f.exit(rect(0, 0, 0.5, 2)), f.exit(rect(5, 0, 6, 2))
	f.obstacle(rect(-1, -1, 0.6, 3))
	f.add(v(1, 1), crowd.AgentDef{Goal: f.goal(f.ToExits(west, east))})
	f.evacuate(10)
	wantNear(t, "the count at the open exit", float64(f.Evacuated(east).Count), 1, 0)
}

func TestAWideAgentClosesNoDoorToOthers(t *testing.T) {
	seconds := func(wide bool, seed uint64) float64 {
		f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 12, 6), rect(6, 0, 6.2, 2.6), rect(6, 3.4, 6.2, 6)), Seed: seed})
		out := f.leaveBy(rect(11, 0, 12, 6))
		if f.scatter(30, rect(0, 0, 6, 6), crowd.AgentDef{Goal: out}); wide {
			wantError(t, second(f.Add(v(1, 1), crowd.AgentDef{Goal: out, Radius: 0.45})), crowd.ErrUnreachable, "radius of 0.45")
			f.add(v(9, 3), crowd.AgentDef{Goal: out, Radius: 0.45})
		}
		return f.evacuate(60)
	}
	const seeds = 8 // since two runs that differ in anything differ by seconds
	delay := 0.0
	for seed := range uint64(seeds) {
		delay += (seconds(true, seed) - seconds(false, seed)) / seeds
	}
	wantNear(t, "the mean delay", delay, 0, 2)
}

func TestSomeoneWedgedBetweenSeatsGetsOut(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 10, 6), rect(2, 2, 8, 2.4), rect(2, 2.801, 8, 3.2))})
	def := crowd.AgentDef{Goal: f.leaveBy(rect(9, 0, 10, 6)), Radius: 0.2}
	wantError(t, second(f.Add(v(4, 2.6), def)), crowd.ErrUnreachable, "cannot reach")
	f.must(f.world.Teleport(f.add(v(1, 1), def), v(4, 2.6005), 0))
	f.evacuate(20)
}
