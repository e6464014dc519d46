package crowd

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/physics"
)

// space is what a crowd needs of its world's settings.
type space struct {
	unit        float64 // a metre
	low, period Vec     // the period is 0 on an axis that has none
}

func spaceOf(config physics.Config) space {
	b := &config.Bounds
	s := space{unit: config.UnitsPerMeter, low: b.Min}
	if b.MinX == physics.Periodic {
		s.period.X = b.Max.X - b.Min.X
	}
	if b.MinY == physics.Periodic {
		s.period.Y = b.Max.Y - b.Min.Y
	}
	return s
}

func (s *space) metres(length float64) float64 { return float64(length * s.unit) }

func (s *space) periodic() bool { return s.period != Vec{} }

// shortest returns the shortest offset that differs from the given one by whole periods.
func (s *space) shortest(offset Vec) Vec {
	return geom.V(kernel.Shortest(offset.X, s.period.X), kernel.Shortest(offset.Y, s.period.Y))
}

// passesSide reports whether a box reaches beyond a periodic side.
func (s *space) passesSide(box geom.AABB) bool {
	passes := func(from, to, period float64) bool {
		return period != 0 && (from < -touchDistance || to > period+touchDistance)
	}
	box = box.Shift(s.low.Neg())
	return passes(box.Min.X, box.Max.X, s.period.X) || passes(box.Min.Y, box.Max.Y, s.period.Y)
}

// wallsOf returns an area's edges, less those on a periodic side, which are open.
func (s *space) wallsOf(area Area) (walls []segment) {
	onSide := func(a, b, low, period float64) bool {
		return period != 0 && a == b && math.Abs(kernel.Shortest(a-low, period)) <= touchDistance
	}
	for e := range area.edges {
		if !onSide(e.a.X, e.b.X, s.low.X, s.period.X) && !onSide(e.a.Y, e.b.Y, s.low.Y, s.period.Y) {
			walls = append(walls, e)
		}
	}
	return walls
}
