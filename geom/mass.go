package geom

import "math"

// Mass is how much matter a shape has and how it is spread.
type Mass struct {
	Mass    float64
	Center  Vec
	Inertia float64 // about Center
}

// Mass returns the exact mass properties at a density, which is mass per unit area.
// A segment has no mass, and its centre is its midpoint.
func (c *Convex) Mass(density float64) Mass {
	count, radius := len(c.Points), c.Radius
	if count == 0 {
		return Mass{}
	}
	if count == 1 {
		mass := float64(density * math.Pi * radius * radius)
		return Mass{mass, c.Points[0], float64(mass * radius * radius / 2)}
	}

	// Moments about the middle of the shape lose nothing when it is far from its frame's origin.
	origin := c.Points[0].Add(c.Points[count/2]).Scale(0.5)
	var sum moments
	for i, normal := range c.Normals {
		next := (i + 1) % count
		p, q := c.Points[i].Sub(origin), c.Points[next].Sub(origin)
		if count > 2 {
			sum.addTriangle(p, q)
		}
		if radius > 0 {
			sum.addStrip(p, q, normal, radius)
			sum.addSector(q, normal, c.Normals[next], radius)
		}
	}
	if sum.area == 0 {
		return Mass{Center: origin}
	}
	center := Vec{sum.first.X / sum.area, sum.first.Y / sum.area}
	inertia := sum.second - float64(sum.area*center.LenSq())
	return Mass{float64(density * sum.area), origin.Add(center), float64(density * inertia)}
}

// moments are the integrals of 1, p and |p|² over a region.
type moments struct {
	area   float64
	first  Vec
	second float64
}

// add includes a piece, given its area and the means of p and |p|² over it.
func (m *moments) add(area float64, mean Vec, meanSq float64) {
	m.area += area
	m.first = m.first.AddScaled(mean, area)
	m.second += float64(area * meanSq)
}

// addTriangle includes the triangle of the origin, p and q.
func (m *moments) addTriangle(p, q Vec) {
	m.add(float64(p.Cross(q)/2), p.Add(q).Scale(1.0/3), (p.LenSq()+p.Dot(q)+q.LenSq())/6)
}

// addStrip includes the rectangle that stands on the edge from p to q.
func (m *moments) addStrip(p, q, normal Vec, height float64) {
	edge := q.Sub(p)
	center := p.Add(q).AddScaled(normal, height).Scale(0.5)
	m.add(float64(edge.Len()*height), center, center.LenSq()+(edge.LenSq()+float64(height*height))/12)
}

// addSector includes the slice of a disc about apex that lies between two unit directions.
func (m *moments) addSector(apex, from, to Vec, radius float64) {
	radiusSq := float64(radius * radius)
	area := float64(math.Abs(Rot{from.Dot(to), from.Cross(to)}.Angle()) * radiusSq / 2)
	m.add(area, apex, apex.LenSq()+float64(radiusSq/2))
	aboutApex := from.Sub(to).Perp().Scale(radiusSq * radius / 3)
	m.first = m.first.Add(aboutApex)
	m.second += float64(2 * apex.Dot(aboutApex))
}
