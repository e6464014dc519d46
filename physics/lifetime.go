package physics

import (
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// lifetimes holds when bodies expire. It is a plain column, scanned only in a step in which one may:
// that is cheaper than a heap when many do, and gives them in the order of Index.
type lifetimes struct {
	ends    []float64 // by body, in simulated seconds; 0 or missing for never
	soonest float64   // no later than any of them
}

// set gives a body the time at which it expires, or 0 for never.
func (l *lifetimes) set(index record.BodyIndex, end float64) {
	if had := len(l.ends); int(index) >= had {
		if end == 0 {
			return
		}
		l.ends = buffer.Extended(l.ends, int(index)+1)
		clear(l.ends[had:])
	}
	if l.ends[index] = end; end != 0 {
		l.soonest = min(l.soonest, end)
	}
}

// startLife starts a new body's lifetime, and notes that it may be asleep in a sink.
func (w *World) startLife(index record.BodyIndex, def *BodyDef) {
	w.flow.lifetimes.set(index, float64((w.time+def.Lifetime)*float64(num.OneIf(def.Lifetime > 0))))
	if def.Asleep && w.flow.sinkHandles.Len() > 0 {
		w.flow.newSleepers = append(w.flow.newSleepers, w.bodyHandle(index))
	}
}

// lifeLeft returns the seconds until a body expires, or 0 if it never does.
func (w *World) lifeLeft(index record.BodyIndex) float64 {
	if ends := w.flow.lifetimes.ends; int(index) < len(ends) && ends[index] != 0 {
		return min(max(ends[index]-w.time, tuning.MinValue), tuning.MaxValue)
	}
	return 0
}

// expire removes the bodies whose lifetimes have ended.
func (w *World) expire() {
	const rounding = 1e-3 // of a step: 60 steps of 1/60 s must end a life of 1 s
	l, now := &w.flow.lifetimes, w.time+float64(rounding*w.store.Env.Dt)
	if now < l.soonest {
		return
	}
	l.soonest = math.Inf(1)
	for index, end := range l.ends {
		switch {
		case end > now:
			l.soonest = num.Smaller(l.soonest, end)
		case end != 0:
			l.ends[index] = 0
			if handle, alive := w.store.BodyHandles.At(uint32(index)); alive {
				w.removeAndReport(Body{handle}, Sink{})
			}
		}
	}
}
