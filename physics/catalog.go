package physics

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
)

// catalog stores the outlines and traits of shapes. Shapes made in a row tend to be alike, and then
// share an entry: 100,000 equal boxes read the same four corners. Entries are never freed one by
// one; when enough have piled up, those still in use are copied out.
type catalog struct {
	points, normals []Vec
	traits          []traits

	recent      [lookBack]outline
	added       int // outlines, ever
	compactions int
	kept        int // entries after the last compaction

	spare struct {
		points, normals []Vec
		traits          []traits
		moved           []int32
	}
}

// lookBack is how many recent entries a new shape is compared with.
const lookBack = 8

// outline is a range of catalog.points and catalog.normals.
type outline struct{ first, count int32 }

type traitsIndex int32

func (c *catalog) reset() {
	c.points, c.normals, c.traits, c.recent = c.points[:0], c.normals[:0], c.traits[:0], [lookBack]outline{}
}

func (c *catalog) addOutline(points, normals []Vec) outline {
	for _, o := range c.recent {
		if slices.EqualFunc(c.points[o.first:o.first+o.count], points, sameBits) {
			return o
		}
	}
	o := outline{int32(len(c.points)), int32(len(points))}
	c.points, c.normals = append(c.points, points...), append(c.normals, normals...)
	c.recent[c.added%lookBack] = o
	c.added++
	return o
}

// sameBits tells -0 from 0, so that sharing can never change a result.
func sameBits(a, b Vec) bool {
	return math.Float64bits(a.X) == math.Float64bits(b.X) && math.Float64bits(a.Y) == math.Float64bits(b.Y)
}

func (c *catalog) addTraits(t traits) traitsIndex {
	t = t.withoutNegativeZeros()
	for i := len(c.traits) - 1; i >= max(0, len(c.traits)-lookBack); i-- {
		if c.traits[i] == t {
			return traitsIndex(i)
		}
	}
	c.traits = append(c.traits, t)
	return traitsIndex(len(c.traits) - 1)
}

// compact drops the entries that no shape uses, if there may be enough of them to pay for the walk.
func (c *catalog) compact(shapes []shape) {
	if len(c.points)+len(c.traits) <= 2*c.kept+len(shapes)+1024 {
		return
	}
	c.compactions++
	spare := &c.spare
	spare.points, spare.normals, spare.traits = spare.points[:0], spare.normals[:0], spare.traits[:0]
	spare.moved = buffer.Sized(spare.moved, len(c.points)+len(c.traits))
	clear(spare.moved)
	movedOutlines, movedTraits := spare.moved[:len(c.points)], spare.moved[len(c.points):] // new place + 1
	for i := range shapes {
		s := &shapes[i]
		if s.outline.count == 0 {
			continue
		}
		if first, end := s.outline.first, s.outline.first+s.outline.count; movedOutlines[first] == 0 {
			movedOutlines[first] = int32(len(spare.points)) + 1
			spare.points = append(spare.points, c.points[first:end]...)
			spare.normals = append(spare.normals, c.normals[first:end]...)
		}
		if movedTraits[s.traits] == 0 {
			spare.traits = append(spare.traits, c.traits[s.traits])
			movedTraits[s.traits] = int32(len(spare.traits))
		}
		s.outline.first, s.traits = movedOutlines[s.outline.first]-1, traitsIndex(movedTraits[s.traits]-1)
	}
	c.points, spare.points = spare.points, c.points
	c.normals, spare.normals = spare.normals, c.normals
	c.traits, spare.traits = spare.traits, c.traits
	c.recent, c.kept = [lookBack]outline{}, len(c.points)+len(c.traits)
}
