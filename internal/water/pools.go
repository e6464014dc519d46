package water

import (
	"sync"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/soa"
)

// MaxPools is the most that a world may have.
const MaxPools = 1 << 16

// Def is physics.WaterDef, which documents it, with its defaults filled in.
type Def struct {
	Region               geom.AABB
	Angle, Density, Drag float64
	Current              geom.Vec
	Ignore               uint64
}

// Check returns an error for the first value that is out of range.
func (d *Def) Check() error {
	var k check.Values
	k.Region("WaterDef.Region", d.Region)
	k.Between("the width of WaterDef.Region", d.Region.Size().X, tuning.MinValue, 2*tuning.MaxValue)
	k.Between("the height of WaterDef.Region", d.Region.Size().Y, tuning.MinValue, 2*tuning.MaxValue)
	k.Number("WaterDef.Angle", d.Angle)
	k.Between("WaterDef.Density", d.Density, tuning.MinValue, tuning.MaxValue)
	k.NotNegative("WaterDef.Drag", d.Drag)
	k.Vec("WaterDef.Current", d.Current)
	if d.Drag == 0 && d.Current != (geom.Vec{}) {
		k.Fail("WaterDef.Drag", "0", "more, or the Current moves nothing")
	}
	return k.Err
}

// Corners returns those of the turned region, anticlockwise.
func (d *Def) Corners() [4]geom.Vec {
	box := d.Region
	corners := [...]geom.Vec{box.Min, geom.V(box.Max.X, box.Min.Y), box.Max, geom.V(box.Min.X, box.Max.Y)}
	if d.Angle != 0 {
		pose := geom.Pose{Position: box.Center(), Rotation: geom.Rotation(d.Angle)}
		for i, corner := range corners {
			corners[i] = pose.Apply(corner.Sub(pose.Position))
		}
	}
	return corners
}

// Bounds returns the box around the turned region.
func (d *Def) Bounds() geom.AABB {
	bounds := measure.Nowhere()
	for _, corner := range d.Corners() {
		bounds = bounds.Union(geom.AABB{Min: corner, Max: corner})
	}
	return bounds
}

// basin is a pool with the geometry that follows from its definition.
type basin struct {
	Def
	corners, normals [4]geom.Vec // each side's start, and its outward normal
}

// Pools holds a world's water.
type Pools struct {
	store   *store.Store
	Handles soa.Handles
	basins  []basin         // by index
	tree    broadphase.Tree // of their bounds

	// Scratch.
	active bool // this step has a body near water
	chunks []chunkState
	near   []bool    // by awake row
	gauges sync.Pool // of *gauge, for queries
	jobs   struct{ find, apply pool.Job }
}

// New returns a set with no water.
func New(st *store.Store) *Pools {
	ps := &Pools{store: st}
	ps.jobs.find, ps.jobs.apply = ps.findChunk, ps.applyChunk
	ps.gauges.New = func() any { return new(gauge) }
	return ps
}

// Add adds a pool that has been checked.
func (ps *Pools) Add(def Def) soa.Handle {
	handle := ps.Handles.New()
	ps.basins = buffer.Extended(ps.basins, ps.Handles.Indices())
	ps.Set(handle.Index, def)
	return handle
}

// Set changes a pool.
func (ps *Pools) Set(index uint32, def Def) {
	along := geom.Rotation(def.Angle).Apply(geom.V(1, 0))
	ps.basins[index] = basin{def, def.Corners(), [...]geom.Vec{along.Perp().Neg(), along, along.Perp(), along.Neg()}}
	ps.tree.Set(int(index), def.Bounds())
}

// Remove removes a pool.
func (ps *Pools) Remove(handle soa.Handle) {
	ps.tree.Remove(int(handle.Index))
	ps.Handles.Free(handle)
}

// Def returns a pool's definition.
func (ps *Pools) Def(index uint32) Def { return ps.basins[index].Def }
