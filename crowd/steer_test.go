package crowd_test

import (
	"fmt"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

func TestAThousandPushOnAThinWall(t *testing.T) {
	const wall = 10.0
	f := newCrowd(t, crowd.Config{Area: with(rect(-20, 0, 12, 8), rect(wall, 0, wall+0.01, 8))})
	f.scatter(unlessShort(1000, 200), rect(-20, 0, wall, 8), crowd.AgentDef{Goal: f.goal(f.Toward(v(1, 0))), Push: 1})
	for range unlessShort(600, 200) {
		f.run(dt)
		for _, a := range f.AppendAgents(nil) {
			if a.Position.X >= wall || a.Position.Y <= 0 || a.Position.Y >= 8 {
				t.Fatalf("at %.2f s an agent is at %v", f.Time(), a.Position)
			}
		}
	}
	// Discs that touch in a square lattice stand 11 to the square metre.
	if density := f.Density(rect(wall-2, 0, wall, 8)); density < 10 && !testing.Short() {
		t.Errorf("the density at the wall is %v: they did not push", density)
	}
}

func TestNothingSqueezesACentreThroughAWall(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 4, 2)})
	victim := f.add(v(3, 1), crowd.AgentDef{})
	f.must(second(f.world.Add(physics.BodyDef{Kind: physics.Kinematic, Position: v(0, 1), Velocity: v(1, 0)}, physics.Box(4, 4))))
	for range 80 {
		if f.run(dt); !rect(0, 0, 4, 2).Contains(f.agent(victim).Position) {
			t.Fatalf("at %.2f s the agent is at %v", f.Time(), f.agent(victim).Position)
		}
	}
}

func TestACrowdBehindAWallIsNotHeeded(t *testing.T) {
	walk := func(behind int) crowd.Vec {
		f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 12, 3), rect(0, 1, 12, 1.02))})
		walker := f.add(v(1, 0.8), crowd.AgentDef{Goal: f.goal(f.Toward(v(1, 0))), Speed: 1.3})
		f.scatter(behind, rect(0, 1.02, 12, 2), crowd.AgentDef{Goal: f.goal(f.Toward(v(-1, -1)))})
		f.run(6)
		return f.agent(walker).Position
	}
	if alone, beside := walk(0), walk(40); alone.Sub(beside).Len() > 1e-9 || alone.X < 8 {
		t.Errorf("the walker got to %v beside the crowd, and %v alone", beside, alone)
	}
}

func TestHeadwayIsTheGapOverTheTimeGap(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 60, 0.32)})
	along := f.goal(f.Toward(v(1, 0)))
	leader, follower := f.add(v(4, 0.16), crowd.AgentDef{Goal: along, Speed: 0.8}), f.add(v(1, 0.16), crowd.AgentDef{Goal: along, Speed: 1.5})
	f.run(30)
	wantNear(t, "the gap", f.agent(leader).Position.X-f.agent(follower).Position.X-0.3, 0.8*0.85, 0.05)
}

func TestSlowZone(t *testing.T) {
	f := newCrowd(t, crowd.Config{})
	f.must(f.AddSlowZone(rect(5, -9, 15, 9), 0.5))
	f.add(v(0, 0), crowd.AgentDef{Goal: f.leaveBy(rect(20, -9, 21, 9)), Speed: 1})
	wantNear(t, "the time", f.evacuate(40), 10+10/0.5, 0.6)
}

func TestAgentsPushAndArePushed(t *testing.T) {
	f := newCrowdIn(t, physics.Config{Gravity: v(0, -10)}, crowd.Config{})
	crate, err := f.world.Add(physics.BodyDef{Position: v(1, 0), Mass: 10, LinearDrag: 2, FixedRotation: true, GravityScale: physics.Some(0)}, physics.Box(1, 9))
	f.must(err)
	f.add(v(0, 0), crowd.AgentDef{Goal: f.goal(f.Toward(v(1, 0))), Speed: 1, Mass: 80})
	idler := f.add(v(0, 20), crowd.AgentDef{Mass: 80})
	f.must(f.world.ApplyImpulse(idler, v(800, 0)))
	f.run(5)
	if state, _ := f.world.State(crate); state.Position.X < 4 {
		t.Errorf("the crate got to %v", state.Position)
	}
	// It slides for about its speed times the time of relaxation.
	wantNear(t, "the idler's slide", f.agent(idler).Position.Sub(v(0, 20)).Len(), 10*0.1, 0.1)
	if velocity := f.agent(idler).Velocity; velocity != v(0, 0) {
		t.Errorf("the idler still moves at %v", velocity)
	}
}

