package physics

import (
	"github.com/jostle/jostle/internal/store"
)

// Asleep reports whether a body is asleep.
func (w *World) Asleep(b Body) bool {
	return w.Alive(b) && w.store.Bodies[b.index()].Flags&store.Asleep != 0
}
