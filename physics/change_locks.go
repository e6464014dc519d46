package physics

import "github.com/jostle/jostle/internal/store"

// SetFixedAxes changes [BodyDef.FixedX] and [BodyDef.FixedY]. The body stops along an axis that becomes fixed.
func (w *World) SetFixedAxes(b Body, x, y bool) error {
	if _, err := w.findBody(b); err != nil {
		return err
	}
	index := b.index()
	w.setFlag(index, store.FixedX, x)
	w.setFlag(index, store.FixedY, y)
	w.store.NoteLocks(&w.store.Bodies[index])
	w.store.StopOnLockedAxes(w.store.Row(index))
	return nil
}
