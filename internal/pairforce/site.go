package pairforce

import (
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// site is a circle that some force names. The zero site stands for any other shape.
type site struct {
	at     geom.Vec // its centre, between the periodic sides
	radius float64
	roles
	shape store.ShapeIndex
	row   record.Row
}

// roles are the sets of forces whose Layers, and whose With, include a shape.
type roles struct{ first, second uint64 }

func (r roles) any() bool { return r != roles{} }

// between returns the set of forces that act between two shapes.
func (r roles) between(other roles) uint64 { return r.first&other.second | r.second&other.first }

// rolesOf returns a shape's roles. Only a solid circle has any.
func (s *Set) rolesOf(index store.ShapeIndex) (r roles) {
	traits := s.store.TraitsOf(index)
	if s.store.Shapes[index].Outline.Count != 1 || traits.Sensor {
		return r
	}
	layers := max(traits.Filter.Layers, 1)
	for i, l := range s.live {
		if l.Layers == 0 || l.Layers&layers != 0 {
			r.first |= 1 << i
		}
		if l.With == 0 || l.With&layers != 0 {
			r.second |= 1 << i
		}
	}
	return r
}

// armOf returns the way from a body's centre of mass to the centre of one of its circles.
func (s *Set) armOf(index store.ShapeIndex, row record.Row) geom.Vec {
	shape := &s.store.Shapes[index]
	return s.store.Rotation(row).Apply(s.store.Catalog.Points[shape.Outline.First].Sub(s.store.Bodies[shape.Body].Center))
}

// siteOf returns a shape's site, where its velocity takes it in lead seconds.
func (s *Set) siteOf(index store.ShapeIndex, lead float64) site {
	r := s.rolesOf(index)
	if !r.any() {
		return site{}
	}
	st, shape := s.store, &s.store.Shapes[index]
	row := st.Row(shape.Body)
	at := st.Center(row).AddScaled(st.Velocity(row), lead).Add(s.armAfter(index, row, lead))
	return site{st.Wrapped(at), shape.Radius, r, index, row}
}

// armAfter is armOf once the body has turned for some seconds.
func (s *Set) armAfter(index store.ShapeIndex, row record.Row, seconds float64) geom.Vec {
	arm := s.armOf(index, row)
	if arm == (geom.Vec{}) {
		return arm
	}
	return geom.Rotation(float64(s.store.Env.Spin[row] * seconds)).Apply(arm)
}

// offset returns the shortest way from one site to another. Exchanging them negates it exactly.
func (s *Set) offset(from, to *site) geom.Vec {
	d, period := to.at.Sub(from.at), s.store.Period
	return geom.V(nearest(d.X, period.X), nearest(d.Y, period.Y))
}

// nearest returns the shortest image of a difference of less than one period. A period of 0 leaves it as it is.
func nearest(d, period float64) float64 {
	switch twice := d + d; {
	case twice > period:
		return d - period
	case twice < -period:
		return d + period
	}
	return d
}

// pair is two sites of different bodies that are within the range of a force.
type pair struct {
	a, b     *site
	offset   geom.Vec // from a to b
	distance float64
	acting   uint64 // the set of forces that are in range
}

// match completes a pair whose sites and offset are set, and reports whether any force acts on it.
func (s *Set) match(p *pair) bool {
	p.acting = p.a.between(p.b.roles)
	if p.acting == 0 || p.a.row == p.b.row {
		return false
	}
	p.distance = p.offset.Len()
	for rest := p.acting; rest != 0; rest &= rest - 1 {
		if l := s.live[bits.TrailingZeros64(rest)]; !(p.argument(l) < l.Range) {
			p.acting &^= rest & -rest
		}
	}
	return p.acting != 0
}

// argument returns the length of which a law is a function.
func (p *pair) argument(l *law) float64 {
	if l.ByGap {
		return p.distance - (p.a.radius + p.b.radius)
	}
	return p.distance
}

// normal returns the direction from a to b. Sites that coincide part along x, in the order of their shapes.
func (p *pair) normal() geom.Vec {
	switch {
	case p.distance > 0:
		return p.offset.Scale(1 / p.distance)
	case p.a.shape < p.b.shape:
		return geom.V(1, 0)
	}
	return geom.V(-1, 0)
}

// force returns the force that a puts on b.
func (s *Set) force(p *pair) geom.Vec {
	sum := 0.0
	for rest := p.acting; rest != 0; rest &= rest - 1 {
		l := s.live[bits.TrailingZeros64(rest)]
		sum += l.force(p.argument(l))
	}
	return p.normal().Scale(sum)
}

// energy returns a pair's potential energy.
func (s *Set) energy(p *pair) (sum float64) {
	for rest := p.acting; rest != 0; rest &= rest - 1 {
		l := s.live[bits.TrailingZeros64(rest)]
		sum += l.energy(p.argument(l))
	}
	return sum
}
