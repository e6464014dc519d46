package wire

import (
	"github.com/jostle/jostle/internal/record"
)

// Handles appends a table of handles.
func (w *Writer) Handles(t *record.HandleTable) {
	w.U32s(t.Generations)
	w.U32s(t.Free)
	w.U32s(t.Retired)
	w.U32s(t.Aged)
}

// Handles reads a table of at most limit live handles, in which every listed index is dead and listed once.
func (r *Reader) Handles(t *record.HandleTable, limit int) {
	t.Generations, t.Free, t.Retired, t.Aged = r.U32s(t.Generations), r.U32s(t.Free), r.U32s(t.Retired), r.U32s(t.Aged)
	t.Alive = 0
	for _, generation := range t.Generations {
		t.Alive += int(generation & 1)
		r.Require(generation != 0, "a handle has generation 0")
	}
	r.Require(t.Alive <= limit && len(t.Generations) <= record.MaxProxies, "there are too many handles")
	// Each listed index is marked by making its generation odd for a moment.
	lists := [...][]uint32{t.Free, t.Retired, t.Aged}
	for _, list := range lists {
		for _, index := range list {
			if !r.Require(uint64(index) < uint64(len(t.Generations)) && t.Generations[index]&1 == 0, "a free handle is in use") {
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
