package crowd_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// flight runs along x, from one value at its bottom to another at its top, between two values of y.
func flight(lower, upper crowd.Floor, bottom, top, low, high float64) crowd.StairsDef {
	return crowd.StairsDef{Lower: lower, Upper: upper, Bottom: [2]crowd.Vec{v(bottom, low), v(bottom, high)}, Top: [2]crowd.Vec{v(top, low), v(top, high)}}
}

// splitLevel is two rooms of 8 by 8 m, and a flight 2 m wide that rises 6 m in 8, so that it is 10 m long.
// The plan is turned by an angle and far from the origin.
type splitLevel struct {
	fixture
	turn func(x, y float64) crowd.Vec
}

func newSplitLevel(t *testing.T, angle float64, stairs crowd.StairsDef, config crowd.Config) splitLevel {
	s := splitLevel{turn: func(x, y float64) crowd.Vec { return geom.Rotation(angle).Apply(v(x, y)).Add(v(395000.37, 5268000.81)) }}
	stairs.Upper, stairs.Bottom, stairs.Top = 1, [2]crowd.Vec{s.turn(0, -1), s.turn(0, 1)}, [2]crowd.Vec{s.turn(8, -1), s.turn(8, 1)}
	config.Floors, config.Stairs = []crowd.FloorDef{{Area: s.box(-8, 0), Height: 1}, {Area: s.box(8, 16), Height: 7}}, []crowd.StairsDef{stairs}
	s.fixture = newCrowd(t, config)
	return s
}

func (s splitLevel) box(left, right float64) crowd.Area {
	return crowd.Outline(s.turn(left, -4), s.turn(right, -4), s.turn(right, 4), s.turn(left, 4))
}

// way returns the start and the goal of those who go up, or down.
func (s splitLevel) way(up bool) (crowd.Area, crowd.Goal) {
	if up {
		return s.AreaOn(0, s.box(-8, -1)), s.leaveBy(s.AreaOn(1, s.box(15, 16)))
	}
	return s.AreaOn(1, s.box(9, 16)), s.leaveBy(s.AreaOn(0, s.box(-8, -7)))
}

func TestStairsAreWalkedAtTheirOwnSpeeds(t *testing.T) {
	for _, c := range []struct {
		stairs  crowd.StairsDef
		up      bool
		seconds float64
	}{
		{crowd.StairsDef{}, true, 8 / 0.61}, {crowd.StairsDef{}, false, 8 / 0.694},
		{crowd.StairsDef{SpeedUp: 0.5, SpeedDown: 1}, true, 20}, {crowd.StairsDef{SpeedUp: 0.5, SpeedDown: 1}, false, 10},
		{crowd.StairsDef{Kind: crowd.Ramp}, true, 10 / 1.34},
		{crowd.StairsDef{Kind: crowd.EscalatorUp}, true, 20}, {crowd.StairsDef{Kind: crowd.EscalatorDown, BeltSpeed: 0.65, SpeedDown: 0.6}, false, 8},
	} {
		for _, angle := range []float64{0, 0.5, 2.4} {
			s := newSplitLevel(t, angle, c.stairs, crowd.Config{})
			start, goal := s.way(c.up)
			body := s.scatter(1, start, crowd.AgentDef{Goal: goal, Speed: 1.34})[0]
			seconds, last := 0.0, s.Locate(s.agent(body).Position)
			for s.run(dt); s.Len() > 0 && s.Time() < 60; s.run(dt) {
				at := s.Locate(s.agent(body).Position)
				along := at.Position.Sub(s.turn(0, 0)).Dot(s.turn(1, 0).Sub(s.turn(0, 0)))
				wantNear(t, "the height", at.Height, 1+0.75*min(max(along, 0), 8), 1e-6)
				wantNear(t, "a step", at.Position.Sub(last.Position).Len(), 0, 1.35*dt)
				if last = at; at.Floor == 2 {
					seconds += dt
				}
			}
			wantNear(t, fmt.Sprintf("the time on %+v, up: %v, at %v", c.stairs, c.up, angle), seconds, c.seconds, 0.04*c.seconds)
			wantNear(t, "those left", float64(s.Len()), 0, 0)
		}
	}
}

// Weidmann's capacities are 0.85 people a metre and second up, and 0.98 down.
func TestStairsPassTheirCapacityAndNobodyOverlaps(t *testing.T) {
	for up, capacity := range map[bool]float64{true: 0.85, false: 0.98} {
		s := newSplitLevel(t, 0.3, crowd.StairsDef{}, crowd.Config{})
		start, goal := s.way(up)
		s.scatter(120, start, crowd.AgentDef{Goal: goal})
		line, err := s.AddLine(s.PointOn(2, s.turn(4, -1)), s.PointOn(2, s.turn(4, 1)))
		s.must(err)
		for least := 1.0; s.Len() > 0; s.run(0.5) {
			agents := s.AppendAgents(nil)
			for i, a := range agents {
				for _, b := range agents[:i] {
					least = min(least, s.Locate(a.Position).Position.Sub(s.Locate(b.Position).Position).Len())
				}
			}
			if least < 0.27 || s.Time() > 200 {
				t.Fatalf("at %.1f s, %d are left and two are %.3f apart", s.Time(), s.Len(), least)
			}
		}
		wantNear(t, fmt.Sprint("the flow, up: ", up), s.Flow(line).Rate()/2, capacity, 0.2*capacity)
	}
}

