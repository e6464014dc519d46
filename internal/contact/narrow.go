package contact

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// narrowPhase is one worker's state for the manifold family. It takes records in rounds of three passes: gather queues
// the near pairs, findManifolds runs the kernels on the queues, and addEdges turns their verdicts into edges.
type narrowPhase struct {
	table *Table
	near  [roundSize]nearPair
	count int

	reused, computed, large kernelQueue
	glancing, restored      [roundSize]uint8 // indices in near
	computedCount           int              // manifolds computed afresh for the chunk

	firstTemporary, nextTemporary colliderIndex
	_                             [64]byte
}

// roundSize keeps a round's records in the nearest cache, and the kernels' lanes full.
const roundSize = 128

// nearPair is a candidate pair whose exact boxes overlap. Its colliders are in the manifold's order.
type nearPair struct {
	record   int32
	a, b     colliderIndex
	verdict  record.Verdict
	fresh    bool  // its local manifold was computed in this step
	gaveUp   bool  // the search for the place of its impact gave up
	oldFlags uint8 // the highest byte of its key's bits as the step began

	// If advance is not 0, the manifold is for B moved that many steps along its path, and gap is the gap before that.
	advance, gap float64
}

// collideManifolds updates a span of contacts, and returns how many manifolds it had to compute.
func (t *Table) collideManifolds(records span, out *edgeWriter, worker int) (computed int) {
	if records.first == records.end {
		return 0
	}
	np := &t.workers[worker]
	np.computedCount = 0
	for next := records.first; next < records.end; {
		next = np.gather(next, records.end)
		np.findManifolds()
		np.addEdges(out)
	}
	return np.computedCount
}

// gather begins a round with the records from next on, and returns the first that it has no room for. It blanks the
// records whose shapes are not near, and queues the others to have their manifolds reused or computed.
func (np *narrowPhase) gather(next, end int32) int32 {
	t := np.table
	keys, locals, impulses := t.now.keys[manifolds][:end], t.store.Env.LocalManifolds[:end], t.store.Env.ManifoldImpulses[:end]
	boxes, listed := t.pairs.Boxes, t.pairs.Colliders() > 0
	queues := [2]*kernelQueue{&np.computed, &np.reused}
	count, restored := uint8(0), np.restored[:0]
	np.nextTemporary = np.firstTemporary
	for ; next < end && count < roundSize; next++ {
		key, local, impulse := &keys[next], &locals[next], &impulses[next]
		before := key.bits
		key.bits = before&identity | keyBits(num.OneIf(before&withinTouch != 0)|num.OneIf(impulse.TotalNormal > 0))*wasTouching

		a, b := colliderIndex(key.pair.A()), colliderIndex(key.pair.B())
		var isNear bool
		if listed && key.pair.Plain() {
			isNear = measure.BoxesMeet(&boxes[key.pair.A()], &boxes[key.pair.B()])
		} else {
			a, b, isNear = np.collidersOf(key.pair)
		}
		if !isNear {
			local.Count, *impulse = 0, record.ManifoldImpulse{}
			continue
		}
		swap := (a ^ b) * colliderIndex(num.OneIf(local.Swapped))
		near := &np.near[count]
		near.record, near.a, near.b, near.fresh, near.gaveUp, near.oldFlags, near.advance = next, a^swap, b^swap, false, false, uint8(before>>56), 0
		reusable := num.OneIf(local.Count != 0) & num.OneIf(local.Reusable)
		if local.Restored && reusable != 0 {
			restored = append(restored, count)
		}
		queues[reusable].add(count, near)
		count++
	}
	np.count = int(count)
	for ids := range slices.Chunk(restored, record.Width) {
		np.rebuild(ids)
	}
	return next
}

// findManifolds gives every near pair a manifold and a verdict. It tries reuse first, and computes those that prove
// stale.
func (np *narrowPhase) findManifolds() {
	glancing := 0
	for i, id := range np.reused.run(&np.table.store.Env, np.table.store.Kernels.Reuse) {
		if near, verdict := &np.near[id%roundSize], np.reused.verdict(i); verdict == record.Stale {
			np.computed.add(id, near)
		} else {
			near.verdict, np.glancing[glancing] = verdict, id
			glancing += num.OneIf(verdict == record.Glancing)
		}
	}
	np.computedCount += np.computed.count
	np.anticipate(np.compute(glancing))
}

