package physics

import (
	"math"

	"github.com/jostle/jostle/internal/record"
)

// Sound calls can still make motion grow without bound: a bead on a spinning rod does, and so do joints
// that fight each other. Such a body is halted before it overflows, since one NaN would spread through
// its island and into every later snapshot.

// mayHoldRunaway reports whether some rows, taken together, are past the limit or have turned so far that
// rounding may have spoiled a rotation. It is also true of a NaN.
func (w *World) mayHoldRunaway(first, end int) bool {
	const safeTurn = 1e9
	c := &w.env
	x := c.X[first:end]
	y, vx, vy, spin, turn := c.Y[first:][:len(x)], c.VX[first:][:len(x)], c.VY[first:][:len(x)], c.Spin[first:][:len(x)], c.Turn[first:][:len(x)]
	var size, turned float64
	for i := range x {
		size += V(x[i], y[i]).LenSq() + V(vx[i], vy[i]).LenSq() + float64(spin[i]*spin[i])
		turned += float64(turn[i] * turn[i])
	}
	return !(size <= runawayLimit*runawayLimit && turned <= safeTurn*safeTurn)
}

func (w *World) isRunaway(row record.Row) bool {
	spin := w.env.Spin[row]
	size := w.center(row).LenSq() + w.velocity(row).LenSq() + float64(spin*spin)
	return !(size <= runawayLimit*runawayLimit && math.Abs(V(w.env.Cos[row], w.env.Sin[row]).LenSq()-1) < 1e-6)
}

// haltRunaways puts each runaway back where the step found it, at rest. So it does the rest of its
// island, which was solved against numbers that had overflowed.
func (w *World) haltRunaways() {
	suspected := false
	for i := range w.contacts.chunks {
		suspected = suspected || w.contacts.chunks[i].runaway
	}
	if w.halted = 0; !suspected {
		return
	}
	spoiled := make([]bool, w.chunks.Rows) // by an island's lowest row
	for row := range w.chunks.Rows {
		if w.isRunaway(record.Row(row)) {
			spoiled[w.solver.Island(record.Row(row))] = true
		}
	}
	for _, edges := range w.contacts.edgesByChunk {
		for _, e := range edges {
			if spoiled[w.solver.Island(record.Row(max(e.A, e.B)))] {
				w.forgetImpulses(e)
			}
		}
	}
	proxies := w.proxies.list
	for row := range record.Row(w.chunks.Rows) {
		for len(proxies) > 0 && proxies[0].row < row {
			proxies = proxies[1:]
		}
		if !spoiled[w.solver.Island(row)] {
			continue
		}
		start := w.center(row) // nothing remembers that of a body with no shapes
		if len(proxies) > 0 && proxies[0].row == row {
			start = proxies[0].center
		} else if !inRange(start) {
			start = Vec{}
		}
		w.halt(row, start)
	}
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
