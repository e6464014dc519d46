package physics

import (
	"math"
	"math/bits"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// pointGrid sorts centres by cell, for one search of all neighbours. The plane is wrapped round a table
// with about as many cells as points, so a far body costs no memory, and a row of cells is one run of points.
type pointGrid struct {
	owner    *NeighborList
	members  []gridPoint // in the order of Index
	findable int
	sorted   []gridPoint // by cell: the findable ones, then the others
	starts   []int32     // by cell, and more
	cell     float64     // the size asked for; a periodic axis rounds it up
	x, y     gridAxis
	scratch  []searchScratch // by worker
}

type gridPoint struct {
	at              Vec
	body            record.BodyIndex
	seeks, findable bool
}

type searchScratch struct {
	candidates []candidate
	tested     int
	_          [96]byte // keeps workers off each other's cache lines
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

// span returns the first cell and the number of cells near x, and whether they cross a periodic side.
func (a *gridAxis) span(x, radius float64) (first, count int64, crosses bool) {
	radius += float64(1e-14 * (math.Abs(x) + radius + a.period)) // for rounding
	first = a.place(x - radius)
	count = min(a.place(x+radius)-first+1, a.cells)
	return first & (a.cells - 1), count, a.period != 0 && (x-radius < a.origin || x+radius > a.origin+a.period)
}

func (g *pointGrid) key(p *gridPoint) int64 {
	row := g.y.place(p.at.Y)&(g.y.cells-1) + g.y.cells*int64(oneIf(!p.findable))
	return row*g.x.cells + g.x.place(p.at.X)&(g.x.cells-1)
}

func (g *pointGrid) build(w *World, near *Near) {
	g.sorted = buffer.Sized(g.sorted, len(g.members))
	if len(g.members) == 0 {
		return
	}
	g.x, g.y = gridAxis{period: w.period.X}, gridAxis{period: w.period.Y}
	if w.isPeriodic() {
		g.x.origin, g.y.origin = w.config.Bounds.Min.X, w.config.Bounds.Min.Y
	}
	size, finest := g.spread(), w.tol.feature
	share := float64(near.Count) / float64(g.findable+1)
	g.cell = near.Radius
	if near.Count < maxBodies { // about the distance of the last neighbour, over an area or along a line
		g.cell = min(g.cell, max(finest, math.Sqrt(size.X*size.Y*share/math.Pi), max(size.X, size.Y)*share/2))
	}
	g.cell = max(g.cell, minValue)
	// Clusters are denser than their spread suggests, so the size of a cell has to prove itself.
	for tries := 1; ; tries++ {
		excess := g.count(size) / float64(near.Count)
		if excess < 2 || tries == 4 || g.cell <= finest {
			break
		}
		g.cell = max(finest, g.cell/math.Sqrt(2*excess))
	}
	for i := range g.members {
		next := &g.starts[g.key(&g.members[i])+1]
		g.sorted[*next] = g.members[i]
		*next++
	}
}

// spread estimates the size of the area that the points fill, whatever a few far ones do.
func (g *pointGrid) spread() Vec {
	const samples = 64
	var xs, ys [samples]float64
	for i := range uint32(samples) {
		at := g.members[uint64(i*0x9e3779b9)*uint64(len(g.members))>>32].at // out of step with any lattice
		xs[i], ys[i] = at.X, at.Y
	}
	slices.Sort(xs[:])
	slices.Sort(ys[:])
	const low, high = samples / 8, samples - samples/8
	return V(xs[high]-xs[low], ys[high]-ys[low]).Scale(float64(samples) / (high - low))
}

// count shapes the table, and sets starts[key+1] to where a cell's points will begin. It returns how
// many share a cell with a typical findable point.
func (g *pointGrid) count(size Vec) float64 {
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
	g.starts = buffer.Sized(g.starts, cells<<oneIf(g.findable < len(g.members))+1)
	clear(g.starts)
	for i := range g.members {
		g.starts[g.key(&g.members[i])+1]++
	}
	pairs, total := int64(0), int32(0)
	for _, count := range g.starts[:cells+1] {
		pairs += int64(count) * int64(count-1)
	}
	for key, count := range g.starts {
		g.starts[key], total = total, total+count
	}
	return float64(pairs) / float64(g.findable+1)
}

// within returns the other findable points within a radius of one, in the order of the table.
func (g *pointGrid) within(point int, radius float64, scratch *searchScratch) []candidate {
	at := g.sorted[point].at
	column, columns, crossesX := g.x.span(at.X, radius)
	row, rows, crossesY := g.y.span(at.Y, radius)
	found := scratch.candidates[:0]
	for ; rows > 0; row, rows = (row+1)&(g.y.cells-1), rows-1 {
		starts := g.starts[row*g.x.cells:]
		for from, left := column, columns; left > 0; from = 0 { // twice where the table wraps
			to := min(from+left, g.x.cells)
			left -= to - from
			first, end := starts[from], starts[to]
			scratch.tested += int(end - first)
			found = withRoom(found, len(found)+int(end-first))
			if crossesX || crossesY {
				found = g.sieveImages(found, first, end, int32(point), radius*radius)
			} else {
				found = g.sieve(found, first, end, int32(point), radius*radius)
			}
		}
	}
	scratch.candidates = found
	return found
}

// sieve writes every point and keeps those that pass, since a branch on that would be unpredictable.
func (g *pointGrid) sieve(found []candidate, first, end, point int32, limit float64) []candidate {
	at, kept, run := g.sorted[point].at, len(found), g.sorted[first:end]
	found = found[:cap(found)]
	for i := range run {
		distanceSq, other := run[i].at.Sub(at).LenSq(), first+int32(i)
		found[kept] = candidate{distanceSq, other, run[i].body}
		kept += int(oneIf(distanceSq <= limit) & oneIf(other != point))
	}
	return found[:kept]
}

func (g *pointGrid) sieveImages(found []candidate, first, end, point int32, limit float64) []candidate {
	for other := first; other < end; other++ {
		p := &g.sorted[other]
		if distanceSq := g.owner.world.Offset(g.sorted[point].at, p.at).LenSq(); distanceSq <= limit && other != point {
			found = append(found, candidate{distanceSq, other, p.body})
		}
	}
	return found
}
