package scene

import (
	"errors"
	"fmt"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/scene/internal/floorplan"
)

// evacuationDt is the seconds in a step of an evacuation, at which the crowd model is calibrated.
const evacuationDt = 0.05

// Evacuation is people who leave a floor plan, each by the exit that is nearest on foot.
type Evacuation struct {
	Plan      Plan
	Positions []Position     // People who start at given places.
	Agents    int            // People who start at random places in the plan's spawn zones.
	Agent     crowd.AgentDef // What they are all like. Its Goal is ignored.
	CellSize  float64        // As in crowd.Config.
}

// Start builds the world, with steps of 0.05 s, and ignores Options.Bodies. The exits of the simulation's
// Crowd are numbered as in the plan, and the bodies of people in the order of Positions. The caller must close it.
func (e Evacuation) Start(opts Options) (*Simulation, error) {
	if len(e.Plan.Area) == 0 || len(e.Plan.Exits) == 0 {
		return nil, errors.New("an evacuation needs a walkable area and an exit")
	}
	empty := Scene{Name: "evacuation", Setup: func(Options) Setup { return Setup{Dt: evacuationDt} }}
	sim, err := empty.Start(opts)
	if err != nil {
		return nil, err
	}
	sim.Crowd, err = crowd.New(sim.World, crowd.Config{Area: e.Plan.Area, Seed: opts.Seed, CellSize: e.CellSize})
	if err == nil {
		err = e.populate(sim.Crowd)
	}
	if err != nil {
		sim.Close()
		return nil, err
	}
	sim.Setup.View = floorplan.Bounds(e.Plan.Area)
	return sim, nil
}

func (e Evacuation) populate(people *crowd.Crowd) (err error) {
	exits := make([]crowd.Exit, len(e.Plan.Exits))
	for i := range exits {
		if exits[i], err = people.AddExit(e.Plan.Exits[i : i+1]); err != nil {
			return fmt.Errorf("exit %d: %w", i+1, err)
		}
	}
	if e.Agent.Goal, err = people.ToExits(exits...); err != nil {
		return err
	}
	for _, p := range e.Positions {
		if _, err := people.Add(floorplan.ClearOfWalls(people, p.At), e.Agent); err != nil {
			return fmt.Errorf("line %d of the positions: %w", p.Line, err)
		}
	}
	if e.Agents == 0 {
		return nil
	}
	// Scattered over all at once, a zone that is walled in or misplaced would stay empty without a word.
	for i := range e.Plan.Spawns {
		if _, err := people.Scatter(0, e.Plan.Spawns[i:i+1], e.Agent); err != nil {
			return fmt.Errorf("spawn zone %d: %w", i+1, err)
		}
	}
	_, err = people.Scatter(e.Agents, e.Plan.Spawns, e.Agent)
	return err
}
