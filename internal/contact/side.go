package contact

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// side is one shape of a pair in this step, for the rules that few contacts need.
type side struct {
	frame  geom.Pose // about the centre of mass
	travel geom.Vec
	reach  float64
	row    record.Row
	shape  store.ShapeIndex
	end    record.End
	proxy  record.Proxy // unless it is fixed
}

func (t *Table) movingSide(s *side, index record.Proxy) {
	p := &t.store.Proxies.List[index]
	s.frame = geom.Pose{Position: p.Center, Rotation: t.store.Rotation(p.Row)}
	s.travel, s.reach = p.Travel(), p.Reach
	s.row, s.shape, s.end, s.proxy = p.Row, p.Shape, p.End(), index
}

func (t *Table) fixedSide(s *side, index store.ShapeIndex) {
	row := t.store.Row(t.store.Shapes[index].Body)
	*s = side{
		frame: geom.Pose{Position: t.store.Center(row), Rotation: t.store.Rotation(row)},
		reach: math.Inf(1), row: row, shape: index, end: record.Fixed,
	}
}

// sides fills in the two shapes of a pair.
func (t *Table) sides(a, b *side, pair record.Pair) {
	if t.movingSide(a, pair.A()); pair.Fixed() {
		t.fixedSide(b, store.ShapeIndex(pair.B()))
	} else {
		t.movingSide(b, record.Proxy(pair.B()))
	}
	if t.store.IsPeriodic() {
		b.frame.Position = b.frame.Position.Add(t.store.Shift(pair.Image()))
	}
}

// describeSurface fills in what only a record.SurfaceContact reads.
func (t *Table) describeSurface(a, b *side, surface *record.Surface) {
	first, second := t.store.TraitsOf(a.shape), t.store.TraitsOf(b.shape)
	surface.Conveyor = -float32(first.ConveyorSpeed + second.ConveyorSpeed)
	if t.Hook.Concerns(a.shape, b.shape) {
		surface.Conveyor = -float32(t.Hook.answers.find(PairOf(a.shape, b.shape)).SurfaceSpeed)
	}

	// What rolls is the dynamic shape with the tighter curve.
	radius := 0.0
	for _, s := range [...]*side{a, b} {
		if r := t.store.Shapes[s.shape].Radius; s.end > record.Fixed && r > 0 && (radius == 0 || r < radius) {
			radius = r
		}
	}
	surface.Rolling = float32(max(first.RollingResistance, second.RollingResistance) * radius)
}
