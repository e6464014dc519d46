package level

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/level/internal/draft"
	"github.com/jostle/jostle/level/internal/source"
	"github.com/jostle/jostle/physics"
)

// roundCorners is the number of corners of an ellipse. It is then within 0.5% of the true one.
const roundCorners = 32

// piece is all that lies within a radius of the hull of some points.
type piece struct {
	points []geom.Vec
	radius float64
}

// boundsOf returns an object's bounds from its Position, before it is turned.
func boundsOf(o *draft.Object) geom.AABB {
	if len(o.Points) > 0 {
		return hullOf(o.Points)
	}
	corner := times(o.Size, o.Anchor).Neg()
	return geom.AABB{Min: corner, Max: corner.Add(o.Size)}
}

func hullOf(points []geom.Vec) geom.AABB {
	box := geom.AABB{Min: points[0], Max: points[0]}
	for _, p := range points {
		box = box.Union(geom.AABB{Min: p, Max: p})
	}
	return box
}

func cornersOf(box geom.AABB) []geom.Vec {
	return []geom.Vec{box.Min, geom.V(box.Max.X, box.Min.Y), box.Max, geom.V(box.Min.X, box.Max.Y)}
}

func checkLengths(what string, all ...geom.Vec) error {
	for _, v := range all {
		if !(math.Abs(v.X) <= source.MaxCoordinate && math.Abs(v.Y) <= source.MaxCoordinate) {
			return fmt.Errorf("%s is (%v, %v), want at most %d pixels each way", what, v.X, v.Y, source.MaxCoordinate)
		}
	}
	return nil
}

func checkObject(o *draft.Object) error {
	if o.Size.X < 0 || o.Size.Y < 0 {
		return fmt.Errorf("its size is %v x %v, want none below 0", o.Size.X, o.Size.Y)
	}
	if !(math.Abs(o.Degrees) <= source.MaxCoordinate) {
		return fmt.Errorf("its rotation is %v, want a number of degrees", o.Degrees)
	}
	if err := checkLengths("its position, size or pivot", o.Position, o.Size, times(o.Size, o.Anchor)); err != nil {
		return err
	}
	return checkLengths("a point", o.Points...)
}

// piecesOf returns the convex pieces of an object, from its Position and before it is turned. A point, a text and
// whatever has no size have none.
func piecesOf(o *draft.Object) (pieces []piece, err error) {
	box, points := boundsOf(o), slices.Compact(slices.Clone(o.Points))
	half := box.Size().Scale(0.5)
	radius := min(half.X, half.Y)
	switch {
	case o.Form == draft.Point || o.Form == draft.Text || half == geom.Vec{}:
		return nil, nil
	case o.Form == draft.Polyline || o.Form == draft.Polygon && len(points) < 3:
		for i := 1; i < len(points); i++ {
			pieces = append(pieces, piece{points: points[i-1 : i+1]})
		}
		return pieces, nil
	case radius == 0:
		return []piece{{points: []geom.Vec{box.Min, box.Max}}}, nil
	case o.Form == draft.Polygon:
		polygons, err := geom.Decompose(points)
		for _, polygon := range polygons {
			pieces = append(pieces, piece{points: polygon})
		}
		return pieces, err
	case o.Form != draft.Ellipse && o.Form != draft.Capsule:
		return []piece{{points: cornersOf(box)}}, nil
	case scaling(half).keepsCircles():
		return []piece{{[]geom.Vec{box.Center()}, radius}}, nil
	case o.Form == draft.Capsule:
		reach := half.Sub(geom.V(radius, radius))
		return []piece{{[]geom.Vec{box.Center().Sub(reach), box.Center().Add(reach)}, radius}}, nil
	}
	circle := piece{[]geom.Vec{{}}, 1}
	return []piece{circle.moved(scaling(half).then(shifting(box.Center())))}, nil
}

// moved applies a map. A round piece that it stretches becomes a polygon.
func (p piece) moved(a affine) piece {
	if p.radius == 0 || a.keepsCircles() {
		return piece{a.points(p.points), float64(p.radius * a.x.Len())}
	}
	var outline []geom.Vec
	for _, center := range p.points {
		for i := range roundCorners {
			outline = append(outline, center.AddScaled(turning(float64(float64(i)*(360.0/roundCorners))).x, p.radius))
		}
	}
	return piece{points: a.points(outline)}
}

// shape checks the piece here, where the caller can say which object it is.
func (p piece) shape() (physics.ShapeDef, error) {
	if _, err := geom.NewConvex(p.points, p.radius); err != nil {
		return physics.ShapeDef{}, err
	}
	switch {
	case len(p.points) == 1:
		return physics.Circle(p.radius).At(p.points[0], 0), nil
	case len(p.points) > 2:
		return physics.Polygon(p.points...), nil
	case p.radius > 0:
		return physics.Capsule(p.points[0], p.points[1], p.radius), nil
	}
	return physics.Segment(p.points[0], p.points[1]), nil
}
