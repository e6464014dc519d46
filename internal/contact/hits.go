package contact

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// Hit is an impact between two shapes.
type Hit struct {
	Shapes        ShapePair
	Point, Normal geom.Vec // the normal leads from the lower shape to the higher
	Speed         float64
}

// Hits finds hit events. Speeds of approach must be taken before the solve, but only the solve shows which speculative
// contacts really met, so Find lists the possible ones and Confirmed filters them.
type Hits struct {
	table  *Table
	chunks [][]impact
}

// impact is a hit that will be reported if the solver finds that the shapes really met.
type impact struct {
	edge          record.Edge
	point, normal geom.Vec // the normal leads from the key's shape A to its shape B
	speed         float64
}

// NewHits returns a finder of the hits among a table's contacts.
func NewHits(t *Table) *Hits { return &Hits{table: t} }

// Begin comes before Find in each step.
func (h *Hits) Begin() {
	h.chunks = buffer.Extended(h.chunks, h.table.store.Chunks.Count)
}

// Find notes, before the solve, the contacts of a chunk that approach fast enough.
func (h *Hits) Find(chunk int) {
	t := h.table
	if t.store.HitShapes == 0 {
		return
	}
	impacts := h.chunks[chunk][:0]
	for _, e := range t.Edges[chunk] {
		key := t.keyOf(e)
		if key == nil || !t.store.TraitsOf(key.bits.shapeA()).ReportsHits && !t.store.TraitsOf(key.bits.shapeB()).ReportsHits {
			continue
		}
		var found impact
		if familyOfKind(e.Kind()) == discs {
			found = t.discImpact(e, key.pair)
		} else {
			found = t.manifoldImpact(e, key)
		}
		if found.edge = e; found.speed > t.store.HitSpeed {
			impacts = append(impacts, found)
		}
	}
	h.chunks[chunk] = impacts
}

// Confirmed yields the impacts at which the solver found that the shapes really met.
func (h *Hits) Confirmed(yield func(Hit) bool) {
	t := h.table
	for i := 0; i < len(h.chunks) && t.store.HitShapes > 0; i++ {
		for _, found := range h.chunks[i] {
			if t.now.totalImpulse(familyOfKind(found.edge.Kind()), found.edge.Index()) == 0 {
				continue
			}
			bits := t.keyOf(found.edge).bits
			if bits.shapeB() < bits.shapeA() {
				found.normal = found.normal.Neg()
			}
			if !yield(Hit{bits.shapePair(), found.point, found.normal, found.speed}) {
				return
			}
		}
	}
}

// discImpact returns where and how fast two plain discs first touch: at the lesser root t, in seconds, of
//
//	|offset + velocity t|² = radii²
//
// A contact that already carries an impulse is finishing an impact that the last step reported, and gives none.
func (t *Table) discImpact(e record.Edge, pair record.Pair) impact {
	if t.store.Env.DiscImpulses[e.Index()].Normal > 0 {
		return impact{}
	}
	a, b := &t.store.Proxies.List[pair.A()], &t.store.Proxies.List[pair.B()]
	offset, velocity := b.Center.Add(t.store.Shift(pair.Image())).Sub(a.Center), t.store.Velocity(b.Row).Sub(t.store.Velocity(a.Row))
	closing, radii := -offset.Dot(velocity), a.Reach+b.Reach
	if closing <= 0 {
		return impact{}
	}
	root := math.Sqrt(max(0, float64(closing*closing)-float64(velocity.LenSq()*(offset.LenSq()-float64(radii*radii)))))
	when := min(max((closing-root)/velocity.LenSq(), 0), t.store.Env.Dt*t.store.Env.Horizon)
	normal := offset.AddScaled(velocity, when).Unit()
	point := a.Center.AddScaled(t.store.Velocity(a.Row), when).AddScaled(normal, a.Reach)
	return impact{point: point, normal: normal, speed: -velocity.Dot(normal)}
}

// manifoldImpact returns the impact of the points that will close in this step and carry no impulse yet.
func (t *Table) manifoldImpact(e record.Edge, key *recordKey) (found impact) {
	m, impulse := &t.store.Env.Manifolds[e.Index()], &t.store.Env.ManifoldImpulses[e.Index()]
	shapeA, shapeB, swapped := key.bits.shapeA(), key.bits.shapeB(), t.now.locals[e.Index()].Swapped
	if swapped {
		shapeA, shapeB = shapeB, shapeA
	}
	a, b := t.store.Row(t.store.Shapes[shapeA].Body), t.store.Row(t.store.Shapes[shapeB].Body)
	normal := geom.V(m.NormalX, m.NormalY)
	closing := t.store.Velocity(a).Sub(t.store.Velocity(b)).Dot(normal)
	pull := t.store.GravityOn(a).Sub(t.store.GravityOn(b)).Dot(normal)
	// A flat landing is reported in the middle: the points count by their speed.
	var arm, when, weight float64
	for _, p := range [2]struct {
		arms    geom.Vec // of A and of B
		gap     float64
		impulse float32
	}{{num.Wide(m.ArmA1, m.ArmB1), float64(m.Gap1), impulse.Normal1}, {num.Wide(m.ArmA2, m.ArmB2), float64(m.Gap2), impulse.Normal2}} {
		speed := closing + p.arms.Dot(geom.V(t.store.Env.Spin[a], -t.store.Env.Spin[b]))
		if p.impulse == 0 && speed > 0 && p.gap < float64(speed*t.store.Env.Dt*t.store.Env.Horizon)+tuning.Scale(m.Scale).Margin() {
			arm, when, weight = arm+float64(p.arms.Y*speed), when+max(p.gap, 0), weight+speed
			// Gravity goes on acting until the gap has closed.
			squared := float64(speed*speed) + float64(2*pull*max(p.gap, 0))
			found.speed = max(found.speed, math.Sqrt(max(squared, 0)))
		}
	}
	if weight == 0 {
		return impact{}
	}
	found.point = t.store.Center(b).AddScaled(t.store.Velocity(b), when/weight).Add(normal.Scale(float64(m.SlideArmB))).AddScaled(normal.Perp(), -arm/weight)
	if found.normal = normal; swapped {
		found.normal = normal.Neg()
	}
	return found
}
