package crowd

import (
	"iter"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// lattice is a square lattice of nodes, one cell apart. It keeps only the tiles of nodes that are near walkable ground,
// so a plan costs memory by its area and not by the box around it. All other nodes are those of tile 0, the void.
type lattice struct {
	origin        Vec // of the node in column 0 and row 0
	cell, perCell float64
	cols, rows    int
	tiles         []tile

	// A tile is found in two steps, as memory is by a page table.
	pageCols  int
	directory []int32 // by page: where its entries begin. Page 0 is void.
	pages     []int32 // by tile of each page: its first node
}

const (
	tileShift = 4
	tileSide  = 1 << tileShift // nodes
	tileNodes = tileSide * tileSide
	pageShift = 5
	pageSide  = 1 << pageShift // tiles

	colMask = tileSide - 1
	rowMask = colMask << tileShift
)

// A tile's nodes are stored together, row by row.
type tile struct {
	col, row                 int32 // of its first node
	west, east, south, north int32 // the first node of each neighbour
	storey                   int32
	aprons                   *nodeSet // nil unless stairs end here
}

// nodeSet has a bit for each node of a tile.
type nodeSet [tileNodes / 64]uint64

func (s *nodeSet) add(index int) { s[index%tileNodes/64] |= 1 << (index % 64) }

func (s *nodeSet) has(index int) bool { return s != nil && s[index%tileNodes/64]>>(index%64)&1 != 0 }

// newLattice covers a box, with no tile but the void. It reports false if the box is too large.
func newLattice(origin Vec, box geom.AABB, cell float64) (lattice, bool) {
	const pageNodes = pageSide * tileSide // along a side
	cols, rows := math.Ceil((box.Max.X-origin.X)/cell)+2, math.Ceil((box.Max.Y-origin.Y)/cell)+2
	pageCols, pageRows := math.Floor(cols/pageNodes)+1, math.Floor(rows/pageNodes)+1
	if pageCols*pageRows > maxPages || max(cols, rows) > maxCells {
		return lattice{}, false
	}
	return lattice{
		origin: origin, cell: cell, perCell: 1 / cell, cols: int(cols), rows: int(rows), tiles: []tile{{}},
		pageCols: int(pageCols), directory: make([]int32, int(pageCols)*int(pageRows)), pages: make([]int32, pageSide*pageSide),
	}, true
}

func (l *lattice) nodeCount() int { return len(l.tiles) * tileNodes }

func (l *lattice) page(i, j int) *int32 {
	return &l.directory[j>>(tileShift+pageShift)*l.pageCols+i>>(tileShift+pageShift)]
}

func (l *lattice) entry(i, j int) *int32 {
	return &l.pages[int(*l.page(i, j))+j>>tileShift&(pageSide-1)<<pageShift+i>>tileShift&(pageSide-1)]
}

// index returns where the node in a column and a row is stored.
func (l *lattice) index(i, j int) int { return int(*l.entry(i, j)) + j&colMask<<tileShift + i&colMask }

func (l *lattice) tileOf(index int) *tile { return &l.tiles[index>>(2*tileShift)] }

// keep makes the tile of a node, for a storey, unless it is there.
func (l *lattice) keep(i, j, storey int) {
	if page := l.page(i, j); *page == 0 {
		*page = int32(len(l.pages))
		l.pages = append(l.pages, make([]int32, pageSide*pageSide)...)
	}
	if entry := l.entry(i, j); *entry == 0 {
		*entry = int32(l.nodeCount())
		l.tiles = append(l.tiles, tile{col: int32(i &^ colMask), row: int32(j &^ colMask), storey: int32(storey)})
	}
}

// linkTiles tells each tile its neighbours, once all are made.
func (l *lattice) linkTiles() {
	for k := 1; k < len(l.tiles); k++ {
		t, first := &l.tiles[k], int32(k*tileNodes)
		if t.col > 0 {
			if t.west = *l.entry(int(t.col)-1, int(t.row)); t.west != 0 {
				l.tileOf(int(t.west)).east = first
			}
		}
		if t.row > 0 {
			if t.south = *l.entry(int(t.col), int(t.row)-1); t.south != 0 {
				l.tileOf(int(t.south)).north = first
			}
		}
	}
}

func (l *lattice) west(index int) int {
	if index&colMask != 0 {
		return index - 1
	}
	return int(l.tileOf(index).west) + index&rowMask + colMask
}

func (l *lattice) east(index int) int {
	if index&colMask != colMask {
		return index + 1
	}
	return int(l.tileOf(index).east) + index&rowMask
}

func (l *lattice) south(index int) int {
	if index&rowMask != 0 {
		return index - tileSide
	}
	return int(l.tileOf(index).south) + index&colMask + rowMask
}

func (l *lattice) north(index int) int {
	if index&rowMask != rowMask {
		return index + tileSide
	}
	return int(l.tileOf(index).north) + index&colMask
}

// neighbors returns all four, with no branch for the processor to guess.
func (l *lattice) neighbors(index int) (west, east, south, north int) {
	t, col, row := l.tileOf(index), index&colMask, index&rowMask
	west, east, south, north = int(t.west)+row+colMask, int(t.east)+row, int(t.south)+col+rowMask, int(t.north)+col
	pick := func(inside bool, near, far int) int { return far + (near-far)&-num.OneIf(inside) }
	return pick(col != 0, index-1, west), pick(col != colMask, index+1, east), pick(row != 0, index-tileSide, south), pick(row != rowMask, index+tileSide, north)
}

func (l *lattice) position(i, j int) Vec {
	return l.origin.AddScaled(geom.V(float64(i), float64(j)), l.cell)
}

// placeOf returns the column and the row of a node that is not void.
func (l *lattice) placeOf(index int) (i, j int) {
	t := l.tileOf(index)
	return int(t.col) + index&colMask, int(t.row) + index&rowMask>>tileShift
}

// cellOf returns the node at the least corner of the cell around p.
func (l *lattice) cellOf(p Vec) (i, j int) {
	at := p.Sub(l.origin).Scale(l.perCell)
	return clampInt(at.X, l.cols-2), clampInt(at.Y, l.rows-2)
}

// clampInt rounds x down into 0..last.
func clampInt(x float64, last int) int {
	switch {
	case !(x > 0):
		return 0
	case x >= float64(last):
		return last
	}
	return int(x)
}

// span is a block of columns and rows, both ends included.
type span struct{ left, right, low, high int }

// spanOf returns the nodes in a box, and perhaps some just around it.
func (l *lattice) spanOf(box geom.AABB) span {
	left, low := l.cellOf(box.Min)
	right, high := l.cellOf(box.Max)
	return span{left, right + 1, low, high + 1}
}

func (s span) nodes(yield func(i, j int) bool) {
	for j := s.low; j <= s.high; j++ {
		for i := s.left; i <= s.right; i++ {
			if !yield(i, j) {
				return
			}
		}
	}
}

func (s span) within(t span) span {
	return span{max(s.left, t.left), min(s.right, t.right), max(s.low, t.low), min(s.high, t.high)}
}

// coarse returns the blocks of 2^shift nodes a side that hold the span's nodes.
func (s span) coarse(shift int) span {
	return span{s.left >> shift, s.right >> shift, s.low >> shift, s.high >> shift}
}

// partsOf yields the part of a block in each tile that is kept. It takes no longer than a pass over all tiles.
func (l *lattice) partsOf(block span, yield func(span) bool) {
	visit := func(i, j int) bool {
		part := block.within(span{i, i + colMask, j, j + colMask})
		return part.left > part.right || part.low > part.high || yield(part)
	}
	tiles := block.coarse(tileShift)
	if int64(tiles.right-tiles.left)*int64(tiles.high-tiles.low) > int64(len(l.tiles)) {
		for k := 1; k < len(l.tiles) && visit(int(l.tiles[k].col), int(l.tiles[k].row)); k++ {
		}
		return
	}
	for i, j := range tiles.nodes {
		if i, j = i<<tileShift, j<<tileShift; *l.entry(i, j) != 0 && !visit(i, j) {
			return
		}
	}
}

// nodesIn yields the index and the position of the nodes in a box, and perhaps of some just around it.
func (l *lattice) nodesIn(box geom.AABB) iter.Seq2[int, Vec] {
	return func(yield func(int, Vec) bool) {
		l.partsOf(l.spanOf(box), func(part span) bool {
			for i, j := range part.nodes {
				if !yield(l.index(i, j), l.position(i, j)) {
					return false
				}
			}
			return true
		})
	}
}

func around(p Vec, radius float64) geom.AABB { return geom.AABB{Min: p, Max: p}.Grow(radius) }
