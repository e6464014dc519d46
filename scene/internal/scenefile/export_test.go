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
		if area, err := e.Area.polygons(); err == nil && e.Shrink && floorplan.Bounds(area).Size().Len() > 1e4 {
			return false
		}
	}
	for _, e := range d.Emitters {
		if e.Rate*d.Dt > 100 {
			return false
		}
	}
	if d.Crowd == nil {
		return true
	}
	floor, _ := new(Instance).floor(&d.Crowd.Area)
	if len(floor) > 0 {
		size, cell := floorplan.Bounds(floor).Size(), cmp.Or(d.Crowd.CellSize, defaultCrowdCell*d.UnitsPerMeter)
		if cells := (size.X/cell + 2) * (size.Y/cell + 2); cells > 1e5 && cells <= 1<<24 {
			return false
		}
	}
	return !slices.ContainsFunc(d.Crowd.Sources, func(e sourceEntry) bool { return e.Rate*d.Dt > 100 })
}
