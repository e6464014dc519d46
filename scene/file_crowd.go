package scene

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

const defaultCrowdCell = 0.1 // In metres, as in crowd.Config.

// people is what a file's crowd has made.
type people struct {
	plan     Plan
	allExits []crowd.Exit
	leave    crowd.Goal // By the nearest exit; made when it is first needed.
	exits    names[crowd.Exit]
	doors    names[toggle]
	sources  names[crowd.Source]
	goals    names[*goal]
	lines    []crowd.Line
}

// goal is made when it is first needed, so that a waypoint may name one that is listed later.
type goal struct {
	entry         *goalEntry
	id            crowd.Goal
	started, made bool
}

func (s *script) addCrowd() error {
	e := s.doc.Crowd
	if e == nil {
		return nil
	}
	if s.doc.Dt > 1 {
		return s.doc.fault("dt", "a crowd takes steps of at most 1 s, and is best at 0.05")
	}
	floor, err := s.floor(&e.Area)
	if err != nil {
		return err
	}
	if len(floor) > 0 {
		size, cell := boundsOf(floor).Size(), cmp.Or(e.CellSize, defaultCrowdCell*s.doc.UnitsPerMeter)
		if cells := size.X / cell * (size.Y / cell) * float64(len(e.Goals)); cells > maxFileCells {
			return e.fault("goals", `their routes may take %.0f cells, and the limit is %d: have fewer, or a larger "cell_size"`, cells, maxFileCells)
		}
	}
	s.sim.Crowd, err = crowd.New(s.sim.World, crowd.Config{Area: floor, Seed: s.doc.Seed, CellSize: e.CellSize, RebuildCells: e.RebuildCells})
	if err != nil {
		return e.blame(err)
	}
	s.sim.Status = s.crowdStatus
	// Doors shut last: people may start behind one.
	return inTurn(
		s.addExits,
		func() error { return each(e.SlowZones, s.addSlowZone) },
		func() error { return each(e.Lines, s.addLine) },
		func() error { return each(e.Goals, s.listGoal) },
		func() error { return each(e.Goals, s.makeGoal) },
		func() error { return each(e.Agents, s.addAgents) },
		func() error { return each(e.Sources, s.addSource) },
		func() error { return each(e.Doors, s.addDoor) },
	)
}

func (s *script) floor(a *area) (_ crowd.Area, err error) {
	switch {
	case a.wkt != "":
		s.people.plan, err = ReadPlan(strings.NewReader(a.wkt))
		return s.people.plan.Area, a.blame(err)
	case a.isSet():
		return a.polygons()
	}
	return nil, nil
}

func (s *script) addExits() error {
	e, p := s.doc.Crowd, &s.people
	add := func(name string, zone crowd.Area) error {
		exit, err := s.sim.Crowd.AddExit(zone)
		p.allExits = append(p.allExits, exit)
		p.exits.add(name, exit)
		return err
	}
	for i := 0; i < len(p.plan.Exits) && e.Exits == nil; i++ {
		if err := add("", p.plan.Exits[i:i+1]); err != nil {
			return e.Area.blame(err)
		}
	}
	return each(e.Exits, func(exit *exitEntry) error {
		zone, err := exit.Area.polygons()
		if err != nil {
			return err
		}
		return add(exit.Name, zone)
	})
}

func (s *script) addSlowZone(e *zoneEntry) error {
	zone, err := e.Area.polygons()
	if err != nil {
		return err
	}
	return s.sim.Crowd.AddSlowZone(zone, e.Factor)
}

func (s *script) addLine(e *lineEntry) error {
	line, err := s.sim.Crowd.AddLine(e.Ends[0], e.Ends[1])
	s.people.lines = append(s.people.lines, line)
	return err
}

func (s *script) addDoor(e *doorEntry) error {
	zone, err := e.Area.polygons()
	if err != nil {
		return err
	}
	if !s.doc.Crowd.Area.isSet() {
		return e.fault("", `a door needs a crowd with an "area"`)
	}
	c := s.sim.Crowd
	shut := newToggle(func() (crowd.Obstacle, error) { return c.AddObstacle(zone) }, c.RemoveObstacle)
	s.people.doors.add(e.Name, shut)
	return shut(e.Shut)
}

func (s *script) listGoal(e *goalEntry) error {
	if e.Name == "" || s.people.goals[e.Name] != nil {
		return e.fault("name", "every goal needs a name of its own")
	}
	s.people.goals.add(e.Name, &goal{entry: e})
	return nil
}

