package broadphase

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// space is the plane, or a cylinder or a torus.
type space struct {
	period geom.Vec       // of each axis, or 0
	images []record.Image // the one with no shift first
}

func spaceOf(period geom.Vec) space { return space{period, imagesOf(period)} }

// imagesOf lists the images that a period allows, the unshifted one first.
func imagesOf(period geom.Vec) []record.Image {
	var images []record.Image
	for _, x := range [3]int8{0, -1, 1} {
		for _, y := range [3]int8{0, -1, 1} {
			if (x == 0 || period.X > 0) && (y == 0 || period.Y > 0) {
				images = append(images, record.Image{X: x, Y: y})
			}
		}
	}
	return images
}

func opposite(image record.Image) record.Image { return record.Image{X: -image.X, Y: -image.Y} }

// facing returns the region in which a box must lie for its image to overlap the given box.
// It is padded, so that it does not matter which of the two the caller shifts.
func (s *space) facing(box *geom.AABB, image record.Image) geom.AABB {
	if image == (record.Image{}) {
		return *box
	}
	return s.shifted(box, image)
}

func (s *space) shifted(box *geom.AABB, image record.Image) geom.AABB {
	result := *box
	if image.X != 0 {
		result.Min.X, result.Max.X = shiftOutward(box.Min.X, box.Max.X, float64(float64(-image.X)*s.period.X))
	}
	if image.Y != 0 {
		result.Min.Y, result.Max.Y = shiftOutward(box.Min.Y, box.Max.Y, float64(float64(-image.Y)*s.period.Y))
	}
	return result
}

func shiftOutward(low, high, by float64) (float64, float64) {
	const slack = 0x1p-49
	size := max(by, -by)
	return low + by - float64((max(low, -low)+size)*slack), high + by + float64((max(high, -high)+size)*slack)
}

// nearPeriodicSide reports whether an image of some box in the table might overlap the given one.
func (f *Finder) nearPeriodicSide(box *geom.AABB) bool {
	if len(f.images) == 1 {
		return false
	}
	all := &f.table.bounds
	pad := float64(4*roundingError(all)) + float64((f.period.X+f.period.Y)*0x1p-48)
	return f.period.X > 0 && !(max(all.Max.X-box.Min.X, box.Max.X-all.Min.X)+pad < f.period.X) ||
		f.period.Y > 0 && !(max(all.Max.Y-box.Min.Y, box.Max.Y-all.Min.Y)+pad < f.period.Y)
}

// searchImages goes on with a proxy's search across the periodic sides.
func (f *Finder) searchImages(c *chunk, a int) {
	t := &f.table
	rank := t.rank(a)
	for _, image := range f.images[1:] {
		box := f.shifted(&f.fat[a], image)
		// Within a level, a pair across a periodic side is found from one side, whatever its indices:
		// then no search wades through boxes that it must leave to others.
		from := rank + num.OneIf(image.X < 0 || image.X == 0 && image.Y < 0)
		if !t.region(from, &box, &c.tests, func(b int) bool {
			return b == a || f.postPartner(c, a, b, image)
		}) {
			f.congest(c, a)
			return
		}
	}
}
