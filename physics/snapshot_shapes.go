package physics

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
)

// A shape's head ends in a byte that says what follows it. What does not is as in the shape before.
// That is decided by value, so the bytes do not depend on what the catalog happens to share.
const (
	shapeHeadSize = 25

	outlineFollows = 1
	traitsFollow   = 2
)

func (w *World) saveShapes(out *wire.Writer) {
	handles, c := w.shapeHandles.Table(), &w.catalog
	out.Section("SHAP")
	out.Handles(handles)
	for _, index := range handles.Retired {
		out.U32(uint32(w.shapes[index].body))
		out.U64(w.shapes[index].userData)
	}
	var last *shape
	for index := range liveIndices[shapeIndex](handles) {
		s, follows := &w.shapes[index], uint8(0)
		if last == nil || last.outline != s.outline && !slices.EqualFunc(w.convex(last).Points, w.convex(s).Points, sameBits) {
			follows |= outlineFollows
		}
		if last == nil || last.traits != s.traits && c.traits[last.traits] != c.traits[s.traits] {
			follows |= traitsFollow
		}
		last = s
		head := (*[shapeHeadSize]byte)(out.Next(shapeHeadSize))
		binary.LittleEndian.PutUint64(head[0:], s.userData)
		binary.LittleEndian.PutUint64(head[8:], math.Float64bits(s.radius))
		binary.LittleEndian.PutUint32(head[16:], uint32(s.body))
		binary.LittleEndian.PutUint32(head[20:], uint32(s.next))
		head[24] = follows
		if follows&outlineFollows != 0 {
			convex := w.convex(s)
			out.Len(len(convex.Points))
			for i := range convex.Points {
				out.Vec(convex.Points[i])
				out.Vec(convex.Normals[i])
			}
		}
		if follows&traitsFollow != 0 {
			c.traits[s.traits].save(out)
		}
	}
}

func (t *traits) save(out *wire.Writer) {
	out.F64(t.Density, t.Friction, t.Restitution, t.RollingResistance, t.ConveyorSpeed, t.oneWay.X, t.oneWay.Y)
	out.U64(t.filter.Layers)
	out.U64(t.filter.Ignore)
	out.U32(uint32(t.filter.Group))
	out.Bool(t.sensor)
	out.Bool(t.reportsHits)
}

func loadTraits(in *wire.Reader) (t traits) {
	in.F64s(&t.Density, &t.Friction, &t.Restitution, &t.RollingResistance, &t.ConveyorSpeed, &t.oneWay.X, &t.oneWay.Y)
	t.filter = Filter{Layers: in.U64(), Ignore: in.U64(), Group: int32(in.U32())}
	t.sensor, t.reportsHits = in.Bool(), in.Bool()
	var k check.Values
	t.check(&k)
	in.Require(k.Err == nil && (t.oneWay == Vec{} || check.IsUnit(t.oneWay)), "a shape's material is out of range")
	return t
}

func (s *staging) loadShapes(in wire.Reader) error {
	handles := s.shapeHandles.Table()
	if in.RetiringHandles(handles, tuning.MaxShapes); !in.Holds(handles.Alive, shapeHeadSize) {
		return in.Close()
	}
	s.shapes, s.hitShapes = buffer.Sized(s.shapes, len(handles.Generations)), 0
	clear(s.shapes)
	s.catalog.reset()
	s.knownShapes = markKnown(s.knownShapes, handles)
	for _, index := range handles.Retired {
		s.shapes[index] = shape{body: record.BodyIndex(readKnown(&in, s.knownBodies)), userData: in.U64()}
	}
	last := shape{traits: -1}
	for index := range liveIndices[shapeIndex](handles) {
		head := (*[shapeHeadSize]byte)(in.Next(shapeHeadSize))
		last.userData, last.radius = binary.LittleEndian.Uint64(head[0:]), math.Float64frombits(binary.LittleEndian.Uint64(head[8:]))
		last.body, last.next = record.BodyIndex(binary.LittleEndian.Uint32(head[16:])), shapeIndex(binary.LittleEndian.Uint32(head[20:]))
		if head[24]&outlineFollows != 0 {
			last.outline = s.loadOutline(&in)
		}
		if head[24]&traitsFollow != 0 {
			last.traits = s.catalog.addTraits(loadTraits(&in))
		}
		sized := last.radius >= tuning.MinValue || last.radius >= 0 && last.outline.count > 1
		if !in.Require(head[24] <= outlineFollows|traitsFollow && last.outline.count > 0 && last.traits >= 0 && sized && last.radius <= 2*tuning.MaxValue,
			"a shape is impossible") {
			return in.Close()
		}
		convex := s.convex(&last)
		last.size = measure.Size(&convex)
		s.shapes[index] = last
		s.hitShapes += num.OneIf(s.catalog.traits[last.traits].reportsHits)
	}
	s.catalog.kept = len(s.catalog.points) + len(s.catalog.traits)
	if in.Require(s.closeRings(), "the shapes and the bodies disagree") && s.isPeriodic() {
		in.Require(s.shapesFitPeriod(), "a moving shape is too large for the period")
	}
	return in.Close()
}

// shapesFitPeriod checks what weigh does, with room for the rounding of an emitted shape.
func (s *staging) shapesFitPeriod() bool {
	limit := 1.001 * min(cmp.Or(s.period.X, math.Inf(1)), cmp.Or(s.period.Y, math.Inf(1))) / 4
	for index := range liveIndices[shapeIndex](s.shapeHandles.Table()) {
		convex, b := s.convex(&s.shapes[index]), &s.bodies[s.shapes[index].body]
		if b.kind != Static && measure.Reach(&convex, b.center) > limit {
			return false
		}
	}
	return true
}

// readCorners reads the length of an outline.
func readCorners(in *wire.Reader) int {
	count := in.Count(32)
	in.Require(count <= tuning.MaxCorners, "an outline has too many corners")
	return count
}

func (s *staging) loadOutline(in *wire.Reader) outline {
	count := readCorners(in)
	s.points = buffer.Sized(s.points, 2*count)
	points, normals := s.points[:count], s.points[count:]
	for i := range points {
		points[i], normals[i] = in.Vec(), in.Vec()
	}
	if !in.Require(count > 0 && measure.IsWellFormed(points, normals), "an outline is not convex") {
		return outline{}
	}
	return s.catalog.addOutline(points, normals)
}

// closeRings links each body's shapes backward, and checks that every live shape is in one ring.
func (s *staging) closeRings() bool {
	left := s.shapeHandles.Len()
	for index := range liveIndices[record.BodyIndex](s.bodyHandles.Table()) {
		first := s.bodies[index].firstShape
		for at := first; first != noShape; {
			if left--; left < 0 || uint(at) >= uint(len(s.shapes)) || s.shapes[at].outline.count == 0 || s.shapes[at].body != index {
				return false
			}
			next := s.shapes[at].next
			if uint(next) >= uint(len(s.shapes)) {
				return false
			}
			if s.shapes[next].prev, at = at, next; at == first {
				break
			}
		}
	}
	return left == 0
}
