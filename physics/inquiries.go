package physics

import (
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// inquiries lists meetings in the form that the kernels of the narrow phase take.
type inquiries struct {
	lanes    [roundSize / record.Width]record.Lanes
	data     [roundSize]float64
	meetings [roundSize]uint8
	count    int
}

func (q *inquiries) add(id uint8, m *meeting) {
	at := uint(q.count) % roundSize
	batch, lane := &q.lanes[at/record.Width], at%record.Width
	batch.A[lane], batch.B[lane], batch.Index[lane] = record.Slot(m.a), record.Slot(m.b), m.record
	batch.Count = int32(lane + 1)
	q.data[at], q.meetings[at] = m.advance, id
	q.count++
}

// verdict returns the answer for the meeting at a place in the list, after ask.
func (q *inquiries) verdict(at int) record.Verdict {
	return record.Verdict(int32(q.data[uint(at)%roundSize]))
}

// ask runs a kernel on the list, empties it, and returns the meetings that were on it.
func (q *inquiries) ask(env *record.Env, pass kernel.Pass) []uint8 {
	count := q.count
	q.count = 0
	for at := count; at%record.Width != 0; at++ {
		batch, lane := &q.lanes[at/record.Width], at%record.Width
		batch.A[lane], batch.B[lane], batch.Index[lane] = batch.A[lane-1], batch.B[lane-1], batch.Index[lane-1]
		q.data[at] = q.data[at-1]
	}
	pass(env, q.lanes[:(count+record.Width-1)/record.Width], q.data[:])
	return q.meetings[:count]
}
