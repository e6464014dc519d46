// Package bridge lets this module's upper packages (crowd, scene, viewer) reach into a physics.World, with no
// exported name that a user could call or would see in the reference.
package bridge

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// Engine is what a world does for them. Use it only between steps.
type Engine interface {
	// Steer lends the workers and the body columns to a layer that drives the bodies, as a crowd does.
	// Rows below awake are those that the next step moves, and a force may be added to them directly.
	Steer() (workers *pool.Pool, columns *record.Columns, awake int)
	// RestoreAtScale is World.Restore, but refuses a snapshot with another Config.UnitsPerMeter.
	RestoreAtScale(snapshot []byte, unitsPerMeter float64) error
	// HasCustomField reports whether a step calls user code, which no file can hold.
	HasCustomField() bool
	// Inspect returns a reader whose samples are relative to an origin. It lasts until the next step.
	Inspect(origin geom.Vec) *inspect.Inspector
}

// Anchor is embedded in a World. It has no exported member, but its method makes the World an argument for Of.
type Anchor struct{ engine Engine }

// AnchorFor returns the Anchor that leads to an engine.
func AnchorFor(engine Engine) Anchor { return Anchor{engine} }

func (a *Anchor) bridged() Engine { return a.engine }

// World is a *physics.World.
type World interface{ bridged() Engine }

// Of returns the engine behind a world.
func Of(w World) Engine { return w.bridged() }
