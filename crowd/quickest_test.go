package crowd_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// twoDoors is a room of 30 by 12 m with doors 1 m wide in its top wall, 20 m apart. All start by the first.
func twoDoors(t *testing.T, routing crowd.Routing, seed uint64, people int) (f fixture, near, far crowd.Exit) {
	f = newCrowd(t, crowd.Config{Routing: routing, Seed: seed, CellSize: 0.2, Area: crowd.Outline(
		v(0, 0), v(30, 0), v(30, 12), v(26, 12), v(26, 14), v(25, 14), v(25, 12), v(6, 12), v(6, 14), v(5, 14), v(5, 12), v(0, 12))})
	near, far = f.exit(rect(5, 13.5, 6, 14)), f.exit(rect(25, 13.5, 26, 14))
	f.scatter(people, rect(0, 0, 12, 12), crowd.AgentDef{Goal: f.goal(f.ToExits(near, far))})
	return f, near, far
}

// If nobody could gain by changing door, both doors are done at about the same time.
func TestQuickestRoutesUseAFreeExitWithoutDithering(t *testing.T) {
	const people = 300
	f, _, far := twoDoors(t, crowd.Nearest, 1, people)
	alone := f.evacuate(400)
	wantNear(t, "those who took the far door when the nearest counts", float64(f.Evacuated(far).Count), 0, 0)
	for seed := range uint64(unlessShort(2, 1)) {
		f, near, far := twoDoors(t, crowd.Quickest, seed, people)
		// Someone turns back if they give up 3 m of the way to the far door that they had made.
		furthest, turned := map[physics.Body]float64{}, map[physics.Body]bool{}
		for ; f.Len() > 0 && f.Time() < 400; f.run(0.5) {
			for _, a := range f.AppendAgents(nil) {
				if furthest[a.Body] = max(furthest[a.Body], a.Position.X); furthest[a.Body] > 14 && min(furthest[a.Body], 22) > a.Position.X+3 {
					turned[a.Body] = true
				}
			}
		}
		t.Logf("%.0f s against %.0f; %+v and %+v; %d turned back", f.Evacuated().Last, alone, f.Evacuated(near), f.Evacuated(far), len(turned))
		const walk = 15 // seconds to the far door
		wantNear(t, "the time", f.Evacuated().Last, (alone+walk)/2, 0.1*alone)
		wantNear(t, "the time between the doors' last", f.Evacuated(near).Last-f.Evacuated(far).Last, 0, 1.5*walk)
		wantNear(t, "those who turned back", float64(len(turned)), 0, 0.02*people)
	}
}

func TestAFewTakeTheNearestExitEitherWay(t *testing.T) {
	f, near, _ := twoDoors(t, crowd.Quickest, 1, 10)
	f.evacuate(30)
	wantNear(t, "those at the near door", float64(f.Evacuated(near).Count), 10, 0)
}

// The quickest way across a strip of mud bends as light does, by Snell's law.
func TestQuickestRoutesRefractInASlowZone(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(-2, -2, 22, 22), Routing: crowd.Quickest})
	f.add(v(0, 0), crowd.AgentDef{Speed: 1, Goal: f.goal(f.Via(v(20, 20), 0, f.leaveBy(rect(19.8, 19.8, 20.2, 20.2))))})
	f.must(f.AddSlowZone(rect(10, -2, 22, 22), 0.4))
	least := math.Inf(1)
	for y := 0.0; y <= 20; y += 0.01 {
		least = min(least, math.Hypot(10, y)+math.Hypot(10, 20-y)/0.4)
	}
	wantNear(t, "the time", f.evacuate(60), least, 0.02*least)
}

func TestQuickestRoutesWeighStairsAgainstARamp(t *testing.T) {
	for routing, want := range map[crowd.Routing]crowd.Floor{crowd.Nearest: 2, crowd.Quickest: 3} {
		ramp := flight(0, 1, 4, 14, 4, 6)
		ramp.Kind = crowd.Ramp
		f := newCrowd(t, crowd.Config{
			Floors:  []crowd.FloorDef{{Area: rect(0, 0, 4, 6)}, {Area: rect(14, 0, 18, 6), Height: 1}},
			Stairs:  []crowd.StairsDef{flight(0, 1, 4, 14, 0, 2), ramp},
			Routing: routing,
		})
		body := f.add(v(1, 1), crowd.AgentDef{Goal: f.leaveBy(f.AreaOn(1, rect(17, 0, 18, 2))), Speed: 1.34})
		f.run(6)
		wantNear(t, fmt.Sprint("the flight with routing ", routing), float64(f.Locate(f.agent(body).Position).Floor), float64(want), 0)
	}
}
