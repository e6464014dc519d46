package physics

import (
	"github.com/jostle/jostle/geom"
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

// SetMaterial changes what a shape is made of, and brings its body's mass up to date.
func (w *World) SetMaterial(s Shape, material Material) error {
	index, err := w.findShape(s)
	k := check.Values{Err: err}
	if (*store.Material)(&material).Check(&k); k.Err != nil {
		return k.Err
	}
	owner := w.store.Shapes[index].Body
	def := ShapeDef{convex: w.store.Convex(&w.store.Shapes[index]), traits: *w.store.TraitsOf(index)}
	def.traits.Material = store.Material(material)
	var mass geom.Mass
	if mass, err = w.massAfterChange(owner, index, def); err == nil {
		w.setTraits(index, def.traits)
		w.reshaped(owner, mass)
	}
	return err
}

// SetFilter changes what a shape collides with.
func (w *World) SetFilter(s Shape, filter Filter) error {
	index, err := w.findShape(s)
	k := check.Values{Err: err}
	if filter.checkLasting(&k); k.Err == nil {
		t := *w.store.TraitsOf(index)
		t.Filter = *filter.inner()
		w.setTraits(index, t)
	}
	return k.Err
}

func (w *World) setTraits(index store.ShapeIndex, t store.Traits) {
	if t == *w.store.TraitsOf(index) {
		return
	}
	w.store.SetTraits(index, t)
	w.sleepers.Wake(w.store.Shapes[index].Body)
	w.sleepers.WakeNear(index)
}
