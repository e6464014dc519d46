package kernel

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// These are a pedestrian's look around. None has a branch that depends on the neighbours, since none
// could be predicted.

func sift(v *record.View, walkers []record.Walker) { SiftMore(v, walkers, geom.Vec{}) }

// SiftMore is Searches.Sift for any view: one that lists some walkers already, has too many in its runs,
// or is of a periodic world.
func SiftMore(v *record.View, all []record.Walker, period geom.Vec) {
	from, lead, reachSq, count, periodic := v.From, v.Lead, v.RadiusSq, v.Count, period != geom.Vec{}
	for _, run := range v.Runs[:v.RunCount] {
		walkers := all[run.First:min(run.End, run.First+int32(record.MaxSeen-count))]
		for k := range walkers {
			offset, i := walkers[k].Position.Sub(from), uint(count)%record.MaxSeen
			if periodic {
				offset = geom.V(Shortest(offset.X, period.X), Shortest(offset.Y, period.Y))
			}
			v.X[i], v.Y[i], v.Index[i] = offset.X, offset.Y, int64(run.First)+int64(k)
			count += num.OneIf(offset.Sub(lead).LenSq() < reachSq)
		}
	}
	v.Count = count
}

// Shortest returns the number nearest to 0 that differs from x by whole periods. A period of 0 is none.
func Shortest(x, period float64) float64 {
	if period == 0 || 2*math.Abs(x) <= period {
		return x
	}
	return x - float64(period*math.Floor(x/period+0.5))
}

func bend(v *record.View, walkers []record.Walker) {
	model, route := &v.Model, v.Direction
	var away geom.Vec
	sidestep, crowding := 0.0, 0.0
	for i, index := range v.Index[:v.Count] {
		other, offset := &walkers[index], v.Offset(i)
		distance, width := offset.Len(), v.Radius+float64(other.Radius)
		gap := distance - width
		v.Gap[i], v.Width[i] = gap, width
		weight, along := decay(gap*model.PerRange)/(distance+record.Tiny), route.Dot(offset)
		ahead := negative(record.Tiny - along)
		away = away.AddScaled(offset, weight)
		crowding += math.Float64frombits(math.Float64bits(along*weight) & ahead)

		left, nearness := route.Cross(offset), model.Ahead-gap
		heeded := ahead & negative(-nearness) & negative(math.Abs(left)-width-model.Aside) &
			negative(route.Dot(geom.V(float64(other.HeadingX), float64(other.HeadingY)))-model.Oncoming)
		sidestep += math.Float64frombits(math.Float64bits(math.Copysign(nearness, left+model.Bias)) & heeded)
	}
	v.Away, v.Sidestep, v.Crowding = away, sidestep, crowding
}

func gapAhead(v *record.View) float64 {
	const none = 0x7ff << 52 // infinity
	least, direction := int64(none), v.Direction
	for i := range v.Count {
		inWay := negative(record.Tiny-direction.Dot(v.Offset(i))) & negative(math.Abs(direction.Cross(v.Offset(i)))-v.Width[i])
		least = min(least, int64(math.Float64bits(v.Gap[i])&inWay|none&^inWay))
	}
	return math.Float64frombits(uint64(least))
}

// negative returns all ones if x has its sign bit set, and otherwise zero.
func negative(x float64) uint64 { return uint64(int64(math.Float64bits(x)) >> 63) }

// decay stands in for exp(-x) with (1 - x/16)^16, which is within 0.02 of it for positive x.
func decay(x float64) float64 {
	y := 1 - float64(x*(1.0/16))
	y = math.Float64frombits(math.Float64bits(y) &^ negative(y))
	y *= y
	y *= y
	y *= y
	return float64(y * y)
}
