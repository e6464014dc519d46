package crowd_test

import (
	"fmt"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// twoRooms are joined by a passage from x = 0 to 2.
func twoRooms(width float64) crowd.Area {
	return with(rect(-8, -4, 10, 4), rect(0, -4, 2, -width/2), rect(0, width/2, 2, 4))
}

func TestThoseWhoStandGiveWayAndStandAgain(t *testing.T) {
	for _, kind := range []string{"no goal", "delay", "settled", "at a counter"} {
		for width, most := range map[float64]float64{0.7: 0.5, 0.5: 2} { // in the second it must back out
			f := newCrowd(t, crowd.Config{Area: twoRooms(width)})
			out := f.leaveBy(rect(9, -4, 10, 4))
			counter := crowd.QueueDef{Line: []crowd.Vec{v(1, 0), v(0.9, 0)}, Service: crowd.Distribution{Mean: 99}}
			def := map[string]crowd.AgentDef{
				"delay": {Goal: out, Delay: 99}, "settled": {Goal: f.goal(f.ToPoint(v(1, 0)))}, "at a counter": {Goal: f.goal(f.Queue(counter, out))},
			}[kind]
			def.Mass = 1e6 // so that no push could move it
			idler, apart := f.add(v(1, 0), def), f.add(v(4, 1), crowd.AgentDef{})
			f.add(v(-3, 0), crowd.AgentDef{Goal: out, Speed: 1.34})
			f.run(25)
			name := fmt.Sprint(kind, " in ", width, " m: ")
			wantNear(t, name+"those who got by", float64(f.Evacuated().Count), 1, 0)
			wantNear(t, name+"the idler's move", f.agent(idler).Position.Sub(v(1, 0)).Len(), 0, most)
			wantNear(t, name+"its speed", f.agent(idler).Velocity.Len(), 0, 1e-9)
			wantNear(t, name+"the move of one who was not in the way", f.agent(apart).Position.Sub(v(4, 1)).Len(), 0, 0)
		}
	}
}

func TestAPackedRoomLetsSomeoneThroughAndComesToRest(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 5, 4)})
	f.add(v(0.3, 2), crowd.AgentDef{Goal: f.leaveBy(rect(4.5, 1.5, 5, 2.5)), Speed: 1.34})
	f.scatter(110, nil, crowd.AgentDef{})
	f.run(40)
	wantNear(t, "those who left", float64(f.Evacuated().Count), 1, 0)
	for _, a := range f.AppendAgents(nil) {
		wantNear(t, "a speed", a.Velocity.Len(), 0, 1e-9)
	}
}

func TestEndlessStreamsTakeTurnsAtAPassage(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: twoRooms(0.5)})
	for _, x := range [][2]float64{{-6, 9}, {7, -8}} {
		def := crowd.AgentDef{Goal: f.leaveBy(rect(x[1], -4, x[1]+1, 4))}
		f.must(second(f.AddSource(crowd.SourceDef{Area: rect(x[0], -4, x[0]+1, 4), Rate: 0.7, Agent: def})))
	}
	f.run(200)
	if east, west := f.Evacuated(0).Count, f.Evacuated(1).Count; min(east, west) < 15 {
		t.Errorf("%d got through one way, and %d the other", east, west)
	}
}

func TestWidePeopleWithDifferentGoalsDoNotArchOverADoor(t *testing.T) {
	for seed := range uint64(unlessShort(10, 2)) {
		f := newCrowd(t, crowd.Config{Area: twoRooms(0.85), Seed: seed})
		for _, x := range []float64{4, 6, 8} {
			f.scatter(10, rect(-8, -4, 0, 4), crowd.AgentDef{Goal: f.leaveBy(rect(x, -4, x+1, 4)), Radius: 0.3})
		}
		f.evacuate(90)
	}
}

func TestOppositeDirectionsPassInARing(t *testing.T) {
	ring := physics.Bounds{Max: v(12, 1.2), MinX: physics.Periodic, MaxX: physics.Periodic}
	f := newCrowdIn(t, physics.Config{Bounds: ring}, crowd.Config{Area: rect(0, 0, 12, 1.2)})
	line, err := f.AddLine(v(3, 1.2), v(3, 0))
	f.must(err)
	for _, x := range []float64{1, -1} {
		f.scatter(18, nil, crowd.AgentDef{Goal: f.goal(f.Toward(v(x, 0)))})
	}
	if f.run(120); min(f.Flow(line).Count, f.Flow(line).Back) < 18 {
		t.Errorf("the line counted %+v", f.Flow(line))
	}
}
