package scenefile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene/internal/floorplan"
)

const defaultCrowdCell = 0.1 // In metres, as in crowd.Config.

// crowdParts holds the handles of what a file adds to its crowd.
type crowdParts struct {
	plan     floorplan.Plan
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

func (s *Instance) addCrowd() error {
	e := s.doc.Crowd
	if e == nil {
		return nil
	}
	if s.doc.Dt > 1 {
		return s.doc.errorf("dt", "a crowd takes steps of at most 1 s, and is best at 0.05")
	}
	floor, err := s.floor(&e.Area)
	if err != nil {
		return err
	}
	if len(floor) > 0 {
		size, cell := floorplan.Bounds(floor).Size(), cmp.Or(e.CellSize, defaultCrowdCell*s.doc.UnitsPerMeter)
		if cells := size.X / cell * (size.Y / cell) * float64(len(e.Goals)); cells > maxFileCells {
			return e.errorf("goals", `their routes may take %.0f cells, and the limit is %d: have fewer, or a larger "cell_size"`, cells, maxFileCells)
		}
	}
	s.Crowd, err = crowd.New(s.world, crowd.Config{Area: floor, Seed: s.doc.Seed, CellSize: e.CellSize, RebuildCells: e.RebuildCells})
	if err != nil {
		return e.wrap(err)
	}
	// Doors shut last: people may start behind one.
	return runStages(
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

func (s *Instance) floor(a *area) (_ crowd.Area, err error) {
	switch {
	case a.wkt != "":
		s.crowdParts.plan, err = floorplan.AsDrawn.ReadPlan(strings.NewReader(a.wkt))
		return s.crowdParts.plan.Area, a.wrap(err)
	case a.isSet():
		return a.polygons()
	}
	return nil, nil
}

func (s *Instance) addExits() error {
	e, p := s.doc.Crowd, &s.crowdParts
	add := func(name string, zone crowd.Area) error {
		exit, err := s.Crowd.AddExit(zone)
		p.allExits = append(p.allExits, exit)
		p.exits.add(name, exit)
		return err
	}
	for i := 0; i < len(p.plan.Exits) && e.Exits == nil; i++ {
		if err := add("", p.plan.Exits[i:i+1]); err != nil {
			return e.Area.wrap(err)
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

func (s *Instance) addSlowZone(e *zoneEntry) error {
	zone, err := e.Area.polygons()
	if err != nil {
		return err
	}
	return s.Crowd.AddSlowZone(zone, e.Factor)
}

func (s *Instance) addLine(e *lineEntry) error {
	line, err := s.Crowd.AddLine(e.Ends[0], e.Ends[1])
	s.crowdParts.lines = append(s.crowdParts.lines, line)
	return err
}

func (s *Instance) addDoor(e *doorEntry) error {
	zone, err := e.Area.polygons()
	if err != nil {
		return err
	}
	if !s.doc.Crowd.Area.isSet() {
		return e.errorf("", `a door needs a crowd with an "area"`)
	}
	c := s.Crowd
	shut := newToggle(func() (crowd.Obstacle, error) { return c.AddObstacle(zone) }, c.RemoveObstacle)
	s.crowdParts.doors.add(e.Name, shut)
	return shut(e.Shut)
}

func (s *Instance) listGoal(e *goalEntry) error {
	if e.Name == "" || s.crowdParts.goals[e.Name] != nil {
		return e.errorf("name", "every goal needs a name of its own")
	}
	s.crowdParts.goals.add(e.Name, &goal{entry: e})
	return nil
}

// findGoal returns the goal that a key of an entry names, or for no name the nearest exit.
func (s *Instance) findGoal(entry location, key, name string) (_ crowd.Goal, err error) {
	p := &s.crowdParts
	if name == "" {
		if p.leave == 0 && len(p.allExits) > 0 {
			p.leave, err = s.Crowd.ToExits(p.allExits...)
		}
		return p.leave, err
	}
	goals, err := p.goals.find(entry, key, "goal", name)
	if err != nil {
		return 0, err
	}
	err = goals[0].entry.wrap(s.makeGoal(goals[0].entry))
	return goals[0].id, err
}

func (s *Instance) makeGoal(e *goalEntry) (err error) {
	g, c := s.crowdParts.goals[e.Name][0], s.Crowd
	if g.made {
		return nil
	}
	if g.started {
		return e.errorf("next", "the waypoints lead round in a circle")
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
		if g.id, err = s.findGoal(e.location, "next", e.Next); err == nil {
			g.id, err = c.Via(e.Position, e.Within, g.id)
		}
	}
	g.made = true
	return err
}

func (s *Instance) exitsGoal(e *goalEntry) (crowd.Goal, error) {
	var exits []crowd.Exit
	if e.Exits == nil {
		exits = s.crowdParts.allExits
	}
	for _, name := range e.Exits {
		named, err := s.crowdParts.exits.find(e.location, "exits", "exit", name)
		if err != nil {
			return 0, err
		}
		exits = append(exits, named...)
	}
	return s.Crowd.ToExits(slices.Compact(slices.Sorted(slices.Values(exits)))...)
}

func (s *Instance) agentDef(entry location, k *agentKeys) (crowd.AgentDef, error) {
	if k.SpeedDeviation != 0 && k.Speed == 0 {
		return crowd.AgentDef{}, entry.errorf("speed_deviation", `it needs "speed"`)
	}
	goal, err := s.findGoal(entry, "goal", k.Goal)
	return crowd.AgentDef{
		Goal: goal, Radius: k.Radius, Speed: k.Speed, SpeedDeviation: k.SpeedDeviation,
		Delay: k.Delay, Push: k.Push, Mass: k.Mass, UserData: k.UserData,
	}, err
}

func (s *Instance) addAgents(e *agentsEntry) error {
	def, err := s.agentDef(e.location, &e.agentKeys)
	zone := s.crowdParts.plan.Spawns
	if err == nil && e.Area.isSet() {
		if e.Count == nil {
			return e.errorf("area", `it goes with "count", not with "positions"`)
		}
		zone, err = e.Area.polygons()
	}
	var bodies []physics.Body
	if err == nil && e.Count != nil && *e.Count > 0 {
		bodies, err = s.Crowd.Scatter(*e.Count, zone, def)
	}
	for i := 0; i < len(e.Positions) && err == nil; i++ {
		var body physics.Body
		if body, err = s.Crowd.Add(e.Positions[i], def); err != nil {
			return e.errorf("positions", "at index %d: %w", i, err)
		}
		bodies = append(bodies, body)
	}
	s.nameBodies(e.Name, bodies...)
	return err
}

func (s *Instance) addSource(e *sourceEntry) error {
	def, err := s.agentDef(e.location, &e.agentKeys)
	if err != nil {
		return err
	}
	zone, err := e.Area.polygons()
	if err != nil {
		return err
	}
	source, err := s.Crowd.AddSource(crowd.SourceDef{Area: zone, Rate: e.Rate, Limit: e.Limit, Agent: def})
	s.crowdParts.sources.add(e.Name, source)
	return err
}

// CrowdStatus returns one line on how many are walking, have left, and have crossed each line.
func (s *Instance) CrowdStatus() string {
	c := s.Crowd
	status := fmt.Sprintf("%d walking, %d out", c.Len(), c.Evacuated().Count)
	if out := c.Evacuated(); c.Len() == 0 && out.Count > 0 {
		status += fmt.Sprintf(" after %.1f s", out.Last)
	}
	for i, line := range s.crowdParts.lines {
		flow, name := c.Flow(line), s.doc.Crowd.Lines[i].Name
		if name == "" {
			name = fmt.Sprint("line ", i+1)
		}
		status += fmt.Sprintf("; %s: %d forward, %d back", excerpt(name), flow.Count, flow.Back)
	}
	return status
}
