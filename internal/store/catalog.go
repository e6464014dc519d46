package store

import (
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
)

// Catalog stores the outlines and traits of shapes. Shapes made in a row tend to be alike, and then
// share an entry: 100,000 equal boxes read the same four corners. Entries are never freed one by
// one; when enough have piled up, those still in use are copied out.
type Catalog struct {
	Points, Normals []geom.Vec
	Traits          []Traits

	recent      [lookBack]Outline
	added       int // outlines, ever
	Compactions int // so far. Each moves the entries, so copies of an Outline go stale
	kept        int // entries after the last compaction

	spare struct {
		points, normals []geom.Vec
		traits          []Traits
		moved           []int32
	}
}

// lookBack is how many recent entries a new shape is compared with.
const lookBack = 8

// Outline is a range of Catalog.Points and Catalog.Normals.
type Outline struct{ First, Count int32 }

// TraitsIndex is an index in Catalog.Traits. A compaction changes it.
type TraitsIndex int32

func (c *Catalog) reset() {
	c.Points, c.Normals, c.Traits, c.recent = c.Points[:0], c.Normals[:0], c.Traits[:0], [lookBack]Outline{}
}

func (c *Catalog) addOutline(points, normals []geom.Vec) Outline {
	for _, o := range c.recent {
		if slices.EqualFunc(c.Points[o.First:o.First+o.Count], points, sameBits) {
			return o
		}
	}
	o := Outline{int32(len(c.Points)), int32(len(points))}
	c.Points, c.Normals = append(c.Points, points...), append(c.Normals, normals...)
	c.recent[c.added%lookBack] = o
	c.added++
	return o
}

// sameBits tells -0 from 0, so that sharing can never change a result.
func sameBits(a, b geom.Vec) bool {
	return math.Float64bits(a.X) == math.Float64bits(b.X) && math.Float64bits(a.Y) == math.Float64bits(b.Y)
}

func (c *Catalog) addTraits(t Traits) TraitsIndex {
	t = t.withoutNegativeZeros()
	for i := len(c.Traits) - 1; i >= max(0, len(c.Traits)-lookBack); i-- {
		if c.Traits[i] == t {
			return TraitsIndex(i)
		}
	}
	c.Traits = append(c.Traits, t)
	return TraitsIndex(len(c.Traits) - 1)
}

// compact drops the entries that no shape uses, if there may be enough of them to pay for the walk.
func (c *Catalog) compact(shapes []Shape) {
	if len(c.Points)+len(c.Traits) <= 2*c.kept+len(shapes)+1024 {
		return
	}
	c.Compactions++
	spare := &c.spare
	spare.points, spare.normals, spare.traits = spare.points[:0], spare.normals[:0], spare.traits[:0]
	spare.moved = buffer.Sized(spare.moved, len(c.Points)+len(c.Traits))
	clear(spare.moved)
	movedOutlines, movedTraits := spare.moved[:len(c.Points)], spare.moved[len(c.Points):] // new place + 1
	for i := range shapes {
		s := &shapes[i]
		if s.Outline.Count == 0 {
			continue
		}
		if first, end := s.Outline.First, s.Outline.First+s.Outline.Count; movedOutlines[first] == 0 {
			movedOutlines[first] = int32(len(spare.points)) + 1
			spare.points = append(spare.points, c.Points[first:end]...)
			spare.normals = append(spare.normals, c.Normals[first:end]...)
		}
		if movedTraits[s.Traits] == 0 {
			spare.traits = append(spare.traits, c.Traits[s.Traits])
			movedTraits[s.Traits] = int32(len(spare.traits))
		}
		s.Outline.First, s.Traits = movedOutlines[s.Outline.First]-1, TraitsIndex(movedTraits[s.Traits]-1)
	}
	c.Points, spare.points = spare.points, c.Points
	c.Normals, spare.normals = spare.normals, c.Normals
	c.Traits, spare.traits = spare.traits, c.Traits
	c.recent, c.kept = [lookBack]Outline{}, len(c.Points)+len(c.Traits)
}
