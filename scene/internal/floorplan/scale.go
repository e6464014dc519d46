package floorplan

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
)

// The breadths, in metres, at which a plan is more likely drawn in a smaller unit. In centimetres, a corridor
// of half a metre has the first, and an exit of 80 by 10 more than the second. The third is a square of 2 km.
const (
	broadFloor = 50
	broadExit  = 8
	vastFloor  = 1000
)

// CheckScale returns an error if a plan that names no unit seems to be in centimetres or millimetres.
func (p Plan) CheckScale() error {
	if p.System.given || p.System.srid != 0 || p.System.Converts() || len(p.Area) == 0 {
		return nil
	}
	isDoor := func(exit crowd.Polygon) bool {
		size := Bounds(crowd.Area{exit}).Size()
		return breadth(exit) < broadExit || max(size.X, size.Y) < broadFloor
	}
	floor := breadth(p.Area...)
	if floor < vastFloor && (floor < broadFloor || len(p.Exits) == 0 || slices.ContainsFunc(p.Exits, isDoor)) {
		return nil
	}
	size := Bounds(p.Area).Size()
	return fmt.Errorf("it seems to be drawn in millimetres or centimetres, since as metres it is %.0f by %.0f", size.X, size.Y)
}

// breadth is twice the area over the length of the walls: the width of a corridor, or half that of a square.
func breadth(polygons ...crowd.Polygon) float64 {
	var twiceArea, walls float64
	measure := func(loop []geom.Vec) (twice float64) {
		for i, p := range loop {
			next := loop[(i+1)%len(loop)]
			twice += p.Sub(loop[0]).Cross(next.Sub(loop[0]))
			walls += next.Sub(p).Len()
		}
		return math.Abs(twice)
	}
	for _, polygon := range polygons {
		twiceArea += measure(polygon.Outline)
		for _, hole := range polygon.Holes {
			twiceArea -= measure(hole)
		}
	}
	return twiceArea / walls
}
