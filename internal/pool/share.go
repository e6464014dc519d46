package pool

import "sync/atomic"

// share is one worker's unclaimed tasks, [first, end), packed so that one swap claims a task.
type share struct{ packed atomic.Uint64 }

func (s *share) deal(first, end int) { s.packed.Store(uint64(first) | uint64(end)<<32) }

// claim takes a task: the first for the owner, and for a helper the last, furthest from the owner.
func (s *share) claim(owner bool) (task int, ok bool) {
	for {
		old := s.packed.Load()
		first, end := uint32(old), uint32(old>>32)
		switch {
		case first >= end:
			return 0, false
		case owner && s.packed.CompareAndSwap(old, old+1):
			return int(first), true
		case !owner && s.packed.CompareAndSwap(old, old-1<<32):
			return int(end - 1), true
		}
	}
}
