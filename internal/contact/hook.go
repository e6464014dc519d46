package contact

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// Hook asks the user about the pairs that have a hooked shape, once for each pair in an inner step, and keeps the
// answers for the stages. Workers only read those. The near pairs are asked about before anything wakes or collides,
// and any other pair when a sweep is about to stop it.
type Hook struct {
	table   *Table
	ask     func(Question) Answer // nil unless the step has both a hook and a hooked shape
	answers answerSet

	// Scratch.
	found [][]hookedPair // by chunk
	all   []hookedPair
	find  pool.Job
}

// Question describes two shapes that may touch. A is hooked, and has the lower index if both are.
type Question struct {
	A, B                    store.ShapeIndex
	Point, Normal, Velocity geom.Vec // the last is B's relative to A's, at the point
	Gap                     float64
	Usual                   Answer
}

// Answer is how a pair is to be treated.
type Answer struct {
	Friction, Restitution, SurfaceSpeed float64
	Veto                                bool
}

// hookedPair is one image of a near pair that has yet to be asked about.
type hookedPair struct {
	shapes ShapePair
	shift  geom.Vec // of the higher shape
	gap    float64
}

// Begin forgets the answers of the last inner step, and takes the function for this one, which may be nil.
func (h *Hook) Begin(ask func(Question) Answer) {
	if h.ask = nil; h.table.store.HookedShapes > 0 {
		h.ask = ask
	}
	h.answers.reset()
}

// Active reports whether the present step asks anything.
func (h *Hook) Active() bool { return h.ask != nil }

// Concerns reports whether the hook has a say about two shapes in this step.
func (h *Hook) Concerns(a, b store.ShapeIndex) bool {
	return h.ask != nil && h.table.store.EitherHooked(a, b)
}

// Vetoed reports whether the hook has vetoed two shapes in this step. Workers may call it.
func (h *Hook) Vetoed(a, b store.ShapeIndex) bool { return h.ask != nil && h.wasVetoed(a, b) }

func (h *Hook) wasVetoed(a, b store.ShapeIndex) bool {
	answer := h.answers.find(PairOf(a, b))
	return answer != nil && answer.Veto
}

// AskNear asks about the near pairs that have no answer yet, in the order of their shapes. It follows each search for
// pairs.
func (h *Hook) AskNear() {
	st := h.table.store
	h.found, h.all = buffer.Extended(h.found, st.Chunks.Count), h.all[:0]
	st.Workers.Run(len(h.found), h.find)
	for _, found := range h.found {
		h.all = append(h.all, found...)
	}
	slices.SortFunc(h.all, func(a, b hookedPair) int { // the nearest image stands for a pair
		if a.shapes != b.shapes {
			return cmp.Compare(a.shapes, b.shapes)
		}
		return cmp.Or(cmp.Compare(a.gap, b.gap), cmp.Compare(a.shift.X, b.shift.X), cmp.Compare(a.shift.Y, b.shift.Y))
	})
	for _, p := range h.all {
		low, high := p.shapes.Low(), p.shapes.High()
		pose := st.Pose(st.Row(st.Shapes[high].Body))
		pose.Position = pose.Position.Add(p.shift)
		h.Allows(low, high, st.Pose(st.Row(st.Shapes[low].Body)), pose)
	}
}

// findNear lists a chunk's hooked pairs that could get a contact or wake a sleeper. Its tests are exact, so the
// broad phase's margins do not show.
func (h *Hook) findNear(chunk, _ int) {
	st, pairs, found := h.table.store, h.table.pairs, h.found[chunk][:0]
	list, traits := st.Proxies.List, st.Catalog.Traits
	for _, pair := range pairs.Of(chunk) {
		if familyOf(st.Proxies.Families, pair) == discs {
			continue
		}
		a, b := &list[pair.A()], &store.Proxy{Shape: store.ShapeIndex(pair.B())} // a fixed shape has no travel or margin
		if !pair.Fixed() {
			if b = &list[pair.B()]; !traits[st.Proxies.Traits[pair.A()]].Hooked && !traits[st.Proxies.Traits[pair.B()]].Hooked {
				continue
			}
		} else if !st.EitherHooked(a.Shape, b.Shape) || a.Flags&store.OnKinematic != 0 && !st.IsMoving(a.Row) {
			continue
		}
		near := hookedPair{shapes: PairOf(a.Shape, b.Shape), shift: st.Shift(pair.Image())}
		if !pairs.BoxesMeet(pair) || h.answers.find(near.shapes) != nil {
			continue
		}
		if b.Shape < a.Shape {
			near.shift = geom.Vec{}.Sub(near.shift)
		}
		// Twice the margins, since a reused manifold's gap is not exact.
		margins := 2 * (float64(a.Margin) + float64(b.Margin) + st.PairScale(a.Shape, b.Shape).Margin())
		near.gap = st.Collide(near.shapes.Low(), near.shapes.High(), near.shift).Gap()
		if near.gap < float64(b.Travel().Sub(a.Travel()).Len()*num.Larger(st.Env.Horizon, 1))+float64(margins) {
			found = append(found, near)
		}
	}
	h.found[chunk] = found
}

// Allows reports whether two shapes that the hook concerns may touch. If they have no answer yet it asks, with their
// bodies at the given poses, so only the goroutine that steps may call it.
func (h *Hook) Allows(a, b store.ShapeIndex, poseA, poseB geom.Pose) bool {
	shapes := PairOf(a, b)
	if answer := h.answers.find(shapes); answer != nil {
		return !answer.Veto
	}
	if st := h.table.store; st.TraitsOf(b).Hooked && (b < a || !st.TraitsOf(a).Hooked) {
		a, b, poseA, poseB = b, a, poseB, poseA
	}
	answer := h.ask(questionOf(h.table.store, a, b, poseA, poseB))
	h.table.byBody.awake.Invalidate() // which the hook may have built from a half-made step
	h.answers.add(shapes, answer)
	return !answer.Veto
}

// applyAnswer gives a hooked pair's manifold the materials for this step, and reports whether it may have a contact.
// A pair that was too far apart to be asked about is left to the sweeps.
func (h *Hook) applyAnswer(local *record.LocalManifold, bits keyBits) bool {
	a, b := h.table.store.TraitsOf(bits.shapeA()), h.table.store.TraitsOf(bits.shapeB())
	if h.ask == nil {
		mixMaterials(local, a, b) // an earlier step may have had a hook
		return true
	}
	answer := h.answers.find(bits.shapePair())
	if answer == nil || answer.Veto {
		return false
	}
	setMaterials(local, *answer, a.RollingResistance+b.RollingResistance > 0)
	return true
}
