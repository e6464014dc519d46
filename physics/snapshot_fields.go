package physics

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/soa"
)

// fieldSize is the bytes that a field takes in a snapshot.
const fieldSize = 9*8 + 8 + 2

// saveFields writes the section FELD, which holds the force fields.
func (w *World) saveFields(out *wire.Writer) {
	handles := w.fields.handles.Table()
	out.Section("FELD")
	out.Handles(handles)
	for index := range soa.Live[int32](&w.fields.handles) {
		f := &w.fields.list[index]
		out.F64(f.Region.Min.X, f.Region.Min.Y, f.Region.Max.X, f.Region.Max.Y, f.Center.X, f.Center.Y, f.Strength, f.Radius, f.Core)
		out.U64(f.Ignore)
		out.U8(uint8(f.Falloff))
		out.U8(uint8(f.kind))
	}
}

// loadFields reads and checks what saveFields wrote.
func (s *staging) loadFields(in wire.Reader) error {
	handles := s.fields.handles.Table()
	if in.Handles(handles, maxFields); !in.Holds(handles.Alive, fieldSize) {
		return in.Close()
	}
	s.fields.list = buffer.Sized(s.fields.list, len(handles.Generations))
	for index := range soa.Live[int32](&s.fields.handles) {
		f := &s.fields.list[index]
		f.Region, f.Center = geom.AABB{Min: in.Vec(), Max: in.Vec()}, in.Vec()
		in.F64s(&f.Strength, &f.Radius, &f.Core)
		f.Ignore, f.Falloff, f.kind = in.U64(), int(int8(in.U8())), fieldKind(in.U8())
		in.Require(f.kind <= windField && f.check() == nil, "a field is impossible")
	}
	return in.Close()
}
