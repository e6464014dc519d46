package contact

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// maxAdvances bounds the iterations of anticipate.
const maxAdvances = 4

// anticipate finds the manifold at the place of impact for the near pairs in np.glancing[:glancing].
//
// The plane between the features that are nearest now may not be the plane of the impact, and would deflect a body that
// misses a corner. So this is conservative advancement: B is moved along its path to the plane and collided again,
// until the shapes touch or B has passed clear.
func (np *narrowPhase) anticipate(glancing int) {
	env := &np.table.store.Env
	for advances := 0; glancing > 0; advances++ {
		for _, id := range np.glancing[:glancing] {
			near := &np.near[id%roundSize]
			m := &env.Manifolds[near.record]
			gap := m.Gap()
			closing := travelOf(&env.Colliders[near.a]).Sub(travelOf(&env.Colliders[near.b])).Dot(geom.V(m.NormalX, m.NormalY))
			if advances == 0 {
				near.gap = gap
			} else if advances == maxAdvances || !(gap >= scaleOf(&env.Colliders[near.a], &env.Colliders[near.b]).Touch() && gap < closing*(env.Horizon-near.advance)) {
				// The arms stay those of the impact; the gaps are measured from the start of the step.
				closed := float64(closing * near.advance)
				near.gaveUp = advances == maxAdvances
				m.Gap1, m.Gap2 = m.Gap1+float32(closed), m.Gap2+float32(closed)
				near.verdict = record.Needed * record.Verdict(num.OneIf(closed > 0)&num.OneIf(gap+closed > 0))
				continue
			}
			near.advance += gap / closing
			np.computed.add(id, near)
		}
		glancing = np.compute(0)
	}
}
