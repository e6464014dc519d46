package physics

import "github.com/jostle/jostle/internal/bridge"

// observation is what a viewer needs of a world, beyond its state. No snapshot holds it.
type observation struct {
	observer bridge.Observer
	inStep   bool   // so that a crowd's or a fluid's step, which takes the world's, is observed only once
	redrawn  uint64 // counts the changes to how shapes look that leave their handles as they were
}

// observed takes a step of the world, or of a layer that steps it, between the observer's two calls.
func (w *World) observed(layer bridge.Layer, dt float64, step func(dt float64) error) error {
	o := &w.observation
	observer := o.observer
	if observer == nil || o.inStep || dt == 0 {
		return step(dt)
	}
	o.inStep = true
	defer func() { o.inStep = false }()
	observer.BeforeStep(layer)
	err := step(dt)
	observer.AfterStep(dt, err)
	return err
}
