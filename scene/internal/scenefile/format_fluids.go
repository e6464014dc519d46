package scenefile

import "github.com/jostle/jostle/geom"

type fluidEntry struct {
	location
	Name           string   `key:"name" doc:"For the CSV."`
	Area           area     `key:"area" doc:"What it fills at the start, but for the places that a shape or an earlier fluid has. It may be left out if there are emitters."`
	Spacing        float64  `key:"spacing" need:"*" range:"1e-6..1e6" doc:"The distance between particles. All the fluids of a file get the finest that is given."`
	Density        float64  `key:"density" default:"1" range:"+" doc:"Mass per unit of area, as for a shape. Those of a file are within a factor of 100."`
	Velocity       geom.Vec `key:"velocity" doc:"Of what fills the area."`
	Viscosity      float64  `key:"viscosity" range:"0.." doc:"Kinematic, in square units a second. In m²/s, honey has 0.01."`
	SurfaceTension float64  `key:"surface_tension" range:"0.." doc:"A force: the energy for each unit of the surface's length."`
	filterKeys
	Emitters []nozzleEntry `key:"emitters" doc:"Where jets of it enter."`
	Drains   []drainEntry  `key:"drains" doc:"Where particles vanish, of this fluid or any other."`
}

type nozzleEntry struct {
	location
	Name     string   `key:"name" doc:"For changes."`
	Position geom.Vec `key:"position" need:"*" doc:"Of the middle of its mouth."`
	Velocity geom.Vec `key:"velocity" need:"*" doc:"Of the jet, which is square to the mouth."`
	Width    float64  `key:"width" range:"+" doc:"Of the mouth. It is rounded to whole spacings, and is at least one."`
	Limit    int      `key:"limit" range:"1..2e9" doc:"Particles in all. By default there is no end."`
	Disabled bool     `key:"disabled" doc:"It is shut until a change enables it or sets its velocity."`
}

type drainEntry struct {
	location
	Name     string    `key:"name" doc:"For changes."`
	Region   geom.AABB `key:"region" need:"*" doc:"Particles that are in it at the end of a step are removed."`
	Disabled bool      `key:"disabled" doc:"It takes nothing until a change enables it."`
}
