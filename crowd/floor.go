package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// floor is the walkable area as routes and sight need it: a lattice of nodes, one cell apart, that know
// how far the walls are, and lists of the walls near each bucket of nodes. It is a pure function of
// the area and the obstacles. The outermost nodes are never walkable.
type floor struct {
	area          zone
	obstacles     []obstacle // in the order of their making
	origin        Vec        // of node 0
	cell, perCell float64
	roomUnit      float64
	cols, rows    int
	nodes         []node
	bucketCols    int
	buckets       [][]wall // all the walls within sight() of each
}

// node holds distances to the nearest wall, in roomUnits and rounded down: its own, and those of its
// links to two neighbours. A wall that cuts a link leaves it no room, however thin the wall is.
type node struct{ room, east, north uint8 }

type wall struct {
	segment
	owner Obstacle // 0 for the area's own
}

const bucketNodes = 8 // along a side

// newFloor sizes a floor, and leaves it to be drawn.
func newFloor(area zone, cell, unit float64) (*floor, error) {
	size := area.box.Size()
	cols, rows := math.Ceil(size.X/cell)+2, math.Ceil(size.Y/cell)+2
	if cols*rows > maxCells {
		return nil, failure(ErrTooLarge, "the area is %.6g by %.6g, which makes %.0f cells of %g, and the limit is %d; check its units or use larger cells",
			size.X, size.Y, cols*rows, cell, maxCells)
	}
	return &floor{
		area: area, origin: area.box.Min.AddScaled(geom.V(cell, cell), -0.5),
		cell: cell, perCell: 1 / cell, roomUnit: roomUnit * unit,
		cols: int(cols), rows: int(rows), bucketCols: int(cols)/bucketNodes + 1,
	}, nil
}

func (f *floor) draw(walls []segment) {
	f.nodes = make([]node, f.cols*f.rows)
	f.buckets = make([][]wall, f.bucketCols*(f.rows/bucketNodes+1))
	for _, s := range walls {
		f.file(wall{segment: s})
	}
	for _, o := range f.obstacles {
		for s := range o.edges {
			f.file(wall{s, o.id})
		}
	}
	f.redraw(f.area.box)
}

func (f *floor) sight() float64 { return float64(maxRoom*f.roomUnit) + f.cell }

