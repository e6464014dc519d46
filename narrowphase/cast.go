package narrowphase

import (
	"math"

	"github.com/jostle/jostle/geom"
)

const (
	// maxAdvances bounds the steps of a shape cast or a search for an impact. A handful is usual.
	maxAdvances = 64
	// grazingSine is the sine of the angle to a surface below which a motion counts as along it.
	grazingSine = 1e-10
	// rounding is the error of a computed distance, as a share of the coordinates that went into it.
	rounding = 2e-15
)

// Hit is the place where a motion first meets a shape.
type Hit struct {
	// Point is on the surface of the shape that was met, and Normal is its outward unit normal there.
	Point, Normal geom.Vec
	// Fraction is how much of the motion came first, from 0 to 1.
	Fraction float64
}

// CastRay returns where the segment between two points of c's frame first enters c. A ray that starts
// inside or on the surface misses. A segment can be hit from either side, but not end on.
func CastRay(c *geom.Convex, from, to geom.Vec) (Hit, bool) {
	travel := to.Sub(from)
	heading, length := direction(travel, geom.Vec{})
	if !(length > 0) || c.Contains(from) {
		return Hit{}, false
	}

	if len(c.Points) > 1 {
		for i, normal := range c.Normals {
			// Neighbouring edges work out the same side for the vertex they share, so no ray slips between.
			p := c.Points[i].Sub(from).AddScaled(normal, c.Radius)
			q := c.Points[after(i, len(c.Points))].Sub(from).AddScaled(normal, c.Radius)
			closing, height := -normal.Dot(travel), -normal.Dot(p)
			if closing > 0 && height >= 0 && height <= closing && travel.Cross(p) >= 0 && travel.Cross(q) <= 0 {
				fraction := height / closing
				return Hit{from.AddScaled(travel, fraction), normal, fraction}, true
			}
		}
	}
	if c.Radius == 0 {
		return Hit{}, false
	}
	return castAtCorners(c, from, heading, length)
}

// castAtCorners casts a ray at the discs about c's vertices. It goes by how far aside each centre is
// rather than by the quadratic formula, which cancels badly for a small disc far away.
func castAtCorners(c *geom.Convex, from, heading geom.Vec, length float64) (hit Hit, found bool) {
	first := length
	for _, center := range c.Points {
		offset := center.Sub(from)
		ahead, aside := heading.Dot(offset), heading.Cross(offset)
		if ahead <= 0 || math.Abs(aside) > c.Radius {
			continue
		}
		halfChord := math.Sqrt((c.Radius - aside) * (c.Radius + aside))
		if entry := max(ahead-halfChord, 0); entry <= first {
			normal, _ := direction(heading.Scale(-halfChord).AddScaled(heading.Perp(), -aside), heading.Neg())
			first, hit, found = entry, Hit{center.AddScaled(normal, c.Radius), normal, entry / length}, true
		}
	}
	return hit, found
}

// CastShape moves b by travel, without turning, until its gap from a falls to skin. Travel and the
// hit are in A's frame, and the hit is on A. If b starts within skin, it hits at fraction 0 only
// when it is moving closer: sliding along a surface or leaving it is no hit.
func CastShape(a, b *geom.Convex, bInA geom.Pose, travel geom.Vec, skin float64) (Hit, bool) {
	length := travel.Len()
	slack := float64(rounding * (length + bInA.Position.Len() + reach(a, geom.Vec{}) + reach(b, geom.Vec{})))
	gap := Distance(a, b, bInA)

	// The gap is a convex function of the fraction. So Newton's method never overshoots, and a gap
	// that has stopped closing never closes again.
	var hit Hit
	for range maxAdvances {
		hit.Point, hit.Normal = gap.OnA, gap.Normal
		closing, room := -gap.Normal.Dot(travel), gap.Distance-skin
		if !(closing > grazingSine*length) {
			return Hit{}, false
		}
		if room <= slack {
			break
		}
		if hit.Fraction += room / closing; !(hit.Fraction <= 1) {
			return Hit{}, false
		}
		gap = Distance(a, b, geom.Pose{Position: bInA.Position.AddScaled(travel, hit.Fraction), Rotation: bInA.Rotation})
		if gap.Distance-skin <= slack {
			// Sharp shapes that touch exactly have no one normal, so the normal of the approach stands.
			if hit.Point = gap.OnA; gap.Distance+a.Radius+b.Radius > 1e3*slack {
				hit.Normal = gap.Normal
			}
			break
		}
	}
	return hit, true
}

// reach returns the distance from center to the farthest point of c's core.
func reach(c *geom.Convex, center geom.Vec) float64 {
	farthest := 0.0
	for _, p := range c.Points {
		if lenSq := p.Sub(center).LenSq(); lenSq > farthest {
			farthest = lenSq
		}
	}
	return math.Sqrt(farthest)
}
