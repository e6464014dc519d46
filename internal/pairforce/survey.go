package pairforce

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/store"
)

// Interaction is the sum of the forces between two circles.
type Interaction struct {
	A, B       store.ShapeIndex // A has the lower index
	Normal     geom.Vec         // from A to B
	Force      geom.Vec         // on B
	ArmA, ArmB geom.Vec         // from each body's centre of mass to the middle of the gap
	Gap        float64
	Energy     float64
}

// Each visits every pair of circles between which a force acts now, awake or not, if one is on a dynamic body. The pairs
// are in the order of A, and the order depends only on the state. Between changes any number of goroutines may call it,
// and they take turns.
func (s *Set) Each(visit func(Interaction)) {
	if !s.Any() {
		return
	}
	s.surveying.Lock()
	defer s.surveying.Unlock()
	st, g := s.store, &s.survey
	g.sites = g.sites[:0]
	for i := range store.ShapeIndex(len(st.Shapes)) {
		if !st.IsPresent(i) {
			continue
		}
		if one := s.siteOf(i, 0); one.any() {
			g.sites = append(g.sites, one)
		}
	}
	s.sort(g)
	for i := range g.sites {
		s.eachInGrid(g, &g.sites[i], func(p pair) {
			a, b := p.a, p.b
			if a.shape > b.shape || st.BodyAt(a.row).Kind != store.Dynamic && st.BodyAt(b.row).Kind != store.Dynamic {
				return
			}
			normal, gap := p.normal(), p.distance-(a.radius+b.radius)
			half := float64(gap * 0.5)
			visit(Interaction{
				A: a.shape, B: b.shape, Normal: normal, Force: s.force(&p), Gap: gap, Energy: s.energy(&p),
				ArmA: s.armOf(a.shape, a.row).AddScaled(normal, a.radius+half), ArmB: s.armOf(b.shape, b.row).AddScaled(normal, -b.radius-half),
			})
		})
	}
}
