// Package floorplan reads what an evacuation starts from: floor plans in well-known text (WKT) or
// GeoJSON, and tables of positions.
package floorplan

import (
	"errors"
	"fmt"
	"io"
	"slices"

	sf "github.com/peterstace/simplefeatures/geom"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene/internal/textfile"
)

// maxFileBytes limits the size of a plan or a table.
const maxFileBytes = 256 << 20

// nestedParts counts the parts of the nested form: walkable area, exits, spawn zones, waypoints, journeys.
const nestedParts = 5

// Plan has the fields of scene.Plan, which describes them, and the system that they were converted from.
type Plan struct {
	Area, Exits, Spawns crowd.Area
	System              System
}

// role is what a polygon is to a plan. The first three are in the order of the nested form.
type role int

const (
	floorRole role = iota
	exitRole
	spawnRole
	obstacleRole
	roleCount
)

// drawing is what a text holds, in its own coordinates: one geometry, or features.
type drawing struct {
	srid     int // 0 if it names none.
	whole    sf.Geometry
	features [roleCount][]sf.Geometry // Valid polygons.
}

func parseDrawing(text string) (drawing, error) {
	if isGeoJSON(text) {
		return parseGeoJSON(text)
	}
	return parseWKT(text)
}

// ReadPlan reads a floor plan in the forms that scene.ReadPlan lists, and converts it to metres.
// The zero System leaves the unit to the plan.
func (s System) ReadPlan(r io.Reader) (Plan, error) {
	text, err := textfile.Read(r, maxFileBytes)
	if err != nil {
		return Plan{}, err
	}
	d, err := parseDrawing(text)
	if err != nil {
		return Plan{}, err
	}
	parts, err := splitPlan(d.whole)
	if err != nil {
		return Plan{}, err
	}
	for role, name := range []string{"walkable area", "exits", "spawn zones"} {
		pieces, err := validPieces(parts[role])
		if err != nil {
			return Plan{}, fmt.Errorf("%s: %w", name, err)
		}
		d.features[role] = append(d.features[role], pieces...)
	}
	area, err := walkableArea(d.features[floorRole], d.features[obstacleRole])
	if err != nil {
		return Plan{}, fmt.Errorf("walkable area: %w", err)
	}
	if s, err = s.fit(d.srid, Bounds(area)); err != nil {
		return Plan{}, err
	}
	return Plan{s.Area(area), s.Area(toArea(d.features[exitRole])), s.Area(toArea(d.features[spawnRole])), s}, nil
}

// Fit returns the system of a walkable area that names no SRID, which is s if that is already settled.
func (s System) Fit(area crowd.Area) (System, error) { return s.fit(0, Bounds(area)) }

// ParseArea reads one polygon or more that are in the system's coordinates, and converts them to metres.
func (s System) ParseArea(text string) (crowd.Area, error) {
	d, err := parseDrawing(text)
	if err != nil {
		return nil, err
	}
	pieces, err := validPieces(d.whole)
	if err != nil {
		return nil, err
	}
	area := toArea(slices.Concat(pieces, d.features[floorRole], d.features[exitRole], d.features[spawnRole], d.features[obstacleRole]))
	if len(area) == 0 {
		return nil, errors.New("it holds no polygon")
	}
	if err := s.admit(d.srid, Bounds(area)); err != nil {
		return nil, err
	}
	return s.Area(area), nil
}

func splitPlan(whole sf.Geometry) (parts [nestedParts]sf.Geometry, err error) {
	collection, _ := whole.AsGeometryCollection()
	count := collection.NumGeometries()
	if count == 0 || !collection.GeometryN(0).IsGeometryCollection() {
		for i := range count {
			if part := collection.GeometryN(i); part.IsGeometryCollection() && !part.IsEmpty() {
				return parts, fmt.Errorf("part %d is a collection but the first is not, so it could be more floor or exits: "+
					"for the nested form, put the walkable area in a GEOMETRYCOLLECTION of its own", i+1)
			}
		}
		parts[0] = whole
		return parts, nil
	}
	if count > nestedParts {
		return parts, fmt.Errorf("the nested form has %d parts, want up to %d: walkable area, exits, spawn zones, waypoints, journeys",
			count, nestedParts)
	}
	for i := range count {
		parts[i] = collection.GeometryN(i)
	}
	return parts, nil
}

// walkableArea merges the rooms, so that no wall stands where two meet, and cuts the obstacles out.
func walkableArea(rooms, obstacles []sf.Geometry) (crowd.Area, error) {
	if len(rooms) > 1 || len(obstacles) > 0 {
		merged, err := sf.UnionMany(rooms)
		if err == nil && len(obstacles) > 0 {
			merged, err = subtract(merged, obstacles)
		}
		if err != nil {
			return nil, err
		}
		rooms = slices.DeleteFunc(merged.Dump(), sf.Geometry.IsEmpty)
	}
	if len(rooms) == 0 {
		return nil, errors.New("it is empty")
	}
	return toArea(rooms), nil
}

func toArea(pieces []sf.Geometry) crowd.Area {
	var polygons crowd.Area
	for _, piece := range pieces {
		var p crowd.Polygon
		for i, ring := range piece.MustAsPolygon().DumpRings() {
			loop := corners(ring)
			if loop = loop[:len(loop)-1]; i == 0 {
				p.Outline = loop
			} else {
				p.Holes = append(p.Holes, loop)
			}
		}
		polygons = append(polygons, p)
	}
	return polygons
}

// corners returns the points of a ring, each unlike the one before.
func corners(ring sf.LineString) []geom.Vec {
	var loop []geom.Vec
	points := ring.Coordinates()
	for i := range points.Length() {
		if p := geom.Vec(points.GetXY(i)); i == 0 || p != loop[len(loop)-1] {
			loop = append(loop, p)
		}
	}
	return loop
}

// Bounds returns the box around an area that is not empty.
func Bounds(area crowd.Area) geom.AABB {
	box := geom.AABB{Min: area[0].Outline[0], Max: area[0].Outline[0]}
	for _, polygon := range area {
		for _, p := range polygon.Outline {
			box = box.Union(geom.AABB{Min: p, Max: p})
		}
	}
	return box
}
