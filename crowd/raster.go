package crowd

import (
	"slices"

	"github.com/jostle/jostle/geom"
)

// bands cuts a block into strips one tile high. It visits each with those edges of an area that come within a margin of it.
func (l *lattice) bands(area Area, block span, margin float64, visit func(band span, edges []segment) bool) {
	var edges []segment
	for low := block.low &^ colMask; low <= block.high; low += tileSide {
		from, to := l.position(0, low).Y-margin, l.position(0, low+colMask).Y+margin
		edges = edges[:0]
		for e := range area.edges {
			if max(e.a.Y, e.b.Y) >= from && min(e.a.Y, e.b.Y) <= to {
				edges = append(edges, e)
			}
		}
		if !visit(block.within(span{0, l.cols, low, low + colMask}), edges) {
			return
		}
	}
}

// runs appends the first and the last column of each stretch of a row that is inside some loops, given by their edges.
func (l *lattice) runs(columns []int, edges []segment, row int) []int {
	y := l.position(0, row).Y
	for _, e := range edges {
		if (e.a.Y > y) != (e.b.Y > y) {
			columns = append(columns, clampInt((e.at((y-e.a.Y)/(e.b.Y-e.a.Y)).X-l.origin.X)/l.cell, l.cols-1))
		}
	}
	slices.Sort(columns)
	for k := 0; k < len(columns); k += 2 {
		columns[k]++
	}
	return columns
}

// inside visits the nodes of a block that are in an area, and not void.
func (l *lattice) inside(area Area, block span, visit func(index int)) {
	var columns []int
	for k := range area {
		polygon := area[k : k+1]
		l.bands(polygon, block.within(l.spanOf(polygon.bounds())), 0, func(band span, edges []segment) bool {
			for j := band.low; j <= band.high; j++ {
				columns = l.runs(columns[:0], edges, j)
				for run := range slices.Chunk(columns, 2) {
					for i := max(band.left, run[0]); i <= min(band.right, run[1]); i++ {
						if index := l.index(i, j); index >= tileNodes {
							visit(index)
						} else {
							i |= colMask
						}
					}
				}
			}
			return true
		})
	}
}

// cover makes the tiles that are within a margin of an area. It reports false once there are too many.
func (l *lattice) cover(area Area, margin float64, storey int) bool {
	var columns []int
	l.bands(area, l.spanOf(area.bounds().Grow(margin)), margin, func(band span, edges []segment) bool {
		keep := func(left, right int) {
			for i := left &^ colMask; i <= right && l.nodeCount() <= maxCells; i += tileSide {
				l.keep(i, band.low, storey)
			}
		}
		strip := geom.AABB{Min: l.position(0, band.low), Max: l.position(l.cols, band.high)}.Grow(margin)
		for _, e := range edges {
			if from, to := e.inside(corners(strip)); from <= to {
				near := l.spanOf(segment{e.at(from), e.at(to)}.bounds().Grow(margin))
				keep(near.left, near.right)
			}
		}
		// A tile that no edge is near is all inside or all outside, so one row tells.
		columns = l.runs(columns[:0], edges, band.low)
		for run := range slices.Chunk(columns, 2) {
			keep(run[0], run[1])
		}
		return l.nodeCount() <= maxCells
	})
	return l.nodeCount() <= maxCells
}
