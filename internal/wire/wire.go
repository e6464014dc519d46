// Package wire reads and writes the container of snapshots: a magic string, a version, tagged
// sections and a checksum, all little-endian. docs/snapshots.md describes the format.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// The ways in which a snapshot can be unreadable.
var (
	ErrDamaged = errors.New("damaged snapshot")
	ErrNewer   = errors.New("snapshot from a newer release")
)

// Format names a kind of snapshot, and the newest version of it that this release knows.
type Format struct {
	Magic   string // 8 bytes
	Version uint32
}

const (
	magicSize    = 8
	headerSize   = magicSize + 4 + 8
	sectionSize  = 4 + 8 // a section's tag and length
	checksumSize = 4
)

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// Begin starts a snapshot at the end of buf.
func (f Format) Begin(buf []byte) Writer {
	w := Writer{data: append(buf, f.Magic...), start: len(buf)}
	w.U32(f.Version)
	w.U64(0)
	return w
}

// Open checks a snapshot's container, and returns its sections.
func (f Format) Open(data []byte) (Sections, error) {
	if n := min(len(data), magicSize); string(data[:n]) != f.Magic[:n] {
		return nil, fmt.Errorf("%w: it does not start with %q, so it is some other kind of data", ErrDamaged, f.Magic)
	}
	if len(data) < headerSize+checksumSize {
		return nil, fmt.Errorf("%w: it is cut short at %d bytes", ErrDamaged, len(data))
	}
	version, length := binary.LittleEndian.Uint32(data[magicSize:]), binary.LittleEndian.Uint64(data[magicSize+4:])
	end := len(data) - checksumSize
	switch {
	case length > uint64(len(data)):
		return nil, fmt.Errorf("%w: it is cut short, at %d of %d bytes", ErrDamaged, len(data), length)
	case length < uint64(len(data)):
		return nil, fmt.Errorf("%w: it has %d bytes, and says that it has %d", ErrDamaged, len(data), length)
	case checksum(data[:end]) != binary.LittleEndian.Uint32(data[end:]):
		return nil, fmt.Errorf("%w: its checksum does not match", ErrDamaged)
	case version > f.Version:
		return nil, fmt.Errorf("%w: its format is version %d, and this release reads up to %d", ErrNewer, version, f.Version)
	case version == 0:
		return nil, fmt.Errorf("%w: there is no format version 0", ErrDamaged)
	}
	for rest := data[headerSize:end]; len(rest) > 0; {
		if len(rest) < sectionSize || binary.LittleEndian.Uint64(rest[4:]) > uint64(len(rest)-sectionSize) {
			return nil, fmt.Errorf("%w: a section runs past the end", ErrDamaged)
		}
		rest = rest[sectionSize+binary.LittleEndian.Uint64(rest[4:]):]
	}
	return data[headerSize:end], nil
}

// Sections is the body of a snapshot whose container has been checked.
type Sections []byte

// Find returns a reader of the section with a four-letter tag. That of a missing section is empty.
func (s Sections) Find(tag string) Reader {
	for len(s) > 0 {
		end := sectionSize + binary.LittleEndian.Uint64(s[4:])
		if string(s[:4]) == tag {
			return Reader{data: s[sectionSize:end], tag: tag}
		}
		s = s[end:]
	}
	return Reader{tag: tag}
}

// All yields the tag and the contents of every section.
func (s Sections) All(yield func(string, []byte) bool) {
	for len(s) > 0 {
		end := sectionSize + binary.LittleEndian.Uint64(s[4:])
		if !yield(string(s[:4]), s[sectionSize:end]) {
			return
		}
		s = s[end:]
	}
}
