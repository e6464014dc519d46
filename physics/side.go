package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// side is one shape of a pair in this step, for the rules that few contacts need.
type side struct {
	frame  geom.Pose // about the centre of mass
	travel Vec
	reach  float64
	row    record.Row
	shape  shapeIndex
	end    record.End
	proxy  record.Proxy // unless it is fixed
}

func (w *World) movingSide(s *side, index record.Proxy) {
	p := &w.proxies.list[index]
	s.frame = geom.Pose{Position: p.center, Rotation: w.rotation(p.row)}
	s.travel, s.reach = p.travel(), p.reach
	s.row, s.shape, s.end, s.proxy = p.row, p.shape, p.end(), index
}

func (w *World) fixedSide(s *side, index shapeIndex) {
	row := w.table.Row(w.shapes[index].body)
	*s = side{
		frame: geom.Pose{Position: w.center(row), Rotation: w.rotation(row)},
		reach: math.Inf(1), row: row, shape: index, end: record.Fixed,
	}
}

// sides fills in the two shapes of a pair.
func (w *World) sides(a, b *side, pair record.Pair) {
	if w.movingSide(a, pair.A()); pair.Fixed() {
		w.fixedSide(b, shapeIndex(pair.B()))
	} else {
		w.movingSide(b, record.Proxy(pair.B()))
	}
	if w.isPeriodic() {
		b.frame.Position = b.frame.Position.Add(w.shift(pair.Image()))
	}
}
