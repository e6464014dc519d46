package physics

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/soa"
)

// A handle is 8 bytes in binary, which encoding/gob uses. As text, which encoding/json uses, it is what String returns.

func appendHandle(buf []byte, h soa.Handle) []byte {
	return binary.LittleEndian.AppendUint64(buf, uint64(h.Generation)<<32|uint64(h.Index))
}

func unmarshalHandle(into *soa.Handle, kind string, data []byte) error {
	if len(data) != 8 {
		return fmt.Errorf("physics: %w: a handle has %d bytes, want 8", ErrInvalid, len(data))
	}
	return setHandle(into, kind, soa.Handle{Index: binary.LittleEndian.Uint32(data), Generation: binary.LittleEndian.Uint32(data[4:])})
}

// handleText is quicker than String, for the kinds that come in long lists.
func handleText(kind string, h soa.Handle) []byte {
	text := append(append(make([]byte, 0, 24), kind...), ' ')
	text = append(strconv.AppendUint(text, uint64(h.Index), 10), '/')
	return strconv.AppendUint(text, uint64(h.Generation), 10)
}

func parseHandle(into *soa.Handle, kind string, text []byte) error {
	numbers, named := strings.CutPrefix(string(text), kind+" ")
	first, second, _ := strings.Cut(numbers, "/")
	index, indexErr := strconv.ParseUint(first, 10, 32)
	generation, generationErr := strconv.ParseUint(second, 10, 32)
	if !named || indexErr != nil || generationErr != nil {
		return fmt.Errorf("physics: %w: a handle is %.40q, want one like \"%s 7/1\"", ErrInvalid, text, kind)
	}
	return setHandle(into, kind, soa.Handle{Index: uint32(index), Generation: uint32(generation)})
}

func setHandle(into *soa.Handle, kind string, h soa.Handle) error {
	if h != (soa.Handle{}) && (h.Index >= record.MaxProxies || h.Generation&1 == 0) {
		return fmt.Errorf("physics: %w: no world gives out %s %d/%d", ErrInvalid, kind, h.Index, h.Generation)
	}
	*into = h
	return nil
}

// AppendBinary appends the handle's 8 bytes. They mean something only in its own world, and in that world's copies.
func (b Body) AppendBinary(buf []byte) ([]byte, error) { return appendHandle(buf, b.handle), nil }

// MarshalBinary returns what [Body.AppendBinary] appends.
func (b Body) MarshalBinary() ([]byte, error) { return b.AppendBinary(nil) }

// UnmarshalBinary undoes [Body.MarshalBinary]. It refuses bytes that no handle has.
func (b *Body) UnmarshalBinary(data []byte) error { return unmarshalHandle(&b.handle, "body", data) }

// MarshalText returns text such as "body 7/1", which serves in JSON as a value or a key.
func (b Body) MarshalText() ([]byte, error) { return handleText("body", b.handle), nil }

// UnmarshalText undoes [Body.MarshalText].
func (b *Body) UnmarshalText(text []byte) error { return parseHandle(&b.handle, "body", text) }

// AppendBinary appends the handle's 8 bytes. They mean something only in its own world, and in that world's copies.
func (s Shape) AppendBinary(buf []byte) ([]byte, error) { return appendHandle(buf, s.handle), nil }

// MarshalBinary returns what [Shape.AppendBinary] appends.
func (s Shape) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// UnmarshalBinary undoes [Shape.MarshalBinary]. It refuses bytes that no handle has.
func (s *Shape) UnmarshalBinary(data []byte) error { return unmarshalHandle(&s.handle, "shape", data) }

// MarshalText returns text such as "shape 7/1", which serves in JSON as a value or a key.
func (s Shape) MarshalText() ([]byte, error) { return handleText("shape", s.handle), nil }

// UnmarshalText undoes [Shape.MarshalText].
func (s *Shape) UnmarshalText(text []byte) error { return parseHandle(&s.handle, "shape", text) }

// AppendBinary appends the handle's 8 bytes. They mean something only in its own world, and in that world's copies.
func (j Joint) AppendBinary(buf []byte) ([]byte, error) { return appendHandle(buf, j.handle), nil }

// MarshalBinary returns what [Joint.AppendBinary] appends.
func (j Joint) MarshalBinary() ([]byte, error) { return j.AppendBinary(nil) }

// UnmarshalBinary undoes [Joint.MarshalBinary]. It refuses bytes that no handle has.
func (j *Joint) UnmarshalBinary(data []byte) error { return unmarshalHandle(&j.handle, "joint", data) }

// MarshalText returns text such as "joint 7/1", which serves in JSON as a value or a key.
func (j Joint) MarshalText() ([]byte, error) { return handleText("joint", j.handle), nil }

