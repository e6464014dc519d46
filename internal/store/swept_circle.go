package store

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
)

// SweptCircle holds a shape all along its path: a circle whose centre moves straight.
type SweptCircle struct {
	From, To geom.Vec
	Radius   float64
}

// SweptCircle returns a swept circle about the shape's own centre, which holds it along a path with no bend.
func (p *Path) SweptCircle() SweptCircle {
	middle := measure.Center(&p.Convex)
	bulge := float64(middle.Sub(p.LocalCenter).Len() * num.Smaller(p.Turn*p.Turn/8, 2)) // of an arc from its chord
	return SweptCircle{p.Start().Apply(middle), p.End().Apply(middle), measure.Reach(&p.Convex, middle) + bulge}
}

// RoughSweptCircle returns a swept circle about the centre of mass. On a compound body it is wider than
// Path.SweptCircle, but it reads no shape.
func (st *Store) RoughSweptCircle(p *Proxy) SweptCircle {
	return SweptCircle{p.Center, st.Center(p.Row), p.Reach}
}

// HalfSize returns half the size of the circle's box.
func (c SweptCircle) HalfSize() geom.Vec { return geom.V(c.Radius, c.Radius) }

// Bounds returns the box around the circle's whole path.
func (c SweptCircle) Bounds() geom.AABB {
	low, high := geom.V(num.Smaller(c.From.X, c.To.X), num.Smaller(c.From.Y, c.To.Y)), geom.V(num.Larger(c.From.X, c.To.X), num.Larger(c.From.Y, c.To.Y))
	return geom.AABB{Min: low, Max: high}.Grow(c.Radius)
}

// Misses reports whether two circles stay apart as they move through the same step.
func (c SweptCircle) Misses(other SweptCircle) bool {
	offset, radii := other.From.Sub(c.From), c.Radius+other.Radius
	travel := other.To.Sub(c.To).Sub(offset)
	if closing := -offset.Dot(travel); closing > 0 {
		offset = offset.AddScaled(travel, num.Smaller(closing/travel.LenSq(), 1))
	}
	return offset.LenSq() > radii*radii
}

// PassesBy reports whether the circle's box stays to one side of another box all along the line of its travel.
func (c SweptCircle) PassesBy(box geom.AABB) bool {
	travel, half := c.To.Sub(c.From), box.Size().Scale(0.5).Add(c.HalfSize())
	return math.Abs(travel.Cross(box.Center().Sub(c.From))) > float64(math.Abs(travel.X)*half.Y)+float64(math.Abs(travel.Y)*half.X)
}

// Avoids reports whether a swept circle stays outside one of the shape's faces, which is a cheap proof of a miss.
func (p *Path) Avoids(c SweptCircle) bool {
	if len(p.Convex.Points) < 2 {
		return false
	}
	from, to, clearance := p.Start().Unapply(c.From), p.End().Unapply(c.To), c.Radius+p.Convex.Radius
	if p.Turn != 0 { // a turning frame sees the circle's path curve
		first, last, turn := c.From.Sub(p.From), c.To.Sub(p.To), math.Abs(p.Turn)
		furthest := math.Sqrt(num.Larger(first.LenSq(), last.LenSq()))
		clearance += float64(turn * (float64(turn*furthest) + float64(2*last.Sub(first).Len())) / 8)
	}
	for i, normal := range p.Convex.Normals {
		if corner := p.Convex.Points[i]; normal.Dot(from.Sub(corner)) > clearance && normal.Dot(to.Sub(corner)) > clearance {
			return true
		}
	}
	return false
}