func (f *floor) position(i, j int) Vec {
	return f.origin.AddScaled(geom.V(float64(i), float64(j)), f.cell)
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

// cellOf returns the node at the least corner of the cell around p.
func (f *floor) cellOf(p Vec) (i, j int) {
	at := p.Sub(f.origin).Scale(f.perCell)
	return clampInt(at.X, f.cols-2), clampInt(at.Y, f.rows-2)
}

// span is a block of nodes, both ends included.
type span struct{ left, right, low, high int }

// spanOf returns the inner nodes in a box, and perhaps some just around it.
func (f *floor) spanOf(box geom.AABB) span {
	left, low := f.cellOf(box.Min)
	right, high := f.cellOf(box.Max)
	return span{max(left, 1), min(right+1, f.cols-2), max(low, 1), min(high+1, f.rows-2)}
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

func (f *floor) bucketsIn(box geom.AABB) span {
	left, low := f.cellOf(box.Min)
	right, high := f.cellOf(box.Max)
	return span{left / bucketNodes, (right + 1) / bucketNodes, low / bucketNodes, (high + 1) / bucketNodes}
}

func (f *floor) wallsAt(i, j int) []wall {
	return f.buckets[j/bucketNodes*f.bucketCols+i/bucketNodes]
}

func (f *floor) file(w wall) {
	const halfDiagonal = 0.71 * bucketNodes
	reach := f.sight() + float64(halfDiagonal*f.cell)
	for i, j := range f.bucketsIn(w.bounds().Grow(f.sight())).nodes {
		if w.distanceSq(f.position(i*bucketNodes+bucketNodes/2, j*bucketNodes+bucketNodes/2)) <= reach*reach {
			f.buckets[j*f.bucketCols+i] = append(f.buckets[j*f.bucketCols+i], w)
		}
	}
}

// redraw works out again the nodes that a change within a box can affect.
func (f *floor) redraw(changed geom.AABB) {
	changed = changed.Grow(f.sight())
	block := f.spanOf(changed)
	for i, j := range block.nodes {
		f.nodes[j*f.cols+i] = node{}
	}
	f.fill(f.area.Area, block, node{maxRoom, maxRoom, maxRoom})
	for _, o := range f.obstacles {
		f.fill(o.Area, block, node{})
	}
	for i, j := range block.nodes {
		if n, walls := &f.nodes[j*f.cols+i], f.wallsAt(i, j); n.room > 0 && len(walls) > 0 {
			*n = f.measure(i, j, walls)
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

func (f *floor) measure(i, j int, walls []wall) node {
	p, own := f.position(i, j), math.Inf(1)
	for k := range walls {
		own = min(own, walls[k].distanceSq(p))
	}
	east, north, reach := own, own, math.Sqrt(own)+f.cell
	for k := range walls {
		if w := &walls[k]; w.distanceSq(p) < reach*reach {
			east = min(east, w.gapSq(segment{p, f.position(i+1, j)}))
			north = min(north, w.gapSq(segment{p, f.position(i, j+1)}))
		}
	}
	units := func(squared float64) uint8 { return uint8(clampInt(math.Sqrt(squared)/f.roomUnit+roomSlack, maxRoom)) }
	return node{units(own), units(east), units(north)}
}

// roomSlack, in roomUnits, keeps a distance that is meant to be a whole number of them from rounding away.
const roomSlack = 1e-4

// room returns a distance from p within which there is no wall, and all is walkable. It is 0 near a wall.
func (f *floor) room(p Vec) float64 {
	i, j := f.cellOf(p.AddScaled(geom.V(f.cell, f.cell), 0.5))
	room := float64(float64(f.nodes[j*f.cols+i].room)*f.roomUnit) - p.Sub(f.position(i, j)).Len()
	return math.Float64frombits(math.Float64bits(room) &^ negative(room))
}

func (f *floor) walkable(p Vec) bool {
	if !boxHolds(f.area.box, p) {
		return false
	}
	return f.room(p) > f.roomUnit || f.area.Contains(p) && !slices.ContainsFunc(f.obstacles, func(o obstacle) bool { return o.holds(p) })
}

// fits reports whether a disc at p is clear of the walls.
func (f *floor) fits(p Vec, radius float64) bool {
	return f.room(p) >= radius || !slices.ContainsFunc(f.wallsAt(f.cellOf(p)), func(w wall) bool { return w.distanceSq(p) < radius*radius })
}

// wallsIn lists the walls that may reach into a circle. It returns nil if the circle is wider than a bucket
// can see, or if they do not fit in the capacity of walls.
func (f *floor) wallsIn(circle disc, walls []segment) []segment {
	if circle.radius > f.sight() {
		return nil
	}
	near, count := f.wallsAt(f.cellOf(circle.center)), 0
	walls = walls[:cap(walls)]
	for k := range near {
		if count == len(walls) {
			return nil
		}
		w := &near[k].segment
		along, middle := w.b.Sub(w.a).Scale(0.5), w.a.Add(w.b).Scale(0.5).Sub(circle.center)
		walls[count] = *w
		count += num.OneIf(math.Abs(middle.X) <= math.Abs(along.X)+circle.radius) & num.OneIf(math.Abs(middle.Y) <= math.Abs(along.Y)+circle.radius)
	}
	return walls[:count]
}

// blocked reports whether a wall crosses a path.
func (f *floor) blocked(path segment) bool {
	pieces := clampInt(path.b.Sub(path.a).Len()/(2*f.sight()), f.cols+f.rows) + 1
	for piece := range pieces {
		walls := f.wallsAt(f.cellOf(path.at((float64(piece) + 0.5) / float64(pieces))))
		for k := range walls {
			if walls[k].crosses(path) {
				return true
			}
		}
	}
	return false
}