// addEdges applies the rules of the narrow phase to each near pair, sets its flags, and writes an edge if the solver
// must see it. A contact that is left out loses its impulses.
func (np *narrowPhase) addEdges(out *edgeWriter) {
	t := np.table
	keys, colliders, touchGaps := t.now.keys[manifolds], t.store.Env.Colliders, [2]tuning.Scale{tuning.TouchGap, tuning.ContactMargin}
	for i := 0; i < np.count; i++ {
		near := &np.near[i]
		local, a, b := &t.store.Env.LocalManifolds[near.record], &colliders[near.a], &colliders[near.b]
		if bits := &keys[near.record].bits; near.verdict == record.Clear || local.Hooked && !t.Hook.applyAnswer(local, *bits) ||
			len(t.Rides) > 0 && t.findRide(bits.shapeA(), bits.shapeB()) {
			t.store.Env.ManifoldImpulses[near.record] = record.ManifoldImpulse{}
			if (a.MayHaveSeams || b.MayHaveSeams) && near.fresh {
				local.Reusable = false // it has not been tested against seams
			}
			continue
		}
		key, m := &keys[near.record], &t.store.Env.Manifolds[near.record]
		gap := near.gap
		if near.advance == 0 {
			gap = m.Gap()
		}
		touching := num.OneIf(key.bits&wasTouching != 0)
		size := scaleOf(a, b)
		if local.Restitution > 0 && a.End == record.Fixed && local.Count == 2 && t.isLanding(near, size) && t.landAcrossSeams(local, m, key.pair) {
			near.fresh, local.Reusable = false, false // which skips the test that would hide it
			if gap = m.Gap(); gap >= record.NoPoint/2 {
				continue
			}
		}
		if near.fresh && (a.MayHaveSeams || b.MayHaveSeams) && np.applySeams(uint8(i)) {
			i-- // for its new verdict
			continue
		}
		touches := gap < float64(touchGaps[touching]*size)
		if local.OneWay || local.Kind == record.SurfaceContact {
			var needed bool
			if needed, touches = t.applySpecialRules(near, size, touches); !needed {
				t.store.Env.ManifoldImpulses[near.record] = record.ManifoldImpulse{}
				continue
			}
		}
		if gap > size.Touch() && t.isGhost(near, key.pair, gap) {
			t.store.Env.ManifoldImpulses[near.record] = record.ManifoldImpulse{}
			continue
		}
		key.bits |= keyBits(num.OneIf(touches)) * withinTouch
		if before := keyBits(near.oldFlags) << 56; gap < -t.leastEmbedding(before, size) {
			out.markEmbedded(key, embeddedAfter(before, -gap, float64(a.Margin+b.Margin)+size.Margin()))
		}
		m.Friction, m.Restitution, m.Scale = local.Friction, local.Restitution, float32(size)
		out.add(record.NewEdge(local.Kind, near.record, a.End, b.End))
	}
}

// applySeams hides a fresh manifold that lies on a seam, or replaces it, and reports whether it did either.
func (np *narrowPhase) applySeams(id uint8) bool {
	t, near := np.table, &np.near[id]
	local := &t.store.Env.LocalManifolds[near.record]
	var first, second side
	a, b := &first, &second
	if t.sides(a, b, t.now.keys[manifolds][near.record].pair); local.Swapped {
		a, b = b, a
	}
	piece := t.hidingSide(local, a, b, near.advance != 0)
	if piece == nil {
		return false
	}
	near.fresh, near.verdict, local.Reusable = false, record.Clear, false
	if local.Hidden = !t.replaceHidden(local, a, b, piece); !local.Hidden {
		impulse := &t.store.Env.ManifoldImpulses[near.record]
		impulse.Normal1, impulse.Normal2 = impulse.Normal1+impulse.Normal2, 0
		np.large.add(id, near)
		np.large.run(&t.store.Env, t.store.Kernels.Reuse)
		near.verdict = np.large.verdict(0) % record.Stale
		m := &t.store.Env.Manifolds[near.record] // whose gap is at the place of the impact, as in anticipate
		m.Gap1 += float32(near.advance * a.travel.Sub(b.travel).Dot(geom.V(m.NormalX, m.NormalY)))
		near.gap = m.Gap()
	}
	return true
}

// applySpecialRules applies the rules for one-way platforms, conveyors and rolling resistance. It reports
// whether the solver needs the contact, and whether the shapes still count as touching.
func (t *Table) applySpecialRules(near *nearPair, size tuning.Scale, touches bool) (needed, stillTouches bool) {
	key, local, m := &t.now.keys[manifolds][near.record], &t.store.Env.LocalManifolds[near.record], &t.store.Env.Manifolds[near.record]
	var first, second side
	a, b := &first, &second
	if t.sides(a, b, key.pair); local.Swapped {
		a, b = b, a
	}
	if local.Kind == record.SurfaceContact {
		t.describeSurface(a, b, &t.store.Env.Surfaces[near.record])
	}
	if !local.OneWay {
		return true, touches
	}
	// What has just risen through a platform is not touching it.
	normal, touching := geom.V(m.NormalX, m.NormalY), key.bits&wasTouching != 0
	rising := a.travel.Sub(b.travel).Dot(normal) < -size.Feature()
	return !t.passes(a, b, normal, m.Gap(), touching), touches && (touching || !rising)
}
