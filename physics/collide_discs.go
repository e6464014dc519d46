package physics

import (
	"github.com/jostle/jostle/internal/record"
)

// collideDiscs keeps the pairs of discs whose straight paths come within their margins.
// The kernels work out the rest.
func (w *World) collideDiscs(records span, out *edgeWriter) {
	now, list := &w.contacts.now, w.proxies.list
	keys, impulses := now.keys[discs][records.first:records.end], now.discImpulses[records.first:records.end]
	x := w.env.X
	y, vx, vy := w.env.Y[:len(x)], w.env.VX[:len(x)], w.env.VY[:len(x)]
	touchGaps := [2]float64{w.tol.touch, w.tol.margin}
	periodic := w.isPeriodic()
	for i := range keys {
		key, impulse := &keys[i], &impulses[i]
		a, b := &list[key.pair.A()], &list[key.pair.B()]
		offset := V(x[b.row]-x[a.row], y[b.row]-y[a.row])
		if periodic {
			offset = offset.Add(w.shift(key.pair.Image()))
		}
		distanceSq, radii := offset.LenSq(), a.reach+b.reach

		touching := oneIf(key.bits&near != 0) | oneIf(impulse.TotalNormal > 0)
		touchAt := radii + touchGaps[touching]
		key.bits = key.bits&identity | keyBits(touching)*wasTouching | keyBits(oneIf(distanceSq < touchAt*touchAt))*near

		limit := radii + a.margin + b.margin
		if excess := distanceSq - float64(limit*limit); excess >= 0 {
			travel := V(vx[b.row], vy[b.row]).Scale(b.span).Sub(V(vx[a.row], vy[a.row]).Scale(a.span))
			// The squared distance, less the limit's, is excess - 2 closing t + length t^2.
			closing, length := -offset.Dot(travel), travel.LenSq()
			atEnd := oneIf(excess+length < 2*closing)
			onTheWay := oneIf(closing > 0) & oneIf(closing < length) & oneIf(excess*length < closing*closing)
			if atEnd|onTheWay == 0 {
				*impulse = record.DiscImpulse{}
				continue
			}
		}
		kind := record.DiscContact + record.Kind(oneIf((a.flags|b.flags)&bouncy != 0))
		out.add(record.NewEdge(kind, records.first+int32(i), record.End(a.row), record.End(b.row)))
	}
}

// oneIf turns a condition into a number, where a branch on it would often be guessed wrong.
func oneIf(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}
