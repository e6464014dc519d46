package neighbors

import (
	"iter"
	"math"
	"math/bits"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// pointGrid sorts centres by cell, for one search of all neighbours. The plane is wrapped round a table
// with about as many cells as points, so a far body costs no memory, and a row of cells is one run of points.
type pointGrid struct {
	owner    *List
	members  []member // in the order of Index
	keys     []int32  // by member: its cell
	findable int
	starts   []int32 // by cell, and more
	cell     float64 // the size asked for; a periodic axis rounds it up
	x, y     gridAxis

	// By cell: the findable points, then the others.
	order  []int32 // in members
	points []geom.Vec
	roles  []role
}

type member struct {
	at   geom.Vec
	body record.BodyIndex
	role role
}

type gridAxis struct {
	origin, period float64
	perUnit        float64 // cells
	cells          int64   // in the table: a power of two
}

// fit makes a period a whole number of laps of the table, so that wrapping one wraps the other.
func (a *gridAxis) fit(cell float64, cells int64) {
	cell = max(cell, 1e-12*a.period) // so that place never clamps on a periodic axis
	a.perUnit, a.cells = 1/cell, cells
	if a.period != 0 {
		for a.cells > 1 && float64(a.cells)*cell > a.period {
			a.cells /= 2
		}
		a.perUnit = max(1, math.Floor(a.period/cell/float64(a.cells))) * float64(a.cells) / a.period
	}
}

// place returns a coordinate's cell, before wrapping.
func (a *gridAxis) place(x float64) int64 {
	const far = 1 << 60
	cell := math.Floor((x - a.origin) * a.perUnit)
	if math.Abs(cell) < far {
		return int64(cell)
	}
	return int64(math.Copysign(far, cell))
}

// span returns the first cell and the number of cells near an interval, and whether they cross a periodic side.
func (a *gridAxis) span(low, high, radius float64) (first, count int64, crosses bool) {
	radius += float64(1e-14 * (math.Abs(low) + math.Abs(high) + radius + a.period)) // for rounding
	low, high = low-radius, high+radius
	first = a.place(low)
	count = min(a.place(high)-first+1, a.cells)
	return first & (a.cells - 1), count, a.period != 0 && (low < a.origin || high > a.origin+a.period)
}

func (g *pointGrid) classifyTask(task, _ int) {
	first, members := stretch(g.members, task, seekersPerTask)
	for i := range members {
		m := &members[i]
		row := g.y.place(m.at.Y)&(g.y.cells-1) + g.y.cells*int64(num.OneIf(m.role&findable == 0))
		g.keys[first+i] = int32(row*g.x.cells + g.x.place(m.at.X)&(g.x.cells-1))
	}
}

// build finds the order of the members, and leaves points and roles to be filled in.
func (g *pointGrid) build(st *store.Store, near *Near) {
	count := len(g.members)
	g.keys, g.order = buffer.Sized(g.keys, count), buffer.Sized(g.order, count)
	g.points, g.roles = buffer.Sized(g.points, count), buffer.Sized(g.roles, count)
	if count == 0 {
		return
	}
	g.x, g.y = gridAxis{period: st.Period.X}, gridAxis{period: st.Period.Y}
	if st.IsPeriodic() {
		g.x.origin, g.y.origin = st.Origin.X, st.Origin.Y
	}
	size, finest := g.spread(), tuning.Scale(st.UnitsPerMeter).Feature()
	share := float64(near.Count) / float64(g.findable+1)
	g.cell = near.Radius
	if near.Count < tuning.MaxBodies { // about the distance of the last neighbour, over an area or along a line
		g.cell = min(g.cell, max(finest, math.Sqrt(size.X*size.Y*share/math.Pi), max(size.X, size.Y)*share/2))
	}
	g.cell = max(g.cell, tuning.MinValue)
	// Clusters are denser than their spread suggests, so the size of a cell has to prove itself.
	for tries := 1; ; tries++ {
		excess := g.count(size) / float64(near.Count)
		if excess < 2 || tries == 4 || g.cell <= finest {
			break
		}
		g.cell = max(finest, g.cell/math.Sqrt(2*excess))
	}
	nexts, order := g.starts[1:], g.order
	for i, key := range g.keys {
		order[nexts[key]] = int32(i)
		nexts[key]++
	}
}

// spread estimates the size of the area that the points fill, whatever a few far ones do.
func (g *pointGrid) spread() geom.Vec {
	const samples = 64
	var xs, ys [samples]float64
	for i := range uint32(samples) {
		at := g.members[uint64(i*0x9e3779b9)*uint64(len(g.members))>>32].at // out of step with any lattice
		xs[i], ys[i] = at.X, at.Y
	}
	slices.Sort(xs[:])
	slices.Sort(ys[:])
	const low, high = samples / 8, samples - samples/8
	return geom.V(xs[high]-xs[low], ys[high]-ys[low]).Scale(float64(samples) / (high - low))
}

// count shapes the table, and sets starts[key+1] to where a cell's points will begin. It returns how
// many share a cell with a typical findable point.
func (g *pointGrid) count(size geom.Vec) float64 {
	columns, rows := int64(1), int64(1)
	for range bits.Len(uint(len(g.members))) {
		if (size.X+g.cell)*float64(rows) >= (size.Y+g.cell)*float64(columns) {
			columns *= 2
		} else {
			rows *= 2
		}
	}
	g.x.fit(g.cell, columns)
	g.y.fit(g.cell, rows)
	cells := int(g.x.cells * g.y.cells)
	g.starts = buffer.Sized(g.starts, cells<<num.OneIf(g.findable < len(g.members))+1)
	g.owner.store.Workers.Run(len(g.owner.tasks), g.owner.jobs.classify)
	starts, pairs, total := g.starts, int64(0), int32(0)
	clear(starts)
	for _, key := range g.keys {
		starts[key+1]++
	}
	for key, count := range starts {
		if key <= cells {
			pairs += int64(count) * int64(count-1)
		}
		starts[key], total = total, total+count
	}
	return float64(pairs) / float64(g.findable+1)
}

// block is the cells around a place.
type block struct {
	column, columns, row, rows int64
	crosses                    bool // a periodic side
}

func (g *pointGrid) around(box geom.AABB, radius float64) block {
	column, columns, crossesX := g.x.span(box.Min.X, box.Max.X, radius)
	row, rows, crossesY := g.y.span(box.Min.Y, box.Max.Y, radius)
	return block{column, columns, row, rows, crossesX || crossesY}
}

// runs lists the findable points of a block, in the order of the table.
func (g *pointGrid) runs(b *block) iter.Seq[record.Run] {
	return func(yield func(record.Run) bool) {
		for row, rows := b.row, b.rows; rows > 0; row, rows = (row+1)&(g.y.cells-1), rows-1 {
			starts := g.starts[row*g.x.cells:]
			for from, left := b.column, b.columns; left > 0; from = 0 { // twice where the table wraps
				to := min(from+left, g.x.cells)
				left -= to - from
				if !yield(record.Run{First: starts[from], End: starts[to]}) {
					return
				}
			}
		}
	}
}
