// Package floorplan reads what an evacuation starts from: floor plans in well-known text (WKT), and
// tables of positions.
package floorplan

import (
	"errors"
	"fmt"
	"io"

	sf "github.com/peterstace/simplefeatures/geom"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene/internal/textfile"
)

// maxFileBytes limits the size of a plan or a table.
const maxFileBytes = 256 << 20

// nestedParts counts the parts of the nested form: walkable area, exits, spawn zones, waypoints, journeys.
const nestedParts = 5

// Plan has the fields of scene.Plan, which describes them.
type Plan struct{ Area, Exits, Spawns crowd.Area }

// ReadPlan reads a floor plan in well-known text (WKT), in the forms that scene.ReadPlan lists.
func ReadPlan(r io.Reader) (Plan, error) {
	text, err := textfile.Read(r, maxFileBytes)
	if err != nil {
		return Plan{}, err
	}
	whole, err := parseWKT(text)
	if err != nil {
		return Plan{}, err
	}
	parts, err := splitPlan(whole)
	if err != nil {
		return Plan{}, err
	}
	var plan Plan
	if plan.Area, err = walkableArea(parts[0]); err != nil {
		return Plan{}, fmt.Errorf("walkable area: %w", err)
	}
	if plan.Exits, err = zones(parts[1]); err != nil {
		return Plan{}, fmt.Errorf("exits: %w", err)
	}
	if plan.Spawns, err = zones(parts[2]); err != nil {
		return Plan{}, fmt.Errorf("spawn zones: %w", err)
	}
	return plan, nil
}

// ParseArea reads one polygon or more from WKT, in the dialects of [ReadPlan].
func ParseArea(wkt string) (crowd.Area, error) {
	whole, err := parseWKT(wkt)
	if err != nil {
		return nil, err
	}
	if whole.IsEmpty() {
		return nil, errors.New("it holds no polygon")
	}
	return zones(whole)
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

// walkableArea merges the polygons of g, so that no wall stands where two rooms meet.
func walkableArea(g sf.Geometry) (crowd.Area, error) {
	pieces, err := validPieces(g)
	if err != nil {
		return nil, err
	}
	if len(pieces) > 1 {
		merged, err := sf.UnionMany(pieces)
		if err != nil {
			return nil, err
		}
		pieces = merged.Dump()
	}
	if len(pieces) == 0 {
		return nil, errors.New("it is empty")
	}
	return toArea(pieces), nil
}

func zones(g sf.Geometry) (crowd.Area, error) {
	pieces, err := validPieces(g)
	return toArea(pieces), err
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
