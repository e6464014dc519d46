package wire

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
)

// Writer appends one snapshot to a buffer.
type Writer struct {
	data    []byte
	start   int // of the snapshot
	section int // where the open section's contents start, or 0
}

// Section ends the open section, if there is one, and opens another with a four-letter tag.
func (w *Writer) Section(tag string) {
	w.endSection()
	w.data = append(w.data, tag...)
	w.U64(0)
	w.section = len(w.data)
}

func (w *Writer) endSection() {
	if w.section != 0 {
		binary.LittleEndian.PutUint64(w.data[w.section-8:], uint64(len(w.data)-w.section))
	}
}

// Finish completes the snapshot and returns the buffer.
func (w *Writer) Finish() []byte {
	w.endSection()
	snapshot := w.data[w.start:]
	binary.LittleEndian.PutUint64(snapshot[magicSize+4:], uint64(len(snapshot)+checksumSize))
	w.U32(checksum(snapshot))
	return w.data
}

// Next appends n bytes for the caller to fill: the fast way to write a record of fixed size.
func (w *Writer) Next(n int) []byte {
	w.data = slices.Grow(w.data, n)[:len(w.data)+n]
	return w.data[len(w.data)-n:]
}

// Embed lets another snapshot append itself.
func (w *Writer) Embed(appendTo func([]byte) []byte) { w.data = appendTo(w.data) }

// Count is a place for a number of records that is known only after they are written.
type Count int

// BeginCount leaves room for a U32.
func (w *Writer) BeginCount() Count {
	w.U32(0)
	return Count(len(w.data) - 4)
}

// EndCount fills it in.
func (w *Writer) EndCount(at Count, n int) { binary.LittleEndian.PutUint32(w.data[at:], uint32(n)) }

// U8 appends a byte.
func (w *Writer) U8(x uint8) { w.data = append(w.data, x) }

// Bool appends a byte that is 0 or 1.
func (w *Writer) Bool(x bool) {
	if x {
		w.U8(1)
	} else {
		w.U8(0)
	}
}

// U32 appends four bytes.
func (w *Writer) U32(x uint32) { w.data = binary.LittleEndian.AppendUint32(w.data, x) }

// U64 appends eight bytes.
func (w *Writer) U64(x uint64) { w.data = binary.LittleEndian.AppendUint64(w.data, x) }

// Len appends a length as a U32.
func (w *Writer) Len(n int) { w.U32(uint32(n)) }

// F64 appends the bits of numbers.
func (w *Writer) F64(xs ...float64) {
	for _, x := range xs {
		w.U64(math.Float64bits(x))
	}
}

// Vec appends x, then y.
func (w *Writer) Vec(v geom.Vec) { w.F64(v.X, v.Y) }

// U32s appends a length and that many U32.
func (w *Writer) U32s(xs []uint32) {
	w.Len(len(xs))
	room := w.Next(4 * len(xs))
	for i, x := range xs {
		binary.LittleEndian.PutUint32(room[4*i:], x)
	}
}
