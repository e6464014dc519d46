package grains

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// Placement is how near new discs came to others.
type Placement struct {
	Emitted          int
	LeastGap         float64 // negative for an overlap
	LeastAcrossEdges float64 // among pairs on opposite sides of a periodic edge
}

// EmitAtEdge crowds a strip beside a periodic edge, and compares each new disc with every other.
func EmitAtEdge() (Placement, error) {
	const side = 30
	result := Placement{LeastGap: side, LeastAcrossEdges: side}
	l, err := newLab(physics.Config{Bounds: torus(side)})
	if err != nil {
		return result, err
	}
	defer l.Close()
	_, err = l.AddEmitter(physics.EmitterDef{
		Region: geom.AABB{Max: physics.V(2, side)}, Rate: 120, Shape: physics.Circle(0.5), VelocitySpread: physics.V(5, 5), SizeSpread: 0.2,
	})
	l.note(err)
	for range 600 {
		l.steps(1)
		l.ReadAll(&l.discs, physics.Positions|physics.Radii)
		for _, e := range l.Events().Emitted {
			result.Emitted++
			own := e.Body.Index() // nothing is removed, so that is its place in the batch
			for other, p := range l.discs.Positions {
				direct := p.Sub(l.discs.Positions[own])
				offset := physics.V(math.Remainder(direct.X, side), math.Remainder(direct.Y, side))
				gap := offset.Len() - l.discs.Radii[own] - l.discs.Radii[other]
				if other != own {
					result.LeastGap = min(result.LeastGap, gap)
				}
				if offset != direct {
					result.LeastAcrossEdges = min(result.LeastAcrossEdges, gap)
				}
			}
		}
	}
	return result, l.err
}
