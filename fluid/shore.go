package fluid

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// shoreGroup is some particles, and a shape that they are near. Those of the same particles follow each other.
type shoreGroup struct {
	first, end, shape int32
	isLast            bool // for these particles
}

// findShore notes which of a chunk's groups may meet which shapes before the next sort.
func (f *Fluid) findShore(c *chunk, first, end int) {
	const compact = 6 // spacings. A group that is more spread out, as in spray, is taken apart
	var room [chunkSize / record.Width]geom.AABB
	boxes, whole := room[:(end-first+record.Width-1)/record.Width], noBox()
	c.shapes, c.shore = c.shapes[:0], c.shore[:0]
	if len(f.solids.shapes) == 0 {
		return
	}
	for k := range boxes {
		i := first + k*record.Width
		x, y := (*[record.Width]float64)(f.columns.X[i:]), (*[record.Width]float64)(f.columns.Y[i:])
		last := min(record.Width, end-i) - 1
		b, c, d := min(1, last), min(2, last), last
		boxes[k] = geom.AABB{Min: geom.V(min(x[0], x[b], x[c], x[d]), min(y[0], y[b], y[c], y[d])), Max: geom.V(max(x[0], x[b], x[c], x[d]), max(y[0], y[b], y[c], y[d]))}
		whole = stretched(stretched(whole, boxes[k].Min), boxes[k].Max)
	}
	for i := range f.solids.shapes {
		if f.solids.shapes[i].box.Overlaps(whole) {
			c.shapes = append(c.shapes, int32(i))
		}
	}
	for k := 0; k < len(boxes) && len(c.shapes) > 0; k++ {
		from, to := first+k*record.Width, min(first+(k+1)*record.Width, end)
		if !f.meetsAnyShape(c, &boxes[k]) {
			continue
		}
		if size := boxes[k].Size(); size.X+size.Y <= compact*f.spacing {
			f.noteShore(c, from, to, boxes[k])
			continue
		}
		for i := from; i < to; i++ {
			f.noteShore(c, i, i+1, around(f.position(i), 0))
		}
	}
}

func (f *Fluid) meetsAnyShape(c *chunk, box *geom.AABB) bool {
	for _, index := range c.shapes {
		if s := &f.solids.shapes[index].box; s.Min.X <= box.Max.X && s.Max.X >= box.Min.X && s.Min.Y <= box.Max.Y && s.Max.Y >= box.Min.Y {
			return true
		}
	}
	return false
}

// noteShore notes the shapes that are near some particles, which are in a box.
func (f *Fluid) noteShore(c *chunk, first, end int, box geom.AABB) {
	before := len(c.shore)
	for _, index := range c.shapes {
		s := &f.solids.shapes[index]
		if !s.box.Overlaps(box) {
			continue
		}
		if gap, _, _ := nearest(&s.convex, f.solids.bodies[s.owner].pose.Unapply(box.Center())); gap < float64(box.Size().Len()/2)+float64((wallReach+skin)*f.spacing) {
			c.shore = append(c.shore, shoreGroup{int32(first), int32(end), index, false})
		}
	}
	if len(c.shore) > before {
		c.shore[len(c.shore)-1].isLast = true
	}
}
