package physics

import (
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
)

// bridgeAnchor hides the name of the field by which a World embeds it.
type bridgeAnchor = bridge.Anchor

// engine is the world as a bridge.Engine.
type engine struct{ w *World }

func (e engine) Steer() (workers *pool.Pool, columns *record.Columns, awake int) {
	w := e.w
	w.store.Env.HasForces, w.pace.steered = 1, true
	return w.store.Workers, &w.store.Env.Columns, int(w.store.Rows.Awake())
}

func (e engine) Workers() *pool.Pool { return e.w.store.Workers }

func (e engine) StepInParts(dt float64, parts int, before func()) error {
	return e.w.step(dt, parts, before)
}

func (e engine) Nudge(body record.BodyIndex, impulse Vec, angular float64) {
	if s := e.w.store; s.IsAwake(body) {
		e.w.changeMomentum(s.Row(body), s.Bodies[body].Locks().Free(impulse), angular)
	}
}

func (e engine) Convex(shape int) geom.Convex { return e.w.store.Convex(&e.w.store.Shapes[shape]) }

func (e engine) AddFields(x, y, vx, vy, ax, ay []float64, seconds float64, layers uint64) {
	e.w.addFieldsOn(&FieldSample{X: x, Y: y, VX: vx, VY: vy, AX: ax, AY: ay}, seconds, layers)
}

func (e engine) AppendFields(numbers []float64, box geom.AABB) []float64 {
	for index := range soa.Live[int32](&e.w.fields.handles) {
		if f := &e.w.fields.list[index]; box.Overlaps(f.extent()) {
			numbers = append(numbers, f.Region.Min.X, f.Region.Min.Y, f.Region.Max.X, f.Region.Max.Y, f.Center.X, f.Center.Y,
				f.Strength, f.Radius, f.Core, float64(f.Ignore>>32), float64(uint32(f.Ignore)), float64(f.Falloff), float64(f.kind))
		}
	}
	return numbers
}

func (e engine) RestoreAtScale(snapshot []byte, unitsPerMeter float64) error {
	w := e.w
	if err := w.stage(snapshot); err != nil {
		return err
	}
	if found := w.staging.config.UnitsPerMeter; found != unitsPerMeter {
		return fmt.Errorf("physics: %w: its world has %v units to the metre, and the rest of it %v", ErrDamagedSnapshot, found, unitsPerMeter)
	}
	w.adoptRestored()
	return nil
}

func (e engine) HasCustomField() bool { return e.w.customField != nil }

func (e engine) Inspect(origin Vec) *inspect.Inspector {
	w := e.w
	return &inspect.Inspector{
		Store: w.store, Joints: w.joints, Pairs: w.pairs, Contacts: w.contacts, Solver: w.solver, Sleepers: w.sleepers, Origin: origin,
		Dt: w.pace.dt, Redrawn: w.observation.redrawn,
	}
}

func (e engine) Observer() bridge.Observer { return e.w.observation.observer }

func (e engine) SetObserver(observer bridge.Observer) { e.w.observation.observer = observer }

func (e engine) Observed(layer bridge.Layer, dt float64, step func(dt float64) error) error {
	return e.w.observed(layer, dt, step)
}

func (e engine) HadIncidents() bool {
	events := &e.w.events
	return len(events.hits)+len(events.broken)+len(events.halted) > 0
}
