package crowd

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// Vec is a point or a direction.
type Vec = geom.Vec

// Polygon is what lies inside an outline and outside its holes. Each loop may run either way, and may
// repeat its first point at the end. Loops may touch but not cross.
type Polygon struct {
	Outline []Vec
	Holes   [][]Vec
}

// Area is a part of the floor. A crowd copies the areas that it is given.
type Area []Polygon

// Outline returns the area inside one loop of points.
func Outline(points ...Vec) Area { return Area{{Outline: points}} }

// Rect returns the rectangle with two opposite corners.
func Rect(a, b Vec) Area { return Outline(a, geom.V(b.X, a.Y), b, geom.V(a.X, b.Y)) }

// Contains reports whether a point is in any of the polygons.
func (a Area) Contains(p Vec) bool {
	for i := range a {
		if encloses(a[i].Outline, p) && !slices.ContainsFunc(a[i].Holes, func(hole []Vec) bool { return encloses(hole, p) }) {
			return true
		}
	}
	return false
}

func encloses(loop []Vec, p Vec) (inside bool) {
	for i, b := range loop {
		a := loop[len(loop)-1]
		if i > 0 {
			a = loop[i-1]
		}
		if (a.Y > p.Y) != (b.Y > p.Y) && (segment{a, b}.side(p) > 0) == (b.Y > a.Y) {
			inside = !inside
		}
	}
	return inside
}

func (a Area) loops(yield func([]Vec) bool) {
	for i := range a {
		if !yield(a[i].Outline) {
			return
		}
		for _, hole := range a[i].Holes {
			if !yield(hole) {
				return
			}
		}
	}
}

func (a Area) edges(yield func(segment) bool) {
	for loop := range a.loops {
		for i, p := range loop {
			if !yield(segment{p, loop[(i+1)%len(loop)]}) {
				return
			}
		}
	}
}

func loopSize(loop []Vec) (size float64) {
	for i := 2; i < len(loop); i++ {
		size += segment{loop[0], loop[i-1]}.side(loop[i])
	}
	return float64(math.Abs(size) / 2)
}

// Size returns the number of square units that an area covers, if its polygons do not overlap.
func (a Area) Size() (size float64) {
	for i := range a {
		size += loopSize(a[i].Outline)
		for _, hole := range a[i].Holes {
			size -= loopSize(hole)
		}
	}
	return size
}

func (a Area) bounds() geom.AABB {
	box := noBox()
	for edge := range a.edges {
		box = box.Union(geom.AABB{Min: edge.a, Max: edge.a})
	}
	return box
}

// nearestEdge returns the point of the boundary that is nearest to p.
func (a Area) nearestEdge(p Vec) (nearest Vec) {
	least := math.Inf(1)
	for edge := range a.edges {
		q := edge.nearest(p)
		if d := q.Sub(p).LenSq(); d < least {
			nearest, least = q, d
		}
	}
	return nearest
}

// zone is a checked copy of an area.
type zone struct {
	Area
	box geom.AABB
}

func boxHolds(box geom.AABB, p Vec) bool {
	return p.X >= box.Min.X && p.X <= box.Max.X && p.Y >= box.Min.Y && p.Y <= box.Max.Y
}

func (z *zone) holds(p Vec) bool { return boxHolds(z.box, p) && z.Contains(p) }

// borders reports whether a point is on the zone's edge. There, holds is true on some sides and false on others.
func (z *zone) borders(p Vec) bool {
	return boxHolds(z.box.Grow(touchDistance), p) && z.nearestEdge(p).Sub(p).Len() <= touchDistance
}

// meets reports whether a path ends in the zone or passes through it.
func (z *zone) meets(path segment) bool {
	if !z.box.Overlaps(path.bounds()) {
		return false
	}
	for edge := range z.edges {
		if edge.crosses(path) {
			return true
		}
	}
	return z.Contains(path.b)
}

// touchDistance is how far an edge may poke through another and only touch it: the rounding of map coordinates.
const touchDistance = 1e-7

// newZone checks and copies an area. what names it in errors.
func newZone(what string, area Area) (zone, error) {
	if len(area) == 0 {
		return zone{}, failure(physics.ErrDegenerate, "%s has no polygon", what)
	}
	corners := 0
	for loop := range area.loops {
		if corners += len(loop); corners > maxCorners {
			return zone{}, failure(ErrTooLarge, "%s has more than %d corners", what, maxCorners)
		}
		if len(loop) < 3 {
			return zone{}, failure(physics.ErrDegenerate, "%s has a loop of %d points, want 3 or more", what, len(loop))
		}
		for _, p := range loop {
			if err := checkVec("a corner of "+what, p); err != nil {
				return zone{}, err
			}
		}
	}
	own := make(Area, len(area))
	for i, polygon := range area {
		own[i].Outline = withoutRepeats(polygon.Outline)
		for _, hole := range polygon.Holes {
			own[i].Holes = append(own[i].Holes, withoutRepeats(hole))
		}
		if err := cmp.Or(own[i:i+1].checkCrossings(what), own[i].checkLoops(what)); err != nil {
			return zone{}, err
		}
	}
	return zone{own, own.bounds()}, nil
}

func withoutRepeats(loop []Vec) []Vec {
	loop = slices.Compact(slices.Clone(loop))
	if last := len(loop) - 1; last > 0 && loop[last] == loop[0] {
		return loop[:last]
	}
	return loop
}

func (p *Polygon) checkLoops(what string) error {
	for loop := range (Area{*p}).loops {
		if loopSize(loop) == 0 {
			return failure(physics.ErrDegenerate, "%s has a loop with no area at %s", what, formatPoint(loop[0]))
		}
	}
	outline := Outline(p.Outline...)
	for _, hole := range p.Holes {
		if at := hole[0]; !outline.Contains(at) && outline.nearestEdge(at).Sub(at).Len() > touchDistance {
			return failure(physics.ErrDegenerate, "%s has a hole outside its outline at %s", what, formatPoint(at))
		}
	}
	return nil
}

// checkCrossings sweeps along x for two edges that cross.
func (a Area) checkCrossings(what string) error {
	edges := slices.Collect(a.edges)
	left := func(s segment) float64 { return min(s.a.X, s.b.X) }
	slices.SortStableFunc(edges, func(s, t segment) int { return cmp.Compare(left(s), left(t)) })
	for i, s := range edges {
		for _, t := range edges[i+1:] {
			if left(t) > max(s.a.X, s.b.X) {
				break
			}
			if s.crosses(t) && s.endsGapSq(t) > touchDistance*touchDistance {
				at := s.at(t.side(s.a) / (t.side(s.a) - t.side(s.b)))
				return failure(physics.ErrDegenerate, "%s crosses itself at %s", what, formatPoint(at))
			}
		}
	}
	return nil
}
