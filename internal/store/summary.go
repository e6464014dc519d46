package store

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// ChunkSummary is what later stages want to know of a chunk without reading its proxies.
type ChunkSummary struct {
	LeastDisc      float64 // the least radius if all its shapes are round, or else 0
	LeastThickness float64
	HasKinematic   bool
	selective      bool
	shapeless      bool       // one of its bodies has no proxy to remember where it began the step
	starts         []geom.Vec // if so, by row: the centres as the step began
}

func (st *Store) summarize(chunk int) {
	first, end := st.Proxies.Starts[chunk], st.Proxies.Starts[chunk+1]
	disc, thickness, flags, rows, row := math.Inf(1), math.Inf(1), ProxyFlags(0), 0, record.Row(-1)
	for i := first; i < end; i++ {
		p := &st.Proxies.List[i]
		disc, thickness = num.Smaller(disc, p.Reach*float64(num.OneIf(p.Flags&Round != 0))), num.Smaller(thickness, p.Thickness())
		flags, rows, row = flags|p.Flags, rows+num.OneIf(p.Row != row), p.Row
	}
	firstRow, endRow := st.Chunks.Range(chunk)
	st.Summaries[chunk] = ChunkSummary{
		LeastDisc: disc, LeastThickness: thickness, HasKinematic: flags&OnKinematic != 0,
		selective: flags&selective != 0, shapeless: rows < endRow-firstRow, starts: st.Summaries[chunk].starts,
	}
}

// NoteStarts remembers where a chunk's bodies begin the step, unless their proxies do, and tells their sensors.
func (st *Store) NoteStarts(chunk int) {
	sensors := st.SensorsOf(chunk)
	for i := range sensors {
		sensors[i].Center = st.Center(sensors[i].Row)
	}
	if summary := &st.Summaries[chunk]; summary.shapeless {
		summary.starts = summary.starts[:0]
		for row, end := st.Chunks.Range(chunk); row < end; row++ {
			summary.starts = append(summary.starts, st.Center(record.Row(row)))
		}
	}
}

// StartOf returns where an awake body's centre of mass was as the step began.
func (st *Store) StartOf(row record.Row) geom.Vec {
	if first, end := st.Proxies.OfRow(row); first < end {
		return st.Proxies.List[first].Center
	}
	chunk := st.Chunks.Of(row)
	return st.Summaries[chunk].starts[int(row)-chunk*st.Chunks.Size]
}
