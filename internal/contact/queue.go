package contact

import (
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// kernelQueue lists meetings in the form that the kernels of the narrow phase take.
type kernelQueue struct {
	lanes [roundSize / record.Width]record.Lanes
	data  [roundSize]float64
	ids   [roundSize]uint8
	count int
}

func (q *kernelQueue) add(id uint8, m *nearPair) {
	at := uint(q.count) % roundSize
	batch, lane := &q.lanes[at/record.Width], at%record.Width
	batch.A[lane], batch.B[lane], batch.Index[lane] = record.Slot(m.a), record.Slot(m.b), m.record
	batch.Count = int32(lane + 1)
	q.data[at], q.ids[at] = m.advance, id
	q.count++
}

// verdict returns the answer for the meeting at a place in the list, after ask.
func (q *kernelQueue) verdict(at int) record.Verdict {
	return record.Verdict(int32(q.data[uint(at)%roundSize]))
}

// run runs a kernel on the list, empties it, and returns the meetings that were on it.
func (q *kernelQueue) run(env *record.Env, pass kernel.Pass) []uint8 {
	count := q.count
	q.count = 0
	for at := count; at%record.Width != 0; at++ {
		batch, lane := &q.lanes[at/record.Width], at%record.Width
		batch.A[lane], batch.B[lane], batch.Index[lane] = batch.A[lane-1], batch.B[lane-1], batch.Index[lane-1]
		q.data[at] = q.data[at-1]
	}
	pass(env, q.lanes[:(count+record.Width-1)/record.Width], q.data[:])
	return q.ids[:count]
}
