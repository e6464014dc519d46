package physics

import (
	"slices"

	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// collider is one worker's memory for the contacts that are not between two lean discs. It takes them a
// round at a time: it lists those whose shapes are near, hands the lists to the kernels, and turns their
// verdicts into edges.
type collider struct {
	w        *World
	meetings [roundSize]meeting
	count    int

	reused, computed, large inquiries
	glancing, restored      [roundSize]uint8 // meetings
	manifolds               int              // computed for the chunk

	firstGhost, nextGhost formIndex
	_                     [64]byte
}

// roundSize keeps a round's records in the nearest cache, and the kernels' lanes full.
const roundSize = 128

// meeting is a contact whose shapes are near each other.
type meeting struct {
	record  int32
	a, b    formIndex
	verdict record.Verdict
	fresh   bool  // its face was computed in this step
	unsure  bool  // the search for the place of its impact gave up
	before  uint8 // the highest byte of its key's bits as the step began

	// Unless it is 0, the face is for B advanced by so many steps, and gap is the one at the start.
	advance, gap float64
}

// collideManifolds updates a span of contacts, and returns how many manifolds it had to compute.
func (w *World) collideManifolds(records span, out *edgeWriter, worker int) (computed int) {
	if records.first == records.end {
		return 0
	}
	c := &w.contacts.workers[worker]
	c.manifolds = 0
	for next := records.first; next < records.end; {
		next = c.enlist(next, records.end)
		c.inquire()
		c.conclude(out)
	}
	return c.manifolds
}

// enlist begins a round with the records from next on, and returns the first that it has no room for.
func (c *collider) enlist(next, end int32) int32 {
	w := c.w
	keys, faces, impulses := w.contacts.now.keys[store.ManifoldFamily][:end], w.store.Env.Faces[:end], w.store.Env.ManifoldImpulses[:end]
	boxes, listed := w.pairs.Boxes, w.pairs.Colliders() > 0
	lists := [2]*inquiries{&c.computed, &c.reused}
	count, restored := uint8(0), c.restored[:0]
	c.nextGhost = c.firstGhost
	for ; next < end && count < roundSize; next++ {
		key, f, impulse := &keys[next], &faces[next], &impulses[next]
		before := key.bits
		key.bits = before&identity | keyBits(num.OneIf(before&near != 0)|num.OneIf(impulse.TotalNormal > 0))*wasTouching

		a, b := formIndex(key.pair.A()), formIndex(key.pair.B())
		var isNear bool
		if listed && key.pair.Plain() {
			isNear = measure.BoxesMeet(&boxes[key.pair.A()], &boxes[key.pair.B()])
		} else {
			a, b, isNear = c.conjure(key.pair)
		}
		if !isNear {
			f.Count, *impulse = 0, record.ManifoldImpulse{}
			continue
		}
		swap := (a ^ b) * formIndex(num.OneIf(f.Swapped))
		m := &c.meetings[count]
		m.record, m.a, m.b, m.fresh, m.unsure, m.before, m.advance = next, a^swap, b^swap, false, false, uint8(before>>56), 0
		reusable := num.OneIf(f.Count != 0) & num.OneIf(f.Reusable)
		if f.Restored && reusable != 0 {
			restored = append(restored, count)
		}
		lists[reusable].add(count, m)
		count++
	}
	c.count = int(count)
	for ids := range slices.Chunk(restored, record.Width) {
		c.rebuild(ids)
	}
	return next
}

// inquire gives every meeting a manifold and a verdict.
func (c *collider) inquire() {
	glancing := 0
	for i, id := range c.reused.ask(&c.w.store.Env, c.w.store.Kernels.Reuse) {
		if m, verdict := &c.meetings[id%roundSize], c.reused.verdict(i); verdict == record.Stale {
			c.computed.add(id, m)
		} else {
			m.verdict, c.glancing[glancing] = verdict, id
			glancing += num.OneIf(verdict == record.Glancing)
		}
	}
	c.manifolds += c.computed.count
	c.anticipate(c.compute(glancing))
}

// conclude makes an edge of each meeting that the solver must see.
func (c *collider) conclude(out *edgeWriter) {
	w := c.w
	keys, forms, touchGaps := w.contacts.now.keys[store.ManifoldFamily], w.store.Env.Forms, [2]tuning.Scale{tuning.TouchGap, tuning.ContactMargin}
	for i := range c.meetings[:c.count] {
		met := &c.meetings[i]
		f, a, b := &w.store.Env.Faces[met.record], &forms[met.a], &forms[met.b]
		if met.verdict == record.Clear {
			w.store.Env.ManifoldImpulses[met.record] = record.ManifoldImpulse{}
			if (a.Fussy || b.Fussy) && met.fresh {
				f.Reusable = false // nobody has looked whether it is on a seam
			}
			continue
		}
		key, m := &keys[met.record], &w.store.Env.Manifolds[met.record]
		gap := met.gap
		if met.advance == 0 {
			gap = m.Gap()
		}
		touching := num.OneIf(key.bits&wasTouching != 0)
		size := scaleOfForms(a, b)
		if f.Restitution > 0 && a.End == record.Fixed && f.Count == 2 && w.isLanding(met, size) && w.landAcrossJoins(f, m, key.pair) {
			met.fresh, f.Reusable = false, false // so it is not hidden
			if gap = m.Gap(); gap >= record.NoPoint/2 {
				continue
			}
		}
		touches := gap < float64(touchGaps[touching]*size)
		if a.Fussy || b.Fussy || f.OneWay || f.Kind == record.SurfaceContact {
			var needed bool
			if needed, touches = w.lookAgain(met, size, touches); !needed {
				w.store.Env.ManifoldImpulses[met.record] = record.ManifoldImpulse{}
				continue
			}
		}
		if gap > size.Touch() && w.misleads(met, key.pair, gap) {
			w.store.Env.ManifoldImpulses[met.record] = record.ManifoldImpulse{}
			continue
		}
		key.bits |= keyBits(num.OneIf(touches)) * near
		if before := keyBits(met.before) << 56; gap < -w.leastTangle(before, size) {
			out.tangle(key, tangledAfter(before, -gap, float64(a.Margin+b.Margin)+size.Margin()))
		}
		m.Friction, m.Restitution, m.Scale = f.Friction, f.Restitution, float32(size)
		out.add(record.NewEdge(f.Kind, met.record, a.End, b.End))
	}
}

// lookAgain applies the rules for seams, one-way platforms and special surfaces.
func (w *World) lookAgain(met *meeting, size tuning.Scale, touches bool) (needed, stillTouches bool) {
	key, f, m := &w.contacts.now.keys[store.ManifoldFamily][met.record], &w.store.Env.Faces[met.record], &w.store.Env.Manifolds[met.record]
	if !met.fresh && !f.OneWay && f.Kind != record.SurfaceContact {
		return true, touches
	}
	var first, second side
	a, b := &first, &second
	if w.sides(a, b, key.pair); f.Swapped {
		a, b = b, a
	}
	if met.fresh && w.isHidden(f, a, b) {
		f.Hidden, f.Reusable = true, false
		return false, false
	}
	if f.Kind == record.SurfaceContact {
		w.describeSurface(a, b, &w.store.Env.Surfaces[met.record])
	}
	if !f.OneWay {
		return true, touches
	}
	// What has just risen through a platform is not touching it.
	normal, touching := V(m.NormalX, m.NormalY), key.bits&wasTouching != 0
	rising := a.travel.Sub(b.travel).Dot(normal) < -size.Feature()
	return !w.passes(a, b, normal, m.Gap(), touching), touches && (touching || !rising)
}
