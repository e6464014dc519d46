package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// floor is the walkable area in the form that routes and lines of sight need. It has a lattice of nodes, one cell
// apart, each with its clearance: the distance to the nearest wall. Square buckets of nodes list the walls near
// them. It is a pure function of the area and the obstacles. The outermost nodes are never walkable.
type floor struct {
	area          zone
	obstacles     []obstacle // in the order of their making
	origin        Vec        // of node 0
	cell, perCell float64
	clearanceUnit float64
	cols, rows    int
	nodes         []node
	bucketCols    int
	buckets       [][]wall // all the walls within wallRange of each
}

// node holds three clearances, in clearance units and rounded down: its own, and those of its links to two
// neighbours. A wall that cuts a link leaves it no clearance, however thin the wall is.
type node struct{ clearance, east, north uint8 }

type wall struct {
	segment
	owner Obstacle // 0 for the area's own
}

const bucketNodes = 8 // along a side

// wallRange is the distance within which a bucket lists every wall.
func (f *floor) wallRange() float64 { return float64(maxClearance*f.clearanceUnit) + f.cell }

func (f *floor) position(i, j int) Vec {
	return f.origin.AddScaled(geom.V(float64(i), float64(j)), f.cell)
}

// cellOf returns the node at the least corner of the cell around p.
func (f *floor) cellOf(p Vec) (i, j int) {
	at := p.Sub(f.origin).Scale(f.perCell)
	return clampInt(at.X, f.cols-2), clampInt(at.Y, f.rows-2)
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

// wallsAt returns the walls in a node's bucket.
func (f *floor) wallsAt(i, j int) []wall {
	return f.buckets[j/bucketNodes*f.bucketCols+i/bucketNodes]
}

// clearance returns a distance from p within which there is no wall, and all is walkable. It is 0 near a wall.
func (f *floor) clearance(p Vec) float64 {
	i, j := f.cellOf(p.AddScaled(geom.V(f.cell, f.cell), 0.5))
	clearance := float64(float64(f.nodes[j*f.cols+i].clearance)*f.clearanceUnit) - p.Sub(f.position(i, j)).Len()
	return math.Float64frombits(math.Float64bits(clearance) &^ signMask(clearance))
}

// signMask returns all ones if x has its sign bit set, and otherwise zero.
func signMask(x float64) uint64 { return uint64(int64(math.Float64bits(x)) >> 63) }

func (f *floor) walkable(p Vec) bool {
	if !boxHolds(f.area.box, p) {
		return false
	}
	return f.clearance(p) > f.clearanceUnit || f.area.Contains(p) && !slices.ContainsFunc(f.obstacles, func(o obstacle) bool { return o.holds(p) })
}

// fits reports whether a disc at p is clear of the walls.
func (f *floor) fits(p Vec, radius float64) bool {
	return f.clearance(p) >= radius || !slices.ContainsFunc(f.wallsAt(f.cellOf(p)), func(w wall) bool { return w.distanceSq(p) < radius*radius })
}

// wallsIn lists the walls that may reach into a circle. It returns nil if the radius is above wallRange, or if they
// do not fit in the capacity of walls.
func (f *floor) wallsIn(circle disc, walls []segment) []segment {
	if circle.radius > f.wallRange() {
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
	pieces := clampInt(path.b.Sub(path.a).Len()/(2*f.wallRange()), f.cols+f.rows) + 1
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
