package water

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// An outline bounds a convex piece of a shape, anticlockwise. Each edge ends where the next begins.
type outline []edge

type edge struct {
	from   geom.Vec
	center geom.Vec // of an arc
	kind   edgeKind
}

type edgeKind uint8

const (
	straight edgeKind = iota
	arc               // of the shape's radius, and at most a quarter turn
	cut               // straight, and made by the side of a pool
)

func (o outline) end(i int) geom.Vec {
	if i+1 == len(o) {
		return o[0].from
	}
	return o[i+1].from
}

// halfPlane is the points p with normal·p < offset.
type halfPlane struct {
	normal geom.Vec
	offset float64
}

func (h halfPlane) height(p geom.Vec) float64 { return h.normal.Dot(p) - h.offset }
func (h halfPlane) opposite() halfPlane       { return halfPlane{h.normal.Neg(), -h.offset} }

// clipper makes the outlines of one shape's pieces, on a stack.
type clipper struct {
	stack  []edge
	radius float64
}

// trace empties the stack, and returns the outline of a whole shape.
func (c *clipper) trace(shape *geom.Convex, pose geom.Pose) outline {
	c.stack, c.radius = c.stack[:0], shape.Radius
	for i, local := range shape.Points {
		corner := pose.Apply(local)
		switch {
		case c.radius == 0:
			c.stack = append(c.stack, edge{from: corner})
		case len(shape.Points) == 1:
			for _, direction := range [...]geom.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}} {
				c.pushRound(corner, direction, arc)
			}
		default:
			before := pose.Rotation.Apply(shape.Normals[(i+len(shape.Points)-1)%len(shape.Points)])
			after := pose.Rotation.Apply(shape.Normals[i])
			if c.pushRound(corner, before, arc); before.Dot(after) < 0 {
				c.pushRound(corner, before.Sub(after).Perp().Unit(), arc)
			}
			c.pushRound(corner, after, straight)
		}
	}
	return c.stack
}

// pushRound begins an edge on a rounded corner.
func (c *clipper) pushRound(corner, direction geom.Vec, kind edgeKind) {
	c.stack = append(c.stack, edge{corner.AddScaled(direction, c.radius), corner, kind})
}

// clip returns the part of an outline that is in a half-plane.
func (c *clipper) clip(o outline, h halfPlane) outline {
	start := len(c.stack)
	for i, e := range o {
		to := o.end(i)
		if e.kind == arc { // split it at its highest or lowest point, so that each part crosses at most once
			a, b, extreme := e.from.Sub(e.center), to.Sub(e.center), h.normal
			if extreme.Dot(a.Add(b)) < 0 {
				extreme = extreme.Neg()
			}
			if a.Cross(extreme) > 0 && extreme.Cross(b) > 0 {
				middle := e.center.AddScaled(extreme, c.radius)
				c.clipEdge(e, middle, h)
				e.from = middle
			}
		}
		c.clipEdge(e, to, h)
	}
	return c.stack[start:]
}

func (c *clipper) clipEdge(e edge, to geom.Vec, h halfPlane) {
	first, last := h.height(e.from), h.height(to)
	leaves := first < 0
	if leaves {
		c.stack = append(c.stack, e)
	}
	if leaves == (last < 0) {
		return
	}
	if e.kind == arc {
		rise := -h.height(e.center)
		halfChord := math.Sqrt(max((c.radius-rise)*(c.radius+rise), 0))
		if leaves {
			halfChord = -halfChord
		}
		e.from = e.center.AddScaled(h.normal, rise).AddScaled(h.normal.Perp(), halfChord)
	} else {
		e.from = e.from.AddScaled(to.Sub(e.from), first/(first-last))
	}
	if leaves {
		e.kind = cut
	}
	c.stack = append(c.stack, e)
}

// moments are the integrals of 1, p and |p|² over an area, perhaps with a weight.
type moments struct {
	total  float64
	first  geom.Vec
	second float64
}

func (m *moments) add(n moments, weight float64) {
	m.total += float64(weight * n.total)
	m.first = m.first.AddScaled(n.first, weight)
	m.second += float64(weight * n.second)
}

// addTriangle includes the triangle of the origin, p and q, whose area is negative if it runs clockwise.
func (m *moments) addTriangle(p, q geom.Vec) {
	m.add(moments{1, p.Add(q).Scale(1.0 / 3), (p.LenSq() + p.Dot(q) + q.LenSq()) / 6}, float64(p.Cross(q)/2))
}

// moments returns those of the area within an outline: a fan of triangles, and a segment of a circle for each arc.
func (c *clipper) moments(o outline) (sum moments) {
	radiusSq := float64(c.radius * c.radius)
	for i, e := range o {
		to := o.end(i)
		if sum.addTriangle(e.from, to); e.kind != arc {
			continue
		}
		a, b := e.from.Sub(e.center), to.Sub(e.center)
		area := float64(geom.Rot{Cos: a.Dot(b), Sin: a.Cross(b)}.Angle() * radiusSq / 2)
		segment := moments{area, a.Sub(b).Perp().Scale(radiusSq / 3), float64(area * radiusSq / 2)} // about the centre
		segment.addTriangle(b, a)
		sum.add(segment.shifted(e.center), 1)
	}
	return sum
}

// shifted returns the moments of the same area moved by an offset.
func (m moments) shifted(by geom.Vec) moments {
	return moments{m.total, m.first.AddScaled(by, m.total), m.second + float64(2*by.Dot(m.first)) + float64(m.total*by.LenSq())}
}
