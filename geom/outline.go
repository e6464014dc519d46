package geom

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// clearanceInWelds is how far, in weld distances, every vertex of a region stays from every edge that
// does not end at it. The margin makes side tests reliable, and NewConvex accepts every piece.
const clearanceInWelds = 8

// halfEdge is one side of an edge of a region. The inside is on its left.
type halfEdge struct {
	from, to   Vec
	prev, next int
}

// region is an area of the plane, as rings of half-edges.
type region struct {
	// edges holds the boundary, then the two sides of each cut.
	edges    []halfEdge
	boundary int     // how many edges are boundary
	weld     float64 // see weldDistance
	blocker  int     // the edge that last stood in the way of a cut, and likely will again
}

// newRegion cleans and checks an outline and its holes.
func newRegion(outline []Vec, holes [][]Vec) (*region, error) {
	loops := append([][]Vec{outline}, holes...)
	for i, loop := range loops {
		if len(loop) < 3 {
			return nil, fmt.Errorf("%w: %s has fewer than 3 points", ErrDegenerate, loopName(i))
		}
		if err := checkFinite(loop); err != nil {
			return nil, fmt.Errorf("%s: %w", loopName(i), err)
		}
	}
	r := &region{weld: weldDistance(boundsOf(outline))}
	for i := range loops {
		loops[i] = dropFlat(slices.Clone(loops[i]), r.clearance())
		if len(loops[i]) < 3 {
			return nil, fmt.Errorf("%w: %s has no area near %v", ErrDegenerate, loopName(i), loops[i][0])
		}
		r.addLoop(loops[i], i > 0)
	}
	if r.boundary > maxCorners {
		return nil, fmt.Errorf("%w: %d corners, but the limit is %d", ErrDegenerate, r.boundary, maxCorners)
	}
	if err := r.checkCrossings(); err != nil {
		return nil, err
	}
	if err := r.linkSharedCorners(); err != nil {
		return nil, err
	}
	return r, checkNesting(loops)
}

func loopName(index int) string {
	if index == 0 {
		return "the outline"
	}
	return fmt.Sprintf("hole %d", index-1)
}

func (r *region) clearance() float64 { return float64(clearanceInWelds * r.weld) }

// addLoop reverses loop if need be, so that it runs anticlockwise, or clockwise for a hole.
func (r *region) addLoop(loop []Vec, hole bool) {
	count, area := len(loop), 0.0
	for i := 2; i < count; i++ {
		area += turn(loop[0], loop[i-1], loop[i])
	}
	if (area > 0) == hole {
		slices.Reverse(loop)
	}
	for i, p := range loop {
		next := (i + 1) % count
		r.edges = append(r.edges, halfEdge{p, loop[next], r.boundary + (i+count-1)%count, r.boundary + next})
	}
	r.boundary += count
}

func (r *region) link(first, second int) { r.edges[first].next, r.edges[second].prev = second, first }

func (r *region) checkCrossings() error {
	for i, e := range r.edges {
		for _, f := range r.edges[:i] {
			if clash(e.from, e.to, f.from, f.to, r.clearance()) {
				return fmt.Errorf("%w: the edge from %v to %v crosses or touches the edge from %v to %v",
					ErrDegenerate, f.from, f.to, e.from, e.to)
			}
		}
	}
	return nil
}

// clash reports whether the segments ab and cd come within clearance, other than at one shared end.
func clash(a, b, c, d Vec, clearance float64) bool {
	if spansApart(a.X, b.X, c.X, d.X, clearance) || spansApart(a.Y, b.Y, c.Y, d.Y, clearance) {
		return false
	}
	along := b.Sub(a)
	sideC, sideD := along.Cross(c.Sub(a)), along.Cross(d.Sub(a))
	if spansApart(sideC, sideD, 0, 0, clearance*(math.Abs(along.X)+math.Abs(along.Y))) {
		return false
	}
	if (a == c && b == d) || (a == d && b == c) {
		return true
	}
	grazes := func(p, from, to Vec) bool { return p != from && p != to && segmentDistance(p, from, to) <= clearance }
	if grazes(a, c, d) || grazes(b, c, d) || grazes(c, a, b) || grazes(d, a, b) {
		return true
	}
	shared := a == c || a == d || b == c || b == d
	return !shared && (sideC > 0) != (sideD > 0) && (turn(c, d, a) > 0) != (turn(c, d, b) > 0)
}

// spansApart reports whether there is more than gap between the intervals with ends a, b and c, d.
func spansApart(a, b, c, d, gap float64) bool {
	if a > b {
		a, b = b, a
	}
	if c > d {
		c, d = d, c
	}
	return c-b > gap || a-d > gap
}

// linkSharedCorners joins each edge to the one that bounds the same wedge of the inside, which
// changes something only where corners coincide. Going round such a point, edges that leave and
// edges that arrive must alternate, or else the loops cross there.
func (r *region) linkSharedCorners() error {
	type spoke struct {
		hub     Vec
		angle   float64
		edge    int
		leaving bool
	}
	spokes := make([]spoke, 0, 2*len(r.edges))
	for i, e := range r.edges {
		out := e.to.Sub(e.from)
		spokes = append(spokes,
			spoke{e.from, Rot{out.X, out.Y}.Angle(), i, true}, spoke{e.to, Rot{-out.X, -out.Y}.Angle(), i, false})
	}
	slices.SortStableFunc(spokes, func(s, t spoke) int {
		return cmp.Or(comparePoints(s.hub, t.hub), cmp.Compare(s.angle, t.angle))
	})
	first := 0
	for i, s := range spokes {
		next := i + 1
		if next == len(spokes) || spokes[next].hub != s.hub {
			next, first = first, next
		}
		if spokes[next].leaving == s.leaving {
			return fmt.Errorf("%w: edges cross, or a hole is out of place, at the corner %v", ErrDegenerate, s.hub)
		}
		if s.leaving {
			r.link(spokes[next].edge, s.edge)
		}
	}
	return nil
}

// checkNesting makes sure that each hole is inside the outline and outside the other holes. It
// tries the middles of edges, since corners may be shared.
func checkNesting(loops [][]Vec) error {
	for i := 1; i < len(loops); i++ {
		for k, p := range loops[i] {
			middle := p.Add(loops[i][(k+1)%len(loops[i])]).Scale(0.5)
			if !encloses(loops[0], middle) {
				return fmt.Errorf("%w: %s is outside the outline at %v", ErrDegenerate, loopName(i), middle)
			}
			for j := 1; j < len(loops); j++ {
				if j != i && encloses(loops[j], middle) {
					return fmt.Errorf("%w: %s is inside %s at %v", ErrDegenerate, loopName(i), loopName(j), middle)
				}
			}
		}
	}
	return nil
}

// encloses reports whether a ray from p crosses loop an odd number of times.
func encloses(loop []Vec, p Vec) bool {
	inside, a := false, loop[len(loop)-1]
	for _, b := range loop {
		if (a.Y > p.Y) != (b.Y > p.Y) && (turn(a, b, p) > 0) == (b.Y > a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}
