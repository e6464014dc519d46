package physics

import (
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// ShapeDef describes a shape in its body's frame. Make one with [Circle], [Box], [Polygon], [Capsule]
// or [Segment], which give it density 1 and friction 0.6. Its methods return changed copies, so one
// value can serve any number of bodies. A mistake in it is reported when it is added.
type ShapeDef struct {
	convex   geom.Convex
	traits   store.Traits
	userData uint64
	err      error
}

func newShapeDef(k check.Values, points []Vec, radius float64) ShapeDef {
	for _, p := range points {
		k.Vec("a shape's point", p)
	}
	def := ShapeDef{traits: store.Traits{Material: store.Material{Density: 1, Friction: tuning.DefaultFriction}}, err: k.Err}
	if def.err == nil {
		var err error
		if def.convex, err = geom.NewConvex(points, radius); err != nil {
			def.err = fmt.Errorf("physics: %w", err)
		} else if k.Between("the number of a polygon's corners", float64(len(def.convex.Points)), 0, tuning.MaxCorners); k.Err != nil {
			def.convex, def.err = geom.Convex{}, k.Err
		}
	}
	return def
}

// Circle returns a disc centred on the body's origin.
func Circle(radius float64) ShapeDef {
	var k check.Values
	k.Size("a circle's radius", radius)
	return newShapeDef(k, []Vec{{}}, radius)
}

// Box returns a rectangle of the given full size, centred on the body's origin.
func Box(width, height float64) ShapeDef {
	var k check.Values
	k.Size("a box's width", width)
	k.Size("a box's height", height)
	x, y := float64(width/2), float64(height/2)
	return newShapeDef(k, []Vec{V(-x, -y), V(x, -y), V(x, y), V(-x, y)}, 0)
}

// Polygon returns the convex hull of three or more points, given in any order. It may have 2,048 corners.
func Polygon(points ...Vec) ShapeDef {
	var k check.Values
	if len(points) < 3 {
		k.Err = fmt.Errorf("physics: %w: a polygon has %d points, want 3 or more", ErrDegenerate, len(points))
	}
	return newShapeDef(k, points, 0)
}

// Capsule returns all that lies within radius of the segment from a to b.
func Capsule(a, b Vec, radius float64) ShapeDef {
	var k check.Values
	k.Size("a capsule's radius", radius)
	return newShapeDef(k, []Vec{a, b}, radius)
}

// Segment returns a line from a to b, with no thickness, that is solid from both sides.
func Segment(a, b Vec) ShapeDef { return newShapeDef(check.Values{}, []Vec{a, b}, 0) }

// Rounded returns the shape grown outward by radius, which rounds its corners.
func (s ShapeDef) Rounded(radius float64) ShapeDef {
	k := check.Values{Err: s.err}
	k.NotNegative("a rounding radius", radius)
	s.convex.Radius, s.err = s.convex.Radius+radius, k.Err
	return s
}

// At returns the shape turned by angle about the body's origin, and then moved by offset.
func (s ShapeDef) At(offset Vec, angle float64) ShapeDef {
	k := check.Values{Err: s.err}
	k.Vec("a shape's offset", offset)
	k.Number("a shape's angle", angle)
	if k.Err != nil || len(s.convex.Points) == 0 {
		s.err = k.Err
		return s
	}
	pose := geom.Pose{Position: offset, Rotation: geom.Rotation(angle)}
	points := make([]Vec, len(s.convex.Points))
	for i, p := range s.convex.Points {
		points[i] = pose.Apply(p)
	}
	placed := newShapeDef(k, points, s.convex.Radius)
	s.convex, s.err = placed.convex, placed.err
	s.traits.OneWay = pose.Rotation.Apply(s.traits.OneWay)
	return s
}

func (s *ShapeDef) check() error {
	if s.err == nil && len(s.convex.Points) == 0 {
		return fmt.Errorf("physics: %w: a ShapeDef was not made by Circle, Box or their like", ErrDegenerate)
	}
	k := check.Values{Err: s.err}
	s.traits.Check(&k)
	return k.Err
}
