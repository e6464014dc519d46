package crowd_test

import (
	"bytes"
	"math"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

func TestStartsMayOverlapAndGrazeWalls(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 10, 4)})
	def := crowd.AgentDef{Goal: f.leaveBy(rect(9, 0, 10, 4))}
	for range 12 {
		f.add(v(3, 2), def)
		f.add(v(0.01, 0.01), def)
		f.add(v(5, 3.999), def)
	}
	f.evacuate(60)
}

func TestScatter(t *testing.T) {
	const radius = 0.2
	rooms := append(with(rect(0, 0, 10, 10), rect(2, 2, 4, 4)), rect(12, 0, 20, 10)...)
	f := newCrowd(t, crowd.Config{Area: rooms})
	def := crowd.AgentDef{Goal: f.leaveBy(rect(0, 0, 1, 1)), Radius: radius}
	f.scatter(150, nil, def)
	f.scatter(150, nil, def)
	agents, sum, squares := f.AppendAgents(nil), 0.0, 0.0
	for i, a := range agents {
		if !with(rect(radius, radius, 10-radius, 10-radius), rect(2-radius/2, 2-radius/2, 4+radius/2, 4+radius/2)).Contains(a.Position) {
			t.Errorf("an agent is at %v", a.Position)
		}
		for _, b := range agents[:i] {
			if a.Position.Sub(b.Position).Len() < 2*radius {
				t.Errorf("agents overlap at %v", a.Position)
			}
		}
		sum, squares = sum+a.Speed/300, squares+a.Speed*a.Speed/300
	}
	wantNear(t, "the mean free speed", sum, 1.34, 0.04)
	wantNear(t, "its deviation", math.Sqrt(squares-sum*sum), 0.2, 0.03)
}

func TestSourceKeepsItsRateAndFindsFreePlaces(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: rect(0, 0, 10, 4)})
	source, err := f.AddSource(crowd.SourceDef{Area: rect(0, 0, 2, 4), Rate: 2, Limit: 30, Agent: crowd.AgentDef{Goal: f.leaveBy(rect(9, 0, 10, 4))}})
	f.must(err)
	for _, phase := range []struct{ rate, seconds, total float64 }{{2, 10, 20}, {0, 5, 20}, {5, 10, 30}} {
		f.must(f.SetRate(source, phase.rate))
		f.run(phase.seconds)
		wantNear(t, "the agents made", float64(f.Len()+f.Evacuated().Count), phase.total, 0)
	}

	f = newCrowd(t, crowd.Config{})
	f.must(second(f.AddSource(crowd.SourceDef{Area: rect(0, 0, 2, 2), Rate: 1000})))
	f.run(3)
	agents := f.AppendAgents(nil)
	wantNear(t, "the agents that fit", float64(len(agents)), 36, 8)
	for i, a := range agents {
		for _, b := range agents[:i] {
			if a.Position.Sub(b.Position).Len() < 0.3-1e-6 {
				t.Errorf("agents overlap at %v", a.Position)
			}
		}
	}
}

func TestMeasurements(t *testing.T) {
	f := newCrowd(t, crowd.Config{})
	line, err := f.AddLine(v(5, 99), v(5, -9))
	f.must(err)
	out := f.leaveBy(rect(10, -9, 10.001, 99)) // far thinner than a step
	for i := range 5 {
		f.add(v(0, float64(10*i)), crowd.AgentDef{Goal: out, Speed: 1, Delay: float64(2 * i), UserData: uint64(i)})
	}
	wantNear(t, "the density", f.Density(with(rect(-1, -5, 1, 25), rect(-1, 9, 1, 11))), 2.0/56, 1e-12)
	for f.Len() > 0 && f.Time() < 30 {
		f.run(dt)
		for _, d := range f.Departures() {
			wantNear(t, "the start", d.Start, 2*float64(d.UserData), 0)
			wantNear(t, "the time taken", d.Time-d.Start, 10.2, 0.2)
			if f.world.Alive(d.Body) {
				t.Errorf("%v has left, and is alive", d.Body)
			}
		}
	}
	flow := f.Flow(line)
	if flow.Count != 5 || flow.Back != 0 || f.Evacuated().Count != 5 {
		t.Errorf("%+v crossed and %+v left, want 5", flow, f.Evacuated())
	}
	wantNear(t, "the first crossing", flow.First, 5.2, 0.2)
	wantNear(t, "the flow", flow.Rate(), 0.5, 0.02)
}

func TestBodiesChangedThroughTheWorld(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: with(rect(0, 0, 10, 10), rect(5, 0, 5.1, 9))})
	bodies := f.scatter(4, rect(0, 0, 4, 4), crowd.AgentDef{Goal: f.leaveBy(rect(9, 0, 10, 1))})
	f.must(f.world.Remove(bodies[0]))
	f.must(f.world.SetDisabled(bodies[1], true))
	f.must(f.world.SetKind(bodies[2], physics.Kinematic))
	f.must(f.world.Teleport(bodies[3], v(7, 1), 0))
	f.run(5)
	if _, ok := f.Agent(bodies[0]); ok || f.Len() != 2 || f.Evacuated().Count != 1 {
		t.Errorf("there are %d agents and %d have left, want 2 and 1", f.Len(), f.Evacuated().Count)
	}
	ball, err := f.world.Add(physics.BodyDef{Position: v(8, 8)}, physics.Circle(0.2))
	f.must(err)
	wantError(t, f.Remove(ball), physics.ErrStale, "not an agent")
	f.must(f.world.SetDisabled(bodies[1], false))
	f.must(f.world.SetKind(bodies[2], physics.Dynamic))
	f.evacuate(60)
}