func TestAnEscalatorGoesOneWay(t *testing.T) {
	s := newSplitLevel(t, 0, crowd.StairsDef{Kind: crowd.EscalatorUp}, crowd.Config{})
	start, goal := s.way(false)
	wantError(t, second(s.Scatter(1, start, crowd.AgentDef{Goal: goal})), crowd.ErrUnreachable, "on floor 1")
	wantError(t, second(s.Scatter(1, nil, crowd.AgentDef{Goal: goal})), crowd.ErrUnreachable, "no start on floor 1")
	wantError(t, second(s.Add(s.PointOn(1, v(0, 0)), crowd.AgentDef{})), crowd.ErrOutside, "far off floor 1")
	idle := s.add(s.PointOn(2, s.turn(6, 0)), crowd.AgentDef{})
	if s.run(10); s.Locate(s.agent(idle).Position).Floor != 1 {
		t.Errorf("someone who stands on it is at %+v", s.Locate(s.agent(idle).Position))
	}
}

func TestADoorAtTheEndOfStairsShutsThem(t *testing.T) {
	for floor, x := range []float64{-0.05, 8} {
		s := newSplitLevel(t, 0.2, crowd.StairsDef{}, crowd.Config{})
		start, goal := s.way(false)
		bodies := s.scatter(10, start, crowd.AgentDef{Goal: goal})
		door := s.obstacle(s.AreaOn(crowd.Floor(floor), s.box(x, x+0.05)))
		s.run(5)
		for _, body := range bodies {
			if a := s.agent(body); s.Locate(a.Position).Floor != 1 || a.Velocity.Len() > 0.01 {
				t.Errorf("with floor %d shut, someone is at %+v", floor, a)
			}
		}
		s.must(s.RemoveObstacle(door))
		s.evacuate(60)
	}
}

// A stair tower: each storey has a room, and two flights by way of a landing. The flights of all storeys lie over each other.
func TestFlowsMergeInAStairTower(t *testing.T) {
	const storeys, each = 4, 30
	var config crowd.Config
	for i := range crowd.Floor(storeys) {
		config.Floors = append(config.Floors, crowd.FloorDef{Area: rect(0, 0, 10, 6), Height: 3 * float64(i)})
	}
	for i := range crowd.Floor(storeys - 1) {
		config.Floors = append(config.Floors, crowd.FloorDef{Area: rect(12.5, 0, 14, 2.4), Height: 3*float64(i) + 1.5})
		config.Stairs = append(config.Stairs, flight(i, storeys+i, 10, 12.5, 0, 1.2), flight(storeys+i, i+1, 12.5, 10, 1.2, 2.4))
	}
	f := newCrowd(t, config)
	out := f.leaveBy(rect(0, 0, 1, 6))
	for i := range crowd.Floor(storeys - 1) {
		f.scatter(each, f.AreaOn(i+1, rect(-100, -100, 9, 100)), crowd.AgentDef{Goal: out})
	}
	// All pass the lowest flight. The first needs about 20 s to leave.
	wantNear(t, "the time", f.evacuate(300), 20+3*each/(0.98*1.2), 25)
}

func TestStairsInARoomTakeTheirGround(t *testing.T) {
	room := rect(0, 0, 12, 6)
	f := newCrowd(t, crowd.Config{
		Floors: []crowd.FloorDef{{Area: room}, {Area: room, Height: 3}, {Area: room, Height: 6}},
		Stairs: []crowd.StairsDef{flight(0, 1, 3, 8, 2, 4), flight(1, 2, 3, 8, 2, 4)},
	})
	for floor := range crowd.Floor(3) {
		if f.Walkable(f.PointOn(floor, v(3.1, 3))) || f.Walkable(f.PointOn(floor, v(7.9, 3))) || !f.Walkable(f.PointOn(floor, v(8.1, 3))) {
			t.Errorf("floor %d has no stairwell", floor)
		}
	}
	f.scatter(90, nil, crowd.AgentDef{Goal: f.leaveBy(rect(11, 0, 12, 6))})
	counts := [5]float64{}
	for _, a := range f.AppendAgents(nil) {
		counts[f.Locate(a.Position).Floor]++
	}
	for floor, want := range [5]float64{30, 30, 30} {
		wantNear(t, fmt.Sprint("those on floor ", floor), counts[floor], want, want/2)
	}
	f.evacuate(200)
}

func TestBadBuildingsAreRefused(t *testing.T) {
	floors := []crowd.FloorDef{{Name: "hall", Area: rect(0, 0, 4, 4)}, {Name: "loft", Area: rect(8, 0, 12, 4), Height: 3}}
	crossed := flight(0, 1, 4, 8, 1, 3)
	crossed.Top = [2]crowd.Vec{v(2, 2), v(8, 2)}
	belt := flight(0, 1, 4, 8, 1, 3)
	belt.BeltSpeed = 1
	for _, c := range []struct {
		stairs  crowd.StairsDef
		kind    error
		mention string
	}{
		{flight(0, 2, 4, 8, 1, 3), physics.ErrStale, "no floor 2"},
		{flight(1, 0, 8, 4, 1, 3), physics.ErrInvalid, "must lead up"},
		{flight(0, 1, 4.1, 8, 1, 3), crowd.ErrOutside, `bottom of stairs 0 has no walkable ground before it at (4.08, 1.063) on floor "hall"`},
		{flight(0, 1, 4, 8, 3, 5), crowd.ErrOutside, "no walkable ground"},
		{flight(0, 1, 4, 4.5, 1, 3), physics.ErrInvalid, "steeper"},
		{flight(0, 1, 4, math.NaN(), 1, 3), physics.ErrInvalid, "corner"},
		{crossed, physics.ErrDegenerate, "convex"},
		{belt, physics.ErrInvalid, "no escalator"},
	} {
		world, err := physics.NewWorld(physics.Config{Workers: 1})
		if err == nil {
			_, err = crowd.New(world, crowd.Config{Floors: floors, Stairs: []crowd.StairsDef{c.stairs}})
		}
		wantError(t, err, c.kind, c.mention)
	}
}
