package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// side is one shape of a pair in this step.
type side struct {
	frame  geom.Pose // about the centre of mass
	travel Vec
	margin float64
	reach  float64
	row    record.Row
	shape  shapeIndex
	end    record.End
	proxy  record.Proxy // unless it is fixed
}

func (w *World) movingSide(s *side, index record.Proxy) {
	p := &w.proxies.list[index]
	s.frame = geom.Pose{Position: p.center, Rotation: w.rotation(p.row)}
	s.travel, s.margin, s.reach = p.travel(), float64(p.margin), p.reach
	s.row, s.shape, s.end, s.proxy = p.row, p.shape, p.end(), index
}

func (w *World) fixedSide(s *side, index shapeIndex) {
	row := w.table.Row(w.shapes[index].body)
	*s = side{
		frame:  geom.Pose{Position: w.center(row), Rotation: w.rotation(row)},
		margin: 0.5 * w.tol.margin, reach: math.Inf(1), row: row, shape: index, end: record.Fixed,
	}
}

// sides fills in the two shapes of a pair, and reports whether they are really near each other.
// owner is the proxy that a already holds.
func (w *World) sides(a, b *side, owner *record.Proxy, pair record.Pair) bool {
	if pair.A() != *owner {
		*owner = pair.A()
		w.movingSide(a, *owner)
	}
	var box geom.AABB
	if pair.Fixed() {
		box, _ = w.fixed.Box(pair.B())
	} else {
		box = w.proxies.boxes[pair.B()]
	}
	var shift Vec
	if w.isPeriodic() {
		shift = w.shift(pair.Image())
		box = box.Shift(shift)
	}
	if !box.Overlaps(w.proxies.boxes[*owner]) {
		return false
	}
	if pair.Fixed() {
		w.fixedSide(b, shapeIndex(pair.B()))
	} else {
		w.movingSide(b, record.Proxy(pair.B()))
	}
	b.frame.Position = b.frame.Position.Add(shift)
	return true
}

// collideManifolds updates the contacts between any other shapes. It returns how many manifolds it
// had to compute.
func (w *World) collideManifolds(records span, out *edgeWriter) (computed int) {
	now := &w.contacts.now
	var first, second side
	owner := record.Proxy(-1)
	for i := records.first; i < records.end; i++ {
		key, f, impulse := &now.keys[manifolds][i], &now.faces[i], &now.manifoldImpulses[i]
		touching := oneIf(key.bits&near != 0) | oneIf(impulse.TotalNormal > 0)
		before := key.bits
		key.bits = key.bits&identity | keyBits(touching)*wasTouching
		if !w.sides(&first, &second, &owner, key.pair) {
			f.count, *impulse = 0, record.ManifoldImpulse{}
			continue
		}
		a, b := &first, &second
		if f.swapped {
			a, b = b, a
		}

		m := &w.env.Manifolds[i]
		gap, fresh := w.updateFace(f, a, b, impulse, m)
		computed += fresh
		closing := a.travel.Sub(b.travel).Dot(V(m.NormalX, m.NormalY))
		needed := gap-larger(closing, 0) < a.margin+b.margin
		if needed && gap > w.tol.touch && closing*w.horizon() > gap {
			needed = w.anticipate(f, a, b, gap, impulse, m)
		}
		needed = needed && (gap <= w.tol.touch || !w.fliesPast(a, b, m))
		if !needed || f.hidden || f.oneWay && w.passes(a, b, V(m.NormalX, m.NormalY), smaller(m.Gap1, m.Gap2), touching != 0) {
			*impulse = record.ManifoldImpulse{}
			continue
		}
		// What has just risen through a platform is not touching it.
		if touching != 0 && gap < w.tol.margin || gap < w.tol.touch && (!f.oneWay || closing >= -w.tol.feature) {
			key.bits |= near
		}
		if gap < w.env.DeepGap {
			out.tangle(key, tangledAfter(before, -gap, a.margin+b.margin))
		}
		m.Friction, m.Restitution = f.friction, f.restitution
		if f.kind == record.SurfaceContact {
			w.describeSurface(a, b, m)
		}
		out.add(record.NewEdge(f.kind, i, a.end, b.end))
	}
	return computed
}
