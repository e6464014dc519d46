package physics

import (
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/contact"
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

func (e engine) Nudge(body record.BodyIndex, impulse Vec, angular, invMass, invInertia float64) {
	s, c := e.w.store, &e.w.store.Env.Columns
	if !s.IsAwake(body) {
		return
	}
	row := s.Row(body)
	if invMass != c.InvMass[row] || invInertia != c.InvInertia[row] {
		e.w.ballast = append(e.w.ballast, ballast{body, invMass, invInertia})
	}
	v := s.Velocity(row).AddScaled(s.Bodies[body].Locks().Free(impulse), invMass)
	c.VX[row], c.VY[row], c.Spin[row] = check.Capped(v.X), check.Capped(v.Y), check.Capped(c.Spin[row]+float64(angular*invInertia))
}

func (e engine) Lull(body record.BodyIndex, seconds float64) { e.w.sleepers.Lull(body, seconds) }

func (e engine) InverseMass(body record.BodyIndex) (invMass, invInertia float64) {
	row := e.w.store.Row(body)
	return e.w.store.Env.InvMass[row], e.w.store.Env.InvInertia[row]
}

func (e engine) IsHeld(body record.BodyIndex) bool {
	held := e.w.store.Bodies[body].Locks() != 0
	for range e.w.joints.EndsOn(body) {
		return true
	}
	e.w.contacts.EachOf(body, func(summary contact.Summary) bool {
		_, touches := e.w.describeContact(body, &summary)
		held = held || touches
		return !held
	})
	return held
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
