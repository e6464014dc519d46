package pool

import (
	"time"

	"github.com/jostle/jostle/internal/num"
)

// A barrier waits for its slowest worker, so one that the system has set aside stalls them all. The governor watches
// for that. It then tries half the workers, and keeps to those unless they prove slower. Later it tries more again.
// The number of workers never affects a result.
const (
	// A verdict needs so much time and so many spans, a span being the time for which the pool is held: a step.
	windowTime, windowSpans = 20 * time.Millisecond, 3

	// Stalls of more than one part in stallShare of a window call for a trial.
	stallShare = 8

	// More workers are worth their cores if they take at most this share of the time.
	worthwhile = 0.85

	// After a trial that fails, so many windows pass before the next. That doubles with each failure, up to mostPatience.
	leastPatience, mostPatience = 8, 256
)

// governor chooses how many workers take part.
type governor struct {
	most, active int

	elapsed, stalled time.Duration // in this window
	spans            int

	before         int     // the workers before the present trial, or 0 if there is none
	spanBefore     float64 // and their mean span
	patience, wait int     // in windows
}

func newGovernor(workers int) governor {
	return governor{most: workers, active: workers, patience: leastPatience}
}

// observe takes a span, and the time for which workers were found stalled in it.
func (g *governor) observe(span, stalled time.Duration) {
	g.elapsed, g.stalled, g.spans = g.elapsed+span, g.stalled+stalled, g.spans+1
	if g.elapsed < windowTime || g.spans < windowSpans {
		return
	}
	mean, stalling := float64(g.elapsed)/float64(g.spans), g.stalled*stallShare > g.elapsed
	g.elapsed, g.stalled, g.spans = 0, 0, 0
	switch {
	case g.before != 0:
		g.judge(mean)
	case g.wait > 0:
		g.wait--
	case stalling && g.active > 1:
		g.before, g.spanBefore, g.active = g.active, mean, g.active/2
	case g.active < g.most:
		g.before, g.spanBefore, g.active = g.active, mean, min(2*g.active, g.most)
	}
}

// judge ends a trial.
func (g *governor) judge(mean float64) {
	fewer := g.active < g.before
	switch {
	case fewer && g.spanBefore > worthwhile*mean:
		g.wait = leastPatience * num.OneIf(g.active == 1) // fewer still may be better
	case !fewer && mean <= worthwhile*g.spanBefore:
		g.patience = leastPatience
	default:
		g.active, g.wait, g.patience = g.before, g.patience, min(2*g.patience, mostPatience)
	}
	g.before = 0
}
