package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
)

// floor is all the walkable ground, in the form that routes and lines of sight need. Each node of its lattice has its
// clearance: the distance to the nearest wall. Square buckets of nodes list the walls near them. It is a pure function
// of the building and the obstacles.
type floor struct {
	building
	lattice
	obstacles     []obstacle // in the order of their making
	clearanceUnit float64
	nodes         []node
	buckets       [][]wall // all the walls within wallRange of each
	twins         twins
}

// node holds three clearances, in clearance units and rounded down: its own, and those of its links to two
// neighbours. A wall that cuts a link leaves it no clearance, however thin the wall is.
type node struct{ clearance, east, north uint8 }

type wall struct {
	segment
	owner Obstacle // 0 for the building's own
}

// A bucket is a quarter of a tile.
const (
	bucketShift    = tileShift - 1
	bucketSide     = 1 << bucketShift // nodes
	bucketsPerTile = 4
)

// wallRange is the distance within which a bucket lists every wall.
func (f *floor) wallRange() float64 { return float64(maxClearance*f.clearanceUnit) + f.cell }

func bucketOf(index int) int {
	return index>>(2*tileShift)*bucketsPerTile + index>>(tileShift+bucketShift)&1<<1 + index>>bucketShift&1
}

// wallsAt returns the walls in a node's bucket. The void has none.
func (f *floor) wallsAt(i, j int) []wall { return f.buckets[bucketOf(f.index(i, j))] }

// clearance returns a distance from p within which there is no wall. It is 0 near a wall, and within one.
func (f *floor) clearance(p Vec) float64 {
	i, j := f.cellOf(p.AddScaled(geom.V(f.cell, f.cell), 0.5))
	clearance := float64(float64(f.nodes[f.index(i, j)].clearance)*f.clearanceUnit) - p.Sub(f.position(i, j)).Len()
	return math.Float64frombits(math.Float64bits(clearance) &^ signMask(clearance))
}

// signMask returns all ones if x has its sign bit set, and otherwise zero.
func signMask(x float64) uint64 { return uint64(int64(math.Float64bits(x)) >> 63) }

// tileAt returns the tile of the cell around a point.
func (f *floor) tileAt(p Vec) *tile { return f.tileOf(f.index(f.cellOf(p))) }

func (f *floor) walkable(p Vec) bool {
	t := f.tileAt(p)
	if !boxHolds(f.box, p) || t == &f.tiles[0] {
		return false
	}
	return t.aprons == nil && f.clearance(p) > f.clearanceUnit ||
		f.storeys[t.storey].holds(p) && !slices.ContainsFunc(f.obstacles, func(o obstacle) bool { return o.holds(p) })
}

// fits reports whether a disc at p is clear of the walls.
func (f *floor) fits(p Vec, radius float64) bool {
	return f.clearance(p) >= radius || !slices.ContainsFunc(f.wallsAt(f.cellOf(p)), func(w wall) bool { return w.distanceSq(p) < radius*radius })
}

// wallsIn lists the walls that may reach into a circle. It returns nil if it cannot tell, or if they do not fit in the
// capacity of walls.
func (f *floor) wallsIn(circle disc, walls []segment) []segment {
	index := f.index(f.cellOf(circle.center))
	if circle.radius > f.wallRange() || index < tileNodes {
		return nil
	}
	near, count := f.buckets[bucketOf(index)], 0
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

// blocked reports whether a wall crosses a path, which must begin on walkable ground or just beside it.
func (f *floor) blocked(path segment) bool {
	pieces := clampInt(path.b.Sub(path.a).Len()/f.wallRange(), f.cols+f.rows) + 1
	for piece := range pieces {
		walls := f.wallsAt(f.cellOf(path.at(float64(piece) / float64(pieces))))
		for k := range walls {
			if walls[k].crosses(path) {
				return true
			}
		}
	}
	return false
}

// sees reports whether no wall stands between a point, which has a clearance, and a node.
func (f *floor) sees(p Vec, clearance float64, index int, at Vec) bool {
	return at.Sub(p).Len() <= clearance+float64(float64(f.nodes[index].clearance)*f.clearanceUnit) || !f.blocked(segment{p, at})
}

// admits reports whether a disc can go along a short path. It may stay as near to the walls as it starts.
func (f *floor) admits(path segment, radius float64) bool {
	walls, least := f.wallsAt(f.cellOf(path.a)), radius*radius
	for k := range walls {
		least = min(least, walls[k].distanceSq(path.a))
	}
	const graze = 0.999 // of the square of the gap
	for k := range walls {
		if walls[k].gapSq(path) <= graze*least {
			return false
		}
	}
	return true
}
