package cellsort

import (
	"math/bits"
	"slices"

	"github.com/jostle/jostle/geom"
)

// Spread estimates the size of the area that some points fill. It uses quantiles of a sample, so outliers do not count.
func Spread(count int, at func(i int) geom.Vec) geom.Vec {
	const samples = 64
	var xs, ys [samples]float64
	for i := range uint32(samples) {
		p := at(int(uint64(i*0x9e3779b9) * uint64(count) >> 32)) // a golden-ratio stride, which no lattice lines up with
		xs[i], ys[i] = p.X, p.Y
	}
	slices.Sort(xs[:])
	slices.Sort(ys[:])
	const low, high = samples / 8, samples - samples/8
	return geom.V(xs[high]-xs[low], ys[high]-ys[low]).Scale(float64(samples) / (high - low))
}

// Axes returns those of a table that has about as many cells as items, and is shaped like an area of the given size.
// The origin matters only if there is a period.
func Axes(size, origin, period geom.Vec, cell float64, items int) (x, y Axis) {
	columns, rows := 1, 1
	for range bits.Len(uint(items)) {
		if (size.X+cell)*float64(rows) >= (size.Y+cell)*float64(columns) {
			columns *= 2
		} else {
			rows *= 2
		}
	}
	if period == (geom.Vec{}) {
		origin = geom.Vec{}
	}
	return fitAxis(origin.X, period.X, cell, columns), fitAxis(origin.Y, period.Y, cell, rows)
}

// fitAxis returns an axis of a power of two of cells: as many as are given, or as fit in the period.
func fitAxis(origin, period, cell float64, cells int) Axis {
	cell = max(cell, 1e-12*period) // so that the number of a cell never saturates on a periodic axis
	for period != 0 && cells > 1 && float64(cells)*cell > period {
		cells /= 2
	}
	return NewAxis(origin, period, cell, cells)
}
