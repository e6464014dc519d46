// Package wiretest forges snapshots for tests. It finds their fields by following the formats in
// docs/snapshots.md and docs/crowds.md, and shares no code with the readers.
package wiretest

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"
)

const (
	headerSize   = 20
	sectionSize  = 12
	checksumSize = 4
)

// Sealed returns a copy of a snapshot with a true length and checksum, as has any snapshot within it.
func Sealed(snapshot []byte) []byte {
	snapshot = slices.Clone(snapshot)
	seal(snapshot)
	return snapshot
}

func seal(snapshot []byte) {
	end := len(snapshot) - checksumSize
	if end < headerSize {
		return
	}
	for rest := snapshot[headerSize:end]; len(rest) >= sectionSize; {
		size := min(binary.LittleEndian.Uint64(rest[4:]), uint64(len(rest)-sectionSize))
		if contents := rest[sectionSize:][:size]; bytes.HasPrefix(contents, []byte("JOSTLE")) {
			seal(contents)
		}
		rest = rest[sectionSize+size:]
	}
	binary.LittleEndian.PutUint64(snapshot[12:], uint64(len(snapshot)))
	binary.LittleEndian.PutUint32(snapshot[end:], crc32.Checksum(snapshot[:end], crc32.MakeTable(crc32.Castagnoli)))
}

type kind uint8

const (
	opaque kind = iota // may hold any bits
	number             // finite
	boolean
	code // never has every bit set
	index
	count
)

// Field is a place in a snapshot.
type Field struct {
	kind     kind
	at, size int
}

// Get returns a field's bits.
func (f Field) Get(snapshot []byte) uint64 {
	var bits [8]byte
	copy(bits[:], snapshot[f.at:][:f.size])
	return binary.LittleEndian.Uint64(bits[:])
}

// With returns a sealed copy of a snapshot in which the field has other bits.
func (f Field) With(snapshot []byte, bits uint64) []byte {
	snapshot = slices.Clone(snapshot)
	f.set(snapshot, bits)
	seal(snapshot)
	return snapshot
}

func (f Field) set(snapshot []byte, bits uint64) {
	copy(snapshot[f.at:][:f.size], binary.LittleEndian.AppendUint64(nil, bits))
}

// Bits returns what stands for a value in a field, which need not be one of floating point.
func (f Field) Bits(x float64) uint64 {
	switch {
	case f.kind != number:
		return uint64(int64(x))
	case f.size == 4:
		return uint64(math.Float32bits(float32(x)))
	}
	return math.Float64bits(x)
}

func (f Field) float(snapshot []byte) float64 {
	if f.size == 4 {
		return float64(math.Float32frombits(uint32(f.Get(snapshot))))
	}
	return math.Float64frombits(f.Get(snapshot))
}

// Impossible lists bits that the field cannot have, given the rest of a snapshot.
func (f Field) Impossible(snapshot []byte) []uint64 {
	switch f.kind {
	case number:
		return []uint64{f.Bits(math.NaN()), f.Bits(math.Inf(1)), f.Bits(math.Inf(-1))}
	case boolean:
		return []uint64{2}
	case code:
		return []uint64{math.MaxUint64}
	case index:
		return []uint64{1 << 31, math.MaxInt32, math.MaxUint32 - 1}
	case count:
		return []uint64{f.Get(snapshot) + 1, f.Get(snapshot) - 1, math.MaxInt32}
	default:
		return nil
	}
}

// Doubtful lists other bits for the field, which may or may not make sense.
func (f Field) Doubtful(snapshot []byte) (all []uint64) {
	now := f.Get(snapshot)
	switch f.kind {
	case number:
		x := f.float(snapshot)
		for _, other := range []float64{0, math.Copysign(0, -1), -x - 0.25, x + 0.75, 1e-14, 1e11, -1e38, 1e300} {
			all = append(all, f.Bits(other))
		}
	case boolean:
		all = []uint64{now ^ 1}
	case code:
		for bit := range 8 * f.size {
			all = append(all, now^1<<bit)
		}
	default:
		all = []uint64{0, now + 1, now - 1, math.MaxUint64}
	}
	return slices.DeleteFunc(all, func(bits uint64) bool { return bits == now })
}

// Forged returns a sealed copy of the mapped snapshot after the edits that a fuzzer's bytes stand for.
// Changing whole fields gets past the checks that stop nearly every random byte.
func (m *Map) Forged(edits []byte) []byte {
	const editSize = 5
	snapshot := slices.Clone(m.data)
	for ; len(edits) >= editSize && len(m.Names) > 0; edits = edits[editSize:] {
		alike := m.Fields[m.Names[int(binary.LittleEndian.Uint16(edits))%len(m.Names)]]
		f, how, operand := alike[int(edits[2])%len(alike)], edits[3]%3, edits[4]
		switch {
		case how == 0:
			choices := f.Doubtful(snapshot)
			f.set(snapshot, choices[int(operand)%len(choices)])
		case how == 1:
			f.set(snapshot, alike[int(operand)%len(alike)].Get(snapshot))
		case f.kind == number:
			f.set(snapshot, f.Bits(math.Ldexp(f.float(snapshot), int(int8(operand)))))
		default:
			f.set(snapshot, f.Get(snapshot)+uint64(int8(operand)))
		}
	}
	seal(snapshot)
	return snapshot
}
