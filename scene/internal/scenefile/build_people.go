package scenefile

import (
	"cmp"
	"errors"
	"math"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// The default, the least and the greatest radius of crowd.AgentDef, in metres.
const defaultRadius, minRadius, maxRadius = 0.15, 0.01, 2.0

// leastRadius returns that of the slimmest people. Of an open distribution it takes two deviations below the mean.
func (d *document) leastRadius() float64 {
	least, metre := math.Inf(1), d.UnitsPerMeter
	note := func(radius quantity) {
		if e := radius.drawn; e != nil {
			least = min(least, cmp.Or(e.Min, max(e.Mean-float64(2*e.Deviation), e.Mean/2)))
		} else {
			least = min(least, cmp.Or(radius.fixed, defaultRadius*metre))
		}
	}
	for i := range d.Crowd.Agents {
		note(d.Crowd.Agents[i].Radius)
	}
	for i := range d.Crowd.Sources {
		note(d.Crowd.Sources[i].Radius)
	}
	if math.IsInf(least, 0) {
		return 0
	}
	return min(max(least, minRadius*metre), maxRadius*metre) // A radius beyond these is refused at its own key.
}

func (s *Instance) agentDef(entry location, k *agentKeys) (crowd.AgentDef, error) {
	def := crowd.AgentDef{
		Radius: k.Radius.fixed, Radii: k.Radius.spread(), Speed: k.Speed.fixed, Speeds: k.Speed.spread(), SpeedDeviation: k.SpeedDeviation,
		Delay: k.Delay.fixed, Delays: k.Delay.spread(), Push: k.Push, Mass: k.Mass, UserData: k.UserData,
	}
	switch {
	case k.SpeedDeviation != 0 && def.Speed == 0:
		return def, entry.errorf("speed_deviation", `it needs "speed", as a number`)
	case k.AgeGroup != nil && k.Speed != quantity{}:
		return def, entry.errorf("age_group", `it gives the speeds, so it cannot stand with "speed"`)
	case k.AgeGroup != nil:
		def.Speeds = crowd.AgeGroup(*k.AgeGroup).Speeds()
		def.Speeds.Min *= s.doc.UnitsPerMeter
		def.Speeds.Max *= s.doc.UnitsPerMeter
	}
	var err error
	def.Goal, err = s.findGoal(entry, "goal", k.Goal)
	return def, err
}

func (s *Instance) addAgents(e *agentsEntry) error {
	def, err := s.agentDef(e.location, &e.agentKeys)
	if err != nil {
		return err
	}
	add := s.scatter
	if e.Count == nil {
		add = s.place
	}
	bodies, err := add(e, def)
	s.nameBodies(e.Name, bodies...)
	return err
}

func (s *Instance) scatter(e *agentsEntry, def crowd.AgentDef) ([]physics.Body, error) {
	zone, err := s.spawnZones(e.location, e.Floor)
	if e.Area.isSet() {
		zone, err = s.areaOn(e.location, e.Floor, &e.Area)
	}
	if err != nil || *e.Count == 0 {
		return nil, err
	}
	// Scattered over all at once, a floor with no way down would stay empty without a word.
	if floors := s.doc.Crowd.Floors; e.Floor == "" && !e.Area.isSet() && len(floors) > 1 {
		for i := range floors {
			own, _ := s.spawnZones(e.location, floors[i].Name)
			if _, err := s.Crowd.Scatter(0, own, def); errors.Is(err, crowd.ErrUnreachable) {
				return nil, err
			}
		}
	}
	return s.Crowd.Scatter(*e.Count, zone, def)
}

func (s *Instance) place(e *agentsEntry, def crowd.AgentDef) ([]physics.Body, error) {
	if e.Area.isSet() {
		return nil, e.errorf("area", `it goes with "count", not with "positions"`)
	}
	positions, err := s.pointsOn(e.location, e.Floor, e.Positions...)
	if err != nil {
		return nil, err
	}
	bodies := make([]physics.Body, len(positions))
	for i, p := range positions {
		if bodies[i], err = s.Crowd.Add(p, def); err != nil {
			return nil, e.errorf("positions", "at index %d: %w", i, err)
		}
	}
	return bodies, nil
}

func (s *Instance) addSource(e *sourceEntry) error {
	def, err := s.agentDef(e.location, &e.agentKeys)
	if err != nil {
		return err
	}
	zone, err := s.areaOn(e.location, e.Floor, &e.Area)
	if err != nil {
		return err
	}
	source, err := s.Crowd.AddSource(crowd.SourceDef{Area: zone, Rate: e.Rate, Limit: e.Limit, Agent: def})
	s.crowdParts.sources.add(e.Name, source)
	return err
}
