package physics

import (
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// ReshapeCharacter gives a character another shape if there is room for it at its Position, as for crouching and
// standing up, and reports whether there was. Otherwise nothing changes. One-way platforms and light bodies are not in
// the way, and a shape that lies within the present one always fits.
//
// The first solid shape of its Body changes too, and keeps its handle and its touches.
func (w *World) ReshapeCharacter(c *Character, shape ShapeDef) (bool, error) {
	if err := w.checkCharacter(c, 0); err != nil {
		return false, err
	}
	if err := shape.check(); err != nil {
		return false, err
	}
	if !w.hasRoom(c, &shape) {
		return false, nil
	}
	if c.Body != (Body{}) {
		if err := w.reshapeBody(c.Body, shape); err != nil {
			return false, err
		}
	}
	c.Shape = shape
	return true, nil
}

// hasRoom reports whether a shape would be clear of everything, or at least no nearer than the character is now.
func (w *World) hasRoom(c *Character, shape *ShapeDef) bool {
	trial := new(Character)
	*trial = Character{Shape: *shape, Position: c.Position, Mass: c.Mass, Body: c.Body, Ground: c.Ground, Memory: c.Memory}
	m := w.newMover(trial, tuning.MinDt)
	m.placed = true
	if !m.fitsInPlaceOf(c) {
		return false
	}
	m.Position = m.heldPlace()
	m.seeHeldPlaces()
	return m.fitsInPlaceOf(c)
}

// fitsInPlaceOf is hasRoom for one position.
func (m *mover) fitsInPlaceOf(c *Character) bool {
	w, fits := m.world, true
	m.eachAlong(m.bounds.Shift(m.Position), Vec{}, func(o *obstacle) float64 {
		if gap := m.gapTo(o, m.Position).Distance; gap < m.skin/2 && o.role != lightRole && o.side == (Vec{}) {
			met := w.store.TraitsOf(o.Shape).Filter.Meets(&c.Shape.traits.Filter)
			fits = fits && met && gap >= o.Gap(&c.Shape.convex, measure.Unturned(m.Position)).Distance-m.negligible()
		}
		return 1
	})
	return fits
}

// reshapeBody changes the shape that stands for a character on its body.
func (w *World) reshapeBody(b Body, shape ShapeDef) error {
	shape.traits.Sensor = false
	old := w.firstSolid(b.index())
	if old == store.NoShape {
		_, err := w.AddShape(b, shape)
		return err
	}
	if _, err := w.massAfterChange(b.index(), old, shape); err != nil {
		return err
	}
	w.setTraits(old, shape.traits)
	w.store.TouchShape(old)
	w.store.Shapes[old].UserData = shape.userData
	return w.SetGeometry(w.shapeHandle(old), shape)
}
