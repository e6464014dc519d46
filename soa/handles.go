package soa

import (
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// Handle names an object for as long as it lives. Its index is reused afterwards, with another
// generation. The zero Handle is never alive.
type Handle struct{ Index, Generation uint32 }

// Handles gives out handles. The zero value is ready to use.
type Handles struct{ table record.HandleTable }

// New returns a live handle, with the most recently freed index if there is one.
func (h *Handles) New() Handle {
	t := &h.table
	index := uint32(len(t.Generations))
	if last := len(t.Free) - 1; last >= 0 {
		index, t.Free, t.Tidy = t.Free[last], t.Free[:last], min(t.Tidy, last)
	} else {
		t.Generations = append(t.Generations, t.Floor)
	}
	t.Generations[index]++
	t.Alive++
	return Handle{index, t.Generations[index]}
}

// Next returns the index that New will give out.
func (h *Handles) Next() uint32 {
	if free := h.table.Free; len(free) > 0 {
		return free[len(free)-1]
	}
	return uint32(len(h.table.Generations))
}

// Alive reports whether a handle came from New and has not been freed.
func (h *Handles) Alive(handle Handle) bool {
	current, alive := h.At(handle.Index)
	return alive && current == handle
}

// At returns the last handle given out with an index, and whether it is alive.
func (h *Handles) At(index uint32) (handle Handle, alive bool) {
	if uint64(index) >= uint64(len(h.table.Generations)) {
		return Handle{}, false
	}
	generation := h.table.Generations[index]
	return Handle{index, (generation - 1) | 1}, generation&1 == 1
}

// Free ends a handle's life, and reports whether it was alive.
func (h *Handles) Free(handle Handle) bool { return h.end(handle, &h.table.Free) }

// Retire is like Free, but holds the index back until Age has been called twice, so that records
// which name it stay unambiguous.
func (h *Handles) Retire(handle Handle) bool { return h.end(handle, &h.table.Retired) }

// Age moves retired indices a stage nearer to reuse.
func (h *Handles) Age() {
	t := &h.table
	t.Free = append(t.Free, t.Aged...)
	t.Aged, t.Retired = t.Retired, t.Aged[:0]
}

// Tidy acts once most indices have been freed. It cuts off the free ones at the end, and arranges that the lowest of the
// rest are reused first. They all get one generation, so that a snapshot can hold them in runs. Unless it is nil, touch is first
// told of each.
func (h *Handles) Tidy(touch func(index uint32)) {
	const fewIndices = 1024
	t := &h.table
	if len(t.Free)-t.Tidy <= max(fewIndices, 3*t.Alive, t.Tidy/8) {
		return
	}
	floor := t.Floor
	for _, index := range t.Free {
		floor = max(floor, t.Generations[index])
	}
	if floor > math.MaxInt32 { // one index that is nearly spent must not spend them all
		t.Tidy = len(t.Free)
		return
	}
	for _, index := range t.Free {
		if touch != nil {
			touch(index)
		}
		t.Generations[index] = 0
	}
	for len(t.Generations) > 0 && t.Generations[len(t.Generations)-1] == 0 {
		t.Generations = t.Generations[:len(t.Generations)-1]
	}
	t.Free = t.Free[:0]
	for index, generation := range slices.Backward(t.Generations) {
		if generation == 0 {
			t.Generations[index], t.Free = floor, append(t.Free, uint32(index))
		}
	}
	t.Floor, t.Tidy = floor, len(t.Free)
}

// Held returns how many indices are alive or are yet to be free.
func (h *Handles) Held() int { return h.table.Alive + len(h.table.Retired) + len(h.table.Aged) }

func (h *Handles) end(handle Handle, list *[]uint32) bool {
	if !h.Alive(handle) {
		return false
	}
	h.table.Generations[handle.Index]++
	h.table.Alive--
	if handle.Generation < math.MaxUint32-2 { // else the index is spent
		*list = append(*list, handle.Index)
	}
	return true
}

// Len returns the number of live handles.
func (h *Handles) Len() int { return h.table.Alive }

// Indices returns the number of indices in the table: the length for an array that they index.
func (h *Handles) Indices() int { return len(h.table.Generations) }

// Reserve makes room for more handles, and returns what Indices will be once they have been given out.
func (h *Handles) Reserve(count int) (indices int) {
	t := &h.table
	indices = len(t.Generations) + max(0, count-len(t.Free))
	t.Generations = buffer.WithRoom(t.Generations, indices)
	return indices
}

// Live walks the indices of the live handles, in order.
func Live[I ~int32](h *Handles) iter.Seq[I] {
	return func(yield func(I) bool) {
		for index, generation := range h.table.Generations {
			if generation&1 == 1 && !yield(I(index)) {
				return
			}
		}
	}
}

// Table returns the state behind the handles.
func (h *Handles) Table() *record.HandleTable { return &h.table }
