package wire

import (
	"math"

	"github.com/jostle/jostle/internal/record"
)

// Handles appends a table of handles.
func (w *Writer) Handles(t *record.HandleTable) {
	if t.Floor == 0 && t.Tidy == 0 {
		w.U32s(t.Generations)
		w.U32s(t.Free)
	} else {
		w.U32(tidied)
		w.U32(t.Floor)
		w.Len(t.Tidy)
		w.runs(t.Generations, 0)
		w.runs(t.Free, 1)
	}
	w.U32s(t.Retired)
	w.U32s(t.Aged)
}

// tidied stands in place of the first count of a table that has been tidied.
const tidied = math.MaxUint32

// longestRun bounds the memory that a forged run can ask for.
const longestRun = 2048

// runs writes a list as runs, in each of which the numbers fall by a step.
func (w *Writer) runs(list []uint32, step uint32) {
	place, count := w.BeginCount(), 0
	for ; len(list) > 0; count++ {
		length := 1
		for length < min(len(list), longestRun) && list[length] == list[length-1]-step {
			length++
		}
		w.U32(list[0])
		w.Len(length)
		list = list[length:]
	}
	w.EndCount(place, count)
}

func (r *Reader) runs(into []uint32, step uint32) []uint32 {
	into = into[:0]
	for range r.Count(8) {
		first, length := r.U32(), r.Index(longestRun+1)
		if !r.Require(length > 0 && len(into)+length <= record.MaxProxies, "a run of handles is impossible") {
			break
		}
		for i := range uint32(length) {
			into = append(into, first-i*step)
		}
	}
	return into
}

// spent is the last generation, after which an index is never used again.
const spent = math.MaxUint32 - 1

// Handles reads a table of at most limit live handles, none of whose dead ones wait to be freed.
func (r *Reader) Handles(t *record.HandleTable, limit int) {
	r.RetiringHandles(t, limit)
	r.Require(len(t.Retired)+len(t.Aged) == 0, "a handle is retired, of a kind that never is")
}

// RetiringHandles reads a table of at most limit live handles, in which every other index is spent or listed once.
func (r *Reader) RetiringHandles(t *record.HandleTable, limit int) {
	if ahead := *r; ahead.U32() == tidied {
		_, t.Floor, t.Tidy = r.U32(), r.U32(), r.Index(record.MaxProxies)
		t.Generations, t.Free = r.runs(t.Generations, 0), r.runs(t.Free, 1)
		r.Require(t.Floor&1 == 0 && t.Floor <= math.MaxInt32 && t.Tidy <= len(t.Free), "a handle table's floor is impossible")
	} else {
		t.Generations, t.Free, t.Floor, t.Tidy = r.U32s(t.Generations), r.U32s(t.Free), 0, 0
	}
	t.Retired, t.Aged = r.U32s(t.Retired), r.U32s(t.Aged)
	t.Alive = 0
	unlisted := len(t.Generations) - len(t.Free) - len(t.Retired) - len(t.Aged)
	for _, generation := range t.Generations {
		t.Alive += int(generation & 1)
		if generation == 0 || generation >= spent {
			r.Require(generation == spent, "a handle's generation is impossible")
			unlisted--
		}
	}
	r.Require(unlisted == t.Alive, "a handle is neither in use nor free")
	r.Require(t.Alive <= limit && len(t.Generations) <= record.MaxProxies, "there are too many handles")
	// Each listed index is marked by making its generation odd for a moment.
	lists := [...][]uint32{t.Free, t.Retired, t.Aged}
	for _, list := range lists {
		for _, index := range list {
			if !r.Require(uint64(index) < uint64(len(t.Generations)) && t.Generations[index]&1 == 0 && t.Generations[index] != spent,
				"a free handle is in use") {
				return
			}
			t.Generations[index]++
		}
	}
	for _, list := range lists {
		for _, index := range list {
			t.Generations[index]--
		}
	}
}
