package scenefile

import (
	"slices"

	"github.com/jostle/jostle/crowd"
)

// goal is made when it is first needed, so that another may name one that is listed later.
type goal struct {
	entry         *goalEntry
	id            crowd.Goal
	started, made bool
}

func (s *Instance) listGoal(e *goalEntry) error {
	if e.Name == "" || s.crowdParts.goals[e.Name] != nil {
		return e.errorf("name", "every goal needs a name of its own")
	}
	s.crowdParts.goals.add(e.Name, &goal{entry: e})
	return nil
}

// findGoal returns the goal that a key of an entry names, or for no name any exit.
func (s *Instance) findGoal(entry location, key, name string) (_ crowd.Goal, err error) {
	p := &s.crowdParts
	if name == "" {
		if p.leave == 0 && len(p.allExits) > 0 {
			p.leave, err = s.toExits(p.allExits)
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
	g := s.crowdParts.goals[e.Name][0]
	switch {
	case g.made:
		return nil
	case g.started && e.Type == "split":
		return e.errorf("shares", "the goals lead round in a circle")
	case g.started:
		return e.errorf("next", "the waypoints lead round in a circle")
	}
	g.started = true
	g.id, err = s.newGoal(e)
	g.made = true
	return err
}

func (s *Instance) newGoal(e *goalEntry) (crowd.Goal, error) {
	c := s.Crowd
	drawn := e.Line
	if e.Type == "point" || e.Type == "waypoint" {
		drawn = []crowd.Vec{e.Position}
	}
	points, err := s.pointsOn(e.location, e.Floor, drawn...)
	if err != nil {
		return 0, err
	}
	switch e.Type {
	case "stand":
		return 0, nil
	case "exits":
		return s.exitsGoal(e)
	case "point":
		return c.ToPoint(points[0])
	case "direction":
		return c.Toward(e.Direction)
	case "split":
		return s.splitGoal(e)
	}
	next, err := s.findGoal(e.location, "next", e.Next)
	switch {
	case err != nil:
		return 0, err
	case e.Type == "wait":
		return c.Wait(e.Seconds.distribution(), next)
	case e.Type == "queue":
		return c.Queue(crowd.QueueDef{Line: points, Spacing: e.Spacing, Service: e.Service.distribution()}, next)
	}
	return c.Via(points[0], e.Within, next)
}

func (s *Instance) splitGoal(e *goalEntry) (crowd.Goal, error) {
	var shares []crowd.Share
	for _, share := range e.Shares {
		goal, err := s.findGoal(share.location, "goal", share.Goal)
		if err != nil {
			return 0, err
		}
		shares = append(shares, crowd.Share{Goal: goal, Share: share.Share})
	}
	return s.Crowd.Split(shares...)
}

func (s *Instance) exitsGoal(e *goalEntry) (crowd.Goal, error) {
	var exits []*exit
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
	return s.toExits(exits)
}

func (s *Instance) toExits(exits []*exit) (crowd.Goal, error) {
	ids := make([]crowd.Exit, len(exits))
	for i, e := range exits {
		ids[i] = e.id
	}
	slices.Sort(ids)
	return s.Crowd.ToExits(slices.Compact(ids)...)
}