func TestBadPlans(t *testing.T) {
	world := newCrowd(t, crowd.Config{}).world
	for _, c := range []struct {
		config  crowd.Config
		kind    error
		mention string
	}{
		{crowd.Config{Area: crowd.Outline(v(0, 0), v(4, 4), v(4, 0), v(0, 4))}, physics.ErrDegenerate, "(2, 2)"},
		{crowd.Config{Area: append(rect(0, 0, 4, 4), rect(3, 1, 6, 2)...)}, physics.ErrDegenerate, "crosses itself at (4, "},
		{crowd.Config{Area: with(rect(0, 0, 4, 4), rect(5, 5, 6, 6))}, physics.ErrDegenerate, "(5, 5)"},
		{crowd.Config{Area: crowd.Outline(v(0, 0), v(1, 1))}, physics.ErrDegenerate, "2 points"},
		{crowd.Config{Area: crowd.Outline(v(1, 1), v(1, 1), v(1, 1))}, physics.ErrDegenerate, "no area"},
		{crowd.Config{Area: rect(0, 0, math.NaN(), 1)}, physics.ErrInvalid, "NaN"},
		{crowd.Config{Area: rect(0, 0, 5000, 4000)}, crowd.ErrTooLarge, "5000 by 4000"},
		{crowd.Config{CellSize: -1}, physics.ErrInvalid, "CellSize"},
		{crowd.Config{RebuildCells: -1}, physics.ErrInvalid, "RebuildCells"},
	} {
		wantError(t, second(crowd.New(world, c.config)), c.kind, c.mention)
	}
	if bodies := world.Stats().Bodies; bodies != 0 {
		t.Errorf("failures left %d bodies", bodies)
	}
}

func TestBadCallsChangeNothing(t *testing.T) {
	f := newCrowd(t, crowd.Config{Area: append(rect(0, 0, 10, 10), rect(12, 0, 20, 10)...)})
	out, strip := f.leaveBy(rect(0, 0, 1, 1)), f.leaveBy(rect(9.93, 0, 10, 10))
	astray := f.goal(f.Via(v(15, 5), 1, out))
	def, before := crowd.AgentDef{Goal: out}, f.AppendSnapshot(nil)
	for _, c := range []struct {
		err, kind error
		mention   string
	}{
		{second(f.AddExit(rect(30, 0, 32, 2))), crowd.ErrOutside, "(31, 1)"},
		{second(f.AddExit(nil)), physics.ErrDegenerate, "exit"},
		{second(f.Add(v(11, 5), def)), crowd.ErrOutside, "(11, 5)"},
		{second(f.Add(v(15, 5.5), def)), crowd.ErrUnreachable, "(15, 5.5)"},
		{second(f.Add(v(5, 5), crowd.AgentDef{Goal: strip})), crowd.ErrUnreachable, "exit around (9.965, 5)"},
		{second(f.Add(v(14, 5), crowd.AgentDef{Goal: astray})), crowd.ErrUnreachable, "waypoint at (15, 5)"},
		{second(f.Add(v(math.Inf(1), 5), def)), physics.ErrInvalid, "Inf"},
		{second(f.Add(v(5, 5), crowd.AgentDef{Goal: 99})), physics.ErrStale, "goal 99"},
		{second(f.Add(v(5, 5), crowd.AgentDef{Radius: -1})), physics.ErrInvalid, "Radius"},
		{second(f.Add(v(5, 5), crowd.AgentDef{Speed: math.NaN()})), physics.ErrInvalid, "Speed"},
		{second(f.Add(v(5, 5), crowd.AgentDef{Push: 2})), physics.ErrInvalid, "Push"},
		{second(f.Scatter(1_000_000, nil, def)), crowd.ErrNoRoom, "1000000 agents"},
		{second(f.Scatter(50, rect(4, 4, 5, 5), def)), crowd.ErrNoRoom, "(4.5, 4.5)"},
		{second(f.Scatter(5, rect(13, 1, 15, 3), def)), crowd.ErrUnreachable, "(14, 2)"},
		{second(f.Scatter(5, rect(30, 0, 32, 2), def)), crowd.ErrOutside, "(31, 1)"},
		{second(f.Scatter(-1, nil, def)), physics.ErrInvalid, "-1"},
		{second(f.AddSource(crowd.SourceDef{Area: rect(13, 1, 15, 3), Agent: def})), crowd.ErrUnreachable, "(14, 2)"},
		{second(f.ToPoint(v(11, 1))), crowd.ErrOutside, "(11, 1)"},
		{second(f.Toward(v(0, 0))), physics.ErrInvalid, "zero"},
		{second(f.ToExits(7)), physics.ErrStale, "exit 7"},
		{second(f.AddLine(v(1, 1), v(1, 1))), physics.ErrDegenerate, "(1, 1)"},
		{f.MoveGoal(out, v(1, 1)), physics.ErrInvalid, "not a point"},
		{f.SetGoal(physics.Body{}, out), physics.ErrStale, "not an agent"},
		{f.SetRate(0, 1), physics.ErrStale, "source 0"},
		{f.AddSlowZone(rect(0, 0, 1, 1), 0), physics.ErrInvalid, "factor"},
		{f.Step(-1), physics.ErrInvalid, "dt"},
	} {
		wantError(t, c.err, c.kind, c.mention)
	}
	if f.must(f.Step(0)); !bytes.Equal(before, f.AppendSnapshot(nil)) {
		t.Error("the crowd has changed")
	}
}
