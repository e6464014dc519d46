package contact

import (
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// kernelQueue lists near pairs in the batches that the kernels of the narrow phase take.
type kernelQueue struct {
	batches [roundSize / record.Width]record.Lanes
	data    [roundSize]float64 // the advance going in, and the verdict coming out
	ids     [roundSize]uint8   // indices in narrowPhase.near
	count   int
}

func (q *kernelQueue) add(id uint8, near *nearPair) {
	at := uint(q.count) % roundSize
	batch, lane := &q.batches[at/record.Width], at%record.Width
	batch.A[lane], batch.B[lane], batch.Index[lane] = record.Slot(near.a), record.Slot(near.b), near.record
	batch.Count = int32(lane + 1)
	q.data[at], q.ids[at] = near.advance, id
	q.count++
}

// verdict returns the kernel's answer for a place in the queue, after run.
func (q *kernelQueue) verdict(at int) record.Verdict {
	return record.Verdict(int32(q.data[uint(at)%roundSize]))
}

// run runs a kernel on the queue, empties it, and returns the near pairs that were in it. The spare lanes of the last
// batch repeat its last pair.
func (q *kernelQueue) run(env *record.Env, pass kernel.Pass) []uint8 {
	count := q.count
	q.count = 0
	for at := count; at%record.Width != 0; at++ {
		batch, lane := &q.batches[at/record.Width], at%record.Width
		batch.A[lane], batch.B[lane], batch.Index[lane] = batch.A[lane-1], batch.B[lane-1], batch.Index[lane-1]
		q.data[at] = q.data[at-1]
	}
	pass(env, q.batches[:(count+record.Width-1)/record.Width], q.data[:])
	return q.ids[:count]
}
