package physics

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// arrangeRows cuts the awake rows into chunks, and lists their shapes if anything changed.
func (w *World) arrangeRows() {
	w.store.Chunks = record.Cut(int(w.store.Rows.Awake()))
	if w.store.Renumbered {
		w.store.ListProxies()
		w.sleepers.chunks = buffer.Extended(w.sleepers.chunks, w.store.Chunks.Count)
		w.continuous.chunks = buffer.Extended(w.continuous.chunks, w.store.Chunks.Count)
		w.continuous.needs = buffer.Sized(w.continuous.needs, len(w.store.Proxies.List))
		w.suspects = buffer.Extended(w.suspects, w.store.Chunks.Count)
		w.solver.SetStruts(w.store.Chunks.Rows, w.joints.Plan())
	}
}
