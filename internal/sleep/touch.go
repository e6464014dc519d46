package sleep

import (
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/store"
)

// WakeTouched wakes the sleepers that awake shapes reach in this step, and reports whether there were any.
func (sl *Sleepers) WakeTouched() bool {
	if sl.count == 0 {
		return false
	}
	sl.store.Workers.Run(sl.store.Chunks.Count, sl.jobs.findTouched)
	for i := range sl.chunks {
		sl.stack = append(sl.stack, sl.chunks[i].touched...)
	}
	found := len(sl.stack) > 0
	sl.wakeStacked()
	return found
}

// findTouched lists the sleepers that a chunk's shapes reach. Its test is the one that makes a contact, so a woken
// island joins the one that woke it, and the two later fall asleep together.
func (sl *Sleepers) findTouched(chunk, _ int) {
	state := &sl.chunks[chunk]
	if state.touched = state.touched[:0]; sl.pairs.Repeats(chunk) {
		return
	}
	for _, pair := range sl.pairs.Of(chunk) {
		if !pair.Fixed() {
			continue
		}
		p, other := &sl.store.Proxies.List[pair.A()], store.ShapeIndex(pair.B())
		owner, shift := sl.store.Shapes[other].Body, sl.store.Shift(pair.Image())
		if !sl.store.Bodies[owner].IsSleeper() || p.Flags&store.OnKinematic != 0 && !sl.store.IsMoving(p.Row) {
			continue
		}
		if box, _ := sl.store.Fixed.Box(int(pair.B())); !box.Shift(shift).Overlaps(sl.pairs.Boxes[pair.A()]) {
			continue
		}
		if sl.contacts.Hook.Vetoed(p.Shape, other) {
			continue
		}
		m := sl.store.Collide(p.Shape, other, shift)
		if m.Gap()-num.Larger(p.Travel().Dot(m.Normal()), 0) < float64(p.Margin)+sl.store.PairScale(p.Shape, other).Margin() && !sl.contacts.RestsBeside(pair, &m) {
			state.touched = append(state.touched, owner)
		}
	}
}
