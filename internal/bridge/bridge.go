// Package bridge lets this module's upper packages (crowd, fluid, scene, viewer) reach into a physics.World, with no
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
	// Workers lends the workers.
	Workers() *pool.Pool
	// StepInParts is World.Step in at least so many inner steps. It calls before at the start of each part, which may
	// read the world and call Nudge.
	StepInParts(dt float64, parts int, before func()) error
	// Nudge gives an awake body an impulse, and does not restart its time to sleep. Until the next part the body has the
	// given inverse mass and inertia, and its own weight.
	Nudge(body record.BodyIndex, impulse geom.Vec, angular, invMass, invInertia float64)
	// Lull comes just before a step of some seconds. The body's speed in it does not restart its time to sleep.
	Lull(body record.BodyIndex, seconds float64)
	// InverseMass returns a body's own.
	InverseMass(body record.BodyIndex) (invMass, invInertia float64)
	// IsHeld reports whether a body has a joint, a fixed axis or a contact that touches.
	IsHeld(body record.BodyIndex) bool
	// Convex returns the geometry of a live shape, which lasts until the world changes.
	Convex(shape int) geom.Convex
	// AddFields adds the accelerations of the world's fields at some points, which last for some seconds. Workers may call it.
	AddFields(x, y, vx, vy, ax, ay []float64, seconds float64, layers uint64)
	// AppendFields appends numbers that change whenever a field that reaches into a box does.
	AppendFields(numbers []float64, box geom.AABB) []float64
	// RestoreAtScale is World.Restore, but refuses a snapshot with another Config.UnitsPerMeter.
	RestoreAtScale(snapshot []byte, unitsPerMeter float64) error
	// HasCustomField reports whether a step calls user code, which no file can hold.
	HasCustomField() bool
	// HasContactHook is the same for the contact hook.
	HasContactHook() bool
	// LastDt returns the seconds of the last step, which a snapshot holds, or 0 before the first.
	LastDt() float64
	// EncodeEvents returns the last step's events as JSON.
	EncodeEvents() ([]byte, error)
	// DecodeEvents reads those, and returns the function that makes them the events of a world that has just been restored.
	DecodeEvents(text []byte) (adopt func(), err error)
	// Inspect returns a reader whose samples are relative to an origin. It lasts until the next step.
	Inspect(origin geom.Vec) *inspect.Inspector
	// Observer returns the world's one observer, or nil. SetObserver replaces it.
	Observer() Observer
	SetObserver(Observer)
	// Observed runs a layer's whole step, which the observer then sees in place of the world's step within it.
	Observed(layer Layer, dt float64, step func(dt float64) error) error
	// HadIncidents reports whether the last step had a hit, a break or a halt. It costs far less than World.Events.
	HadIncidents() bool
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
