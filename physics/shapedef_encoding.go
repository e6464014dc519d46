package physics

import (
	"encoding/json"
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
	"github.com/jostle/jostle/internal/wire"
)

// valueFormat returns the container of an encoded value, which is that of snapshots.
func valueFormat(magic string) wire.Format { return wire.Format{Magic: magic, Version: 1} }

// decodeValue opens a container, and has its sections read.
func decodeValue(what, magic string, data []byte, load func(wire.Sections) error) error {
	sections, err := valueFormat(magic).Open(data)
	if err == nil {
		err = load(sections)
	}
	if err != nil {
		return fmt.Errorf("physics: %w: %s: %w", ErrInvalid, what, err)
	}
	return nil
}

const shapeDefMagic = "JOSTLESD"

// shapeDefJSON keeps the normals, since working them out again could give other bits.
type shapeDefJSON struct {
	geom.Convex
	store.Traits
	UserData uint64
}

// checkEncodable accepts a shape that could be added, and the zero value.
func (s *ShapeDef) checkEncodable() error {
	if s.err == nil && len(s.convex.Points) == 0 && s.convex.Radius == 0 && s.traits == (store.Traits{}) && s.userData == 0 {
		return nil
	}
	return s.check()
}

// checkDecoded is checkEncodable for a shape that no constructor has vouched for.
func (s *ShapeDef) checkDecoded() error {
	k, c := check.Values{Err: s.checkEncodable()}, &s.convex
	k.Between("the number of a shape's corners", float64(len(c.Points)), 0, tuning.MaxCorners)
	if k.NotNegative("a shape's radius", c.Radius); len(c.Points) == 1 {
		k.Size("a circle's radius", c.Radius)
	}
	if len(c.Normals) != len(c.Points) || !measure.IsWellFormed(c.Points, c.Normals) {
		k.Fail("a shape's outline", "damaged", "convex, with the normals of its sides")
	}
	if up := s.traits.OneWay; up != (Vec{}) && !check.IsUnit(up) {
		k.Fail("a one-way direction", fmt.Sprint(up), "zero or of length 1")
	}
	return k.Err
}

// MarshalJSON returns the whole shape as an object, or the mistake that was made in it.
func (s ShapeDef) MarshalJSON() ([]byte, error) {
	if err := s.checkEncodable(); err != nil {
		return nil, err
	}
	return json.Marshal(shapeDefJSON{s.convex, s.traits, s.userData})
}

// UnmarshalJSON undoes [ShapeDef.MarshalJSON]. It refuses a shape that could not have been made.
func (s *ShapeDef) UnmarshalJSON(data []byte) error {
	var j shapeDefJSON
	if err := json.Unmarshal(data, &j); err != nil {
		return fmt.Errorf("physics: %w: a ShapeDef: %w", ErrInvalid, err)
	}
	def := ShapeDef{convex: j.Convex, traits: j.Traits, userData: j.UserData}
	err := def.checkDecoded()
	if err == nil {
		*s = def
	}
	return err
}

// MarshalBinary returns the whole shape with a checksum, or the mistake that was made in it.
func (s ShapeDef) MarshalBinary() ([]byte, error) {
	if err := s.checkEncodable(); err != nil {
		return nil, err
	}
	out := valueFormat(shapeDefMagic).Begin(nil)
	s.save(&out)
	return out.Finish(), nil
}

// UnmarshalBinary undoes [ShapeDef.MarshalBinary]. It refuses damaged bytes, and then changes nothing.
func (s *ShapeDef) UnmarshalBinary(data []byte) error {
	var def ShapeDef
	err := decodeValue("a ShapeDef", shapeDefMagic, data, def.load)
	if err == nil {
		*s = def
	}
	return err
}

func (s *ShapeDef) save(out *wire.Writer) {
	out.Section("SDEF")
	out.Len(len(s.convex.Points))
	for i, p := range s.convex.Points {
		out.Vec(p)
		out.Vec(s.convex.Normals[i])
	}
	out.F64(s.convex.Radius)
	out.U64(s.userData)
	s.traits.Save(out)
	out.Bool(s.traits.Hooked)
}

func (s *ShapeDef) load(sections wire.Sections) error {
	in := sections.Find("SDEF")
	for range store.ReadCorners(&in) {
		s.convex.Points = append(s.convex.Points, in.Vec())
		s.convex.Normals = append(s.convex.Normals, in.Vec())
	}
	s.convex.Radius, s.userData, s.traits = in.F64(), in.U64(), store.LoadTraits(&in)
	s.traits.Hooked = in.Bool()
	if err := in.Close(); err != nil {
		return err
	}
	return s.checkDecoded()
}
