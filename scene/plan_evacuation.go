package scene

import (
	"errors"
	"fmt"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
)

// evacuationDt is the seconds in a step of an evacuation, at which the crowd model is calibrated.
const evacuationDt = 0.05

// A measured start may lie on a wall or, by rounding, up to wallSlack inside it. It is moved to
// wallClearance from the wall, so that the wall pushes it the right way. Both are in metres.
const (
	wallSlack     = 0.02
	wallClearance = 0.001
)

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
	sim.Setup.View = boundsOf(e.Plan.Area)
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
		if _, err := people.Add(offWall(people, p.At), e.Agent); err != nil {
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

// offWall returns the nearest place to p that is clearly walkable, or p if there is none within wallSlack.
func offWall(people *crowd.Crowd, p geom.Vec) geom.Vec {
	const diagonal = 0.7071
	compass := [...]geom.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1},
		{X: diagonal, Y: diagonal}, {X: -diagonal, Y: diagonal}, {X: -diagonal, Y: -diagonal}, {X: diagonal, Y: -diagonal}}
	isClear := func(q geom.Vec) bool {
		for _, direction := range compass {
			if !people.Walkable(q.AddScaled(direction, wallClearance)) {
				return false
			}
		}
		return people.Walkable(q)
	}
	for distance := 0.0; distance <= wallSlack+2*wallClearance; distance += wallClearance {
		for _, direction := range compass {
			if q := p.AddScaled(direction, distance); isClear(q) {
				return q
			}
		}
	}
	return p
}

func boundsOf(area crowd.Area) geom.AABB {
	box := geom.AABB{Min: area[0].Outline[0], Max: area[0].Outline[0]}
	for _, polygon := range area {
		for _, p := range polygon.Outline {
			box = box.Union(geom.AABB{Min: p, Max: p})
		}
	}
	return box
}
