package scenefile

import (
	"math"
	"slices"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
)

// The search for sites counts the cells and edges that it looks at, and stops after about a second.
const (
	maxFillWork = 200_000_000 // For all the fills of a file.
	rowWork     = 64          // What a row costs apart from them.
)

// lattice lays cells over an area, from the least corner of the box around it.
type lattice struct {
	area   crowd.Area
	edges  [][2]geom.Vec
	bounds geom.AABB
	cell   geom.Vec
	hex    bool
	work   *int64 // What is left; the search stops when it is negative.
}

func newLattice(area crowd.Area, cell geom.Vec, hex bool, work *int64) *lattice {
	corner := area[0].Outline[0]
	l := &lattice{area: area, bounds: geom.AABB{Min: corner, Max: corner}, cell: cell, hex: hex, work: work}
	for _, polygon := range area {
		for _, loop := range append([][]geom.Vec{polygon.Outline}, polygon.Holes...) {
			for i, p := range loop {
				l.edges = append(l.edges, [2]geom.Vec{p, loop[(i+1)%len(loop)]})
				l.bounds = l.bounds.Union(geom.AABB{Min: p, Max: p})
			}
		}
	}
	return l
}

func enclosedArea(loop []geom.Vec) (twice float64) {
	for i := 2; i < len(loop); i++ {
		twice += loop[i-1].Sub(loop[0]).Cross(loop[i].Sub(loop[0]))
	}
	return float64(math.Abs(twice) / 2)
}

func (l *lattice) totalArea() (sum float64) {
	for _, polygon := range l.area {
		sum += enclosedArea(polygon.Outline)
		for _, hole := range polygon.Holes {
			sum -= enclosedArea(hole)
		}
	}
	return sum
}

func (l *lattice) rowPitch() float64 {
	if l.hex {
		return float64(l.cell.Y * (math.Sqrt(3) / 2))
	}
	return l.cell.Y
}

// jitterShare is the share of the gap by which bodies can stray along each axis and stay apart.
func (l *lattice) jitterShare() float64 {
	if l.hex {
		return 0.35 // Under half, even along a diagonal.
	}
	return 0.5
}

// count returns the number of sites, up to a most.
func (l *lattice) count(most int) (sites int) {
	for range l.sites {
		if sites++; sites == most {
			break
		}
	}
	return sites
}

// sites yields the centres of the cells that are wholly in the area, row by row.
func (l *lattice) sites(yield func(geom.Vec) bool) {
	half := l.cell.Scale(0.5)
	inner := half.Scale(1 - 1e-9) // Rounding must not cost an exact fit its last row.
	var blocked [][2]float64
	for row := 0; *l.work >= 0; row++ {
		y := l.bounds.Min.Y + half.Y + float64(float64(row)*l.rowPitch())
		if !(y+inner.Y <= l.bounds.Max.Y) {
			return
		}
		*l.work -= rowWork
		blocked = l.appendBlocked(blocked[:0], y-inner.Y, y+inner.Y)
		start := l.bounds.Min.X + half.X
		if l.hex && row%2 == 1 {
			start += half.X
		}
		// No edge passes between two blocked stretches, so what is there is all inside or all outside.
		from := math.Inf(1)
		for i, next := range blocked {
			if from+inner.X < next[0] && l.contains(geom.V(float64((from+next[0])/2), y)) {
				for column := math.Ceil((from + inner.X - start) / l.cell.X); *l.work >= 0; column++ {
					x := start + float64(column*l.cell.X)
					if *l.work--; !(x+inner.X <= next[0]) {
						break
					}
					if !yield(geom.V(x, y)) {
						return
					}
				}
			}
			if i == 0 || next[1] > from {
				from = next[1]
			}
		}
	}
}

func (l *lattice) contains(p geom.Vec) bool {
	*l.work -= int64(len(l.edges))
	return *l.work >= 0 && l.area.Contains(p)
}

// appendBlocked appends, in order, the stretches of x that edges take up between two heights.
func (l *lattice) appendBlocked(blocked [][2]float64, low, high float64) [][2]float64 {
	*l.work -= 4 * int64(len(l.edges))
	for _, edge := range l.edges {
		a, b := edge[0], edge[1]
		if max(a.Y, b.Y) < low || min(a.Y, b.Y) > high {
			continue
		}
		clipped := func(p geom.Vec) float64 {
			if y := min(max(p.Y, low), high); y != p.Y {
				return a.X + float64((b.X-a.X)*((y-a.Y)/(b.Y-a.Y)))
			}
			return p.X
		}
		from, to := clipped(a), clipped(b)
		blocked = append(blocked, [2]float64{min(from, to), max(from, to)})
	}
	slices.SortFunc(blocked, func(a, b [2]float64) int { return slices.Compare(a[:], b[:]) })
	return blocked
}
