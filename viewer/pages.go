package viewer

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

// Geometry travels in pages of shape indices. A page never changes once made, so a browser that has
// skipped any number of frames needs just the pages that are not the ones it was last sent.
//
// A message of pages is little-endian 32-bit words:
//
//	pagesMessage, then for each page: its number, and pageSize shapes
//	shape: the number of points | flags; unless that is 0: body index, radius, then x and y of each point
const (
	pageSize = 128

	sensorFlag = 1 << 16
	placedFlag = 1 << 17 // its points are from the scene's origin, and not in its body's frame

	// A shape this many times its size from its body's origin, such as a wall in map coordinates,
	// would lose its form in single precision, and so is placed.
	farRatio = 256
)

type page struct {
	words  []byte
	placed []placement // the page holds while these bodies stay put
}

type placement struct {
	body record.BodyIndex
	pose geom.Pose
}

// shapePages keeps pages in step with a world.
type shapePages struct {
	pages       []*page  // shared with frames: replaced, never written
	generations []uint32 // of the shapes in them
	world       *physics.World
	redrawn     uint64 // the inspector's, for that world
	scratch     []byte
}

func (s *shapePages) update(world *physics.World, in *inspect.Inspector, origin geom.Vec) []*page {
	trusted := world == s.world && in.Redrawn == s.redrawn // Otherwise a generation may stand for another look.
	s.world, s.redrawn = world, in.Redrawn
	now := in.ShapeGenerations()
	count := (len(now) + pageSize - 1) / pageSize
	pages, shared := s.pages[:min(count, len(s.pages))], true
	for i := range count {
		if trusted && i < len(pages) && slices.Equal(pageOf(now, i), pageOf(s.generations, i)) && pages[i].holds(in) {
			continue
		}
		if shared {
			pages, shared = append(make([]*page, 0, count), pages...)[:count], false
		}
		pages[i] = s.build(in, origin, i, pages[i])
	}
	if !shared {
		s.generations = append(s.generations[:0], now...)
	}
	s.pages = pages
	return pages
}

func pageOf(generations []uint32, number int) []uint32 {
	return generations[min(number*pageSize, len(generations)):min((number+1)*pageSize, len(generations))]
}

func (p *page) holds(in *inspect.Inspector) bool {
	if p == nil {
		return false
	}
	for _, placed := range p.placed {
		if pose, _ := in.Place(placed.body); pose != placed.pose {
			return false
		}
	}
	return true
}

// build returns the old page, which may be nil, if it is still right.
func (s *shapePages) build(in *inspect.Inspector, origin geom.Vec, number int, old *page) *page {
	p, words := &page{}, appendWords(s.scratch[:0], uint32(number))
	unmoved := geom.Pose{Rotation: geom.Rot{Cos: 1}}
	used := len(pageOf(in.ShapeGenerations(), number))
	for i := range used {
		body, convex, sensor := in.Shape(number*pageSize + i)
		head, pose := uint32(len(convex.Points)), unmoved
		if head == 0 {
			words = appendWords(words, 0)
			continue
		}
		if sensor {
			head |= sensorFlag
		}
		if box := convex.Bounds(unmoved); box.Center().LenSq() > farRatio*farRatio*box.Size().LenSq() {
			frame, _ := in.Place(body)
			if placed := (placement{body, frame}); !slices.Contains(p.placed, placed) {
				p.placed = append(p.placed, placed)
			}
			head, pose = head|placedFlag, geom.Pose{Position: frame.Position.Sub(origin), Rotation: frame.Rotation}
		}
		words = appendFloats(appendWords(words, head, uint32(body)), float32(convex.Radius))
		for _, point := range convex.Points {
			point = pose.Apply(point)
			words = appendFloats(words, float32(point.X), float32(point.Y))
		}
	}
	s.scratch = append(words, make([]byte, 4*(pageSize-used))...)
	if old != nil && slices.Equal(old.words, s.scratch) && slices.Equal(old.placed, p.placed) {
		return old
	}
	p.words = slices.Clone(s.scratch)
	return p
}

// appendChangedPages appends a message, or nothing if a browser that has the old pages lacks none.
func appendChangedPages(message []byte, old, pages []*page) []byte {
	start := len(message)
	for i, p := range pages {
		if i < len(old) && old[i] == p {
			continue
		}
		if len(message) == start {
			message = appendWords(message, pagesMessage)
		}
		message = append(message, p.words...)
	}
	return message
}

func appendWords(message []byte, words ...uint32) []byte {
	for _, word := range words {
		message = binary.LittleEndian.AppendUint32(message, word)
	}
	return message
}

func appendFloats(message []byte, floats ...float32) []byte {
	for _, x := range floats {
		message = binary.LittleEndian.AppendUint32(message, math.Float32bits(x))
	}
	return message
}