// findGoal returns the goal that a key of an entry names, or with no name that of leaving.
func (s *script) findGoal(entry place, key, name string) (_ crowd.Goal, err error) {
	p := &s.people
	if name == "" {
		if p.leave == 0 && len(p.allExits) > 0 {
			p.leave, err = s.sim.Crowd.ToExits(p.allExits...)
		}
		return p.leave, err
	}
	goals, err := p.goals.find(entry, key, "goal", name)
	if err != nil {
		return 0, err
	}
	err = goals[0].entry.blame(s.makeGoal(goals[0].entry))
	return goals[0].id, err
}

func (s *script) makeGoal(e *goalEntry) (err error) {
	g, c := s.people.goals[e.Name][0], s.sim.Crowd
	if g.made {
		return nil
	}
	if g.started {
		return e.fault("next", "the waypoints lead round in a circle")
	}
	g.started = true
	switch e.Type {
	case "exits":
		g.id, err = s.exitsGoal(e)
	case "point":
		g.id, err = c.ToPoint(e.Position)
	case "direction":
		g.id, err = c.Toward(e.Direction)
	case "waypoint":
		if g.id, err = s.findGoal(e.place, "next", e.Next); err == nil {
			g.id, err = c.Via(e.Position, e.Within, g.id)
		}
	}
	g.made = true
	return err
}

func (s *script) exitsGoal(e *goalEntry) (crowd.Goal, error) {
	var exits []crowd.Exit
	if e.Exits == nil {
		exits = s.people.allExits
	}
	for _, name := range e.Exits {
		named, err := s.people.exits.find(e.place, "exits", "exit", name)
		if err != nil {
			return 0, err
		}
		exits = append(exits, named...)
	}
	return s.sim.Crowd.ToExits(slices.Compact(slices.Sorted(slices.Values(exits)))...)
}

func (s *script) agentDef(entry place, k *agentKeys) (crowd.AgentDef, error) {
	if k.SpeedDeviation != 0 && k.Speed == 0 {
		return crowd.AgentDef{}, entry.fault("speed_deviation", `it needs "speed"`)
	}
	goal, err := s.findGoal(entry, "goal", k.Goal)
	return crowd.AgentDef{
		Goal: goal, Radius: k.Radius, Speed: k.Speed, SpeedDeviation: k.SpeedDeviation,
		Delay: k.Delay, Push: k.Push, Mass: k.Mass, UserData: k.UserData,
	}, err
}

func (s *script) addAgents(e *agentsEntry) error {
	def, err := s.agentDef(e.place, &e.agentKeys)
	zone := s.people.plan.Spawns
	if err == nil && e.Area.isSet() {
		if e.Count == nil {
			return e.fault("area", `it goes with "count", not with "positions"`)
		}
		zone, err = e.Area.polygons()
	}
	var bodies []physics.Body
	if err == nil && e.Count != nil && *e.Count > 0 {
		bodies, err = s.sim.Crowd.Scatter(*e.Count, zone, def)
	}
	for i := 0; i < len(e.Positions) && err == nil; i++ {
		var body physics.Body
		if body, err = s.sim.Crowd.Add(e.Positions[i], def); err != nil {
			return e.fault("positions", "at index %d: %w", i, err)
		}
		bodies = append(bodies, body)
	}
	s.nameBodies(e.Name, bodies...)
	return err
}

func (s *script) addSource(e *sourceEntry) error {
	def, err := s.agentDef(e.place, &e.agentKeys)
	if err != nil {
		return err
	}
	zone, err := e.Area.polygons()
	if err != nil {
		return err
	}
	source, err := s.sim.Crowd.AddSource(crowd.SourceDef{Area: zone, Rate: e.Rate, Limit: e.Limit, Agent: def})
	s.people.sources.add(e.Name, source)
	return err
}

func (s *script) crowdStatus() string {
	c := s.sim.Crowd
	status := fmt.Sprintf("%d walking, %d out", c.Len(), c.Evacuated().Count)
	if out := c.Evacuated(); c.Len() == 0 && out.Count > 0 {
		status += fmt.Sprintf(" after %.1f s", out.Last)
	}
	for i, line := range s.people.lines {
		flow, name := c.Flow(line), s.doc.Crowd.Lines[i].Name
		if name == "" {
			name = fmt.Sprint("line ", i+1)
		}
		status += fmt.Sprintf("; %s: %d forward, %d back", brief(name), flow.Count, flow.Back)
	}
	return status
}
