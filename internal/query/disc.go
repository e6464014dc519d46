package query

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
)

// disc is a circle in the world. Its tests need no rotation, and so no more than the index holds.
type disc struct {
	center geom.Vec
	radius float64
}

// disc returns the shape as a disc, if it is a circle.
func (s *Placed) disc() (disc, bool) {
	return disc{s.Pose.Apply(s.Convex.Points[0]), s.Convex.Radius}, len(s.Convex.Points) == 1
}

func (d disc) shifted(by geom.Vec) disc { return disc{d.center.Add(by), d.radius} }

func (d disc) overlapsArea(area *geom.AABB) bool {
	outside := geom.V(min(d.center.X-area.Min.X, area.Max.X-d.center.X, 0), min(d.center.Y-area.Min.Y, area.Max.Y-d.center.Y, 0))
	return outside.LenSq() <= d.radius*d.radius
}

// origin is the one point of a circle about its own centre.
var origin [1]geom.Vec

func (d disc) castRay(from, to geom.Vec) (narrowphase.Hit, bool) {
	start, travel := from.Sub(d.center), to.Sub(from)
	if aside := travel.Cross(start); aside*aside > 1.01*d.radius*d.radius*travel.LenSq() {
		return narrowphase.Hit{}, false
	}
	hit, ok := narrowphase.CastRay(&geom.Convex{Points: origin[:], Normals: origin[:], Radius: d.radius}, start, to.Sub(d.center))
	hit.Point = hit.Point.Add(d.center)
	return hit, ok
}
