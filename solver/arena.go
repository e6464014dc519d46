package solver

import (
	"sync/atomic"

	"github.com/jostle/jostle/internal/buffer"
)

// arena is a bump allocator that parallel tasks share. Where a span lies depends on timing, and never
// affects a result.
type arena[T any] struct {
	items []T
	used  atomic.Int64
}

// span is one task's part of an arena. It can grow in place up to its capacity.
type span[T any] struct {
	items []T
	first int // its index in the arena
}

// withSlack leaves room for the few changes that a task, or all tasks, may see between full plans.
func withSlack(n int) int { return n + (n+31)/32 }

// fit resizes a span to n items, and moves it if its capacity is too small. It returns false if the arena is full.
func (a *arena[T]) fit(p *span[T], n int) bool {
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

// growIfShort enlarges the arena if what was asked of it leaves too little slack, and reports whether it did.
// Every span must then be made again.
func (a *arena[T]) growIfShort() bool {
	wanted := withSlack(int(a.used.Load()))
	if wanted <= len(a.items) {
		return false
	}
	a.items = buffer.Sized(a.items, wanted)
	a.items = a.items[:cap(a.items)]
	return true
}