// UnmarshalText undoes [Joint.MarshalText].
func (j *Joint) UnmarshalText(text []byte) error { return parseHandle(&j.handle, "joint", text) }

// AppendBinary appends the handle's 8 bytes. They mean something only in its own world, and in that world's copies.
func (f Field) AppendBinary(buf []byte) ([]byte, error) { return appendHandle(buf, f.handle), nil }

// MarshalBinary returns what [Field.AppendBinary] appends.
func (f Field) MarshalBinary() ([]byte, error) { return f.AppendBinary(nil) }

// UnmarshalBinary undoes [Field.MarshalBinary]. It refuses bytes that no handle has.
func (f *Field) UnmarshalBinary(data []byte) error { return unmarshalHandle(&f.handle, "field", data) }

// MarshalText returns text such as "field 7/1", which serves in JSON as a value or a key.
func (f Field) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText undoes [Field.MarshalText].
func (f *Field) UnmarshalText(text []byte) error { return parseHandle(&f.handle, "field", text) }

// AppendBinary appends the handle's 8 bytes. They mean something only in its own world, and in that world's copies.
func (e Emitter) AppendBinary(buf []byte) ([]byte, error) { return appendHandle(buf, e.handle), nil }

// MarshalBinary returns what [Emitter.AppendBinary] appends.
func (e Emitter) MarshalBinary() ([]byte, error) { return e.AppendBinary(nil) }

// UnmarshalBinary undoes [Emitter.MarshalBinary]. It refuses bytes that no handle has.
func (e *Emitter) UnmarshalBinary(data []byte) error {
	return unmarshalHandle(&e.handle, "emitter", data)
}

// MarshalText returns text such as "emitter 7/1", which serves in JSON as a value or a key.
func (e Emitter) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText undoes [Emitter.MarshalText].
func (e *Emitter) UnmarshalText(text []byte) error { return parseHandle(&e.handle, "emitter", text) }

// AppendBinary appends the handle's 8 bytes. They mean something only in its own world, and in that world's copies.
func (s Sink) AppendBinary(buf []byte) ([]byte, error) { return appendHandle(buf, s.handle), nil }

// MarshalBinary returns what [Sink.AppendBinary] appends.
func (s Sink) MarshalBinary() ([]byte, error) { return s.AppendBinary(nil) }

// UnmarshalBinary undoes [Sink.MarshalBinary]. It refuses bytes that no handle has.
func (s *Sink) UnmarshalBinary(data []byte) error { return unmarshalHandle(&s.handle, "sink", data) }

// MarshalText returns text such as "sink 7/1", which serves in JSON as a value or a key.
func (s Sink) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText undoes [Sink.MarshalText].
func (s *Sink) UnmarshalText(text []byte) error { return parseHandle(&s.handle, "sink", text) }

// AppendBinary appends the handle's 8 bytes. They mean something only in its own world, and in that world's copies.
func (p Water) AppendBinary(buf []byte) ([]byte, error) { return appendHandle(buf, p.handle), nil }

// MarshalBinary returns what [Water.AppendBinary] appends.
func (p Water) MarshalBinary() ([]byte, error) { return p.AppendBinary(nil) }

// UnmarshalBinary undoes [Water.MarshalBinary]. It refuses bytes that no handle has.
func (p *Water) UnmarshalBinary(data []byte) error { return unmarshalHandle(&p.handle, "water", data) }

// MarshalText returns text such as "water 7/1", which serves in JSON as a value or a key.
func (p Water) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText undoes [Water.MarshalText].
func (p *Water) UnmarshalText(text []byte) error { return parseHandle(&p.handle, "water", text) }

// AppendBinary appends the handle's 8 bytes. They mean something only in its own world, and in that world's copies.
func (f PairForce) AppendBinary(buf []byte) ([]byte, error) { return appendHandle(buf, f.handle), nil }

// MarshalBinary returns what [PairForce.AppendBinary] appends.
func (f PairForce) MarshalBinary() ([]byte, error) { return f.AppendBinary(nil) }

// UnmarshalBinary undoes [PairForce.MarshalBinary]. It refuses bytes that no handle has.
func (f *PairForce) UnmarshalBinary(data []byte) error {
	return unmarshalHandle(&f.handle, "pair force", data)
}

// MarshalText returns text such as "pair force 7/1", which serves in JSON as a value or a key.
func (f PairForce) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText undoes [PairForce.MarshalText].
func (f *PairForce) UnmarshalText(text []byte) error {
	return parseHandle(&f.handle, "pair force", text)
}
