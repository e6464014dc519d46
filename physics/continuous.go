package physics

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// continuous is scratch memory for the stage that keeps bodies from passing through each other. It leaves
// them touching, and the next step's contact stops or bounces them.
//
// First the workers, which only read poses, sweep the pairs that moved fast relative to each other.
// Then the impacts that they found are settled in order of time.
type continuous struct {
	needs    []sweepNeed // by proxy
	chunks   []fastChunk
	sweepers []sweeper // by worker
	packings []packing // by proxy
	index    laneIndex
	convoys  convoys
	halted   []record.BodyIndex
	jobs     struct{ survey, list, sweep pool.Job }

	sweeps int // pairs swept in the last step
}

// sweepNeed says how a shape's obstacles are found. It is 0 for a shape that needs no sweep of its own.
type sweepNeed uint8

const (
	fast    sweepNeed = 1 << iota // it stayed in its box, so the grid's pairs hold them
	stray                         // it left its box, and has to search
	crushed                       // it is deep in a fixed shape, and could get through however slow it is
)

type fastChunk struct {
	needs  sweepNeed      // of all its shapes together
	strays []record.Proxy // ascending
	survey straySurvey

	targets []record.Proxy // its part of the index
	boxes   []geom.AABB
	found   sweepResults
	_       [64]byte
}

// isCalm reports whether a chunk has only discs, which began the step within the reach of their contacts
// and end it slowly. It reads just the velocities, which are in cache when the proxies are not.
func (w *World) isCalm(chunk int) bool {
	if w.pairs.Outran(chunk) || w.store.Summaries[chunk].LeastDisc == 0 {
		return false
	}
	first, end := w.store.Chunks.Range(chunk)
	vx, vy, limit := w.store.Env.VX[first:end], w.store.Env.VY[first:end], tuning.FastTravel*w.store.Summaries[chunk].LeastDisc/w.store.Env.Dt
	for i := range vx {
		if V(vx[i], vy[i]).LenSq() > limit*limit {
			return false
		}
	}
	return true
}

// noteFast gives the shapes of a chunk their needs.
func (w *World) noteFast(chunk int) {
	share, list, needs, calm := &w.continuous.chunks[chunk], w.store.Proxies.List, w.continuous.needs, w.isCalm(chunk)
	first, end := w.store.Proxies.Starts[chunk], w.store.Proxies.Starts[chunk+1]
	share.strays, share.needs = share.strays[:0], 0
	clear(needs[first:end])
	for _, i := range w.contacts.LeftToSweep(chunk) {
		needs[i], share.needs = fast, fast
	}
	for i := first; i < end && !calm; i++ {
		if p := &list[i]; w.store.IsFast(p) {
			if needs[i] = fast; w.hasStrayed(p) {
				needs[i], share.strays = stray, buffer.Append(share.strays, i, int(end-first))
			}
			share.needs |= needs[i]
		}
	}
	for i, gap := range w.contacts.TouchingFixed(chunk) {
		if p := &list[i]; p.IsCrushed(gap) || calm && w.store.IsFast(p) {
			needs[i] |= crushed
			share.needs |= crushed
		}
	}
}

// hasStrayed reports whether a shape went, or set out to go, further than its box.
func (w *World) hasStrayed(p *store.Proxy) bool {
	moved, ahead := w.store.Moved(p), w.store.LookAhead(p)
	room := float64(p.Margin) + float64(tuning.EscapeTravel*p.Thickness()) - p.Swing(w.store.Env.Turn[p.Row])
	return room < 0 || ahead != p.Travel() ||
		moved.X > num.Larger(ahead.X, 0)+room || moved.X < num.Smaller(ahead.X, 0)-room ||
		moved.Y > num.Larger(ahead.Y, 0)+room || moved.Y < num.Smaller(ahead.Y, 0)-room
}

// sweepFast stops the bodies that the solver took through others. It leaves the halted ones, which are ascending, where they are.
func (w *World) sweepFast(halted []record.BodyIndex) {
	c := &w.continuous
	c.halted = halted
	if c.sweeps = 0; w.config.DisableContinuous {
		return
	}
	var needs sweepNeed
	for i := range c.chunks {
		needs |= c.chunks[i].needs
	}
	if needs == 0 {
		return
	}
	if c.sweepers == nil {
		c.jobs.survey, c.jobs.list, c.jobs.sweep = w.surveyStrays, w.listTargets, w.sweepChunk
		c.sweepers = make([]sweeper, w.store.Workers.Workers())
		for i := range c.sweepers {
			c.sweepers[i].w = w
		}
	}
	w.notePacking()
	w.indexForStrays(needs&stray != 0)
	w.store.Workers.Run(w.store.Chunks.Count, c.jobs.sweep)
	w.settleImpacts()
}

// sweepChunk finds the impacts of a chunk's pairs and of its strays.
func (w *World) sweepChunk(chunk, worker int) {
	c := &w.continuous
	share, s := &c.chunks[chunk], &c.sweepers[worker]
	s.begin(&share.found)
	for _, pair := range w.pairs.Of(chunk) {
		both := c.needs[pair.A()]
		if !pair.Fixed() {
			both = (both | c.needs[pair.B()]) &^ crushed
		}
		if both != 0 && both&stray == 0 {
			s.sweepPair(pair)
		}
	}
	nearFixed := len(share.strays) > 0 && w.holdsFixed(share.survey.all)
	for _, i := range share.strays {
		s.sweepStray(i, nearFixed)
	}
}

func (w *World) wasHalted(row record.Row) bool {
	_, found := slices.BinarySearch(w.continuous.halted, w.store.Env.Body[row])
	return found
}

// prepareSweeps sizes the arrays for a step, whenever the proxies have been listed.
func (w *World) prepareSweeps() {
	c := &w.continuous
	c.chunks, c.needs = buffer.Extended(c.chunks, w.store.Chunks.Count), buffer.Sized(c.needs, len(w.store.Proxies.List))
}

// sweepCount returns the number of pairs that the last step swept.
func (w *World) sweepCount() int { return w.continuous.sweeps }
