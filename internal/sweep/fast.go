package sweep

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/candidate"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// need says why a shape must be swept, and so how its obstacles are found. It is 0 if the shape needs no sweep of
// its own.
type need uint8

const (
	fast    need = 1 << iota // it stayed in its box, so its candidate pairs hold its obstacles
	escaped                  // it left its box, and has to search
	crushed                  // it is deep in a fixed shape, and could get through however slow it is
)

// Classify finds which of a chunk's shapes need a sweep. Workers may call it for different chunks at once.
func (sw *Sweeper) Classify(chunk int) {
	state, list, needs, calm := &sw.chunks[chunk], sw.store.Proxies.List, sw.needs, sw.isCalm(chunk)
	first, end := sw.store.Proxies.Starts[chunk], sw.store.Proxies.Starts[chunk+1]
	state.escapees, state.needs = state.escapees[:0], 0
	env := &sw.store.Env // a margin allows for the sag of a fall, up to the shape's reach
	state.slowStay = !calm && (env.Gravity == 0 || env.HasDragOrGravityScale == 0 && env.Gravity*env.Dt*env.Dt <= sw.store.Summaries[chunk].LeastThickness)
	clear(needs[first:end])
	for _, i := range sw.contacts.LeftToSweep(chunk) {
		needs[i], state.needs = fast, fast
	}
	x, y, turn := env.X, env.Y, env.Turn
	for i := first; i < end && !calm; i++ {
		if p := &list[i]; store.Exceeds(geom.V(x[p.Row], y[p.Row]).Sub(p.Center), p.Swing(turn[p.Row]), float64(tuning.FastTravel*p.Thickness())) {
			if needs[i] = fast; sw.hasEscaped(p) {
				needs[i], state.escapees = escaped, buffer.Append(state.escapees, i, int(end-first))
			}
			state.needs |= needs[i]
		}
	}
	for i, gap := range sw.contacts.TouchingFixed(chunk) {
		if p := &list[i]; p.IsCrushed(gap) || calm && sw.store.IsFast(p) {
			needs[i] |= crushed
			state.needs |= crushed
		}
	}
}

// isCalm reports whether a chunk has only discs, which began the step no faster than their contacts look ahead, and
// end it slowly. It reads just the velocities, which are in cache when the proxies are not.
func (sw *Sweeper) isCalm(chunk int) bool {
	if sw.pairs.Outran(chunk) || sw.store.Summaries[chunk].LeastDisc == 0 {
		return false
	}
	first, end := sw.store.Chunks.Range(chunk)
	vx, vy, limit := sw.store.Env.VX[first:end], sw.store.Env.VY[first:end], tuning.FastTravel*sw.store.Summaries[chunk].LeastDisc/sw.store.Env.Dt
	for i := range vx {
		if geom.V(vx[i], vy[i]).LenSq() > limit*limit {
			return false
		}
	}
	return true
}

// hasEscaped reports whether a shape went, or set out to go, further than its box.
func (sw *Sweeper) hasEscaped(p *store.Proxy) bool {
	moved, ahead := sw.store.Moved(p), sw.store.LookAhead(p)
	room := float64(p.Margin) + float64(tuning.EscapeTravel*p.Thickness()) - p.Swing(sw.store.Env.Turn[p.Row])
	return ahead != p.Travel() || candidate.Leaves(moved, ahead, room)
}
