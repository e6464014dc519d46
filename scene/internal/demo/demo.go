// Package demo holds the built-in demonstrations, one to a file. scene.Demos lists them.
package demo

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// Options vary a demo.
type Options struct {
	Bodies int
	Seed   uint64
}

// Setup is a demo at one size and seed. Its settings are those of scene.Setup.
type Setup struct {
	Config      physics.Config
	Dt          float64
	View        geom.AABB
	YDown       bool
	Watch, Help string

	// A demo has one of these two. Each fills the empty world.
	Populate func(Builder)
	NewGame  func(Builder) Game
}

// Builder is a world that is being filled.
type Builder struct {
	Adder
	World *physics.World
}

// Adder is the part of a scene.Simulation that adds to its world, and keeps the first error for later.
type Adder interface {
	Add(name string, def physics.BodyDef, shapes ...physics.ShapeDef) physics.Body
	AddBatch(def physics.BodyDef, shape physics.ShapeDef, batch *physics.Batch)
	AddJoint(def physics.JointDef) physics.Joint
	Fail(err error)
}
