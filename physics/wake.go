package physics

// Wake wakes a body with its island, and restarts its time to sleep. Pushing a body, changing it, or
// taking away what it rests on does so too.
func (w *World) Wake(b Body) error {
	_, err := w.findBody(b)
	if err == nil {
		w.sleepers.Wake(b.index())
	}
	return err
}
