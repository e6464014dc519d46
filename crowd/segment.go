package crowd

import "github.com/jostle/jostle/geom"

type segment struct{ a, b Vec }

func (s segment) bounds() geom.AABB {
	return geom.AABB{Min: s.a, Max: s.a}.Union(geom.AABB{Min: s.b, Max: s.b})
}

func (s segment) at(share float64) Vec { return s.a.AddScaled(s.b.Sub(s.a), share) }

// side is positive to the left of the segment.
func (s segment) side(p Vec) float64 { return s.b.Sub(s.a).Cross(p.Sub(s.a)) }

func (s segment) nearest(p Vec) Vec {
	along := s.b.Sub(s.a)
	switch ahead, length := p.Sub(s.a).Dot(along), along.LenSq(); {
	case ahead <= 0:
		return s.a
	case ahead >= length:
		return s.b
	default:
		return s.a.AddScaled(along, ahead/length)
	}
}

func (s segment) distanceSq(p Vec) float64 { return s.nearest(p).Sub(p).LenSq() }

// crosses counts a point on either line as to its right, so a path that stops on a line and goes on
// crosses once, and none slips between two segments that share an end.
func (s segment) crosses(t segment) bool {
	return (s.side(t.a) > 0) != (s.side(t.b) > 0) && (t.side(s.a) > 0) != (t.side(s.b) > 0)
}

// gapSq returns the square of the distance between two segments.
func (s segment) gapSq(t segment) float64 {
	if s.crosses(t) {
		return 0
	}
	return s.endsGapSq(t)
}

func (s segment) endsGapSq(t segment) float64 {
	return min(s.distanceSq(t.a), s.distanceSq(t.b), t.distanceSq(s.a), t.distanceSq(s.b))
}

// depth is the distance from the segment's line, positive to its left.
func (s segment) depth(p Vec) float64 { return s.side(p) / s.b.Sub(s.a).Len() }
