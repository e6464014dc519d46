package store

import (
	"iter"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// IsPeriodic reports whether either axis wraps round.
func (st *Store) IsPeriodic() bool { return st.Period != geom.Vec{} }

// Shift returns how far away an image of a shape is seen.
func (st *Store) Shift(image record.Image) geom.Vec {
	return geom.V(float64(float64(image.X)*st.Period.X), float64(float64(image.Y)*st.Period.Y))
}

// Shifts lists the offsets of all periodic images, zero first.
func (st *Store) Shifts() iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		steps := [...]int8{0, -1, 1}
		for _, y := range steps[:1+2*num.OneIf(st.Period.Y != 0)] {
			for _, x := range steps[:1+2*num.OneIf(st.Period.X != 0)] {
				if !yield(st.Shift(record.Image{X: x, Y: y})) {
					return
				}
			}
		}
	}
}

// ImagesAround yields the offsets of the copy of the world that holds a point, and of those next to it.
func (st *Store) ImagesAround(point geom.Vec) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		var lap geom.Vec
		if st.Period.X != 0 {
			lap.X = math.Floor((point.X - st.Origin.X) / st.Period.X)
		}
		if st.Period.Y != 0 {
			lap.Y = math.Floor((point.Y - st.Origin.Y) / st.Period.Y)
		}
		steps := [...]float64{0, -1, 1}
		for _, y := range steps[:1+2*num.OneIf(st.Period.Y != 0)] {
			for _, x := range steps[:1+2*num.OneIf(st.Period.X != 0)] {
				if !yield(geom.V(float64((lap.X+x)*st.Period.X), float64((lap.Y+y)*st.Period.Y))) {
					return
				}
			}
		}
	}
}

// NearestImage returns the shortest offset that differs from the given one by whole periods.
func (st *Store) NearestImage(offset geom.Vec) geom.Vec {
	nearest := func(x, period float64) float64 {
		if period == 0 {
			return x
		}
		return x - float64(period*math.Floor(x/period+0.5))
	}
	return geom.V(nearest(offset.X, st.Period.X), nearest(offset.Y, st.Period.Y))
}

// wrap brings a moving body back between periodic sides.
func (st *Store) wrap(row record.Row) {
	x := wrapAxis(&st.Env.X[row], st.Origin.X, st.Period.X)
	y := wrapAxis(&st.Env.Y[row], st.Origin.Y, st.Period.Y)
	if x|y != 0 {
		b := st.BodyAt(row)
		b.Laps = (b.Laps+x)&3 | (b.Laps>>2+y)&3<<2
	}
}

// wrapAxis returns the number of periods that it took off x, modulo 4.
func wrapAxis(x *float64, low, period float64) uint8 {
	if period == 0 || *x >= low && *x < low+period {
		return 0
	}
	laps := math.Floor((*x - low) / period)
	if !(math.Abs(laps) < 1<<52) {
		*x = low
		return 0
	}
	if *x -= float64(laps * period); *x >= low+period {
		laps++
	}
	if !(*x >= low && *x < low+period) { // by rounding
		*x = low
	}
	return uint8(int64(laps) & 3)
}

func (st *Store) wrapChunk(chunk, _ int) {
	first, end := st.Chunks.Range(chunk)
	for row := first; row < end; row++ {
		st.wrap(record.Row(row))
	}
}

// LapBits returns the bits of a body's laps that belong to periodic axes.
func (st *Store) LapBits() uint8 {
	return uint8(3*num.OneIf(st.Period.X != 0) | 12*num.OneIf(st.Period.Y != 0))
}

// WrapAll brings every awake body back between the periodic sides.
func (st *Store) WrapAll() { st.Workers.Run(st.Chunks.Count, st.jobs.wrap) }

// Wrapped returns the image of a point that lies between the periodic sides.
func (st *Store) Wrapped(p geom.Vec) geom.Vec {
	wrapAxis(&p.X, st.Origin.X, st.Period.X)
	wrapAxis(&p.Y, st.Origin.Y, st.Period.Y)
	return p
}
