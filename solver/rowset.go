package solver

import (
	"encoding/binary"
	"math/bits"
	"sync/atomic"

	"github.com/jostle/jostle/internal/record"
)

// rowSet is a bit set of a chunk's rows, counted from its first.
type rowSet [record.MaxChunk / 64]uint64

// setOf returns the rows whose marks are 1. The others must be 0.
func setOf(marks *[record.MaxChunk]uint8) (set rowSet) {
	const gather = 0x0102040810204080 // moves the lowest bit of each byte into the highest byte
	for i := range record.MaxChunk / 8 {
		set[i/8] |= binary.LittleEndian.Uint64(marks[8*i:8*i+8]) * gather >> 56 << (i % 8 * 8)
	}
	return set
}

// count returns 1 for a member, else 0.
func (r *rowSet) count(row uint32) int { return int(r[row/64%uint32(len(r))] >> (row % 64) & 1) }

func (r *rowSet) size() (n int) {
	for _, word := range r {
		n += bits.OnesCount64(word)
	}
	return n
}

// addShared adds a row to a set that other workers are also adding to.
func (r *rowSet) addShared(row int) {
	if word, bit := &r[row/64], uint64(1)<<(uint(row)%64); atomic.LoadUint64(word)&bit == 0 {
		atomic.OrUint64(word, bit)
	}
}

func (r *rowSet) union(other *rowSet) (union rowSet) {
	for i := range r {
		union[i] = r[i] | other[i]
	}
	return union
}

func (r *rowSet) minus(other *rowSet) (rest rowSet) {
	for i := range r {
		rest[i] = r[i] &^ other[i]
	}
	return rest
}

func (r *rowSet) intersect(other *rowSet) (common rowSet) {
	for i := range r {
		common[i] = r[i] & other[i]
	}
	return common
}

// each walks the rows in rising order.
func (r *rowSet) each(yield func(int) bool) {
	for i, word := range r {
		for ; word != 0; word &= word - 1 {
			if !yield(64*i + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
