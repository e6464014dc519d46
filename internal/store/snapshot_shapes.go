package store

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/soa"
)

// A shape's head ends in a byte that says what follows it. What does not is as in the shape before.
// That is decided by value, so the bytes do not depend on what the catalog happens to share.
const (
	shapeHeadSize = 25

	outlineFollows = 1
	traitsFollow   = 2
)

// SaveShapes writes the section of shapes, in the order of their indices.
func (st *Store) SaveShapes(out *wire.Writer) {
	handles, c := st.ShapeHandles.Table(), &st.Catalog
	out.Section("SHAP")
	out.Handles(handles)
	for _, index := range handles.Retired {
		out.U32(uint32(st.Shapes[index].Body))
		out.U64(st.Shapes[index].UserData)
	}
	var last *Shape
	for index := range soa.Live[ShapeIndex](&st.ShapeHandles) {
		s, follows := &st.Shapes[index], uint8(0)
		if last == nil || last.Outline != s.Outline && !slices.EqualFunc(st.Convex(last).Points, st.Convex(s).Points, sameBits) {
			follows |= outlineFollows
		}
		if last == nil || last.Traits != s.Traits && c.Traits[last.Traits] != c.Traits[s.Traits] {
			follows |= traitsFollow
		}
		last = s
		head := (*[shapeHeadSize]byte)(out.Next(shapeHeadSize))
		binary.LittleEndian.PutUint64(head[0:], s.UserData)
		binary.LittleEndian.PutUint64(head[8:], math.Float64bits(s.Radius))
		binary.LittleEndian.PutUint32(head[16:], uint32(s.Body))
		binary.LittleEndian.PutUint32(head[20:], uint32(s.Next))
		head[24] = follows
		if follows&outlineFollows != 0 {
			convex := st.Convex(s)
			out.Len(len(convex.Points))
			for i := range convex.Points {
				out.Vec(convex.Points[i])
				out.Vec(convex.Normals[i])
			}
		}
		if follows&traitsFollow != 0 {
			c.Traits[s.Traits].Save(out)
		}
	}
}

// Save writes the traits to a snapshot.
func (t *Traits) Save(out *wire.Writer) {
	out.F64(t.Density, t.Friction, t.Restitution, t.RollingResistance, t.ConveyorSpeed, t.OneWay.X, t.OneWay.Y)
	out.U64(t.Filter.Layers)
	out.U64(t.Filter.Ignore)
	out.U32(uint32(t.Filter.Group))
	out.Bool(t.Sensor)
	out.Bool(t.ReportsHits)
}

// LoadTraits reads and checks what Traits.Save wrote.
func LoadTraits(in *wire.Reader) (t Traits) {
	in.F64s(&t.Density, &t.Friction, &t.Restitution, &t.RollingResistance, &t.ConveyorSpeed, &t.OneWay.X, &t.OneWay.Y)
	t.Filter = Filter{Layers: in.U64(), Ignore: in.U64(), Group: int32(in.U32())}
	t.Sensor, t.ReportsHits = in.Bool(), in.Bool()
	var k check.Values
	t.Check(&k)
	in.Require(k.Err == nil && (t.OneWay == geom.Vec{} || check.IsUnit(t.OneWay)), "a shape's material is out of range")
	return t
}

