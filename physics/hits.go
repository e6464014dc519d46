package physics

import (
	"math"

	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// impact is a hit that will be reported if the solver finds that the shapes really met.
type impact struct {
	edge          record.Edge
	point, normal Vec // the normal leads from the key's shape A to its shape B
	speed         float64
}

// findImpacts notes, before the solve, the contacts of a chunk that approach fast enough.
func (w *World) findImpacts(chunk int) {
	share := &w.contacts.chunks[chunk]
	share.impacts = share.impacts[:0]
	if w.hitShapes == 0 {
		return
	}
	for _, e := range w.contacts.edgesByChunk[chunk] {
		key := w.contacts.keyOf(e)
		if key == nil || !w.traitsOf(key.bits.shapeA()).reportsHits && !w.traitsOf(key.bits.shapeB()).reportsHits {
			continue
		}
		var found impact
		if familyOfKind(e.Kind()) == discs {
			found = w.discImpact(e, key.pair)
		} else {
			found = w.manifoldImpact(e, key)
		}
		if found.edge = e; found.speed > w.config.HitSpeed.value {
			share.impacts = append(share.impacts, found)
		}
	}
}

// A point that already carries an impulse is finishing an impact which the last step reported.

func (w *World) discImpact(e record.Edge, pair record.Pair) impact {
	if w.env.DiscImpulses[e.Index()].Normal > 0 {
		return impact{}
	}
	a, b := &w.proxies.list[pair.A()], &w.proxies.list[pair.B()]
	offset, velocity := b.center.Add(w.shift(pair.Image())).Sub(a.center), w.velocity(b.row).Sub(w.velocity(a.row))
	closing, radii := -offset.Dot(velocity), a.reach+b.reach
	if closing <= 0 {
		return impact{}
	}
	root := math.Sqrt(max(0, float64(closing*closing)-float64(velocity.LenSq()*(offset.LenSq()-float64(radii*radii)))))
	when := min(max((closing-root)/velocity.LenSq(), 0), w.env.Dt*w.env.Horizon)
	normal := offset.AddScaled(velocity, when).Unit()
	point := a.center.AddScaled(w.velocity(a.row), when).AddScaled(normal, a.reach)
	return impact{point: point, normal: normal, speed: -velocity.Dot(normal)}
}

func (w *World) manifoldImpact(e record.Edge, key *contactKey) (found impact) {
	m, impulse := &w.env.Manifolds[e.Index()], &w.env.ManifoldImpulses[e.Index()]
	shapeA, shapeB, swapped := key.bits.shapeA(), key.bits.shapeB(), w.contacts.now.faces[e.Index()].Swapped
	if swapped {
		shapeA, shapeB = shapeB, shapeA
	}
	a, b := w.table.Row(w.shapes[shapeA].body), w.table.Row(w.shapes[shapeB].body)
	normal := V(m.NormalX, m.NormalY)
	closing := w.velocity(a).Sub(w.velocity(b)).Dot(normal)
	pull := w.gravityOn(a).Sub(w.gravityOn(b)).Dot(normal)
	// A flat landing is reported in the middle: the points count by their speed.
	var arm, when, weight float64
	for _, p := range [2]struct {
		arms    Vec // of A and of B
		gap     float64
		impulse float32
	}{{wide(m.ArmA1, m.ArmB1), float64(m.Gap1), impulse.Normal1}, {wide(m.ArmA2, m.ArmB2), float64(m.Gap2), impulse.Normal2}} {
		speed := closing + p.arms.Dot(V(w.env.Spin[a], -w.env.Spin[b]))
		if p.impulse == 0 && speed > 0 && p.gap < float64(speed*w.env.Dt*w.env.Horizon)+tuning.Scale(m.Scale).Margin() {
			arm, when, weight = arm+float64(p.arms.Y*speed), when+max(p.gap, 0), weight+speed
			// Gravity goes on acting until the gap has closed.
			squared := float64(speed*speed) + float64(2*pull*max(p.gap, 0))
			found.speed = max(found.speed, math.Sqrt(max(squared, 0)))
		}
	}
	if weight == 0 {
		return impact{}
	}
	found.point = w.center(b).AddScaled(w.velocity(b), when/weight).Add(normal.Scale(float64(m.SlideArmB))).AddScaled(normal.Perp(), -arm/weight)
	if found.normal = normal; swapped {
		found.normal = normal.Neg()
	}
	return found
}

func (w *World) gravityOn(row record.Row) Vec {
	if w.env.InvMass[row] == 0 {
		return Vec{}
	}
	return w.config.Gravity.Scale(w.env.GravityScale[row])
}

// reportHits keeps the impacts that the solver confirmed.
func (w *World) reportHits() {
	c := &w.contacts
	for i := 0; i < len(c.chunks) && w.hitShapes > 0; i++ {
		for _, found := range c.chunks[i].impacts {
			if c.now.totalImpulse(familyOfKind(found.edge.Kind()), found.edge.Index()) == 0 {
				continue
			}
			bits := c.keyOf(found.edge).bits
			touch := w.touch(bits)
			if last := len(w.events.hits) - 1; last >= 0 && w.events.hits[last].Touch == touch {
				continue // another periodic image of the same shape
			}
			if bits.shapeB() < bits.shapeA() {
				found.normal = found.normal.Neg()
			}
			w.events.hits = append(w.events.hits, Hit{touch, found.point, found.normal, found.speed})
		}
	}
}
