package physics

import (
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
)

// Pieces are shapes that together make one form, such as a level's ground. Add them to one body:
//
//	world.Add(def, physics.Chain(points...).WithFriction(0.2)...)
//
// Bodies slide over the seams between them without catching. The methods return changed copies.
// A mistake in making them is reported when they are added.
type Pieces []ShapeDef

// Chain returns the segments that join two or more points in order. It is solid from both sides.
func Chain(points ...Vec) Pieces { return segments("a chain", points, false) }

// Loop is like Chain, and also joins the last point to the first. It is hollow: see [Outline].
func Loop(points ...Vec) Pieces { return segments("a loop", points, true) }

// segments skips repeated points, which drawing tools often leave.
func segments(what string, points []Vec, closed bool) (pieces Pieces) {
	least, count := 1, len(points)-1
	if closed {
		least, count = 3, len(points)
	}
	for i := range count {
		if from, to := points[i], points[(i+1)%len(points)]; from != to {
			pieces = append(pieces, Segment(from, to))
		}
	}
	if len(pieces) < least {
		return Pieces{{err: fmt.Errorf("physics: %w: %s has %d segments, want %d or more", ErrDegenerate, what, len(pieces), least)}}
	}
	return pieces
}

// Outline returns convex pieces that fill an outline, which may be concave, apart from its holes.
// The loops may run either way but must not cross, and have at most 2,048 corners in all.
func Outline(outline []Vec, holes ...[]Vec) Pieces {
	polygons, err := geom.Decompose(outline, holes...)
	if err != nil {
		return Pieces{{err: fmt.Errorf("physics: %w", err)}}
	}
	pieces := make(Pieces, len(polygons))
	for i, polygon := range polygons {
		pieces[i] = Polygon(polygon...)
	}
	return pieces
}

// Map returns what change makes of each piece. It gives pieces all that a [ShapeDef] can do.
func (p Pieces) Map(change func(ShapeDef) ShapeDef) Pieces {
	if change == nil {
		var k check.Values
		k.Fail("the function given to Map", "nil", "a function")
		return Pieces{{err: k.Err}}
	}
	changed := make(Pieces, len(p))
	for i, piece := range p {
		changed[i] = change(piece)
	}
	return changed
}

// At applies [ShapeDef.At] to each piece.
func (p Pieces) At(offset Vec, angle float64) Pieces {
	return p.Map(func(s ShapeDef) ShapeDef { return s.At(offset, angle) })
}

// WithFriction applies [ShapeDef.WithFriction] to each piece.
func (p Pieces) WithFriction(friction float64) Pieces {
	return p.Map(func(s ShapeDef) ShapeDef { return s.WithFriction(friction) })
}

// WithFilter applies [ShapeDef.WithFilter] to each piece.
func (p Pieces) WithFilter(filter Filter) Pieces {
	return p.Map(func(s ShapeDef) ShapeDef { return s.WithFilter(filter) })
}