// LoadShapes reads and checks what SaveShapes wrote. It follows LoadBodies.
func (st *Store) LoadShapes(in wire.Reader) error {
	handles := st.ShapeHandles.Table()
	if in.RetiringHandles(handles, tuning.MaxShapes); !in.Holds(handles.Alive, shapeHeadSize) {
		return in.Close()
	}
	st.Shapes, st.HitShapes = buffer.Sized(st.Shapes, len(handles.Generations)), 0
	st.HookedShapes = 0 // until section CTRL is read, as for the caps
	st.Caps.Reset()
	clear(st.Shapes)
	st.Catalog.reset()
	st.knownShapes = markKnown(st.knownShapes, handles)
	for _, index := range handles.Retired {
		st.Shapes[index] = Shape{Body: st.ReadBody(&in), UserData: in.U64()}
	}
	last := Shape{Traits: -1}
	for index := range soa.Live[ShapeIndex](&st.ShapeHandles) {
		head := (*[shapeHeadSize]byte)(in.Next(shapeHeadSize))
		last.UserData, last.Radius = binary.LittleEndian.Uint64(head[0:]), math.Float64frombits(binary.LittleEndian.Uint64(head[8:]))
		last.Body, last.Next = record.BodyIndex(binary.LittleEndian.Uint32(head[16:])), ShapeIndex(binary.LittleEndian.Uint32(head[20:]))
		if head[24]&outlineFollows != 0 {
			last.Outline = st.loadOutline(&in)
		}
		if head[24]&traitsFollow != 0 {
			last.Traits = st.Catalog.addTraits(LoadTraits(&in))
		}
		sized := last.Radius >= tuning.MinValue || last.Radius >= 0 && last.Outline.Count > 1
		if !in.Require(head[24] <= outlineFollows|traitsFollow && last.Outline.Count > 0 && last.Traits >= 0 && sized && last.Radius <= 2*tuning.MaxValue,
			"a shape is impossible") {
			return in.Close()
		}
		convex := st.Convex(&last)
		last.Size = measure.Size(&convex)
		st.Shapes[index] = last
		st.HitShapes += num.OneIf(st.Catalog.Traits[last.Traits].ReportsHits)
	}
	st.Catalog.kept = len(st.Catalog.Points) + len(st.Catalog.Traits)
	if in.Require(st.closeRings(), "the shapes and the bodies disagree") && st.IsPeriodic() {
		in.Require(st.shapesFitPeriod(), "a moving shape is too large for the period")
	}
	return in.Close()
}

// LoadHooked marks a loaded shape as asking for the contact hook.
func (st *Store) LoadHooked(index ShapeIndex) {
	t := *st.TraitsOf(index)
	t.Hooked = true
	st.Shapes[index].Traits = st.Catalog.addTraits(t)
	st.HookedShapes++
}

// shapesFitPeriod checks that no moving shape reaches past a quarter of the period, with room for the rounding of an
// emitted shape.
func (st *Store) shapesFitPeriod() bool {
	limit := 1.001 * min(cmp.Or(st.Period.X, math.Inf(1)), cmp.Or(st.Period.Y, math.Inf(1))) / 4
	for index := range soa.Live[ShapeIndex](&st.ShapeHandles) {
		convex, b := st.Convex(&st.Shapes[index]), st.Owner(index)
		if b.Kind != Static && measure.Reach(&convex, b.Center) > limit {
			return false
		}
	}
	return true
}

// ReadCorners reads the length of an outline.
func ReadCorners(in *wire.Reader) int {
	count := in.Count(32)
	in.Require(count <= tuning.MaxCorners, "an outline has too many corners")
	return count
}

func (st *Store) loadOutline(in *wire.Reader) Outline {
	count := ReadCorners(in)
	st.points = buffer.Sized(st.points, 2*count)
	points, normals := st.points[:count], st.points[count:]
	for i := range points {
		points[i], normals[i] = in.Vec(), in.Vec()
	}
	if !in.Require(count > 0 && measure.IsWellFormed(points, normals), "an outline is not convex") {
		return Outline{}
	}
	return st.Catalog.addOutline(points, normals)
}

// closeRings links each body's shapes backward, and checks that every live shape is in one ring.
func (st *Store) closeRings() bool {
	left := st.ShapeHandles.Len()
	for index := range soa.Live[record.BodyIndex](&st.BodyHandles) {
		first := st.Bodies[index].FirstShape
		for at := first; first != NoShape; {
			if left--; left < 0 || uint(at) >= uint(len(st.Shapes)) || !st.Shapes[at].Exists() || st.Shapes[at].Body != index {
				return false
			}
			next := st.Shapes[at].Next
			if uint(next) >= uint(len(st.Shapes)) {
				return false
			}
			if st.Shapes[next].prev, at = at, next; at == first {
				break
			}
		}
	}
	return left == 0
}
