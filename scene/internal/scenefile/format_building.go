package scenefile

import "github.com/jostle/jostle/geom"

type floorEntry struct {
	location
	Name   string  `key:"name" need:"*" doc:"For stairs, and for what is on it."`
	Height float64 `key:"height" doc:"Of the floor above the ground."`
	Area   area    `key:"area" doc:"As the area of a crowd with one floor. By default the area and spawn zones of the floor before, but not its exits."`
}

type stairsType string

// words are in the order of crowd.StairsKind.
func (stairsType) words() []string {
	return []string{"steps", "ramp", "escalator_up", "escalator_down"}
}

type stairsEntry struct {
	location
	Type      stairsType  `key:"type" need:"*" doc:"One straight flight. People walk steps and ramps both ways."`
	Name      string      `key:"name" doc:"For what is on it: a flight counts as a floor."`
	Lower     string      `key:"lower" need:"*" doc:"The floor at its foot."`
	Upper     string      `key:"upper" need:"*" doc:"The floor at its head."`
	Bottom    [2]geom.Vec `key:"bottom" need:"*" doc:"The ends of its edge on the lower floor."`
	Top       [2]geom.Vec `key:"top" need:"*" doc:"The ends of its edge on the upper floor."`
	SpeedUp   float64     `key:"speed_up" for:"steps ramp escalator_up" range:"+" doc:"Along the slope, for someone who walks 1.34 m/s on the level. By default 0.61 m/s on the plan for steps, and 1.34 m/s on a ramp. On an escalator it adds to the belt, and by default people stand."`
	SpeedDown float64     `key:"speed_down" for:"steps ramp escalator_down" range:"+" doc:"Likewise. By default 0.694 m/s on the plan for steps."`
	BeltSpeed float64     `key:"belt_speed" for:"escalator_up escalator_down" range:"+" doc:"Along the slope. By default 0.5 m/s."`
}

// floorKey is the key of an entry that lies on one floor.
type floorKey struct {
	Floor string `key:"floor" doc:"The floor or flight that it is on. By default the floor that is listed first."`
}
