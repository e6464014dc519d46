package level

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jostle/jostle/physics"
)

// Placed is the bodies of a map in one world. It never changes, so a rollback has nothing to do for it.
type Placed struct {
	// Layers and Objects follow those of the Map. What has no body has the zero handle.
	Layers, Objects []physics.Body

	m *Map
}

// AddTo adds a body for each layer of tiles that is solid or has shapes, and for each object that has shapes.
// To change them, change their Def and Shapes first. After an error the world holds none of them.
func (m *Map) AddTo(w *physics.World) (Placed, error) {
	if w == nil {
		return Placed{}, fmt.Errorf("map %s: %w: the world is nil", m.Name, physics.ErrInvalid)
	}
	p := Placed{make([]physics.Body, len(m.Layers)), make([]physics.Body, len(m.Objects)), m}
	var err error
	for i := range m.Layers {
		if l := &m.Layers[i]; l.solid || len(l.Shapes) > 0 {
			if p.Layers[i], err = w.Add(l.Def, l.Shapes...); err != nil {
				return Placed{}, errors.Join(fmt.Errorf("map %s: layer %q: %w", m.Name, l.Path, err), p.RemoveFrom(w))
			}
		}
	}
	for i := range m.Objects {
		if o := &m.Objects[i]; len(o.Shapes) > 0 {
			if p.Objects[i], err = w.Add(o.Def, o.Shapes...); err != nil {
				return Placed{}, errors.Join(fmt.Errorf("map %s: %s: %w", m.Name, objectLabel(o.ID, o.Name), err), p.RemoveFrom(w))
			}
		}
	}
	return p, nil
}

// RemoveFrom removes those of the bodies that are still in the world.
func (p Placed) RemoveFrom(w *physics.World) error {
	if w == nil {
		return fmt.Errorf("level: %w: the world is nil", physics.ErrInvalid)
	}
	return w.RemoveBodies(slices.DeleteFunc(slices.Concat(p.Layers, p.Objects), func(b physics.Body) bool { return !w.Alive(b) }))
}

// Body returns the body of the object that [Map.Object] finds, or false if it has none.
func (p Placed) Body(object string) (physics.Body, bool) {
	if p.m == nil {
		return physics.Body{}, false
	}
	return bodyAt(p.Objects, p.m.objectIndex(object))
}

// Grid returns the grid of the layer that [Map.Layer] finds, or false if it has no body. Give it to
// [physics.World.DigTile] and [physics.World.FillTile]. Its columns and rows are the editor's.
func (p Placed) Grid(layer string) (physics.TileGrid, bool) {
	if p.m == nil {
		return physics.TileGrid{}, false
	}
	i := p.m.layerIndex(layer)
	body, ok := bodyAt(p.Layers, i)
	if !ok {
		return physics.TileGrid{}, false
	}
	return physics.TileGrid{Body: body, Size: p.m.Layers[i].Step}, true
}

func bodyAt(bodies []physics.Body, i int) (physics.Body, bool) {
	if i < 0 || i >= len(bodies) {
		return physics.Body{}, false
	}
	return bodies[i], bodies[i] != physics.Body{}
}
