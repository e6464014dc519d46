package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene/internal/floorplan"
)

// evacuationDt is the seconds in a step of an evacuation, at which the crowd model is calibrated.
const evacuationDt = 0.05

// defaultRadius is that of crowd.AgentDef, in metres.
const defaultRadius = 0.15

// Evacuation is people who leave a floor plan.
type Evacuation struct {
	Plan      Plan
	Positions []Position     // People who start at given places.
	Agents    int            // People who start at random places in the plan's spawn zones.
	Agent     crowd.AgentDef // What they are all like, unless there are Groups. Its Goal is ignored.

	// Groups, if there are any, divide the people by share, to the nearest person. The seed picks who is in which.
	Groups []Group

	// CellSize is as in crowd.Config. It is lowered, or chosen if it is 0, so that every passage that fits the people is found.
	CellSize float64

	Routing crowd.Routing // As in crowd.Config: by default, to the exit that is nearest on foot.
	TimeGap float64       // As in crowd.Config.
}

// Group is a part of an evacuation's people.
type Group struct {
	Share float64        // More than 0. Only its ratio to the others counts.
	Agent crowd.AgentDef // Its Goal is ignored.
}

// Start builds the world, with steps of 0.05 s, and ignores Options.Bodies. The exits of the simulation's
// Crowd are numbered as in the plan, and the bodies of people in the order of Positions. The caller must close it.
func (e Evacuation) Start(opts Options) (*Simulation, error) {
	sim, goal, err := e.startEmpty(opts)
	if err != nil {
		return nil, err
	}
	if err := e.populate(sim.Crowd, goal, opts.Seed); err != nil {
		sim.Close()
		return nil, err
	}
	return sim, nil
}

// startEmpty builds the floor, and returns the goal of leaving it.
func (e Evacuation) startEmpty(opts Options) (_ *Simulation, leave crowd.Goal, _ error) {
	if len(e.Plan.Area) == 0 || len(e.Plan.Exits) == 0 {
		return nil, 0, errors.New("an evacuation needs a walkable area and an exit")
	}
	for i, g := range e.Groups {
		if !(g.Share > 0) || math.IsInf(g.Share, 0) {
			return nil, 0, fmt.Errorf("group %d has a share of %v, want more than 0", i+1, g.Share)
		}
	}
	empty := Scene{Name: "evacuation", Setup: func(Options) Setup { return Setup{Dt: evacuationDt} }}
	sim, err := empty.Start(opts)
	if err != nil {
		return nil, 0, err
	}
	sim.Setup.View = floorplan.Bounds(e.Plan.Area)
	slimmest, _ := e.radii()
	sim.Crowd, err = crowd.New(sim.World, crowd.Config{
		Area: e.Plan.Area, Seed: opts.Seed, CellSize: e.CellSize, PassageRadius: slimmest, Routing: e.Routing, TimeGap: e.TimeGap,
	})
	if err == nil {
		leave, err = e.addExits(sim.Crowd)
	}
	if err != nil {
		sim.Close()
		return nil, 0, err
	}
	return sim, leave, nil
}

func (e Evacuation) addExits(people *crowd.Crowd) (_ crowd.Goal, err error) {
	exits := make([]crowd.Exit, len(e.Plan.Exits))
	for i := range exits {
		if exits[i], err = people.AddExit(e.Plan.Exits[i : i+1]); err != nil {
			return 0, fmt.Errorf("exit %d: %w", i+1, err)
		}
	}
	return people.ToExits(exits...)
}

// groups returns a copy of the groups, or the one that everybody is in, with a goal.
func (e Evacuation) groups(goal crowd.Goal) []Group {
	groups := slices.Clone(e.Groups)
	if len(groups) == 0 {
		groups = []Group{{Share: 1, Agent: e.Agent}}
	}
	for i := range groups {
		groups[i].Agent.Goal = goal
	}
	return groups
}

// radii returns about the least and the most radius that somebody may have.
func (e Evacuation) radii() (slimmest, widest float64) {
	slimmest = math.Inf(1)
	for _, g := range e.groups(0) {
		d := g.Agent.Radii
		mean, tail := cmp.Or(d.Mean, g.Agent.Radius, defaultRadius), float64(4*d.Deviation) // A crowd draws nothing beyond.
		low, high := max(d.Min, mean-tail, mean/4), min(cmp.Or(d.Max, math.Inf(1)), mean+tail)
		if d.Kind == crowd.Uniform {
			low, high = d.Min, d.Max
		}
		slimmest, widest = min(slimmest, low), max(widest, high)
	}
	return slimmest, widest
}

