package contact

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// maxAdvances bounds the search for the place of an impact.
const maxAdvances = 4

// anticipate refines the first so many of the glancing meetings. The plane of the nearest features now is
// not that of the impact, and would deflect a body that misses a corner. So B is moved along its path to
// the plane and collided again, until the shapes touch or B is clear.
func (c *narrowPhase) anticipate(glancing int) {
	env := &c.table.store.Env
	for advances := 0; glancing > 0; advances++ {
		for _, id := range c.glancing[:glancing] {
			met := &c.near[id%roundSize]
			m := &env.Manifolds[met.record]
			gap := m.Gap()
			closing := travelOf(&env.Colliders[met.a]).Sub(travelOf(&env.Colliders[met.b])).Dot(geom.V(m.NormalX, m.NormalY))
			if advances == 0 {
				met.gap = gap
			} else if advances == maxAdvances || !(gap >= scaleOf(&env.Colliders[met.a], &env.Colliders[met.b]).Touch() && gap < closing*(env.Horizon-met.advance)) {
				// The arms stay those of the impact; the gaps are measured from the start of the step.
				closed := float64(closing * met.advance)
				met.unsure = advances == maxAdvances
				m.Gap1, m.Gap2 = m.Gap1+float32(closed), m.Gap2+float32(closed)
				met.verdict = record.Needed * record.Verdict(num.OneIf(closed > 0)&num.OneIf(gap+closed > 0))
				continue
			}
			met.advance += gap / closing
			c.computed.add(id, met)
		}
		glancing = c.compute(0)
	}
}
