package physics

import (
	"image/color"
	"math"

	"github.com/jostle/jostle/geom"
)

// pen draws geometry on a canvas, within a view.
type pen struct {
	canvas Canvas
	view   geom.AABB
	mark   float64 // the radius of a mark for a point
}

func (c rgb) rgba() color.RGBA {
	return color.RGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}
}

// line draws a line cut to the view, since a renderer in single precision cannot place one whose ends are far away.
func (p *pen) line(from, to Vec, colour rgb) {
	for _, side := range [...]struct{ outward, corner Vec }{
		{V(-1, 0), p.view.Min}, {V(0, -1), p.view.Min}, {V(1, 0), p.view.Max}, {V(0, 1), p.view.Max},
	} {
		a, b := side.outward.Dot(from.Sub(side.corner)), side.outward.Dot(to.Sub(side.corner))
		switch {
		case !(a <= 0 || b <= 0):
			return
		case a > 0:
			from = to.AddScaled(from.Sub(to), b/(b-a))
		case b > 0:
			to = from.AddScaled(to.Sub(from), a/(a-b))
		}
	}
	if from != to {
		p.canvas.Line(from, to, colour.rgba())
	}
}

func (p *pen) circle(center Vec, radius float64, colour rgb) {
	if p.view.Overlaps(geom.AABB{Min: center, Max: center}.Grow(radius)) {
		p.canvas.Circle(center, radius, colour.rgba())
	}
}

func (p *pen) box(box geom.AABB, colour rgb) {
	for _, corner := range [...]Vec{V(box.Min.X, box.Max.Y), V(box.Max.X, box.Min.Y)} {
		p.line(box.Min, corner, colour)
		p.line(corner, box.Max, colour)
	}
}

// outline draws a shape's surface. A circle gets a spoke, which shows it turning.
func (p *pen) outline(c *geom.Convex, pose geom.Pose, colour rgb) {
	if len(c.Points) == 1 {
		center := pose.Apply(c.Points[0])
		p.circle(center, c.Radius, colour)
		p.line(center, center.Add(pose.Rotation.Apply(V(c.Radius, 0))), colour)
		return
	}
	if len(c.Points) == 2 && c.Radius == 0 {
		p.line(pose.Apply(c.Points[0]), pose.Apply(c.Points[1]), colour)
		return
	}
	for i, start := range c.Points {
		next := (i + 1) % len(c.Points)
		corner, offset := pose.Apply(c.Points[next]), pose.Rotation.Apply(c.Normals[i]).Scale(c.Radius)
		p.line(pose.Apply(start).Add(offset), corner.Add(offset), colour)
		if c.Radius > 0 {
			turn := geom.Rot{Cos: c.Normals[i].Dot(c.Normals[next]), Sin: math.Abs(c.Normals[i].Cross(c.Normals[next]))}
			p.arc(corner, offset, turn.Angle(), colour)
		}
	}
}

// arc draws the arc of an offset that turns about a centre, in chords that are off by under 0.5% of the radius.
func (p *pen) arc(center, offset Vec, angle float64, colour rgb) {
	const longestChord = math.Pi / 16
	chords := math.Ceil(angle / longestChord)
	if !(chords > 0) {
		return
	}
	turn := geom.Rotation(angle / chords)
	for range int(chords) {
		next := turn.Apply(offset)
		p.line(center.Add(offset), center.Add(next), colour)
		offset = next
	}
}
