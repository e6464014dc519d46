package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
)

// CellSide is the side of a [Cell], in metres.
const CellSide = 0.5

// scanLines is how many level lines measure a cell's walkable area. It is odd, so that one goes through the centre.
const scanLines = 15

// grid is the cells of one floor. A cell is made when someone first comes near it, so empty space costs nothing.
type grid struct {
	walls []wall // None on an open plain.
	rows  map[int]*gridRow
	cells map[[2]int]*gridCell

	scratch []stretch
}

type wall struct{ a, b geom.Vec }

type gridRow struct {
	walls     []wall               // Those in this row and the two beside it.
	crossings [scanLines][]float64 // Where walls cross each line, in order. The floor lies between the first two, and so on.
}

type gridCell struct {
	column, row int
	walls       []wall   // Those in this cell and the eight around it.
	patches     []*patch // One, unless a wall parts the cell. The first is the nearest to its centre.
}

// patch is the floor of a cell on one side of its walls.
type patch struct {
	cell   *gridCell
	area   float64
	anchor geom.Vec // Its point that is nearest to the cell's centre.

	// window is the patches of this cell and the eight around it that no wall parts from this one. It is nil until it is needed.
	window     []*patch
	windowArea float64

	patchCounts
}

func newGrid(outline Loops) *grid {
	g := &grid{rows: map[int]*gridRow{}, cells: map[[2]int]*gridCell{}}
	for _, loop := range outline {
		for i, p := range loop {
			g.walls = append(g.walls, wall{vecOf(p), vecOf(loop[(i+1)%len(loop)])})
		}
	}
	return g
}

// edgeOf returns the coordinate at which a column or a row starts.
func edgeOf(index int) float64 { return float64(float64(index) * CellSide) }

func lineHeight(row, line int) float64 {
	return edgeOf(row) + float64((float64(line)+0.5)*(CellSide/scanLines))
}

func (g *grid) row(index int) *gridRow {
	if r := g.rows[index]; r != nil {
		return r
	}
	r := &gridRow{}
	for _, w := range g.walls {
		if max(w.a.Y, w.b.Y) < edgeOf(index-1) || min(w.a.Y, w.b.Y) > edgeOf(index+2) {
			continue
		}
		r.walls = append(r.walls, w)
		for line := range r.crossings {
			if y := lineHeight(index, line); (w.a.Y > y) != (w.b.Y > y) {
				r.crossings[line] = append(r.crossings[line], w.a.X+(y-w.a.Y)*(w.b.X-w.a.X)/(w.b.Y-w.a.Y))
			}
		}
	}
	for line := range r.crossings {
		slices.Sort(r.crossings[line])
	}
	g.rows[index] = r
	return r
}

func (g *grid) patchAt(p geom.Vec) *patch {
	c := g.cell(int(math.Floor(p.X/CellSide)), int(math.Floor(p.Y/CellSide)))
	if len(c.patches) > 1 {
		if seen := c.patchSeenFrom(p); seen != nil {
			return seen
		}
	}
	return c.patches[0]
}

func (c *gridCell) patchSeenFrom(p geom.Vec) *patch {
	for _, other := range c.patches {
		if c.sees(p, other.anchor) {
			return other
		}
	}
	return nil
}

func (c *gridCell) sees(a, b geom.Vec) bool { return !slices.ContainsFunc(c.walls, wall{a, b}.crosses) }

func (g *grid) cell(column, row int) *gridCell {
	c := g.cells[[2]int{column, row}]
	if c != nil {
		return c
	}
	c = &gridCell{column: column, row: row}
	g.cells[[2]int{column, row}] = c
	center := Cell{Column: column, Row: row}.Center()
	if len(g.walls) == 0 {
		c.patches = []*patch{{cell: c, area: CellSide * CellSide, anchor: center}}
		return c
	}
	for _, w := range g.row(row).walls {
		if max(w.a.X, w.b.X) >= edgeOf(column-1) && min(w.a.X, w.b.X) <= edgeOf(column+2) {
			c.walls = append(c.walls, w)
		}
	}
	for _, s := range g.stretches(c, center) {
		p := c.patchSeenFrom(s.nearest)
		if p == nil {
			p = &patch{cell: c, anchor: s.nearest}
			c.patches = append(c.patches, p)
		}
		p.area += s.length * CellSide / scanLines
	}
	if c.patches == nil { // Someone may yet be here, on a sliver between two lines.
		c.patches = []*patch{{cell: c, anchor: center}}
	}
	return c
}

// stretch is a walkable part of a scan line within a cell.
type stretch struct {
	length  float64
	nearest geom.Vec // To the cell's centre.
}

// stretches returns those of a cell, from its centre outward. The next call reuses the slice.
func (g *grid) stretches(c *gridCell, center geom.Vec) []stretch {
	const offWall = 0.001
	left, right, found := edgeOf(c.column), edgeOf(c.column+1), g.scratch[:0]
	for line, xs := range &g.row(c.row).crossings {
		first, _ := slices.BinarySearch(xs, left)
		for i := first &^ 1; i+1 < len(xs) && xs[i] < right; i += 2 {
			if from, to := max(xs[i], left), min(xs[i+1], right); to-from > 2*offWall {
				found = append(found, stretch{to - from, geom.V(min(max(center.X, from+offWall), to-offWall), lineHeight(c.row, line))})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b stretch) int {
		return cmp.Compare(a.nearest.Sub(center).LenSq(), b.nearest.Sub(center).LenSq())
	})
	g.scratch = found
	return found
}

// windowOf returns the patches over which a patch's density is taken. Each of them has this patch in its own window.
func (g *grid) windowOf(p *patch) []*patch {
	if p.window != nil {
		return p.window
	}
	p.window, p.windowArea = append(make([]*patch, 0, 9), p), p.area
	for i := range 9 {
		for _, other := range g.cell(p.cell.column+i%3-1, p.cell.row+i/3-1).patches {
			if other != p && p.area > 0 && other.area > 0 && p.cell.sees(p.anchor, other.anchor) {
				p.window, p.windowArea = append(p.window, other), p.windowArea+other.area
			}
		}
	}
	return p.window
}

// crosses reports whether two segments meet, other than by lying along one line.
func (w wall) crosses(other wall) bool { return w.parts(other) && other.parts(w) }

// parts reports whether another segment reaches this one's line from one side of it.
func (w wall) parts(other wall) bool {
	along := w.b.Sub(w.a)
	a, b := along.Cross(other.a.Sub(w.a)), along.Cross(other.b.Sub(w.a))
	return a != b && min(a, b) <= 0 && max(a, b) >= 0
}
