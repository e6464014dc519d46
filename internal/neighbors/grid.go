package neighbors

import (
	"math"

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
	size := cellsort.Spread(count, func(i int) geom.Vec { return g.members[i].at })
	finest := tuning.Scale(g.store.UnitsPerMeter).Feature()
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

// sort shapes the table like an area of the given size, and gives each member a slot.
func (g *pointGrid) sort(size geom.Vec) {
	x, y := cellsort.Axes(size, g.store.Origin, g.store.Period, g.cell, len(g.members))
	g.table.Reset(x, y, 1+num.OneIf(g.findable < len(g.members)), len(g.members))
	g.store.Workers.Run(taskCount(len(g.members), pointsPerTask), g.keysJob)
	g.table.Count()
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
