package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/broadphase"
)

// chooseCell returns the cell for a Config. It starts from the one given, or from the default, which rises if the
// building is too large for it. With a radius it is lowered until the passages for that radius are sure to be found.
func (b *building) chooseCell(given, radius float64) float64 {
	cell := given
	if given == 0 {
		const share = 0.5 // of the limit, since tiles reach beyond the walls
		cell = min(max(defaultCellSize*b.unit, math.Sqrt(b.size()/(share*maxCells))), coarsestDefault*b.unit)
		for i := range b.stairs {
			cell = min(cell, b.stairs[i].shortest()/shortestFlight)
		}
	}
	if radius > 0 {
		fits := float64(2*radius) + float64(surePlay*b.unit)
		sure := func(width float64) float64 {
			// The first needs a chain of nodes in the passage, and stand-ins that reach its middle. The second needs no stand-in.
			return max(min(width/1.5, maxShift/0.75*b.unit, 2*(width-float64(2*radius))), (width-float64(2*radius))/1.5)
		}
		for id := range Floor(len(b.floors) + len(b.stairs)) {
			cell = min(cell, sure(b.def(id).Area.narrowest(fits, fits+float64(1.5*cell))))
		}
	}
	return max(cell, clearanceUnit*b.unit)
}

// narrowest returns the width of the narrowest passage from least to most, or most if there is none. A passage is the gap
// between a corner and a wall, with no wall nearer to its middle.
func (a Area) narrowest(least, most float64) float64 {
	var tree broadphase.Tree
	edges := slices.Collect(a.edges)
	for i, e := range edges {
		tree.Set(i, e.bounds())
	}
	isClear := func(p Vec, radius float64) bool {
		for i := range tree.Overlapping(around(p, radius)) {
			if edges[i].distanceSq(p) < radius*radius {
				return false
			}
		}
		return true
	}
	for _, e := range edges {
		for i := range tree.Overlapping(around(e.a, most)) {
			gap := segment{e.a, edges[i].nearest(e.a)}
			if width := gap.b.Sub(gap.a).Len(); width >= least && width < most && isClear(gap.at(0.5), 0.499*width) && a.Contains(gap.at(0.5)) {
				most = width
			}
		}
	}
	return most
}
