package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// side is one shape of a pair in this step, for the rules that few contacts need.
type side struct {
	frame  geom.Pose // about the centre of mass
	travel Vec
	reach  float64
	row    record.Row
	shape  store.ShapeIndex
	end    record.End
	proxy  record.Proxy // unless it is fixed
}

func (w *World) movingSide(s *side, index record.Proxy) {
	p := &w.store.Proxies.List[index]
	s.frame = geom.Pose{Position: p.Center, Rotation: w.store.Rotation(p.Row)}
	s.travel, s.reach = p.Travel(), p.Reach
	s.row, s.shape, s.end, s.proxy = p.Row, p.Shape, p.End(), index
}

func (w *World) fixedSide(s *side, index store.ShapeIndex) {
	row := w.store.Row(w.store.Shapes[index].Body)
	*s = side{
		frame: geom.Pose{Position: w.store.Center(row), Rotation: w.store.Rotation(row)},
		reach: math.Inf(1), row: row, shape: index, end: record.Fixed,
	}
}

// sides fills in the two shapes of a pair.
func (w *World) sides(a, b *side, pair record.Pair) {
	if w.movingSide(a, pair.A()); pair.Fixed() {
		w.fixedSide(b, store.ShapeIndex(pair.B()))
	} else {
		w.movingSide(b, record.Proxy(pair.B()))
	}
	if w.store.IsPeriodic() {
		b.frame.Position = b.frame.Position.Add(w.store.Shift(pair.Image()))
	}
}
