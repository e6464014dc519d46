package crowd_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/jostle/jostle/crowd"
)

func TestThoseWhoLeftAreNotSeenBeyondTheWall(t *testing.T) {
	walk := func(leaving int) crowd.Vec {
		f := newCrowd(t, crowd.Config{Area: with(rect(-5, -8, 3, 8), rect(0, -8, 0.05, 8))})
		walker := f.add(v(0.6, -7), crowd.AgentDef{Goal: f.goal(f.Toward(v(0, 1))), Speed: 1.3})
		f.scatter(leaving, rect(-5, -3, -1, 3), crowd.AgentDef{Goal: f.leaveBy(rect(-0.4, -0.5, 0, 0.5))})
		f.run(9)
		return f.agent(walker).Position
	}
	if alone, beside := walk(0), walk(40); alone.Sub(beside).Len() > 1e-9 {
		t.Errorf("the walker got to %v behind the exit, and %v alone", beside, alone)
	}
}

func TestASnapshotHoldsLeaversAndClaims(t *testing.T) {
	f, twin := newCrowd(t, crowd.Config{Area: twoRooms(0.8)}), newCrowd(t, crowd.Config{})
	f.scatter(30, rect(-4, -4, 0, 4), crowd.AgentDef{Goal: f.leaveBy(rect(2, -0.4, 2.5, 0.4))})
	f.scatter(10, rect(3, -4, 6, 4), crowd.AgentDef{Goal: f.leaveBy(rect(-8, -4, -7, 4))})
	for range 8 {
		twin.must(twin.Restore(f.AppendSnapshot(nil)))
		f.run(5)
		if twin.run(5); !bytes.Equal(f.AppendSnapshot(nil), twin.AppendSnapshot(nil)) {
			t.Fatalf("at %.0f s the restored crowd differs", f.Time())
		}
	}
}

func TestAnExitOnStairsPassesWhatTheStairsDo(t *testing.T) {
	for _, kind := range []crowd.StairsDef{{}, {Kind: crowd.EscalatorUp}} {
		flow := func(exitAt float64) float64 {
			stairs := flight(0, 1, 0, 6, 0, 1)
			stairs.Kind = kind.Kind
			f := newCrowd(t, crowd.Config{Floors: []crowd.FloorDef{{Area: rect(-6, -3, 0, 4)}, {Area: rect(6, -3, 9, 4), Height: 3}}, Stairs: []crowd.StairsDef{stairs}})
			floor := crowd.Floor(2)
			if exitAt > 6 {
				floor = 1
			}
			f.scatter(60, rect(-6, -3, 0, 4), crowd.AgentDef{Goal: f.leaveBy(f.AreaOn(floor, rect(exitAt, 0, exitAt+0.5, 1)))})
			f.evacuate(200)
			return f.Evacuated().Rate()
		}
		beyond := flow(8.5)
		wantNear(t, "the flow into an exit at the foot of a flight", flow(0), beyond, 0.25*beyond)
	}
}

func TestAnExitThatOverhangsADoorPassesWhatTheDoorDoes(t *testing.T) {
	room := crowd.Outline(v(-10, -6), v(0, -6), v(0, -0.5), v(3, -0.5), v(3, 0.5), v(0, 0.5), v(0, 6), v(-10, 6))
	for _, reach := range []crowd.Vec{v(0.2, 0.7), v(0.5, 1), v(1, 1), v(1, 2), v(0.3, 2)} { // into the room, and to each side
		f := newCrowd(t, crowd.Config{Area: room})
		f.scatter(150, rect(-10, -6, -2, 6), crowd.AgentDef{Goal: f.leaveBy(rect(-reach.X, -reach.Y, 1, reach.Y))})
		f.evacuate(200)
		wantNear(t, fmt.Sprint("the flow through a door of 1 m, with an exit that reaches ", reach), f.Evacuated().Rate(), 1.9, 0.2*1.9)
	}
}
