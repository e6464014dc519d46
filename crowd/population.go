package crowd

import (
	"cmp"

	"github.com/jostle/jostle/physics"
)

// person is what varies between the agents of one definition.
type person struct{ radius, speed, delay float64 }

// resolve fills in a definition's defaults and checks all but its goal.
func (s *space) resolve(def AgentDef) (_ AgentDef, err error) {
	varies := func(d *Distribution, plural, singular string, fixed bool, low, high float64) bool {
		if *d == (Distribution{}) {
			return false
		}
		var fault error
		if *d, fault = d.resolve("AgentDef."+plural, low, high); fixed {
			fault = failure(physics.ErrInvalid, "AgentDef.%s replaces %s, so only one may be set", plural, singular)
		}
		err = cmp.Or(err, fault)
		return true
	}
	if !varies(&def.Radii, "Radii", "Radius", def.Radius != 0, s.metres(minRadius), s.metres(maxRadius)) {
		def.Radius = cmp.Or(def.Radius, s.metres(defaultRadius))
		err = checkRange("AgentDef.Radius", def.Radius, s.metres(minRadius), s.metres(maxRadius))
	}
	if !varies(&def.Speeds, "Speeds", "Speed and SpeedDeviation", def.Speed != 0 || def.SpeedDeviation != 0, s.metres(minSpeed), s.metres(maxSpeed)) && def.Speed == 0 {
		def.Speed, def.SpeedDeviation = s.metres(defaultSpeed), cmp.Or(def.SpeedDeviation, s.metres(defaultDeviation))
	}
	varies(&def.Delays, "Delays", "Delay", false, 0, maxValue)
	return def, cmp.Or(err,
		checkRange("AgentDef.Speed", def.Speed, 0, s.metres(maxSpeed)),
		checkRange("AgentDef.SpeedDeviation", def.SpeedDeviation, 0, s.metres(maxSpeed)),
		checkRange("AgentDef.Delay", def.Delay, 0, maxValue),
		checkRange("AgentDef.Push", def.Push, 0, 1),
		checkRange("AgentDef.Mass", cmp.Or(def.Mass, 1), 1/maxValue, maxValue))
}

// radii returns the least and the greatest radius of a resolved definition.
func (def *AgentDef) radii() (low, high float64) {
	if def.Radius != 0 {
		return def.Radius, def.Radius
	}
	return def.Radii.Min, def.Radii.Max
}

// draw picks one person of a resolved definition.
func (def *AgentDef) draw(r *random) person {
	p := person{radius: def.Radius, delay: def.Delay}
	if def.Speed != 0 {
		p.speed = max(def.Speed+float64(def.SpeedDeviation*normal(r.next())), leastShare*def.Speed)
	} else {
		p.speed = def.Speeds.draw(r)
	}
	if def.Radius == 0 {
		p.radius = def.Radii.draw(r)
	}
	if def.Delays != (Distribution{}) {
		p.delay += def.Delays.draw(r)
	}
	return p
}
