package scenefile

import "github.com/jostle/jostle/crowd"

// placeChange is change for a crowd's source, slow zone or exit.
func (s *Instance) placeChange(e *changeEntry) (func() error, error) {
	c, p := s.Crowd, &s.crowdParts
	switch {
	case e.Source != "":
		sources, err := p.sources.find(e.location, "source", "source", e.Source)
		return toAll(sources, func(source crowd.Source) error {
			if e.Type == "remove" {
				return c.RemoveSource(source)
			}
			return c.SetRate(source, e.Rate)
		}), err
	case e.SlowZone != "":
		zones, err := p.zones.find(e.location, "slow_zone", "slow zone", e.SlowZone)
		return toAll(zones, c.RemoveSlowZone), err
	}
	exits, err := p.exits.find(e.location, "exit", "exit", e.Exit)
	return toAll(exits, func(x *exit) error {
		if x.removed {
			return nil
		}
		if err := x.shut(e.Type == "shut"); err != nil || e.Type != "remove" {
			return err
		}
		x.removed = true
		return c.RemoveExit(x.id)
	}), err
}

func (s *Instance) goalChange(e *changeEntry) (func() error, error) {
	goal, err := s.findGoal(e.location, "goal", e.Goal)
	if err != nil {
		return nil, err
	}
	c := s.Crowd
	if e.Type == "move_goal" {
		entry := s.crowdParts.goals[e.Goal][0].entry
		if entry.Type != "point" && entry.Type != "waypoint" {
			return nil, e.errorf("goal", "only a point or a waypoint can move")
		}
		to, err := s.pointsOn(e.location, entry.Floor, e.Position)
		return func() error { return c.MoveGoal(goal, to[0]) }, err
	}
	if e.Agents != "" {
		_, err = s.bodies.find(e.location, "agents", "agent", e.Agents)
	}
	return func() error {
		for _, agent := range c.AppendAgents(nil) {
			if e.Agents == "" || s.bodyNames[agent.Body] == e.Agents {
				if err := c.SetGoal(agent.Body, goal); err != nil {
					return err
				}
			}
		}
		return nil
	}, err
}
