package wire

import (
	"encoding/binary"
	"fmt"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
)

// Reader reads one section. After the first fault it gives zeros, so a caller checks once, with Close.
type Reader struct {
	data  []byte
	tag   string
	fault string
}

// Fail notes what is wrong with the section, unless something already is.
func (r *Reader) Fail(fault string) {
	if r.fault == "" {
		r.fault, r.data = fault, nil
	}
}

// Require notes a fault unless ok, and reports whether all is well so far.
func (r *Reader) Require(ok bool, fault string) bool {
	if !ok {
		r.Fail(fault)
	}
	return r.fault == ""
}

// OK reports whether all is well so far.
func (r *Reader) OK() bool { return r.fault == "" }

// Empty reports whether nothing is left.
func (r *Reader) Empty() bool { return len(r.data) == 0 }

// Holds notes a fault unless count records of the given size are left, and reports whether all is well.
func (r *Reader) Holds(count, size int) bool {
	return r.Require(uint64(count)*uint64(size) <= uint64(len(r.data)), "a count is larger than its section")
}

// Fault returns the first fault so far, or nil.
func (r *Reader) Fault() error {
	if r.OK() {
		return nil
	}
	return fmt.Errorf("%w: section %s: %s", ErrDamaged, r.tag, r.fault)
}

// Close returns the first fault. Unread bytes are one.
func (r *Reader) Close() error {
	r.Require(r.Empty(), "it is longer than its contents")
	return r.Fault()
}

// zeros stand in for what is missing. They are never written.
var zeros [128]byte

// Next returns the next n bytes. If they are missing it returns zeros, of which there are at most 128:
// take longer runs only after Count.
func (r *Reader) Next(n int) []byte {
	if n > len(r.data) {
		r.Fail("it is shorter than its contents")
		return zeros[:min(n, len(zeros))]
	}
	next := r.data[:n]
	r.data = r.data[n:]
	return next
}

// Rest returns all that is left.
func (r *Reader) Rest() []byte { return r.Next(len(r.data)) }

// Count reads a number of records, each of at least the given size. It cannot exceed what is there,
// so it is safe to allocate by.
func (r *Reader) Count(size int) int {
	if n := r.U32(); r.Require(n <= math.MaxInt32, "a count is larger than its section") && r.Holds(int(n), size) {
		return int(n)
	}
	return 0
}

// Index reads a U32 that must be below limit. It returns 0 after a fault.
func (r *Reader) Index(limit int) int {
	if n := r.U32(); r.Require(uint64(n) < uint64(limit), "an index is out of range") {
		return int(n)
	}
	return 0
}

// U8 reads a byte.
func (r *Reader) U8() uint8 { return r.Next(1)[0] }

// Bool reads a byte that must be 0 or 1.
func (r *Reader) Bool() bool {
	x := r.U8()
	return r.Require(x <= 1, "a flag is neither 0 nor 1") && x == 1
}

// U32 reads four bytes.
func (r *Reader) U32() uint32 { return binary.LittleEndian.Uint32(r.Next(4)) }

// U64 reads eight bytes.
func (r *Reader) U64() uint64 { return binary.LittleEndian.Uint64(r.Next(8)) }

// F64 reads a number that must be finite.
func (r *Reader) F64() float64 {
	if x := math.Float64frombits(r.U64()); r.Require(x-x == 0, "a number is not finite") {
		return x
	}
	return 0
}

// Between reads a number that must be from low to high.
func (r *Reader) Between(low, high float64) float64 {
	x := r.F64()
	r.Require(x >= low && x <= high, "a number is out of range")
	return x
}

// Tally reads a U64 that counts events. It is far from overflowing.
func (r *Reader) Tally() int64 {
	if n := r.U64(); r.Require(n <= math.MaxInt64/2, "a count is out of range") {
		return int64(n)
	}
	return 0
}

// F64s reads into each of its arguments.
func (r *Reader) F64s(xs ...*float64) {
	for _, x := range xs {
		*x = r.F64()
	}
}

// Vec reads x, then y.
func (r *Reader) Vec() geom.Vec { return geom.Vec{X: r.F64(), Y: r.F64()} }

// U32s reads what Writer.U32s wrote, reusing into.
func (r *Reader) U32s(into []uint32) []uint32 {
	into = buffer.Sized(into, r.Count(4))
	data := r.Next(4 * len(into))
	for i := range into {
		into[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return into
}
