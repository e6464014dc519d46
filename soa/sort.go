package soa

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// sorter puts the awake rows in order along a Hilbert curve, on which every run is a compact patch.
//
// It works a piece at a time. Neighbours in space can be far apart on the curve, so a piece is not a
// window of rows but the next stretch of the curve, whose bodies are fetched from wherever they are.
type sorter struct {
	bodies  *Bodies
	workers *pool.Pool

	originX, originY, perCell float64

	first  int           // the rows before it are in place
	rest   record.Chunks // the rows from first on
	limit  uint64        // the last key of the piece
	counts []int         // by chunk of rest: its rows in the piece

	keys, spare []uint64 // place on the curve above, row below
	mover       mover

	chooseJob pool.Job
}

func (s *sorter) bind(b *Bodies, workers *pool.Pool) {
	s.bodies, s.workers, s.chooseJob = b, workers, s.choose
	s.mover.bind(b, workers)
}

// BeginSort starts to put the awake rows in spatial order. cell is about the size of a body.
// The curve starts at the bodies' lower corner, so the order does not depend on where they are.
func (b *Bodies) BeginSort(cell float64, pieces uint32) record.Sort {
	c := b.columns
	return record.Sort{OriginX: lowest(c.X[:b.awake]), OriginY: lowest(c.Y[:b.awake]), Cell: cell, Pieces: pieces}
}

// SortPiece does the next piece of a sort that is under way, and reports whether any row moved.
// Bodies may move, come and go between pieces.
func (b *Bodies) SortPiece(sort *record.Sort) (moved bool) {
	if uint64(sort.Done) >= uint64(b.awake) {
		*sort = record.Sort{}
		return false
	}
	s := &b.sorter
	s.originX, s.originY, s.perCell = sort.OriginX, sort.OriginY, 1/sort.Cell
	s.first = int(sort.Done)
	s.rest = record.Cut(b.awake - s.first)
	s.keys, s.spare = buffer.Sized(s.keys, b.awake), buffer.Sized(s.spare, b.awake)
	s.choosePiece(sort.Pieces)
	if sort.Done, sort.Pieces = sort.Done+uint32(len(s.keys)), sort.Pieces-1; sort.Pieces == 0 {
		*sort = record.Sort{}
	}

	s.mover.makeRoom(s.first, s.keys)
	s.radixSort()
	return s.mover.move(s.keys, s.spare)
}

func lowest(column []float64) float64 {
	low := math.Inf(1)
	for _, x := range column {
		if x < low {
			low = x
		}
	}
	return low
}

// choosePiece leaves in keys, by ascending row, about the lowest of so many equal pieces of the rest.
func (s *sorter) choosePiece(pieces uint32) {
	s.limit = math.MaxUint64
	if pieces > 1 {
		var samples [128]uint64
		for i := range samples {
			samples[i] = s.key(s.first + int(int64(i)*int64(s.rest.Rows)/int64(len(samples))))
		}
		slices.Sort(samples[:])
		s.limit = samples[uint32(len(samples))/pieces]
	}
	s.counts = buffer.Sized(s.counts, s.rest.Count)
	s.workers.Run(s.rest.Count, s.chooseJob)
	chosen := 0
	for chunk, count := range s.counts {
		first, _ := s.rest.Range(chunk)
		chosen += copy(s.keys[chosen:], s.keys[first:first+count])
	}
	s.keys, s.spare = s.keys[:chosen], s.spare[:chosen]
}

func (s *sorter) choose(chunk, _ int) {
	first, end := s.rest.Range(chunk)
	chosen := s.keys[first:first]
	for row := s.first + first; row < s.first+end; row++ {
		if key := s.key(row); key <= s.limit {
			chosen = append(chosen, key)
		}
	}
	s.counts[chunk] = len(chosen)
}

func (s *sorter) key(row int) uint64 {
	c := s.bodies.columns
	return uint64(hilbert(s.cell(c.X[row]-s.originX), s.cell(c.Y[row]-s.originY)))<<32 | uint64(row)
}

func rowOf(key uint64) record.Row { return record.Row(uint32(key)) }

// cell wraps at 65,536, so far outliers share the curve with the rest and do not squeeze it.
// The odd offset keeps a lattice of bodies off the cell boundaries, where rounding would decide.
func (s *sorter) cell(offset float64) uint16 {
	cells := float64(offset*s.perCell) + 0.381966
	if !(cells >= 0 && cells < 1<<62) {
		return 0
	}
	return uint16(int64(cells))
}

// radixSort sorts keys by their upper half, stably.
func (s *sorter) radixSort() {
	const digitBits = 11
	var varying uint64
	for _, key := range s.keys {
		varying |= key ^ s.keys[0]
	}
	for shift := 32; varying>>shift != 0; shift += digitBits {
		var starts [1 << digitBits]int32
		keys, sorted := s.keys, s.spare
		for _, key := range keys {
			starts[key>>(shift&63)%(1<<digitBits)]++
		}
		total := int32(0)
		for digit, count := range starts {
			starts[digit], total = total, total+count
		}
		for _, key := range keys {
			next := &starts[key>>(shift&63)%(1<<digitBits)]
			sorted[*next] = key
			*next++
		}
		s.keys, s.spare = sorted, keys
	}
}
