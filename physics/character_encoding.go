package physics

import (
	"cmp"
	"encoding/base64"
	"fmt"

	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/soa"
)

// A Character has no MarshalJSON, which would hide the other fields of a struct that embeds one.

const characterMagic, memoryMagic = "JOSTLECH", "JOSTLECM"

// AppendBinary appends the whole character, with a checksum. It allocates nothing if buf has room.
func (c Character) AppendBinary(buf []byte) ([]byte, error) {
	if err := cmp.Or(c.Shape.checkEncodable(), c.checkNumbers()); err != nil {
		return buf, err
	}
	out := valueFormat(characterMagic).Begin(buf)
	c.Shape.save(&out)
	out.Section("CHAR")
	for _, x := range c.numbers() {
		out.F64(*x)
	}
	for _, flag := range c.flags() {
		out.Bool(*flag)
	}
	saveHandle(&out, c.Body.handle)
	c.Ground.save(&out)
	c.Memory.save(&out)
	return out.Finish(), nil
}

// MarshalBinary returns what [Character.AppendBinary] appends.
func (c Character) MarshalBinary() ([]byte, error) { return c.AppendBinary(nil) }

// UnmarshalBinary undoes [Character.MarshalBinary]. It refuses damaged bytes, and then changes nothing.
func (c *Character) UnmarshalBinary(data []byte) error {
	var loaded Character
	err := decodeValue("a Character", characterMagic, data, loaded.load)
	if err == nil {
		*c = loaded
	}
	return err
}

func (c *Character) load(sections wire.Sections) error {
	in := sections.Find("CHAR")
	for _, x := range c.numbers() {
		*x = in.F64()
	}
	for _, flag := range c.flags() {
		*flag = in.Bool()
	}
	c.Body.handle = loadHandle(&in)
	c.Ground.load(&in)
	return cmp.Or(in.Close(), c.Shape.load(sections), c.Memory.load(sections), c.checkNumbers())
}

func (c *Character) numbers() [13]*float64 {
	return [...]*float64{
		&c.Up.X, &c.Up.Y, &c.MaxSlope.value, &c.StepHeight, &c.SnapDistance.value, &c.PushForce, &c.Mass,
		&c.Position.X, &c.Position.Y, &c.Velocity.X, &c.Velocity.Y, &c.Inherited.X, &c.Inherited.Y,
	}
}

func (c *Character) flags() [5]*bool {
	return [...]*bool{&c.MaxSlope.set, &c.SnapDistance.set, &c.DropThrough, &c.Grounded, &c.Squeezed}
}

// MarshalText returns the memory in base64, with a checksum.
func (m CharacterMemory) MarshalText() ([]byte, error) {
	out := valueFormat(memoryMagic).Begin(nil)
	m.save(&out)
	return base64.StdEncoding.AppendEncode(nil, out.Finish()), nil
}

// UnmarshalText undoes [CharacterMemory.MarshalText]. It refuses damaged text, and then changes nothing.
func (m *CharacterMemory) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.Strict().AppendDecode(nil, text)
	if err != nil {
		return fmt.Errorf("physics: %w: a CharacterMemory: %w", ErrInvalid, err)
	}
	var loaded CharacterMemory
	if err = decodeValue("a CharacterMemory", memoryMagic, data, loaded.load); err == nil {
		*m = loaded
	}
	return err
}

func (m *CharacterMemory) vectors() [5]*Vec {
	return [...]*Vec{&m.last, &m.core, &m.anchor, &m.expected, &m.sliding}
}

func (m *CharacterMemory) save(out *wire.Writer) {
	out.Section("MEMO")
	out.Bool(m.moved)
	for _, v := range m.vectors() {
		out.Vec(*v)
	}
	out.F64(m.weight, m.sinking)
	saveHandle(out, m.carrier.Body.handle)
	saveHandle(out, m.carrier.Shape.handle)
	saveHandle(out, m.laden.handle)
	out.Len(m.hitCount)
	for i := range m.hitCount {
		m.hits[i].save(out)
	}
}

func (m *CharacterMemory) load(sections wire.Sections) error {
	in := sections.Find("MEMO")
	m.moved = in.Bool()
	for _, v := range m.vectors() {
		*v = V(loadBounded(&in), loadBounded(&in))
	}
	m.weight, m.sinking = loadBounded(&in), loadBounded(&in)
	m.carrier.Body.handle, m.carrier.Shape.handle, m.laden.handle = loadHandle(&in), loadHandle(&in), loadHandle(&in)
	m.hitCount = in.Index(len(m.hits) + 1)
	for i := range m.hitCount {
		m.hits[i].load(&in)
	}
	return in.Close()
}

func (s *Surface) save(out *wire.Writer) {
	saveHandle(out, s.Body.handle)
	saveHandle(out, s.Shape.handle)
	out.U64(s.UserData)
	out.U64(s.ShapeUserData)
	out.F64(s.Point.X, s.Point.Y, s.Normal.X, s.Normal.Y, s.Velocity.X, s.Velocity.Y)
}

func (s *Surface) load(in *wire.Reader) {
	s.Body.handle, s.Shape.handle, s.UserData, s.ShapeUserData = loadHandle(in), loadHandle(in), in.U64(), in.U64()
	s.Point, s.Normal, s.Velocity = in.Vec(), in.Vec(), in.Vec()
}

func loadBounded(in *wire.Reader) float64 {
	return in.Between(-tuning.MaxStateSize, tuning.MaxStateSize)
}

func saveHandle(out *wire.Writer, h soa.Handle) {
	out.U32(h.Index)
	out.U32(h.Generation)
}

func loadHandle(in *wire.Reader) (h soa.Handle) {
	in.Require(setHandle(&h, "handle", soa.Handle{Index: in.U32(), Generation: in.U32()}) == nil, "a handle is impossible")
	return h
}
