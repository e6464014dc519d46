package crowd

import (
	"github.com/jostle/jostle/internal/cellsort"
	"github.com/jostle/jostle/internal/num"
)

type disc struct {
	center Vec
	radius float64
}

func (c *Crowd) overlap(a, b disc) bool {
	return c.space.shortest(a.center.Sub(b.center)).Len() < a.radius+b.radius
}

// discSet finds overlaps between discs whose radii add up to no more than a cell.
type discSet struct {
	cell  float64
	cells map[[2]int64][]disc
}

func (s *discSet) key(p Vec) [2]int64 {
	return [2]int64{cellsort.Floor(p.X / s.cell), cellsort.Floor(p.Y / s.cell)}
}

// add inserts a disc and its periodic images.
func (s *discSet) add(in *space, d disc) {
	x, y := num.OneIf(in.period.X != 0), num.OneIf(in.period.Y != 0)
	for i, j := range (span{-x, x, -y, y}).nodes {
		p := d.center.AddScaled(Vec{X: in.period.X}, float64(i)).AddScaled(Vec{Y: in.period.Y}, float64(j))
		s.cells[s.key(p)] = append(s.cells[s.key(p)], disc{p, d.radius})
	}
}

func (s *discSet) overlaps(d disc) bool {
	key := s.key(d.center)
	for i, j := range (span{-1, 1, -1, 1}).nodes {
		for _, other := range s.cells[[2]int64{key[0] + int64(i), key[1] + int64(j)}] {
			if other.center.Sub(d.center).Len() < d.radius+other.radius {
				return true
			}
		}
	}
	return false
}
