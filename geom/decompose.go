package geom

import (
	"fmt"
	"math"
)

const (
	// maxCorners keeps Decompose, whose time grows about as the square of the corners, to about a second.
	maxCorners = 2048
	// scatter is a prime above any count of half-edges. Striding by it visits each once, out of order.
	scatter = 104729
)

// Decompose cuts the area inside outline and outside the holes into a few convex pieces that tile
// it. Pieces are anticlockwise, use only the given points, and are all fit for [NewConvex].
//
// Loops may run either way, repeat points and have points along their edges. They may touch at
// shared corners, as those of [TileOutlines] do, but not otherwise. The limit is 2,048 corners in
// all. Every error wraps [ErrDegenerate] and says where the trouble is.
func Decompose(outline []Vec, holes ...[]Vec) ([][]Vec, error) {
	r, err := newRegion(outline, holes)
	if err != nil {
		return nil, err
	}
	// Cut from every reflex corner to a corner in sight until none is left. A hole has reflex corners
	// until it is joined up, so holes need no other care. The loop sees the edges that cuts add.
	for e := 0; e < len(r.edges); {
		if !r.isReflex(r.behind(e), r.edges[e].from, r.edges[e].to) {
			e++
			continue
		}
		f, ok := r.bestCut(e)
		if !ok {
			return nil, fmt.Errorf("%w: too thin to cut near %v", ErrDegenerate, r.edges[e].from)
		}
		r.cut(e, f)
	}
	return r.pieces(r.mendNeedlessCuts()), nil
}

// behind returns the point before the corner at which edge e starts.
func (r *region) behind(e int) Vec { return r.edges[r.edges[e].prev].from }

// isReflex reports whether the path a, b, c bends clockwise by more than rounding.
func (r *region) isReflex(a, b, c Vec) bool {
	bend := turn(a, b, c)
	return bend < 0 && -bend > r.weld*c.Sub(a).Len()/16
}

// opensToward reports whether the line from edge e's start to p sets off into that corner's wedge.
func (r *region) opensToward(e int, p Vec) bool {
	at := r.edges[e].from
	forward, backward, toward := r.edges[e].to.Sub(at), r.behind(e).Sub(at), p.Sub(at)
	if forward.Cross(backward) > 0 {
		return forward.Cross(toward) > 0 && toward.Cross(backward) > 0
	}
	return forward.Cross(toward) > 0 || toward.Cross(backward) > 0
}

// isCuredBy reports whether edge e starts at a reflex corner that a cut to p makes two convex ones.
func (r *region) isCuredBy(e int, p Vec) bool {
	before, at, after := r.behind(e), r.edges[e].from, r.edges[e].to
	return r.isReflex(before, at, after) && !r.isReflex(before, at, p) && !r.isReflex(p, at, after)
}

// bestCut returns the edge to whose start it is best to cut from e's. Short cuts make stout pieces,
// and cuts that cure a corner at one end or both make few, so these may be longer.
func (r *region) bestCut(e int) (best int, found bool) {
	from, least := r.edges[e].from, math.Inf(1)
	// In scattered order the best so far seldom improves, so few cuts need the costly test of sight.
	for f, left := e, len(r.edges); left > 0; f, left = (f+scatter)%len(r.edges), left-1 {
		to := r.edges[f].from
		cost := to.Sub(from).LenSq()
		if cost >= least || !r.opensToward(e, to) || !r.opensToward(f, from) {
			continue
		}
		if !r.isCuredBy(e, to) {
			cost *= 16
		}
		if !r.isCuredBy(f, from) {
			cost *= 4
		}
		if cost < least && r.inSight(from, to) {
			best, found, least = f, true, cost
		}
	}
	return best, found
}

// inSight reports whether the segment ab keeps clear of every edge.
func (r *region) inSight(a, b Vec) bool {
	if e := &r.edges[r.blocker]; clash(a, b, e.from, e.to, r.clearance()) {
		return false
	}
	for i := range r.edges {
		if e := &r.edges[i]; clash(a, b, e.from, e.to, r.clearance()) {
			r.blocker = i
			return false
		}
	}
	return true
}

// cut joins the starts of two edges. That splits a ring in two, or makes two rings one.
func (r *region) cut(e, f int) {
	there, back := len(r.edges), len(r.edges)+1
	p, q := r.edges[e].from, r.edges[f].from
	r.edges = append(r.edges, halfEdge{from: p, to: q}, halfEdge{from: q, to: p})
	r.link(r.edges[e].prev, there)
	r.link(r.edges[f].prev, back)
	r.link(there, f)
	r.link(back, e)
}

// mendNeedlessCuts unlinks each cut that later ones made needless, as Hertel and Mehlhorn do for a
// triangulation. It returns which edges are gone.
func (r *region) mendNeedlessCuts() []bool {
	gone := make([]bool, len(r.edges))
	for e := r.boundary; e < len(r.edges); e += 2 {
		there, back := r.edges[e], r.edges[e+1]
		if r.isReflex(r.behind(e), there.from, r.edges[back.next].to) ||
			r.isReflex(r.behind(e+1), back.from, r.edges[there.next].to) {
			continue
		}
		r.link(there.prev, back.next)
		r.link(back.prev, there.next)
		gone[e], gone[e+1] = true, true
	}
	return gone
}

// pieces returns the rings of the edges that are not done, without their straight corners.
func (r *region) pieces(done []bool) [][]Vec {
	var pieces [][]Vec
	for first := range r.edges {
		var piece []Vec
		for e := first; !done[e]; e = r.edges[e].next {
			piece, done[e] = append(piece, r.edges[e].from), true
		}
		if piece != nil {
			pieces = append(pieces, dropFlat(piece, r.weld))
		}
	}
	return pieces
}
