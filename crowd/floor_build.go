package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
)

// newFloor sizes a floor, and leaves it to be built.
func newFloor(area zone, cell, unit float64) (*floor, error) {
	size := area.box.Size()
	cols, rows := math.Ceil(size.X/cell)+2, math.Ceil(size.Y/cell)+2
	if cols*rows > maxCells {
		return nil, failure(ErrTooLarge, "the area is %.6g by %.6g, which makes %.0f cells of %g, and the limit is %d; check its units or use larger cells",
			size.X, size.Y, cols*rows, cell, maxCells)
	}
	return &floor{
		area: area, origin: area.box.Min.AddScaled(geom.V(cell, cell), -0.5),
		cell: cell, perCell: 1 / cell, clearanceUnit: clearanceUnit * unit,
		cols: int(cols), rows: int(rows), bucketCols: int(cols)/bucketNodes + 1,
	}, nil
}

// build fills in the buckets and the nodes, from the area's walls and the obstacles.
func (f *floor) build(walls []segment) {
	f.nodes = make([]node, f.cols*f.rows)
	f.buckets = make([][]wall, f.bucketCols*(f.rows/bucketNodes+1))
	for _, s := range walls {
		f.addWall(wall{segment: s})
	}
	for _, o := range f.obstacles {
		for s := range o.edges {
			f.addWall(wall{s, o.id})
		}
	}
	f.updateNodes(f.area.box)
}

// addWall lists a wall in every bucket that is within range of it.
func (f *floor) addWall(w wall) {
	const halfDiagonal = 0.71 * bucketNodes
	radius := f.wallRange() + float64(halfDiagonal*f.cell)
	for i, j := range f.bucketsIn(w.bounds().Grow(f.wallRange())).nodes {
		if w.distanceSq(f.position(i*bucketNodes+bucketNodes/2, j*bucketNodes+bucketNodes/2)) <= radius*radius {
			f.buckets[j*f.bucketCols+i] = append(f.buckets[j*f.bucketCols+i], w)
		}
	}
}

// updateNodes works out again the nodes that a change within a box can affect.
func (f *floor) updateNodes(changed geom.AABB) {
	changed = changed.Grow(f.wallRange())
	block := f.spanOf(changed)
	for i, j := range block.nodes {
		f.nodes[j*f.cols+i] = node{}
	}
	f.fill(f.area.Area, block, node{maxClearance, maxClearance, maxClearance})
	for _, o := range f.obstacles {
		f.fill(o.Area, block, node{})
	}
	for i, j := range block.nodes {
		if n, walls := &f.nodes[j*f.cols+i], f.wallsAt(i, j); n.clearance > 0 && len(walls) > 0 {
			*n = f.measureNode(i, j, walls)
		}
	}
}

// fill sets the nodes of a block that are inside an area, row by row.
func (f *floor) fill(area Area, block span, value node) {
	var crossings []float64
	for k := range area {
		polygon := area[k : k+1]
		own := f.spanOf(polygon.bounds())
		for j := max(block.low, own.low); j <= min(block.high, own.high); j++ {
			y := f.position(0, j).Y
			crossings = crossings[:0]
			for s := range polygon.edges {
				if (s.a.Y > y) != (s.b.Y > y) {
					crossings = append(crossings, (s.at((y-s.a.Y)/(s.b.Y-s.a.Y)).X-f.origin.X)/f.cell)
				}
			}
			slices.Sort(crossings)
			for pair := range slices.Chunk(crossings, 2) {
				for i := max(block.left, clampInt(pair[0], f.cols)+1); i <= min(block.right, clampInt(pair[1], f.cols)); i++ {
					f.nodes[j*f.cols+i] = value
				}
			}
		}
	}
}

// measureNode returns a walkable node's clearances from the walls near it.
func (f *floor) measureNode(i, j int, walls []wall) node {
	p, own := f.position(i, j), math.Inf(1)
	for k := range walls {
		own = min(own, walls[k].distanceSq(p))
	}
	east, north, radius := own, own, math.Sqrt(own)+f.cell
	for k := range walls {
		if w := &walls[k]; w.distanceSq(p) < radius*radius {
			east = min(east, w.gapSq(segment{p, f.position(i+1, j)}))
			north = min(north, w.gapSq(segment{p, f.position(i, j+1)}))
		}
	}
	units := func(squared float64) uint8 {
		return uint8(clampInt(math.Sqrt(squared)/f.clearanceUnit+clearanceSlack, maxClearance))
	}
	return node{units(own), units(east), units(north)}
}

// clearanceSlack keeps a distance that is meant to be a whole number of clearance units from being rounded down.
const clearanceSlack = 1e-4
