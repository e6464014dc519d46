package physics

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// impact is a hit that will be reported if the solver finds that the shapes really met.
type impact struct {
	edge          record.Edge
	point, normal Vec // the normal leads from the key's shape A to its shape B
	speed         float64
}

// hitFinder holds the impacts of a step that may be hits.
type hitFinder struct {
	chunks [][]impact
}

// beginHits comes before findImpacts in each step.
func (w *World) beginHits() { w.hits.chunks = buffer.Extended(w.hits.chunks, w.store.Chunks.Count) }

// findImpacts notes, before the solve, the contacts of a chunk that approach fast enough.
func (w *World) findImpacts(chunk int) {
	if w.store.HitShapes == 0 {
		return
	}
	impacts := w.hits.chunks[chunk][:0]
	for _, e := range w.contacts.edgesByChunk[chunk] {
		key := w.contacts.keyOf(e)
		if key == nil || !w.store.TraitsOf(key.bits.shapeA()).ReportsHits && !w.store.TraitsOf(key.bits.shapeB()).ReportsHits {
			continue
		}
		var found impact
		if familyOfKind(e.Kind()) == store.DiscFamily {
			found = w.discImpact(e, key.pair)
		} else {
			found = w.manifoldImpact(e, key)
		}
		if found.edge = e; found.speed > w.config.HitSpeed.value {
			impacts = append(impacts, found)
		}
	}
	w.hits.chunks[chunk] = impacts
}

// A point that already carries an impulse is finishing an impact which the last step reported.

func (w *World) discImpact(e record.Edge, pair record.Pair) impact {
	if w.store.Env.DiscImpulses[e.Index()].Normal > 0 {
		return impact{}
	}
	a, b := &w.store.Proxies.List[pair.A()], &w.store.Proxies.List[pair.B()]
	offset, velocity := b.Center.Add(w.store.Shift(pair.Image())).Sub(a.Center), w.store.Velocity(b.Row).Sub(w.store.Velocity(a.Row))
	closing, radii := -offset.Dot(velocity), a.Reach+b.Reach
	if closing <= 0 {
		return impact{}
	}
	root := math.Sqrt(max(0, float64(closing*closing)-float64(velocity.LenSq()*(offset.LenSq()-float64(radii*radii)))))
	when := min(max((closing-root)/velocity.LenSq(), 0), w.store.Env.Dt*w.store.Env.Horizon)
	normal := offset.AddScaled(velocity, when).Unit()
	point := a.Center.AddScaled(w.store.Velocity(a.Row), when).AddScaled(normal, a.Reach)
	return impact{point: point, normal: normal, speed: -velocity.Dot(normal)}
}

func (w *World) manifoldImpact(e record.Edge, key *contactKey) (found impact) {
	m, impulse := &w.store.Env.Manifolds[e.Index()], &w.store.Env.ManifoldImpulses[e.Index()]
	shapeA, shapeB, swapped := key.bits.shapeA(), key.bits.shapeB(), w.contacts.now.faces[e.Index()].Swapped
	if swapped {
		shapeA, shapeB = shapeB, shapeA
	}
	a, b := w.store.Row(w.store.Shapes[shapeA].Body), w.store.Row(w.store.Shapes[shapeB].Body)
	normal := V(m.NormalX, m.NormalY)
	closing := w.store.Velocity(a).Sub(w.store.Velocity(b)).Dot(normal)
	pull := w.store.GravityOn(a).Sub(w.store.GravityOn(b)).Dot(normal)
	// A flat landing is reported in the middle: the points count by their speed.
	var arm, when, weight float64
	for _, p := range [2]struct {
		arms    Vec // of A and of B
		gap     float64
		impulse float32
	}{{num.Wide(m.ArmA1, m.ArmB1), float64(m.Gap1), impulse.Normal1}, {num.Wide(m.ArmA2, m.ArmB2), float64(m.Gap2), impulse.Normal2}} {
		speed := closing + p.arms.Dot(V(w.store.Env.Spin[a], -w.store.Env.Spin[b]))
		if p.impulse == 0 && speed > 0 && p.gap < float64(speed*w.store.Env.Dt*w.store.Env.Horizon)+tuning.Scale(m.Scale).Margin() {
			arm, when, weight = arm+float64(p.arms.Y*speed), when+max(p.gap, 0), weight+speed
			// Gravity goes on acting until the gap has closed.
			squared := float64(speed*speed) + float64(2*pull*max(p.gap, 0))
			found.speed = max(found.speed, math.Sqrt(max(squared, 0)))
		}
	}
	if weight == 0 {
		return impact{}
	}
	found.point = w.store.Center(b).AddScaled(w.store.Velocity(b), when/weight).Add(normal.Scale(float64(m.SlideArmB))).AddScaled(normal.Perp(), -arm/weight)
	if found.normal = normal; swapped {
		found.normal = normal.Neg()
	}
	return found
}

// confirmedHits yields the impacts at which the solver found that the shapes really met.
func (w *World) confirmedHits(yield func(contactHit) bool) {
	c := &w.contacts
	for i := 0; i < len(w.hits.chunks) && w.store.HitShapes > 0; i++ {
		for _, found := range w.hits.chunks[i] {
			if c.now.totalImpulse(familyOfKind(found.edge.Kind()), found.edge.Index()) == 0 {
				continue
			}
			bits := c.keyOf(found.edge).bits
			if bits.shapeB() < bits.shapeA() {
				found.normal = found.normal.Neg()
			}
			if !yield(contactHit{bits.shapePair(), found.point, found.normal, found.speed}) {
				return
			}
		}
	}
}

// contactHit is an impact between two shapes.
type contactHit struct {
	shapes        shapePair
	point, normal Vec // the normal leads from the lower shape to the higher
	speed         float64
}
