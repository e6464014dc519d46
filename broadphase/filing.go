package broadphase

import (
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// post notes that a, of this chunk, overlaps an image of b. The pair belongs to the chunk of its lower proxy. It
// returns true, so that it can be a search's visitor.
func (c *chunk) post(a, b int, image record.Image) bool {
	if b < a {
		a, b, image = b, a, opposite(image)
	}
	pair := record.MovingPair(record.Proxy(a), record.Proxy(b), image)
	if a >= c.first {
		c.unfiled = append(c.unfiled, pair)
	} else {
		c.outbox = append(c.outbox, pair)
	}
	return true
}

// deliver empties the outboxes, which hold little while proxies are in spatial order. It returns a
// measure of the filing that is left to do.
func (f *Finder) deliver() (work int) {
	for i := range f.chunks {
		owner := &f.chunks[i]
		for _, pair := range f.chunks[i].outbox {
			if a := int(pair.A()); a < owner.first || a >= owner.end {
				after, _ := slices.BinarySearch(f.starts, pair.A()+1)
				owner = &f.chunks[after-1]
			}
			owner.unfiled = append(owner.unfiled, pair)
		}
	}
	most := 0
	for i := range f.chunks {
		c := &f.chunks[i]
		c.outbox, most = c.outbox[:0], max(most, len(c.unfiled), len(c.pairs)) // the second is what the next full search will need
		if len(c.unfiled) > 0 {
			work += len(c.unfiled) + len(c.pairs)/16
		}
	}
	for i := range f.scratch {
		f.scratch[i].sorted = buffer.Sized(f.scratch[i].sorted, most)
	}
	return work
}

// fileChunk merges a chunk's unfiled pairs into its list.
func (f *Finder) fileChunk(chunk, worker int) {
	c := &f.chunks[chunk]
	if len(c.unfiled) == 0 {
		return
	}
	before := len(c.pairs)
	c.pairs = merge(c.pairs, f.rules.Colliding(c.sortUnfiled(&f.scratch[worker])))
	c.changed = c.changed || len(c.pairs) != before
}

// longRun is the most pairs of one proxy that are left to an insertion sort.
const longRun = 32

// sortUnfiled returns the unfiled pairs in order, each once.
func (c *chunk) sortUnfiled(s *scratch) []record.Pair {
	if len(c.unfiled) <= 12+(c.end-c.first)/32 {
		slices.Sort(c.unfiled)
		return slices.Compact(c.unfiled)
	}
	counts := s.counts[:c.end-c.first+1]
	clear(counts)
	for _, pair := range c.unfiled {
		counts[int(pair.A())-c.first+1]++
	}
	sum, longest := uint32(0), uint32(0)
	for i, count := range counts {
		sum, longest = sum+count, max(longest, count)
		counts[i] = sum
	}
	sorted := s.sorted[:len(c.unfiled)]
	for _, pair := range c.unfiled {
		at := &counts[int(pair.A())-c.first]
		sorted[*at] = pair
		*at++
	}
	if longest > longRun {
		first := uint32(0)
		for _, end := range counts {
			if end-first > longRun {
				slices.Sort(sorted[first:end])
			}
			first = end
		}
	}
	return sortNearly(sorted)
}

// merge adds to one ascending list what it lacks of another.
func merge(list, more []record.Pair) []record.Pair {
	if len(more) < len(list)/32 {
		return mergeFew(list, more)
	}
	unread := len(list)
	list = slices.Grow(list, len(more))[:unread+len(more)]
	written := len(list)
	for i := len(more) - 1; i >= 0; i-- {
		pair := more[i]
		for ; unread > 0 && list[unread-1] > pair; unread-- {
			written--
			list[written] = list[unread-1]
		}
		if unread == 0 || list[unread-1] != pair {
			written--
			list[written] = pair
		}
	}
	if written == unread {
		return list
	}
	return list[:unread+copy(list[unread:], list[written:])]
}

// mergeFew is merge by search and block moves. It overwrites more.
func mergeFew(list, more []record.Pair) []record.Pair {
	more = slices.DeleteFunc(more, func(pair record.Pair) bool {
		_, found := slices.BinarySearch(list, pair)
		return found
	})
	unread := len(list)
	list = slices.Grow(list, len(more))[:unread+len(more)]
	for i := len(more) - 1; i >= 0; i-- {
		at, _ := slices.BinarySearch(list[:unread], more[i])
		copy(list[at+i+1:], list[at:unread])
		list[at+i], unread = more[i], at
	}
	return list
}
