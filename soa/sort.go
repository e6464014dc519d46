package soa

import (
	"math"
	"unsafe"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// sorter puts the awake rows in order along a Hilbert curve, on which every run is a compact patch.
type sorter struct {
	bodies  *Bodies
	workers *pool.Pool
	chunks  record.Chunks

	originX, originY, perCell float64

	keyed, spare []uint64 // place on the curve above, old row below
	order        []record.Row
	column       []float64 // being moved

	keyJob, gatherJob, copyJob pool.Job
}

func (s *sorter) bind(b *Bodies, workers *pool.Pool) {
	s.bodies, s.workers = b, workers
	s.keyJob, s.gatherJob, s.copyJob = s.key, s.gather, s.copyBack
}

// Sort puts the awake rows, cut as given, in spatial order. cell is about the size of a body.
// The curve starts at the bodies' lower corner, so the order does not depend on where they are.
func (b *Bodies) Sort(chunks record.Chunks, cell float64) {
	s, c, n := &b.sorter, b.columns, chunks.Rows
	s.chunks, s.perCell = chunks, 1/cell
	s.originX, s.originY = lowest(c.X[:n]), lowest(c.Y[:n])
	s.keyed, s.spare = buffer.Sized(s.keyed, n), buffer.Sized(s.spare, n)
	s.order = buffer.Sized(s.order, n)
	s.workers.Run(chunks.Count, s.keyJob)
	s.radixSort()

	for i, keyed := range s.keyed {
		s.order[i] = record.Row(uint32(keyed))
		s.spare[i] = uint64(c.Body[s.order[i]])
	}
	for row, body := range s.spare {
		c.Body[row] = record.BodyIndex(body)
		b.rows[body] = record.Row(row)
	}
	for _, column := range b.floats {
		if s.column = *column; !uniform(s.column[:n]) {
			s.workers.Run(chunks.Count, s.gatherJob)
			s.workers.Run(chunks.Count, s.copyJob)
		}
	}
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

// uniform reports whether all values have the same bits, as most columns of a particle scene do.
func uniform(column []float64) bool {
	for _, x := range column {
		if math.Float64bits(x) != math.Float64bits(column[0]) {
			return false
		}
	}
	return true
}

func (s *sorter) key(chunk, _ int) {
	c := s.bodies.columns
	first, end := s.chunks.Range(chunk)
	for row := first; row < end; row++ {
		s.keyed[row] = uint64(hilbert(s.cell(c.X[row]-s.originX), s.cell(c.Y[row]-s.originY)))<<32 | uint64(row)
	}
}

// cell wraps at 65,536, so far outliers share the curve with the rest and do not squeeze it.
// The odd offset keeps a lattice of bodies off the cell boundaries, where rounding would decide.
func (s *sorter) cell(offset float64) uint16 {
	cells := float64(offset*s.perCell) + 0.381966
	if !(cells >= 0 && cells < 1<<62) {
		return 0
	}
	return uint16(int64(cells))
}

// radixSort sorts keyed by its upper half, stably.
func (s *sorter) radixSort() {
	const digitBits = 11
	var varying uint64
	for _, keyed := range s.keyed {
		varying |= keyed ^ s.keyed[0]
	}
	for shift := 32; varying>>shift != 0; shift += digitBits {
		var starts [1 << digitBits]int32
		for _, keyed := range s.keyed {
			starts[keyed>>shift%(1<<digitBits)]++
		}
		total := int32(0)
		for digit, count := range starts {
			starts[digit], total = total, total+count
		}
		for _, keyed := range s.keyed {
			next := &starts[keyed>>shift%(1<<digitBits)]
			s.spare[*next] = keyed
			*next++
		}
		s.keyed, s.spare = s.spare, s.keyed
	}
}

func (s *sorter) gather(chunk, _ int) {
	first, end := s.chunks.Range(chunk)
	Gather(s.moved()[first:end], s.column, s.order[first:end])
}

func (s *sorter) copyBack(chunk, _ int) {
	first, end := s.chunks.Range(chunk)
	copy(s.column[first:end], s.moved()[first:end])
}

// moved is where a column waits: the memory of the keys, which have done their work.
func (s *sorter) moved() []float64 {
	return unsafe.Slice((*float64)(unsafe.Pointer(unsafe.SliceData(s.keyed))), len(s.keyed))
}
