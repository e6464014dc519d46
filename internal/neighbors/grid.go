package neighbors

import (
	"math"
	"math/bits"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/cellsort"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// pointGrid sorts the bodies' centres by cell, for one search of all neighbours. Its table has about as many cells
// as there are points. The findable points are in the table's first layer, and those that only seek in its second.
type pointGrid struct {
	table    cellsort.Table
	members  []member // the table's items, in the order of Index
	findable int      // how many of them can be found
	cell     float64  // the size of a cell; a periodic axis rounds it up

	store   *store.Store // during a search
	keysJob pool.Job

	// By slot of the table. A point is named by its slot.
	order  []int32 // the point's place in members
	points []geom.Vec
	roles  []role
}

// member is a body that takes part in a search.
type member struct {
	at   geom.Vec
	body record.BodyIndex
	role role
}

// build chooses the size of a cell and sorts the members. It leaves points and roles to be filled in.
func (g *pointGrid) build(near *Near) {
	count := len(g.members)
	g.order, g.points, g.roles = buffer.Sized(g.order, count), buffer.Sized(g.points, count), buffer.Sized(g.roles, count)
	if count == 0 {
		return
	}
	size, finest := g.spread(), tuning.Scale(g.store.UnitsPerMeter).Feature()
	share := float64(near.Count) / float64(g.findable+1)
	g.cell = near.Radius
	if near.Count < tuning.MaxBodies { // about the distance of the last neighbour, over an area or along a line
		g.cell = min(g.cell, max(finest, math.Sqrt(size.X*size.Y*share/math.Pi), max(size.X, size.Y)*share/2))
	}
	g.cell = max(g.cell, tuning.MinValue)
	// Clumps are denser than the spread suggests, so the cells shrink while they hold far more points than are wanted.
	for tries := 1; ; tries++ {
		if g.sort(size); near.Count == tuning.MaxBodies || tries == 4 || g.cell <= finest {
			break
		}
		excess := g.occupancy() / float64(near.Count)
		if excess < 2 {
			break
		}
		g.cell = max(finest, g.cell/math.Sqrt(2*excess))
	}
	table, order := &g.table, g.order
	for i := range order {
		order[table.Slot(i)] = int32(i)
	}
}

// spread estimates the size of the area that the points fill. It uses quantiles of a sample, so outliers do not
// count.
func (g *pointGrid) spread() geom.Vec {
	const samples = 64
	var xs, ys [samples]float64
	for i := range uint32(samples) {
		at := g.members[uint64(i*0x9e3779b9)*uint64(len(g.members))>>32].at // a golden-ratio stride, which no lattice lines up with
		xs[i], ys[i] = at.X, at.Y
	}
	slices.Sort(xs[:])
	slices.Sort(ys[:])
	const low, high = samples / 8, samples - samples/8
	return geom.V(xs[high]-xs[low], ys[high]-ys[low]).Scale(float64(samples) / (high - low))
}

// sort shapes the table like an area of the given size, and gives each member a slot.
func (g *pointGrid) sort(size geom.Vec) {
	columns, rows := 1, 1
	for range bits.Len(uint(len(g.members))) {
		if (size.X+g.cell)*float64(rows) >= (size.Y+g.cell)*float64(columns) {
			columns *= 2
		} else {
			rows *= 2
		}
	}
	var origin geom.Vec
	if g.store.IsPeriodic() {
		origin = g.store.Origin
	}
	layers := 1 + num.OneIf(g.findable < len(g.members))
	g.table.Reset(g.axis(origin.X, g.store.Period.X, columns), g.axis(origin.Y, g.store.Period.Y, rows), layers, len(g.members))
	g.store.Workers.Run(taskCount(len(g.members), pointsPerTask), g.keysJob)
	g.table.Count()
}

// axis returns an axis of a power of two of cells: as many as are given, or as fit in the period.
func (g *pointGrid) axis(origin, period float64, cells int) cellsort.Axis {
	cell := max(g.cell, 1e-12*period) // so that the number of a cell never saturates on a periodic axis
	for period != 0 && cells > 1 && float64(cells)*cell > period {
		cells /= 2
	}
	return cellsort.NewAxis(origin, period, cell, cells)
}

// findKeys finds the cells of one task's members.
func (g *pointGrid) findKeys(task, _ int) {
	first, members := taskPart(g.members, task, pointsPerTask)
	keys, layer := g.table.Keys[first:], g.table.Cells()
	for i := range members {
		m := &members[i]
		keys[i] = g.table.Key(m.at) + int32(layer*num.OneIf(m.role&findable == 0))
	}
}

// occupancy returns how many others share a cell with a typical findable point.
func (g *pointGrid) occupancy() float64 {
	pairs, start := int64(0), int32(0)
	for _, end := range g.table.Starts[1 : g.table.Cells()+1] {
		count := int64(end - start)
		pairs, start = pairs+count*(count-1), end
	}
	return float64(pairs) / float64(g.findable+1)
}

// around returns the cells within a radius of a box, and whether that region crosses a periodic side.
func (g *pointGrid) around(box geom.AABB, radius float64) (cells cellsort.Block, crosses bool) {
	var crossesX, crossesY bool
	box.Min.X, box.Max.X, crossesX = widen(box.Min.X, box.Max.X, radius, g.store.Origin.X, g.store.Period.X)
	box.Min.Y, box.Max.Y, crossesY = widen(box.Min.Y, box.Max.Y, radius, g.store.Origin.Y, g.store.Period.Y)
	return g.table.Cover(box), crossesX || crossesY
}

// widen grows an interval by a radius, and a little for rounding. It reports whether that crosses a periodic side.
func widen(low, high, radius, origin, period float64) (from, to float64, crosses bool) {
	radius += float64(1e-14 * (math.Abs(low) + math.Abs(high) + radius + period))
	low, high = low-radius, high+radius
	return low, high, period != 0 && (low < origin || high > origin+period)
}
