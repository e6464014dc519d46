package wire

import (
	"math"

	"github.com/jostle/jostle/internal/record"
)

// Handles appends a table of handles.
func (w *Writer) Handles(t *record.HandleTable) {
	w.U32s(t.Generations)
	w.U32s(t.Free)
	w.U32s(t.Retired)
	w.U32s(t.Aged)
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
	t.Generations, t.Free, t.Retired, t.Aged = r.U32s(t.Generations), r.U32s(t.Free), r.U32s(t.Retired), r.U32s(t.Aged)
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
