package scenefile

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

type changeType string

func (changeType) words() []string {
	return []string{
		"remove", "disable", "enable", "velocity", "impulse", "teleport", "kind", "motor", "limit", "spring", "target",
		"move_target", "gravity", "explosion", "rate", "shut", "open", "move_goal", "send",
	}
}

type changeEntry struct {
	location
	Type  changeType `key:"type" need:"*" doc:"What is done."`
	Time  float64    `key:"time" need:"*" range:"0.." doc:"In seconds. The change comes before the first step that starts then or later."`
	Every float64    `key:"every" range:"+" doc:"Repeats it after this many seconds, at most once a step."`

	Body     bodyRef `key:"body" need:"one" for:"remove disable enable velocity impulse teleport kind" doc:"The body, or all with this name."`
	Joint    string  `key:"joint" need:"one" for:"remove motor limit spring target move_target" doc:"The joint."`
	Field    string  `key:"field" need:"one" for:"disable enable" doc:"The field."`
	Water    string  `key:"water" need:"one" for:"disable enable" doc:"The pool."`
	Pair     string  `key:"pair_force" need:"one" for:"disable enable" doc:"The pair force."`
	Sink     string  `key:"sink" need:"one" for:"disable enable" doc:"The sink."`
	Emitter  string  `key:"emitter" need:"one" for:"rate" doc:"The emitter."`
	Nozzle   string  `key:"nozzle" need:"one" for:"disable enable velocity" doc:"The emitter of a fluid. Enabling it gives it the velocity that the file does."`
	Drain    string  `key:"drain" need:"one" for:"disable enable" doc:"The drain of a fluid."`
	Source   string  `key:"source" need:"one" for:"remove rate" doc:"The crowd's source."`
	Door     string  `key:"door" need:"one" for:"shut open" doc:"The crowd's door."`
	Exit     string  `key:"exit" need:"one" for:"remove shut open" doc:"The crowd's exit. One that is shut is walled off, and one that is removed becomes plain floor."`
	SlowZone string  `key:"slow_zone" need:"one" for:"remove" doc:"The crowd's slow zone."`
	Goal     string  `key:"goal" need:"*" for:"move_goal send" doc:"The crowd's goal."`
	Agents   string  `key:"agents" for:"send" doc:"The name of the agents that are sent to it. By default all are."`

	Velocity *geom.Vec        `key:"velocity" for:"velocity" doc:"The new velocity. By default it stays."`
	Spin     physics.Optional `key:"spin" for:"velocity" doc:"A body's new spin. By default it stays."`
	Impulse  geom.Vec         `key:"impulse" for:"impulse" need:"*" doc:"Applied to the centre of mass."`
	Position geom.Vec         `key:"position" for:"teleport move_target move_goal" need:"*" doc:"The new position. A goal stays on its floor."`
	Angle    physics.Optional `key:"angle" for:"teleport" doc:"The new angle. By default it stays."`
	Jointed  bool             `key:"jointed" for:"teleport" doc:"All that is jointed to the body goes with it."`
	Kind     kindWord         `key:"kind" for:"kind" need:"*" doc:"The new kind."`
	Motor    motorEntry       `key:"motor" for:"motor" need:"*" doc:"The new motor."`
	Limit    limitEntry       `key:"limit" for:"limit" need:"*" doc:"The new limit."`
	Spring   springEntry      `key:"spring" for:"spring" need:"*" doc:"The new spring."`
	Target   float64          `key:"target" for:"target" need:"*" doc:"The spring's new target, or the length of a distance joint or a pulley."`
	Gravity  geom.Vec         `key:"gravity" for:"gravity" need:"*" doc:"The new gravity."`
	Rate     float64          `key:"rate" for:"rate" need:"*" range:"0.." doc:"The new rate. 0 stops it."`
	Center   geom.Vec         `key:"center" for:"explosion" need:"*" doc:"Of the blast."`
	Radius   float64          `key:"radius" for:"explosion" need:"*" range:"+" doc:"At which it has faded to nothing."`
	Strength float64          `key:"strength" for:"explosion" need:"*" doc:"The impulse at its centre, for each unit of a shape's width."`
	Ignore   []int            `key:"ignore" for:"explosion" range:"0..63" doc:"The layers that it leaves alone."`
}
