package scenefile

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jostle/jostle/crowd"
)

const defaultCrowdCell = 0.1 // In metres, as in crowd.Config.

// crowdParts holds the handles of what a file adds to its crowd.
type crowdParts struct {
	building *building
	allExits []*exit    // By crowd.Exit.
	leave    crowd.Goal // By any exit; made when it is first needed.
	exits    names[*exit]
	doors    names[toggle]
	zones    names[crowd.SlowZone]
	nextZone crowd.SlowZone
	sources  names[crowd.Source]
	goals    names[*goal]
	lines    []crowd.Line
}

type exit struct {
	id      crowd.Exit
	name    string
	shut    toggle
	removed bool
}

func (s *Instance) addCrowd() error {
	e := s.doc.Crowd
	if e == nil {
		return nil
	}
	if s.doc.Dt > 1 || s.doc.Dt < 1e-6 {
		return s.doc.errorf("dt", "a crowd takes steps of 1e-6 to 1 s, and is best at 0.05")
	}
	b, err := s.doc.readBuilding()
	if err != nil {
		return err
	}
	config := b.config
	config.Seed, config.CellSize, config.RebuildCells = s.doc.Seed, e.CellSize, e.RebuildCells
	config.Routing, config.TimeGap = crowd.Routing(e.Routing), e.TimeGap
	if e.CellSize == 0 {
		config.PassageRadius = s.doc.leastRadius()
	}
	s.crowdParts.building = b
	if err := s.checkCells(cmp.Or(e.CellSize, defaultCrowdCell*s.doc.UnitsPerMeter)); err != nil {
		return err
	}
	if s.Crowd, err = crowd.New(s.world, config); err != nil {
		return b.explain(e, err)
	}
	// Doors and exits shut last: people may start behind one.
	return runStages(
		func() error { return s.checkCells(s.Crowd.CellSize()) }, // The crowd may have chosen a finer one.
		s.addExits,
		func() error { return each(e.SlowZones, s.addSlowZone) },
		func() error { return each(e.Lines, s.addLine) },
		func() error { return each(e.Goals, s.listGoal) },
		func() error { return each(e.Goals, s.makeGoal) },
		func() error { return each(e.Agents, s.addAgents) },
		func() error { return each(e.Sources, s.addSource) },
		func() error { return each(e.Doors, s.addDoor) },
		s.shutExits,
	)
}

// checkCells limits the memory of the flow fields, none of which has been made yet.
func (s *Instance) checkCells(cell float64) error {
	e, cells := s.doc.Crowd, 0.0
	for _, floor := range s.crowdParts.building.plans {
		cells += floor.Area.Size() / cell / cell
	}
	routed := 0
	for i := range e.Goals {
		if slices.Contains([]goalType{"exits", "point", "waypoint", "queue"}, e.Goals[i].Type) {
			routed++
		}
	}
	if cells *= float64(routed); cells > maxFileCells {
		return e.errorf("goals", `their routes may take %.0f cells, and the limit is %d: have fewer, or a larger "cell_size"`, cells, maxFileCells)
	}
	return nil
}

func (s *Instance) addExits() error {
	e, p := s.doc.Crowd, &s.crowdParts
	add := func(entry location, name string, zone crowd.Area) error {
		id, err := s.Crowd.AddExit(zone)
		p.allExits = append(p.allExits, &exit{id: id, name: name, shut: s.barrier(entry, zone)})
		p.exits.add(name, p.allExits[len(p.allExits)-1])
		return err
	}
	for floor, plan := range p.building.plans {
		for i := 0; i < len(plan.Exits) && e.Exits == nil; i++ {
			if err := add(plan.location, "", s.Crowd.AreaOn(crowd.Floor(floor), plan.Exits[i:i+1])); err != nil {
				return plan.wrap(err)
			}
		}
	}
	return each(e.Exits, func(exit *exitEntry) error {
		zone, err := s.areaOn(exit.location, exit.Floor, &exit.Area)
		if err != nil {
			return err
		}
		return add(exit.location, exit.Name, zone)
	})
}

func (s *Instance) shutExits() error {
	for i, e := range s.doc.Crowd.Exits {
		if err := s.crowdParts.allExits[i].shut(e.Shut); err != nil {
			return e.wrap(err)
		}
	}
	return nil
}

// ExitName returns the name that the file gives an exit of its crowd.
func (s *Instance) ExitName(id crowd.Exit) string {
	if all := s.crowdParts.allExits; id >= 0 && int(id) < len(all) {
		return all[id].name
	}
	return ""
}

// Lines yields the crowd's measuring lines, with the names that the file gives them.
func (s *Instance) Lines(yield func(crowd.Line, string) bool) {
	for i, line := range s.crowdParts.lines {
		if !yield(line, s.doc.Crowd.Lines[i].Name) {
			return
		}
	}
}

// barrier returns the toggle that walls a zone off.
func (s *Instance) barrier(entry location, zone crowd.Area) toggle {
	return newToggle(s, func() (crowd.Obstacle, error) {
		if len(s.crowdParts.building.plans) == 0 {
			return 0, entry.errorf("", `it can shut only in a crowd with an "area"`)
		}
		return s.Crowd.AddObstacle(zone)
	}, s.Crowd.RemoveObstacle)
}

func (s *Instance) addSlowZone(e *zoneEntry) error {
	zone, err := s.areaOn(e.location, e.Floor, &e.Area)
	if err != nil {
		return err
	}
	p := &s.crowdParts
	p.zones.add(e.Name, p.nextZone)
	p.nextZone++
	return s.Crowd.AddSlowZone(zone, e.Factor)
}

func (s *Instance) addLine(e *lineEntry) error {
	ends, err := s.pointsOn(e.location, e.Floor, e.Ends[:]...)
	if err != nil {
		return err
	}
	line, err := s.Crowd.AddLine(ends[0], ends[1])
	s.crowdParts.lines = append(s.crowdParts.lines, line)
	return err
}

func (s *Instance) addDoor(e *doorEntry) error {
	zone, err := s.areaOn(e.location, e.Floor, &e.Area)
	if err != nil {
		return err
	}
	if len(s.crowdParts.building.plans) == 0 {
		return e.errorf("", `a door needs a crowd with an "area"`)
	}
	shut := s.barrier(e.location, zone)
	s.crowdParts.doors.add(e.Name, shut)
	return shut(e.Shut)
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
