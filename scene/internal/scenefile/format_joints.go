package scenefile

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// bodyRef names a body, or counts to it in the list of bodies. The zero value is none.
type bodyRef struct {
	name    string
	ordinal int // The index plus one.
}

type jointType string

func (jointType) words() []string {
	return []string{"distance", "revolute", "prismatic", "weld", "wheel", "motor", "mouse", "filter", "gear", "rack", "pulley"}
}

type jointEntry struct {
	location
	Type    jointType        `key:"type" need:"*" doc:"A rod, rope or spring; a hinge; a slider; a weld; a sprung wheel; a steering force; a pull to a point; no collision; two wheels that turn in a ratio; a rack and pinion; a rope over two points."`
	Name    string           `key:"name" doc:"For changes."`
	A       bodyRef          `key:"a" for:"distance revolute prismatic weld wheel motor filter gear rack pulley" doc:"The first body. By default the world itself."`
	B       bodyRef          `key:"b" need:"*" doc:"The second body. Positions, angles and speeds are its own, relative to the first."`
	Anchor  *geom.Vec        `key:"anchor" for:"revolute prismatic weld wheel motor mouse rack" doc:"Where they are joined, or the axle of a pinion, in the world. By default at the position of b."`
	AnchorA *geom.Vec        `key:"anchor_a" for:"distance gear pulley" doc:"The end on a, in the world. By default its position. For a gear, its axle."`
	AnchorB *geom.Vec        `key:"anchor_b" for:"distance gear pulley" doc:"The end on b, likewise."`
	Offset  geom.Vec         `key:"offset" for:"revolute prismatic weld wheel motor mouse" doc:"How far the anchor on b already is from that on a."`
	Angle   float64          `key:"angle" for:"revolute prismatic weld wheel motor" doc:"The angle at which the joint already stands."`
	Axis    geom.Vec         `key:"axis" for:"prismatic wheel rack" need:"*" doc:"Along which b slides, in the world."`
	Length  physics.Optional `key:"length" for:"distance pulley" range:"0.." doc:"Of the rod, of the spring at rest, or of a pulley's rope. By default it is as the anchors lie."`
	Bungee  bool             `key:"bungee" for:"distance" doc:"The spring pulls and never pushes."`

	Ratio   float64  `key:"ratio" for:"gear pulley" need:"*" doc:"The turns of b for each turn of a, negative if they mesh; or how many times harder a pulley pulls b than a."`
	Radius  float64  `key:"radius" for:"rack" need:"*" doc:"Of the pinion, b: positive if it is on the left of the axis, with y up."`
	Lead    float64  `key:"lead" for:"gear rack" doc:"The angle or distance by which b is already ahead."`
	GroundA geom.Vec `key:"ground_a" for:"pulley" need:"*" doc:"The point of the world from which a hangs."`
	GroundB geom.Vec `key:"ground_b" for:"pulley" need:"*" doc:"Likewise for b."`

	Spring   springEntry `key:"spring" for:"distance revolute prismatic wheel mouse" doc:"Draws the joint to its target or length."`
	Linear   springEntry `key:"linear" for:"weld motor" doc:"A spring between the anchors."`
	Angular  springEntry `key:"angular" for:"weld motor" doc:"A spring on the angle."`
	Target   float64     `key:"target" for:"revolute prismatic wheel motor" doc:"The angle or position that the spring seeks."`
	Limit    limitEntry  `key:"limit" for:"distance revolute prismatic wheel" doc:"Bounds the length, angle or position."`
	Motor    motorEntry  `key:"motor" for:"distance revolute prismatic wheel motor" doc:"Drives the joint."`
	Velocity geom.Vec    `key:"velocity" for:"motor" doc:"That b seeks."`
	MaxForce float64     `key:"max_force" for:"motor" range:"0.." doc:"With which it does."`

	Collide     bool    `key:"collide" for:"distance revolute prismatic weld wheel motor gear rack pulley" doc:"Lets the two bodies collide."`
	BreakForce  float64 `key:"break_force" for:"distance revolute prismatic weld wheel motor mouse gear rack pulley" range:"+" doc:"Past it the joint breaks."`
	BreakTorque float64 `key:"break_torque" for:"distance revolute prismatic weld wheel motor gear rack" range:"+" doc:"Likewise."`
	UserData    uint64  `key:"user_data" doc:"A number for the program that loads the scene."`
}

// These three convert to their namesakes in package physics.
type (
	springEntry struct {
		Hertz    float64 `key:"hertz" range:"0.." doc:"Its stiffness, as a frequency. 0 is no spring."`
		Damping  float64 `key:"damping" range:"0.." doc:"0 rings on, and 1 just does not overshoot."`
		MaxForce float64 `key:"max_force" range:"+" doc:"A torque for an angle. By default there is no limit."`
	}
	limitEntry struct {
		Min physics.Optional `key:"min" doc:"The least value, if there is one."`
		Max physics.Optional `key:"max" doc:"The greatest. A distance joint with only this is a rope."`
	}
	motorEntry struct {
		Speed    float64 `key:"speed" doc:"That it seeks. At 0 it is friction."`
		MaxForce float64 `key:"max_force" need:"*" range:"0.." doc:"A torque for an angle. 0 is no motor."`
	}
)
