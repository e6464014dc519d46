package physics

import (
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
)

// Backstage lends the world's workers and body columns to a layer that is built on it, between steps.
// Rows below awake are those that the next step moves, and a force may be added to them directly.
// It is for the engine, as its argument shows.
func (w *World) Backstage(record.Engine) (workers *pool.Pool, columns *record.Columns, awake int) {
	w.env.Forced, w.pace.steered = 1, true
	return w.workers, &w.env.Columns, int(w.table.Awake())
}

// Handle returns the parts of a body's handle, for a snapshot. It is for the engine.
func (b Body) Handle(record.Engine) soa.Handle { return b.handle }

// SetHandle undoes Handle. It is for the engine.
func (b *Body) SetHandle(_ record.Engine, handle soa.Handle) { b.handle = handle }

// HasCustomField reports whether a step calls user code, which no file can hold. It is for the engine.
func (w *World) HasCustomField(record.Engine) bool { return w.customField != nil }
