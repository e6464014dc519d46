package physics

import (
	"fmt"

	"github.com/jostle/jostle/geom"
)

// ShapeDef describes a shape in its body's frame. Make one with [Circle], [Box], [Polygon], [Capsule]
// or [Segment], which give it density 1 and friction 0.6. Its methods return changed copies, so one
// value can serve any number of bodies. A mistake in it is reported when it is added.
type ShapeDef struct {
	convex   geom.Convex
	traits   traits
	userData uint64
	err      error
}

func newShapeDef(k checker, points []Vec, radius float64) ShapeDef {
	for _, p := range points {
		k.vec("a shape's point", p)
	}
	def := ShapeDef{traits: traits{Material: Material{Density: 1, Friction: defaultFriction}}, err: k.err}
	if def.err == nil {
		var err error
		if def.convex, err = geom.NewConvex(points, radius); err != nil {
			def.err = fmt.Errorf("physics: %w", err)
		} else if k.between("the number of a polygon's corners", float64(len(def.convex.Points)), 0, maxCorners); k.err != nil {
			def.convex, def.err = geom.Convex{}, k.err
		}
	}
	return def
}

// size checks a length of a shape.
func (c *checker) size(field string, value float64) {
	if value >= 0 && value < minValue && c.err == nil {
		c.err = fmt.Errorf("physics: %w: %s is %v", ErrDegenerate, field, value)
	}
	c.between(field, value, minValue, maxValue)
}

// Circle returns a disc centred on the body's origin.
func Circle(radius float64) ShapeDef {
	var k checker
	k.size("a circle's radius", radius)
	return newShapeDef(k, []Vec{{}}, radius)
}

// Box returns a rectangle of the given full size, centred on the body's origin.
func Box(width, height float64) ShapeDef {
	var k checker
	k.size("a box's width", width)
	k.size("a box's height", height)
	x, y := float64(width/2), float64(height/2)
	return newShapeDef(k, []Vec{V(-x, -y), V(x, -y), V(x, y), V(-x, y)}, 0)
}

// Polygon returns the convex hull of three or more points, given in any order. It may have 2,048 corners.
func Polygon(points ...Vec) ShapeDef {
	var k checker
	if len(points) < 3 {
		k.err = fmt.Errorf("physics: %w: a polygon has %d points, want 3 or more", ErrDegenerate, len(points))
	}
	return newShapeDef(k, points, 0)
}

// Capsule returns all that lies within radius of the segment from a to b.
func Capsule(a, b Vec, radius float64) ShapeDef {
	var k checker
	k.size("a capsule's radius", radius)
	return newShapeDef(k, []Vec{a, b}, radius)
}

// Segment returns a line from a to b, with no thickness, that is solid from both sides.
func Segment(a, b Vec) ShapeDef { return newShapeDef(checker{}, []Vec{a, b}, 0) }

// Rounded returns the shape grown outward by radius, which rounds its corners.
func (s ShapeDef) Rounded(radius float64) ShapeDef {
	k := checker{s.err}
	k.notNegative("a rounding radius", radius)
	s.convex.Radius, s.err = s.convex.Radius+radius, k.err
	return s
}

// At returns the shape turned by angle about the body's origin, and then moved by offset.
func (s ShapeDef) At(offset Vec, angle float64) ShapeDef {
	k := checker{s.err}
	k.vec("a shape's offset", offset)
	k.number("a shape's angle", angle)
	if k.err != nil || len(s.convex.Points) == 0 {
		s.err = k.err
		return s
	}
	pose := geom.Pose{Position: offset, Rotation: geom.Rotation(angle)}
	points := make([]Vec, len(s.convex.Points))
	for i, p := range s.convex.Points {
		points[i] = pose.Apply(p)
	}
	placed := newShapeDef(k, points, s.convex.Radius)
	s.convex, s.err = placed.convex, placed.err
	s.traits.oneWay = pose.Rotation.Apply(s.traits.oneWay)
	return s
}

func (s *ShapeDef) check() error {
	if s.err == nil && len(s.convex.Points) == 0 {
		return fmt.Errorf("physics: %w: a ShapeDef was not made by Circle, Box or their like", ErrDegenerate)
	}
	k := checker{s.err}
	s.traits.check(&k)
	return k.err
}
