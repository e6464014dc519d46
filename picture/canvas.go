package picture

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
)

const (
	arcError  = 0.03 // Pixels by which a chord may fall short of its arc.
	maxChords = 8192 // In a whole circle.
)

// canvas fills convex shapes, given in pixels. All that is added before a fill is covered at once, so
// pieces that abut show no seam.
type canvas struct {
	image      *image.RGBA
	rasteriser vector.Rasterizer
	mask       image.Alpha

	corners []geom.Vec // Of the pending loops, end to end.
	ends    []int
	extent  geom.AABB

	loop, spare []geom.Vec
}

func (c *canvas) area() geom.AABB {
	return geom.AABB{Max: geom.V(float64(c.image.Rect.Dx()), float64(c.image.Rect.Dy()))}
}

// add takes all that is within radius of a convex core, whose points have positive winding. A negative
// radius insets a polygon.
func (c *canvas) add(core []geom.Vec, radius float64) {
	c.loop = c.loop[:0]
	if len(core) == 1 {
		c.addArc(core[0], geom.V(radius, 0), 2*math.Pi)
	} else {
		in := outward(core[len(core)-1], core[0])
		for i, p := range core {
			out := outward(p, core[(i+1)%len(core)])
			if radius > 0 {
				c.addArc(p, in.Scale(radius), math.Abs(math.Atan2(in.Cross(out), in.Dot(out))))
			} else {
				c.loop = append(c.loop, p.AddScaled(in.Add(out), radius/max(1+in.Dot(out), 0.05)))
			}
			in = out
		}
	}
	if len(c.loop) < 3 {
		return
	}
	box, area := boxOf(c.loop), c.area()
	if !area.Contains(box) { // The rasteriser works in single precision, and walls are 1e9 deep.
		c.clip(geom.V(-1, 0), 0)
		c.clip(geom.V(0, -1), 0)
		c.clip(geom.V(1, 0), area.Max.X)
		c.clip(geom.V(0, 1), area.Max.Y)
		if len(c.loop) < 3 {
			return
		}
		if box = boxOf(c.loop); !area.Grow(1).Contains(box) { // Not a number.
			return
		}
	}
	if len(c.ends) > 0 {
		box = box.Union(c.extent)
	}
	c.extent, c.corners = box, append(c.corners, c.loop...)
	c.ends = append(c.ends, len(c.corners))
}

func outward(from, to geom.Vec) geom.Vec { return from.Sub(to).Perp().Unit() }

func boxOf(points []geom.Vec) geom.AABB {
	box := geom.AABB{Min: points[0], Max: points[0]}
	for _, p := range points[1:] {
		box = box.Union(geom.AABB{Min: p, Max: p})
	}
	return box
}

func (c *canvas) addArc(center, arm geom.Vec, angle float64) {
	chords := math.Ceil(angle * min(math.Sqrt(arm.Len()/(8*arcError)), maxChords/(2*math.Pi)))
	if !(chords >= 1) {
		chords = 1
	}
	turn := geom.Rotation(angle / chords)
	for range int(chords) + 1 {
		c.loop, arm = append(c.loop, center.Add(arm)), turn.Apply(arm)
	}
}

// clip keeps the part of the loop that is at most limit along a direction.
func (c *canvas) clip(direction geom.Vec, limit float64) {
	kept := c.spare[:0]
	for i, p := range c.loop {
		q := c.loop[(i+1)%len(c.loop)]
		from, to := p.Dot(direction)-limit, q.Dot(direction)-limit
		if from <= 0 {
			kept = append(kept, p)
		}
		if from <= 0 != (to <= 0) {
			crossing := p.AddScaled(q.Sub(p), from/(from-to))
			kept = append(kept, crossing.AddScaled(direction, limit-crossing.Dot(direction)))
		}
	}
	c.loop, c.spare = kept, c.loop
}

// fill paints what has been added, with an opacity out of 255.
func (c *canvas) fill(colour ink, opacity uint8) {
	if len(c.ends) == 0 {
		return
	}
	box := image.Rect(int(c.extent.Min.X), int(c.extent.Min.Y), int(c.extent.Max.X)+1, int(c.extent.Max.Y)+1)
	c.rasterise(box)
	paint, seen := colour.rgba(), box.Intersect(c.image.Rect)
	for y := seen.Min.Y; y < seen.Max.Y; y++ {
		row := c.image.Pix[c.image.PixOffset(seen.Min.X, y):]
		for x, cover := range c.mask.Pix[(y-box.Min.Y)*box.Dx():][:seen.Dx()] {
			if cover != 0 {
				share, pixel := mix(0, opacity, cover), row[4*x:4*x+3]
				pixel[0], pixel[1], pixel[2] = mix(pixel[0], paint.R, share), mix(pixel[1], paint.G, share), mix(pixel[2], paint.B, share)
			}
		}
	}
}

// rasterise turns the pending loops into a mask of the size of box.
func (c *canvas) rasterise(box image.Rectangle) {
	c.rasteriser.Reset(box.Dx(), box.Dy())
	local := func(p geom.Vec) (x, y float32) {
		return float32(p.X - float64(box.Min.X)), float32(p.Y - float64(box.Min.Y))
	}
	start := 0
	for _, end := range c.ends {
		c.rasteriser.MoveTo(local(c.corners[start]))
		for _, p := range c.corners[start+1 : end] {
			c.rasteriser.LineTo(local(p))
		}
		c.rasteriser.ClosePath()
		start = end
	}
	c.corners, c.ends = c.corners[:0], c.ends[:0]

	c.mask = image.Alpha{Pix: buffer.Sized(c.mask.Pix, box.Dx()*box.Dy()), Stride: box.Dx(), Rect: c.rasteriser.Bounds()}
	c.rasteriser.DrawOp = draw.Src
	c.rasteriser.Draw(&c.mask, c.mask.Rect, image.Opaque, image.Point{})
}

// line paints a stroke with round ends.
func (c *canvas) line(from, to geom.Vec, width float64, colour ink, opacity uint8) {
	if from == to {
		c.add([]geom.Vec{from}, width/2)
	} else {
		c.add([]geom.Vec{from, to}, width/2)
	}
	c.fill(colour, opacity)
}
