package physics

import (
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// sleepers holds the sleeping islands. Their bodies are out of the awake rows and their shapes are
// among the fixed ones, so a step spends nothing on them.
type sleepers struct {
	count  int                // of bodies
	links  []sleeper          // by body; meaningful while it is asleep
	trends []trend            // by body; meaningful while it is awake and has been still for some time
	woken  []record.BodyIndex // since the last step ended

	// Scratch.
	chunks   []sleepChunk
	restless []uint32 // by an island's lowest row: equal to round if it must stay awake
	round    uint32
	marks    []bool             // by body, while loading: it follows another in its island
	falling  []record.BodyIndex // each sleeper, then its island's lowest body
	stack    []record.BodyIndex
	unmet    []record.BodyIndex // woken, and yet to wake what they touch
}

// sleepChunk is what the workers find in one chunk.
type sleepChunk struct {
	drowsy  int                // bodies that could sleep
	touched []record.BodyIndex // sleepers that its shapes reach
	_       [32]byte           // fills the cache line
}

type sleeper struct {
	next record.BodyIndex // round its island
}

func (w *World) isDrowsy(row record.Row) bool {
	if w.store.Env.Still[row] < tuning.TimeToSleep || w.sleepers.trends[w.store.Env.Body[row]].seconds >= steadyTime {
		return false
	}
	b := w.store.BodyAt(row)
	return b.Flags&store.NeverSleep == 0 && (b.Kind == store.Dynamic || !w.store.IsMoving(row))
}

// markRestless marks the islands that one of a chunk's bodies or constraints keeps awake.
func (w *World) markRestless(chunk, _ int) {
	s := &w.sleepers
	mark := func(row record.Row) {
		if island := &s.restless[w.solver.Island(row)]; atomic.LoadUint32(island) != s.round {
			atomic.StoreUint32(island, s.round)
		}
	}
	first, end := w.store.Chunks.Range(chunk)
	for row := record.Row(first); row < record.Row(end); row++ {
		if w.store.Env.Flying[row] == 0 && !w.isDrowsy(row) {
			mark(row)
		}
	}
	for _, e := range w.contacts.Edges[chunk] {
		if driver := min(e.A, e.B); driver < record.Fixed && w.store.IsMoving(driver.DrivenRow()) ||
			e.Kind() == record.SurfaceContact && w.isCarried(e) {
			mark(record.Row(max(e.A, e.B)))
		}
	}
}

// sleepIslands puts to sleep every island whose bodies have all been still for long enough.
func (w *World) sleepIslands() {
	s, drowsy := &w.sleepers, 0
	for i := range w.sleepers.chunks {
		drowsy += w.sleepers.chunks[i].drowsy
	}
	if drowsy == 0 {
		return
	}
	s.restless = buffer.Sized(s.restless, w.store.Chunks.Rows)
	if s.round++; s.round == 0 {
		clear(s.restless[:cap(s.restless)])
		s.round++
	}
	w.store.Workers.Run(w.store.Chunks.Count, w.jobs.markRestless)

	s.falling = s.falling[:0]
	for chunk := range w.store.Chunks.Count {
		first, end := w.store.Chunks.Range(chunk)
		for row := record.Row(first); row < record.Row(end) && w.sleepers.chunks[chunk].drowsy > 0; row++ {
			if island := w.solver.Island(row); s.restless[island] != s.round && w.isDrowsy(row) {
				s.falling = append(s.falling, w.store.Env.Body[row], w.store.Env.Body[island])
			}
		}
	}
	for i := 0; i < len(s.falling); i += 2 {
		w.fallAsleep(s.falling[i], s.falling[i+1])
		w.events.slept = append(w.events.slept, w.bodyHandle(s.falling[i]))
	}
	if len(s.falling) > 0 {
		w.contacts.Park()
	}
}

// fallAsleep adds a body to the island of first, which is itself or already asleep.
func (w *World) fallAsleep(index, first record.BodyIndex) {
	s := &w.sleepers
	s.count++
	s.links = buffer.Extended(s.links, len(w.store.Bodies))
	s.links[index] = sleeper{next: index}
	s.links[index].next, s.links[first].next = s.links[first].next, index

	row := w.store.Row(index)
	w.store.Env.VX[row], w.store.Env.VY[row], w.store.Env.Spin[row] = 0, 0, 0
	w.store.Bodies[index].Flags |= store.Asleep
	w.store.SetAwake(index, false)
	w.store.ReindexBody(index)
}

// Asleep reports whether a body is asleep.
func (w *World) Asleep(b Body) bool {
	return w.Alive(b) && w.store.Bodies[b.index()].Flags&store.Asleep != 0
}