func (e Evacuation) populate(people *crowd.Crowd, goal crowd.Goal, seed uint64) error {
	groups := e.groups(goal)
	var members []int // The group of each position.
	for group, n := range apportion(len(e.Positions), groups) {
		members = append(members, slices.Repeat([]int{group}, n)...)
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	for i, p := range e.Positions {
		if _, err := people.Add(floorplan.ClearOfWalls(people, p.At), groups[members[i]].Agent); err != nil {
			return fmt.Errorf("line %d of the positions: %w", p.Line, err)
		}
	}
	if e.Agents == 0 {
		return nil
	}
	for group, n := range apportion(e.Agents, groups) {
		// Scattered over all at once, a zone that is walled in or misplaced would stay empty without a word.
		for i := range e.Plan.Spawns {
			if _, err := people.Scatter(0, e.Plan.Spawns[i:i+1], groups[group].Agent); err != nil {
				return fmt.Errorf("spawn zone %d: %w", i+1, err)
			}
		}
		if _, err := people.Scatter(n, e.Plan.Spawns, groups[group].Agent); err != nil {
			if len(groups) > 1 {
				err = fmt.Errorf("group %d of the %d people: %w", group+1, e.Agents, err)
			}
			return err
		}
	}
	return nil
}

// apportion divides n people by rounding the running total of the shares, so that each count is within one of its due.
func apportion(n int, groups []Group) []int {
	var total, sum float64
	for _, g := range groups {
		total += g.Share
	}
	counts, placed := make([]int, len(groups)), 0
	for i, g := range groups {
		sum += g.Share
		counts[i] = int(math.Round(sum/total*float64(n))) - placed
		placed += counts[i]
	}
	return counts
}

// AreaWithNoWayOut estimates the square metres of the floor from which the widest of the people could reach no exit.
// Nobody is scattered there, so a plan with a door missing seems to empty too soon.
func (e Evacuation) AreaWithNoWayOut() (float64, error) {
	sim, goal, err := e.startEmpty(Options{Workers: 1})
	if err != nil {
		return 0, err
	}
	defer sim.Close()
	_, widest := e.radii()
	return areaWithNoRoute(sim, sim.Setup.View, e.Plan.Area.Size(), noRouteSamples, crowd.AgentDef{Goal: goal, Radius: widest})
}

// AreaWithNoWayOut estimates the square metres from which not even the slimmest of a scene's people could reach an exit at the
// start, with the scene's own seed. That includes what lies behind a shut door. It is 0 with no floor, no exit or nobody at the start.
func (s Scene) AreaWithNoWayOut() (float64, error) {
	sim, err := s.Start(Options{Workers: 1})
	if err != nil {
		return 0, err
	}
	defer sim.Close()
	c := sim.Crowd
	if c == nil || c.Len() == 0 {
		return 0, nil
	}
	var exits []crowd.Exit
	for exit := range c.Exits() {
		exits = append(exits, exit)
	}
	if exits == nil {
		return 0, nil
	}
	probe := crowd.AgentDef{Radius: math.Inf(1)}
	if probe.Goal, err = c.ToExits(exits...); err != nil {
		return 0, err
	}
	for _, a := range c.AppendAgents(nil) {
		probe.Radius = min(probe.Radius, a.Radius)
	}
	floors, total, unit := c.Floors(), 0.0, sim.World.Config().UnitsPerMeter
	for i, floor := range floors {
		box := floorplan.Bounds(c.AreaOn(crowd.Floor(i), floor.Area))
		shut, err := areaWithNoRoute(sim, box, floor.Area.Size(), max(noRouteSamples/len(floors), 200), probe)
		if err != nil {
			return 0, err
		}
		total += shut
	}
	return total / (unit * unit), nil
}

const noRouteSamples = 20_000

// areaWithNoRoute estimates how much of the floor in a box, which has a given size, is no start for an agent.
func areaWithNoRoute(sim *Simulation, box geom.AABB, size float64, enough int, probe crowd.AgentDef) (float64, error) {
	// The points of Roberts' R2 sequence spread evenly, and do not line up with walls as a grid's would.
	const stepX, stepY = 0.7548776662466927, 0.5698402909980532
	most := 200 * enough
	var at geom.Vec
	var walkable, shut int
	for tries := 0; walkable < enough && tries < most; tries++ {
		at = geom.V(math.Mod(at.X+stepX, 1), math.Mod(at.Y+stepY, 1))
		p := box.Min.Add(geom.V(float64(at.X*box.Size().X), float64(at.Y*box.Size().Y)))
		if !sim.Crowd.Walkable(p) {
			continue
		}
		walkable++
		body, err := sim.Crowd.Add(p, probe)
		switch {
		case err == nil:
			err = sim.Crowd.Remove(body)
		case errors.Is(err, crowd.ErrUnreachable):
			shut, err = shut+1, nil
		case errors.Is(err, crowd.ErrOutside): // It is on a wall.
			err = nil
		}
		if err != nil {
			return 0, err
		}
	}
	return size * float64(shut) / float64(max(walkable, 1)), nil
}
