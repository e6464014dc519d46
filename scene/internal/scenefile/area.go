package scenefile

import (
	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene/internal/floorplan"
)

// area is a part of the plane: WKT, two opposite corners of a rectangle, or the points of an outline.
type area struct {
	location
	wkt    string
	points []geom.Vec
}

func (a *area) isSet() bool { return a.wkt != "" || a.points != nil }

// polygons returns the area's parts, which have been checked.
func (a *area) polygons() (crowd.Area, error) {
	if a.wkt != "" {
		polygons, err := floorplan.AsDrawn.ParseArea(a.wkt)
		return polygons, a.wrap(err)
	}
	polygons := crowd.Outline(a.points...)
	if len(a.points) == 2 {
		polygons = crowd.Rect(a.points[0], a.points[1])
	}
	if enclosedArea(polygons[0].Outline) == 0 {
		return nil, a.errorf("", "its points enclose nothing")
	}
	return polygons, nil
}
