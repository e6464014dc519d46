package physics

import (
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// AddShape gives a body one more shape, and brings its mass up to date.
func (w *World) AddShape(b Body, def ShapeDef) (Shape, error) {
	if _, err := w.findBody(b); err != nil {
		return Shape{}, err
	}
	k := check.Values{Err: def.check()}
	if k.Between("the number of shapes", float64(w.store.ShapeHandles.Len()+1), 0, tuning.MaxShapes); k.Err != nil {
		return Shape{}, k.Err
	}
	mass, err := w.massAfterChange(b.index(), store.NoShape, def)
	if err != nil {
		return Shape{}, err
	}
	added := w.attach(b.index(), &def)
	w.reshaped(b.index(), mass)
	w.shapeArrived(added)
	return w.shapeHandle(added), nil
}

// RemoveShape takes a shape off its body, and brings the body's mass up to date.
func (w *World) RemoveShape(s Shape) error {
	index, err := w.findShape(s)
	if err != nil {
		return err
	}
	owner := w.store.Shapes[index].Body
	mass, err := w.massAfterChange(owner, index)
	if err != nil {
		return err
	}
	w.reshaped(owner, mass)
	w.sleepers.WakeNear(index)
	w.detach(index)
	return nil
}

// SetGeometry gives a shape the geometry of def, and brings its body's mass up to date. The shape keeps its handle,
// its other properties, and its touches with what it still meets.
func (w *World) SetGeometry(s Shape, def ShapeDef) error {
	index, err := w.findShape(s)
	if err != nil {
		return err
	}
	owner := w.store.Shapes[index].Body
	def.traits = *w.store.TraitsOf(index)
	if err = def.check(); err != nil {
		return err
	}
	mass, err := w.massAfterChange(owner, index, def)
	if err != nil {
		return err
	}
	w.sleepers.WakeNear(index)
	w.contacts.Reshaped(index, len(def.convex.Points) < int(w.store.Shapes[index].Outline.Count))
	w.store.SetGeometry(index, &def.convex)
	w.observation.redrawn++
	w.reshaped(owner, mass)
	w.shapeArrived(index)
	return nil
}
