package water

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/soa"
)

// poolSize is the bytes that a pool takes in a snapshot.
const poolSize = 10 * 8

// Save writes the section WATR, unless the world has never had water.
func (ps *Pools) Save(out *wire.Writer) {
	if ps.Handles.Indices() == 0 {
		return
	}
	out.Section("WATR")
	out.Handles(ps.Handles.Table())
	for index := range soa.Live[int32](&ps.Handles) {
		d := &ps.basins[index]
		out.F64(d.Region.Min.X, d.Region.Min.Y, d.Region.Max.X, d.Region.Max.Y, d.Current.X, d.Current.Y, d.Angle, d.Density, d.Drag)
		out.U64(d.Ignore)
	}
}

// Load reads and checks what Save wrote.
func (ps *Pools) Load(in wire.Reader) error {
	if ps.tree.Clear(); in.Empty() {
		ps.Handles = soa.Handles{}
		return nil
	}
	handles := ps.Handles.Table()
	if in.Handles(handles, MaxPools); !in.Holds(handles.Alive, poolSize) {
		return in.Close()
	}
	ps.basins = buffer.Sized(ps.basins, len(handles.Generations))
	for index := range soa.Live[int32](&ps.Handles) {
		d := Def{Region: geom.AABB{Min: in.Vec(), Max: in.Vec()}, Current: in.Vec()}
		in.F64s(&d.Angle, &d.Density, &d.Drag)
		if d.Ignore = in.U64(); in.Require(d.Check() == nil, "a pool of water is impossible") {
			ps.Set(uint32(index), d)
		}
	}
	return in.Close()
}

// Adopt exchanges pools with a set that has loaded a snapshot.
func (ps *Pools) Adopt(loaded *Pools) {
	buffer.Swap(&ps.Handles, &loaded.Handles)
	buffer.Swap(&ps.basins, &loaded.basins)
	buffer.Swap(&ps.tree, &loaded.tree)
}
