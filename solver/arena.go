package solver

import (
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
)

// arena hands parts of one array to parallel tasks. Where a part lies depends on timing, and never
// affects a result.
type arena[T any] struct {
	items []T
	used  atomic.Int64
}

// part is a stretch of an arena, with room up to its capacity.
type part[T any] struct {
	items []T
	first int
}

// withSlack leaves room for the few changes that a task, or all tasks, may see between full plans.
func withSlack(n int) int { return n + (n+31)/32 }

// fit gives a part n items, in a new place if it lacks the room. It returns false if the arena does too.
func (a *arena[T]) fit(p *part[T], n int) bool {
	if n > cap(p.items) {
		room := withSlack(n)
		end := int(a.used.Add(int64(room)))
		if end > len(a.items) {
			return false
		}
		p.first, p.items = end-room, a.items[end-room:end:end]
	}
	p.items = p.items[:n]
	return true
}

func (a *arena[T]) ranOut() bool { return int(a.used.Load()) > len(a.items) }

// grew reports whether what was asked for leaves too little slack, and if so makes room.
func (a *arena[T]) grew() bool {
	wanted := withSlack(int(a.used.Load()))
	if wanted <= len(a.items) {
		return false
	}
	a.items = buffer.Sized(a.items, wanted)
	a.items = a.items[:cap(a.items)]
	return true
}
