package contact

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// narrowPhase is one worker's memory for the contacts that are not between two lean discs. It takes them a
// round at a time: it lists those whose shapes are near, hands the lists to the kernels, and turns their
// verdicts into edges.
type narrowPhase struct {
	table *Table
	near  [roundSize]nearPair
	count int

	reused, computed, large kernelQueue
	glancing, restored      [roundSize]uint8 // meetings
	manifolds               int              // computed for the chunk

	firstTemporary, nextTemporary colliderIndex
	_                             [64]byte
}

// roundSize keeps a round's records in the nearest cache, and the kernels' lanes full.
const roundSize = 128

// nearPair is a contact whose shapes are near each other.
type nearPair struct {
	record  int32
	a, b    colliderIndex
	verdict record.Verdict
	fresh   bool  // its face was computed in this step
	unsure  bool  // the search for the place of its impact gave up
	before  uint8 // the highest byte of its key's bits as the step began

	// Unless it is 0, the face is for B advanced by so many steps, and gap is the one at the start.
	advance, gap float64
}

// collideManifolds updates a span of contacts, and returns how many manifolds it had to compute.
func (t *Table) collideManifolds(records span, out *edgeWriter, worker int) (computed int) {
	if records.first == records.end {
		return 0
	}
	c := &t.workers[worker]
	c.manifolds = 0
	for next := records.first; next < records.end; {
		next = c.gather(next, records.end)
		c.findManifolds()
		c.addEdges(out)
	}
	return c.manifolds
}

// gather begins a round with the records from next on, and returns the first that it has no room for.
func (c *narrowPhase) gather(next, end int32) int32 {
	t := c.table
	keys, faces, impulses := t.now.keys[manifolds][:end], t.store.Env.LocalManifolds[:end], t.store.Env.ManifoldImpulses[:end]
	boxes, listed := t.pairs.Boxes, t.pairs.Colliders() > 0
	lists := [2]*kernelQueue{&c.computed, &c.reused}
	count, restored := uint8(0), c.restored[:0]
	c.nextTemporary = c.firstTemporary
	for ; next < end && count < roundSize; next++ {
		key, f, impulse := &keys[next], &faces[next], &impulses[next]
		before := key.bits
		key.bits = before&identity | keyBits(num.OneIf(before&near != 0)|num.OneIf(impulse.TotalNormal > 0))*wasTouching

		a, b := colliderIndex(key.pair.A()), colliderIndex(key.pair.B())
		var isNear bool
		if listed && key.pair.Plain() {
			isNear = measure.BoxesMeet(&boxes[key.pair.A()], &boxes[key.pair.B()])
		} else {
			a, b, isNear = c.collidersOf(key.pair)
		}
		if !isNear {
			f.Count, *impulse = 0, record.ManifoldImpulse{}
			continue
		}
		swap := (a ^ b) * colliderIndex(num.OneIf(f.Swapped))
		m := &c.near[count]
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

// findManifolds gives every meeting a manifold and a verdict.
func (c *narrowPhase) findManifolds() {
	glancing := 0
	for i, id := range c.reused.run(&c.table.store.Env, c.table.store.Kernels.Reuse) {
		if m, verdict := &c.near[id%roundSize], c.reused.verdict(i); verdict == record.Stale {
			c.computed.add(id, m)
		} else {
			m.verdict, c.glancing[glancing] = verdict, id
			glancing += num.OneIf(verdict == record.Glancing)
		}
	}
	c.manifolds += c.computed.count
	c.anticipate(c.compute(glancing))
}

// addEdges makes an edge of each meeting that the solver must see.
func (c *narrowPhase) addEdges(out *edgeWriter) {
	t := c.table
	keys, forms, touchGaps := t.now.keys[manifolds], t.store.Env.Colliders, [2]tuning.Scale{tuning.TouchGap, tuning.ContactMargin}
	for i := range c.near[:c.count] {
		met := &c.near[i]
		f, a, b := &t.store.Env.LocalManifolds[met.record], &forms[met.a], &forms[met.b]
		if met.verdict == record.Clear {
			t.store.Env.ManifoldImpulses[met.record] = record.ManifoldImpulse{}
			if (a.MayHaveSeams || b.MayHaveSeams) && met.fresh {
				f.Reusable = false // nobody has looked whether it is on a seam
			}
			continue
		}
		key, m := &keys[met.record], &t.store.Env.Manifolds[met.record]
		gap := met.gap
		if met.advance == 0 {
			gap = m.Gap()
		}
		touching := num.OneIf(key.bits&wasTouching != 0)
		size := scaleOf(a, b)
		if f.Restitution > 0 && a.End == record.Fixed && f.Count == 2 && t.isLanding(met, size) && t.landAcrossJoins(f, m, key.pair) {
			met.fresh, f.Reusable = false, false // so it is not hidden
			if gap = m.Gap(); gap >= record.NoPoint/2 {
				continue
			}
		}
		touches := gap < float64(touchGaps[touching]*size)
		if a.MayHaveSeams || b.MayHaveSeams || f.OneWay || f.Kind == record.SurfaceContact {
			var needed bool
			if needed, touches = t.applySpecialRules(met, size, touches); !needed {
				t.store.Env.ManifoldImpulses[met.record] = record.ManifoldImpulse{}
				continue
			}
		}
		if gap > size.Touch() && t.isGhost(met, key.pair, gap) {
			t.store.Env.ManifoldImpulses[met.record] = record.ManifoldImpulse{}
			continue
		}
		key.bits |= keyBits(num.OneIf(touches)) * near
		if before := keyBits(met.before) << 56; gap < -t.leastEmbedding(before, size) {
			out.markEmbedded(key, embeddedAfter(before, -gap, float64(a.Margin+b.Margin)+size.Margin()))
		}
		m.Friction, m.Restitution, m.Scale = f.Friction, f.Restitution, float32(size)
		out.add(record.NewEdge(f.Kind, met.record, a.End, b.End))
	}
}

// applySpecialRules applies the rules for seams, one-way platforms and special surfaces.
func (t *Table) applySpecialRules(met *nearPair, size tuning.Scale, touches bool) (needed, stillTouches bool) {
	key, f, m := &t.now.keys[manifolds][met.record], &t.store.Env.LocalManifolds[met.record], &t.store.Env.Manifolds[met.record]
	if !met.fresh && !f.OneWay && f.Kind != record.SurfaceContact {
		return true, touches
	}
	var first, second side
	a, b := &first, &second
	if t.sides(a, b, key.pair); f.Swapped {
		a, b = b, a
	}
	if met.fresh && t.isHidden(f, a, b) {
		f.Hidden, f.Reusable = true, false
		return false, false
	}
	if f.Kind == record.SurfaceContact {
		t.describeSurface(a, b, &t.store.Env.Surfaces[met.record])
	}
	if !f.OneWay {
		return true, touches
	}
	// What has just risen through a platform is not touching it.
	normal, touching := geom.V(m.NormalX, m.NormalY), key.bits&wasTouching != 0
	rising := a.travel.Sub(b.travel).Dot(normal) < -size.Feature()
	return !t.passes(a, b, normal, m.Gap(), touching), touches && (touching || !rising)
}
