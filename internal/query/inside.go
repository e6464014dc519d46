package query

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/narrowphase"
)

// RayInside returns the hit of a ray that starts in or on the shape.
func (s *Placed) RayInside(from geom.Vec) (narrowphase.Hit, bool) {
	if !s.OverlapsArea(geom.AABB{Min: from, Max: from}) {
		return narrowphase.Hit{}, false
	}
	gap := s.Gap(&geom.Convex{Points: origin[:], Normals: origin[:]}, measure.Unturned(from))
	return narrowphase.Hit{Point: from, Normal: gap.Normal}, true
}

// ShapeInside returns the hit of a cast shape that starts out touching or overlapping the placed one.
func (s *Placed) ShapeInside(moving *geom.Convex, pose geom.Pose) (narrowphase.Hit, bool) {
	gap := s.Gap(moving, pose)
	return narrowphase.Hit{Point: gap.OnA, Normal: gap.Normal}, gap.Distance <= 0
}

// eachSolidNear is EachNear for the solid shapes that some options find.
func (qi *Index) eachSolidNear(box geom.AABB, o *Options, visit func(Placed)) {
	qi.EachNear(box, &o.Filter, func(s Placed) {
		if !qi.traitsOf(qi.entryOf(s.Shape)).Sensor && !qi.LeavesOut(o, s.Shape) {
			visit(s)
		}
	})
}

// EachHolding visits the solid shapes that a ray starts in or on, if the options ask for them.
func (qi *Index) EachHolding(from geom.Vec, o *Options, visit func(First)) {
	if o.StartInside {
		qi.eachSolidNear(geom.AABB{Min: from, Max: from}, o, func(s Placed) {
			if hit, ok := s.RayInside(from); ok {
				visit(First{s.Shape, hit})
			}
		})
	}
}
