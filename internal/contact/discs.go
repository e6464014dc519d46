package contact

import (
	"math"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/tuning"
)

// collideDiscs updates the flags of a span of plain discs, and writes an edge for each pair whose straight paths come
// within their margins. A pair that touched in the last step counts as touching up to a wider gap, so that events do
// not flicker.
func (t *Table) collideDiscs(records span, out *edgeWriter) {
	now, list := &t.now, t.store.Proxies.List
	keys, impulses := now.keys[discs][records.first:records.end], now.discImpulses[records.first:records.end]
	touchGaps := [2]tuning.Scale{tuning.TouchGap, tuning.ContactMargin}
	periodic := t.store.IsPeriodic()
	for i := range keys {
		key, impulse := &keys[i], &impulses[i]
		a, b := &list[key.pair.A()], &list[key.pair.B()]
		offset := b.Center.Sub(a.Center)
		if periodic {
			offset = offset.Add(t.store.Shift(key.pair.Image()))
		}
		distanceSq, radii := offset.LenSq(), a.Reach+b.Reach
		size := t.store.ScaleFor(2 * min(a.Reach, b.Reach))

		touching := num.OneIf(key.bits&withinTouch != 0) | num.OneIf(impulse.TotalNormal > 0)
		touchAt := radii + float64(touchGaps[touching]*size)
		before := key.bits
		key.bits = key.bits&identity | keyBits(touching)*wasTouching | keyBits(num.OneIf(distanceSq < touchAt*touchAt))*withinTouch

		limit := radii + float64(a.Margin+b.Margin) + size.Margin()
		if excess := distanceSq - float64(limit*limit); excess >= 0 {
			travel := b.Travel().Sub(a.Travel())
			// The squared distance, less the limit's, is excess - 2 closing t + length t^2.
			closing, length := -offset.Dot(travel), travel.LenSq()
			atEnd := num.OneIf(excess+length < 2*closing)
			onTheWay := num.OneIf(closing > 0) & num.OneIf(closing < length) & num.OneIf(excess*length < closing*closing)
			if atEnd|onTheWay == 0 || (a.Outpaces() || b.Outpaces()) && !t.anticipates(key.pair, math.Sqrt(distanceSq)-radii) {
				*impulse = record.DiscImpulse{}
				continue
			}
		}
		if len(t.Rides) > 0 && t.findRide(a.Shape, b.Shape) {
			*impulse = record.DiscImpulse{}
			continue
		}
		if deep := radii - t.leastEmbedding(before, size); distanceSq < deep*deep && deep > 0 {
			out.markEmbedded(key, embeddedAfter(before, radii-math.Sqrt(distanceSq), limit-radii))
		}
		kind := record.DiscContact + record.Kind(num.OneIf((a.Flags|b.Flags)&store.Bouncy != 0))
		out.add(record.NewEdge(kind, records.first+int32(i), record.End(a.Row), record.End(b.Row)))
	}
}

// anticipates reports whether two discs, of which one outpaces its box, are near enough for a contact.
func (t *Table) anticipates(pair record.Pair, gap float64) bool {
	return gap <= furthestContact(num.Smaller(t.store.Proxies.List[pair.A()].Reach, t.store.Proxies.List[pair.B()].Reach)) && t.pairs.BoxesMeet(pair)
}
