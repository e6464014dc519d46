package physics

import (
	"cmp"
	"fmt"
	"iter"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/water"
	"github.com/jostle/jostle/soa"
)

// Water is a handle to a pool of water. The zero Water is never alive.
// It means something only in its own world and that world's copies, also after it has been encoded.
type Water struct{ handle soa.Handle }

// String returns the handle's index and generation.
func (p Water) String() string {
	return fmt.Sprintf("water %d/%d", p.handle.Index, p.handle.Generation)
}

// WaterDef describes a pool. It lifts a dynamic body, against gravity, by the weight of the water that the body's solid
// shapes displace, and drags on that same area. Where pools overlap, only the densest counts.
type WaterDef struct {
	Region geom.AABB
	Angle  float64 // turns the region about its centre, so that its surface can be level under any gravity

	// Density is mass per unit area, as for shapes, and must be set. Bodies that are less dense float.
	Density float64

	// Drag is the rate at which a floating body takes up the current: the difference decays as exp(-Drag t).
	// A body that sinks feels less, in proportion to the two densities. The default is 2 a second.
	Drag    Optional
	Current Vec // the water's velocity, in world axes

	Ignore uint64 // the layers of shapes that it leaves alone
}

const defaultWaterDrag = 2

func (d WaterDef) inner() water.Def {
	return water.Def{Region: d.Region, Angle: d.Angle, Density: d.Density, Drag: d.Drag.Or(defaultWaterDrag), Current: d.Current, Ignore: d.Ignore}
}

// Corners returns those of the region as Angle turns it, anticlockwise from Region.Min.
func (d WaterDef) Corners() [4]Vec {
	inner := d.inner()
	return inner.Corners()
}

// AddWater adds a pool. Adding, changing or removing one wakes the bodies in it.
func (w *World) AddWater(def WaterDef) (Water, error) {
	added := def.inner()
	k := check.Values{Err: cmp.Or(added.Check(), w.changeable())}
	if k.Between("the number of pools", float64(w.water.Handles.Len()+1), 0, water.MaxPools); k.Err != nil {
		return Water{}, k.Err
	}
	w.sleepers.WakeWithin(added.Bounds())
	return Water{w.water.Add(added)}, nil
}

// SetWater changes a pool, as for a tide.
func (w *World) SetWater(p Water, def WaterDef) error {
	changed := def.inner()
	if err := changed.Check(); err != nil {
		return err
	}
	if err := w.findWater(p); err != nil {
		return err
	}
	if old := w.water.Def(p.handle.Index); old != changed {
		w.sleepers.WakeWithin(old.Bounds())
		w.sleepers.WakeWithin(changed.Bounds())
		w.water.Set(p.handle.Index, changed)
	}
	return nil
}

// RemoveWater removes a pool.
func (w *World) RemoveWater(p Water) error {
	err := w.findWater(p)
	if err == nil {
		old := w.water.Def(p.handle.Index)
		w.sleepers.WakeWithin(old.Bounds())
		w.water.Remove(p.handle)
	}
	return err
}

// Waters returns every pool.
func (w *World) Waters() iter.Seq[Water] {
	return func(yield func(Water) bool) {
		for index := range w.water.Handles.Indices() {
			if handle, alive := w.water.Handles.At(uint32(index)); alive && !yield(Water{handle}) {
				return
			}
		}
	}
}

// WaterDef returns a pool's definition with its default filled in, or false if the handle is stale.
func (w *World) WaterDef(p Water) (WaterDef, bool) {
	if !w.water.Handles.Alive(p.handle) {
		return WaterDef{}, false
	}
	d := w.water.Def(p.handle.Index)
	return WaterDef{Region: d.Region, Angle: d.Angle, Density: d.Density, Drag: Some(d.Drag), Current: d.Current, Ignore: d.Ignore}, true
}

func (w *World) findWater(p Water) error {
	if !w.water.Handles.Alive(p.handle) {
		return fmt.Errorf("physics: %w: %v is not in this world", ErrStale, p)
	}
	return w.changeable()
}

// Immersion is how much of a body or a shape is under water. It is all zero for one that is dry.
type Immersion struct {
	Area    float64
	Share   float64 // of the whole area, from 0 to 1
	Mass    float64 // of the water that it displaces
	Center  Vec     // of that mass, where buoyancy acts
	Current Vec     // the water's mean velocity there
}

// Immersion measures the solid shapes of a body of any kind, or returns false if the handle is stale.
func (w *World) Immersion(b Body) (Immersion, bool) {
	if !w.Alive(b) {
		return Immersion{}, false
	}
	return Immersion(w.water.OfBody(w.store.Row(b.index()))), true
}

// ShapeImmersion measures a shape as it would be at a position and an angle, such as that of a [Character].
// Only the geometry and the layers of def are used. A NaN or a bad ShapeDef is dry.
func (w *World) ShapeImmersion(def ShapeDef, position Vec, angle float64) Immersion {
	pose, ok := def.posed(position, angle)
	if !ok {
		return Immersion{}
	}
	return Immersion(w.water.OfShape(&def.convex, pose, def.traits.Filter.Layers))
}

// drawWater draws the outline of each pool.
func (w *World) drawWater(p pen, shift Vec) {
	for index := range soa.Live[int32](&w.water.Handles) {
		def := w.water.Def(uint32(index))
		corners := def.Corners()
		for i, corner := range corners {
			p.line(corner.Add(shift), corners[(i+1)%len(corners)].Add(shift), waterColor)
		}
	}
}
