package physics

import (
	"math"

	"github.com/jostle/jostle/internal/record"
)

// Sound calls can still make motion grow without bound: a bead on a spinning rod does, and so do joints
// that fight each other. Such a body is halted before it overflows, since one NaN would spread through
// its island and into every later snapshot.

// isRunaway is also true of a NaN.
func (w *World) isRunaway(row record.Row) bool {
	c := &w.env.Columns
	return !(runawayMeasure(c.X[row], c.Y[row], c.VX[row], c.VY[row], c.Spin[row]) <= runawayLimit*runawayLimit)
}

func runawayMeasure(x, y, vx, vy, spin float64) float64 {
	return V(x, y).LenSq() + V(vx, vy).LenSq() + float64(spin*spin)
}

// mayHoldRunaway is a quick test of a whole chunk.
func (w *World) mayHoldRunaway(chunk int) bool {
	first, end := w.chunks.Range(chunk)
	c, sum := &w.env.Columns, 0.0
	x := c.X[first:end]
	y, vx, vy, spin := c.Y[first:][:len(x)], c.VX[first:][:len(x)], c.VY[first:][:len(x)], c.Spin[first:][:len(x)]
	for i := range x {
		sum += runawayMeasure(x[i], y[i], vx[i], vy[i], spin[i])
	}
	return !(sum <= runawayLimit*runawayLimit)
}

// haltRunaways puts each runaway back where the step found it, at rest.
func (w *World) haltRunaways() {
	suspected := false
	for i := range w.contacts.chunks {
		suspected = suspected || w.contacts.chunks[i].runaway
	}
	if w.halted = 0; !suspected {
		return
	}
	for _, edges := range w.contacts.edgesByChunk {
		for _, e := range edges {
			if w.isRunawayEnd(e.A) || w.isRunawayEnd(e.B) {
				w.forgetImpulses(e)
			}
		}
	}
	proxies := w.proxies.list
	for row := range record.Row(w.chunks.Rows) {
		for len(proxies) > 0 && proxies[0].row < row {
			proxies = proxies[1:]
		}
		if !w.isRunaway(row) {
			continue
		}
		var start Vec // nothing remembers that of a body with no shapes
		if len(proxies) > 0 && proxies[0].row == row {
			start = proxies[0].center
		}
		w.halt(row, start)
	}
}

func (w *World) isRunawayEnd(end record.End) bool {
	if end < record.Fixed {
		return w.isRunaway(end.DrivenRow())
	}
	return end != record.Fixed && w.isRunaway(record.Row(end))
}

func (w *World) forgetImpulses(e record.Edge) {
	switch i := e.Index(); {
	case w.contacts.keyOf(e) == nil:
		w.env.JointMemories[i], w.env.JointImpulses[i] = record.JointMemory{}, record.JointImpulses{}
	case familyOfKind(e.Kind()) == discs:
		w.env.DiscImpulses[i] = record.DiscImpulse{}
	default:
		w.env.ManifoldImpulses[i] = record.ManifoldImpulse{}
	}
}

func (w *World) halt(row record.Row, at Vec) {
	c := &w.env.Columns
	c.X[row], c.Y[row], c.VX[row], c.VY[row], c.Spin[row], w.env.Turn[row] = at.X, at.Y, 0, 0, 0, 0
	if !isUnit(V(c.Cos[row], c.Sin[row])) {
		c.Cos[row], c.Sin[row] = 1, 0
	}
	w.halted++
}

// capped keeps the result of a push within the limits on input.
func capped(x float64) float64 { return math.Copysign(min(math.Abs(x), maxValue), x) }
