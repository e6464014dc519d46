package physics

import (
	"github.com/jostle/jostle/internal/store"
)

// Asleep reports whether a body is asleep.
func (w *World) Asleep(b Body) bool {
	return w.Alive(b) && w.store.Bodies[b.index()].Flags&store.Asleep != 0
}

// Wake wakes a body with its island, and restarts its time to sleep. Pushing a body, changing it, or
// taking away what it rests on does so too.
func (w *World) Wake(b Body) error {
	_, err := w.findBody(b)
	if err == nil {
		w.sleepers.Wake(b.index())
	}
	return err
}
