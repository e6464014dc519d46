package crowd

import (
	"slices"

	"github.com/jostle/jostle/geom"
)

// quad is a convex quadrilateral, anticlockwise.
type quad [4]Vec

func corners(box geom.AABB) quad {
	return quad{box.Min, geom.V(box.Max.X, box.Min.Y), box.Max, geom.V(box.Min.X, box.Max.Y)}
}

func (q quad) edge(k int) segment { return segment{q[k], q[(k+1)%len(q)]} }

func (q quad) area() Area { return Outline(q[:]...) }

func (q quad) shifted(offset Vec) quad {
	return quad{q[0].Add(offset), q[1].Add(offset), q[2].Add(offset), q[3].Add(offset)}
}

// holds reports whether a point is inside, and not on an edge.
func (q quad) holds(p Vec) bool {
	return q.edge(0).side(p) > 0 && q.edge(1).side(p) > 0 && q.edge(2).side(p) > 0 && q.edge(3).side(p) > 0
}

// shrunk moves each corner a distance toward the middle.
func (q quad) shrunk(distance float64) quad {
	middle := segment{segment{q[0], q[2]}.at(0.5), segment{q[1], q[3]}.at(0.5)}.at(0.5)
	for k, p := range q {
		q[k] = p.AddScaled(middle.Sub(p).Unit(), distance)
	}
	return q
}

// inside returns the shares of a segment between which it is in a quad. If it misses, from is above to.
func (s segment) inside(q quad) (from, to float64) {
	from, to = 0, 1
	for k := range q {
		switch a, b := q.edge(k).side(s.a), q.edge(k).side(s.b); {
		case a < 0 && b < 0:
			return 1, 0
		case a < 0:
			from = max(from, a/(a-b))
		case b < 0:
			to = min(to, a/(a-b))
		}
	}
	return from, to
}

// without returns what is left of some walls outside a quad.
func without(walls []segment, q quad) (left []segment) {
	for _, w := range walls {
		from, to := w.inside(q)
		if from >= to {
			left = append(left, w)
			continue
		}
		if from > 0 {
			left = append(left, segment{w.a, w.at(from)})
		}
		if to < 1 {
			left = append(left, segment{w.at(to), w.b})
		}
	}
	return left
}

// clipLoop returns the part of a loop in a box, by the method of Sutherland and Hodgman.
func clipLoop(loop []Vec, box geom.AABB) []Vec {
	for k := range 4 {
		edge, kept := corners(box).edge(k), []Vec(nil)
		for i, p := range loop {
			next := loop[(i+1)%len(loop)]
			a, b := edge.side(p), edge.side(next)
			if !(a < 0) { // a NaN stays, for the error that it will get
				kept = append(kept, p)
			}
			if (a < 0) != (b < 0) {
				kept = append(kept, segment{p, next}.at(a/(a-b)))
			}
		}
		loop = kept
	}
	return loop
}

// mapped returns a copy of an area with each loop changed. Loops that come back empty are left out.
func (a Area) mapped(change func([]Vec) []Vec) (changed Area) {
	for _, polygon := range a {
		p := Polygon{Outline: change(polygon.Outline)}
		for _, hole := range polygon.Holes {
			if loop := change(hole); len(loop) > 0 || len(hole) == 0 {
				p.Holes = append(p.Holes, loop)
			}
		}
		if len(p.Outline) > 0 || len(polygon.Outline) == 0 {
			changed = append(changed, p)
		}
	}
	return changed
}

func (a Area) clone() Area { return a.mapped(slices.Clone) }

func (a Area) shifted(offset Vec) Area {
	return a.mapped(func(loop []Vec) []Vec {
		moved := make([]Vec, len(loop))
		for i, p := range loop {
			moved[i] = p.Add(offset)
		}
		return moved
	})
}