func TestAGroupSettlesAroundItsPoint(t *testing.T) {
	for name, area := range map[string]crowd.Area{"plain": nil, "room": rect(-20, -8, 8, 8)} {
		t.Run(name, func(t *testing.T) {
			const n = 100
			f := newCrowd(t, crowd.Config{Area: area})
			goal := f.goal(f.ToPoint(v(0, 0)))
			f.scatter(n, rect(-19, -4, -11, 4), crowd.AgentDef{Goal: goal})
			for _, point := range []crowd.Vec{{}, v(-12, 2)} {
				f.must(f.MoveGoal(goal, point))
				f.run(60)
				var middle crowd.Vec
				furthest := 0.0
				for _, a := range f.AppendAgents(nil) {
					if !a.Settled || a.Velocity != v(0, 0) {
						t.Fatalf("still on the move: %+v", a)
					}
					middle, furthest = middle.AddScaled(a.Position, 1.0/n), max(furthest, a.Position.Sub(point).Len())
				}
				// At 2 to the square metre they would fill a circle of radius 4.
				wantNear(t, "the furthest from the point", furthest, 0, 4)
				wantNear(t, "the middle's distance from the point", middle.Sub(point).Len(), 0, 1)
			}
		})
	}
}

func TestWaypointsAreVisitedInOrder(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 10, 10), rect(3, 3, 7, 7))})
	out := f.leaveBy(rect(0, 0, 1, 1))
	later := f.goal(f.Via(v(1, 9), 0, out))
	first := f.goal(f.Via(v(9, 9), 0, later))
	bodies := f.scatter(8, rect(0, 0, 3, 3), crowd.AgentDef{Goal: first})
	nearest := map[crowd.Goal]float64{first: 99, later: 99}
	for a, ok := f.Agent(bodies[0]); ok && f.Time() < 60; a, ok = f.Agent(bodies[0]) {
		nearest[a.Goal] = min(nearest[a.Goal], a.Position.Sub(map[crowd.Goal]crowd.Vec{first: v(9, 9), later: v(1, 9)}[a.Goal]).Len())
		f.run(dt)
	}
	wantNear(t, "the distance to the first waypoint", nearest[first], 0, 0.2)
	wantNear(t, "the distance to the second", nearest[later], 0, 0.2)
	f.evacuate(90)
}

func TestATinyExitTakesEveryone(t *testing.T) {
	for seed := range uint64(unlessShort(10, 2)) {
		f := newCrowd(t, crowd.Config{Area: rect(0, 0, 8, 8), Seed: seed})
		f.scatter(8, nil, crowd.AgentDef{Goal: f.leaveBy(rect(5, 5, 5.03, 5.03))})
		f.evacuate(60)
	}
}

func TestTheSameWalkInOtherUnitsPlacesAndSteps(t *testing.T) {
	walk := func(unit float64, origin crowd.Vec, step float64) float64 {
		box := func(left, low, right, high float64) crowd.Area {
			return crowd.Rect(origin.AddScaled(v(left, low), unit), origin.AddScaled(v(right, high), unit))
		}
		f := newCrowdIn(t, physics.Config{UnitsPerMeter: unit}, crowd.Config{Area: with(box(0, 0, 12, 6), box(6, 1.5, 6.1, 6))})
		f.scatter(40, box(0, 0, 6, 6), crowd.AgentDef{Goal: f.leaveBy(box(11, 0, 12, 6))})
		for f.Len() > 0 && f.Time() < 60 {
			f.must(f.Step(step))
		}
		return f.Time()
	}
	want := walk(1, v(0, 0), dt)
	for _, c := range []struct {
		unit   float64
		origin crowd.Vec
		step   float64
	}{{100, v(0, 0), dt}, {1, v(395131.79, 5268347.44), dt}, {1, v(0, 0), 1.0 / 60}, {1, v(0, 0), 0.1}} {
		wantNear(t, fmt.Sprintf("the time with %+v", c), walk(c.unit, c.origin, c.step), want, 0.15*want)
	}
}

func TestPeriodicSidesAreOpen(t *testing.T) {
	bounds := physics.Bounds{Max: v(10, 10), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Periodic, MaxY: physics.Periodic}
	f := newCrowdIn(t, physics.Config{Bounds: bounds}, crowd.Config{})
	line, err := f.AddLine(v(0, 10), v(0, 0))
	f.must(err)
	walker := f.add(v(9, 5), crowd.AgentDef{Goal: f.goal(f.ToPoint(v(1, 5))), Speed: 1})
	f.run(3.5)
	wantNear(t, "the walker's x", f.agent(walker).Position.X, 1, 0.1)
	if flow := f.Flow(line); flow.Count != 1 || flow.Back != 0 {
		t.Errorf("the line on the side counted %+v, want one forward", flow)
	}
}
