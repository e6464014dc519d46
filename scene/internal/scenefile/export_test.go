package scenefile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jostle/jostle/scene/internal/floorplan"
)

var Fixture = fixture

// IsQuick leaves out the files that are sound, but take seconds to build or to step.
func IsQuick(text string) bool {
	f, err := Load("", strings.NewReader(text))
	if err != nil {
		return true
	}
	d := f.doc
	for _, t := range d.countKeys() {
		if *t.count > 300 {
			return false
		}
	}
	for _, e := range d.Fills {
		// Shrinking to fit a long sliver takes all of maxFillWork, and the test builds a file three times.
		if area, err := e.Area.polygons(floorplan.AsDrawn); err == nil && e.Shrink && floorplan.Bounds(area).Size().Len() > 1e4 {
			return false
		}
	}
	for _, e := range d.Emitters {
		if e.Rate*d.Dt > 100 {
			return false
		}
	}
	for _, e := range d.Fluids {
		spacing := d.fluidSpacing()
		if e.Area.isSet() { // Load has checked it.
			if area, _ := e.Area.polygons(floorplan.AsDrawn); floorplan.Bounds(area).Size().Len() > 30*spacing {
				return false
			}
		}
		if slices.ContainsFunc(e.Emitters, func(n nozzleEntry) bool { return n.Width+n.Velocity.Len()*d.Dt > 20*spacing }) {
			return false
		}
	}
	if d.Crowd == nil {
		return true
	}
	if b, err := d.readBuilding(); err == nil {
		cells, cell := 0.0, cmp.Or(d.Crowd.CellSize, 0.05*d.UnitsPerMeter)
		for _, plan := range b.plans {
			size := floorplan.Bounds(plan.Area).Size()
			cells += (size.X/cell + 2) * (size.Y/cell + 2)
		}
		if cells > 4e5 {
			return false
		}
	}
	return !slices.ContainsFunc(d.Crowd.Sources, func(e sourceEntry) bool { return e.Rate*d.Dt > 100 })
}
