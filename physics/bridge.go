package physics

import (
	"fmt"

	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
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
	}
}
