package fluid

import (
	"math"

	"github.com/jostle/jostle/geom"
)

// Particles reach further than a thin wall is thick, so a wave on one side would strike the liquid on the other. Where a
// wall is wet on both sides, its particles therefore show their neighbours its normal, and the kernel Screen cuts the links through it.

// thinAxis returns the direction across a shape that particles can reach through, or else 0. A circle screens nothing.
func thinAxis(c *geom.Convex, spacing float64) (axis Vec) {
	thinnest := (reach - 2*leastGap) * spacing
	for i := 0; len(c.Points) > 1 && i < len(c.Points); i++ {
		width := 0.0
		for k := 0; k < len(c.Points) && width < thinnest; k++ {
			width = max(width, c.Normals[i].Dot(c.Points[i].Sub(c.Points[k]))+float64(2*c.Radius))
		}
		if width < thinnest {
			thinnest, axis = width, c.Normals[i]
		}
	}
	return axis
}

// sides is a set of a thin shape's faces.
type sides uint8

const front, back, bothSides sides = 1, 2, 3

// sideOf returns the face that has a normal, which is in the body's frame, or none for an end.
func (s *solid) sideOf(normal Vec) sides {
	switch along := normal.Dot(s.thinAxis); {
	case along > math.Sqrt2/2:
		return front
	case along < -math.Sqrt2/2:
		return back
	}
	return 0
}

// raiseScreens comes between the finding of contacts and Measure.
func (f *Fluid) raiseScreens() {
	shapes, needed := f.solids.shapes, false
	for i := range shapes {
		shapes[i].wetSides = 0
	}
	for i := range f.chunks {
		f.chunks[i].isScreened = false
		for k := range f.chunks[i].contacts {
			t := &f.chunks[i].contacts[k]
			t.shape.wetSides |= t.side
			needed = needed || t.shape.wetSides == bothSides
		}
	}
	if !needed {
		return
	}
	s := &f.columns.Shared
	s.WallX, s.WallY = sized(s.WallX, len(f.columns.X)), sized(s.WallY, len(f.columns.X))
	clear(s.WallX)
	clear(s.WallY)
	for i := range f.chunks {
		c := &f.chunks[i]
		for k := range c.contacts {
			t := &c.contacts[k]
			if t.side != 0 && t.shape.wetSides == bothSides && s.WallX[t.particle] == 0 && s.WallY[t.particle] == 0 {
				s.WallX[t.particle], s.WallY[t.particle], c.isScreened = float32(t.normal.X), float32(t.normal.Y), true
			}
		}
	}
}
