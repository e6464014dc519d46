package scenefile

import (
	"strings"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene/internal/floorplan"
)

// area is a part of the plane: WKT or GeoJSON, two opposite corners of a rectangle, or the points of an outline.
type area struct {
	location
	text   string
	points []geom.Vec
}

func (a *area) isSet() bool { return a.text != "" || a.points != nil }

// polygons returns the area's parts, which have been checked and converted from a system of coordinates.
func (a *area) polygons(from floorplan.System) (crowd.Area, error) {
	if a.text != "" {
		polygons, err := from.ParseArea(a.text)
		return polygons, a.wrap(err)
	}
	plan, err := a.plan(from)
	return plan.Area, err
}

// plan reads the area as a floor. With the zero system, the area settles its own.
func (a *area) plan(from floorplan.System) (floorplan.Plan, error) {
	if a.text != "" {
		plan, err := from.ReadPlan(strings.NewReader(a.text))
		return plan, a.wrap(err)
	}
	polygons := crowd.Outline(a.points...)
	if len(a.points) == 2 {
		polygons = crowd.Rect(a.points[0], a.points[1])
	}
	if enclosedArea(polygons[0].Outline) == 0 {
		return floorplan.Plan{}, a.errorf("", "its points enclose nothing")
	}
	system, err := from.Fit(polygons)
	return floorplan.Plan{Area: system.Area(polygons), System: system}, a.wrap(err)
}
