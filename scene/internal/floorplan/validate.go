package floorplan

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	sf "github.com/peterstace/simplefeatures/geom"
	"github.com/peterstace/simplefeatures/rtree"

	"github.com/jostle/jostle/geom"
)

// validPieces returns the area of g as valid polygons that are not empty.
func validPieces(g sf.Geometry) ([]sf.Geometry, error) {
	var pieces []sf.Geometry
	parts := g.Dump()
	for i, part := range parts {
		if part.IsEmpty() {
			continue
		}
		polygon, ok := part.AsPolygon()
		if !ok {
			return nil, fmt.Errorf("the %s at %s has no area, want polygons", part.Type(), point(geom.Vec(part.DumpCoordinates().GetXY(0))))
		}
		valid, err := cutHoles(polygon)
		if err != nil {
			if len(parts) > 1 {
				err = fmt.Errorf("polygon %d: %w", i+1, err)
			}
			return nil, err
		}
		for _, piece := range valid.Dump() {
			if !piece.IsEmpty() {
				pieces = append(pieces, piece)
			}
		}
	}
	return pieces, nil
}

// cutHoles also accepts holes that overlap each other or the outline. The standard forbids them, but
// that is how people draw a wall that meets another, and it can mean only one thing.
func cutHoles(polygon sf.Polygon) (sf.Geometry, error) {
	if polygon.Validate() == nil {
		return polygon.AsGeometry(), nil
	}
	var filled []sf.Geometry
	for i, ring := range polygon.DumpRings() {
		name := "the outline"
		if i > 0 {
			name = fmt.Sprintf("hole %d", i)
		}
		if err := checkRing(ring); err != nil {
			return sf.Geometry{}, fmt.Errorf("%s %w", name, err)
		}
		filled = append(filled, sf.NewPolygon([]sf.LineString{ring}).AsGeometry())
		if i > 0 && !sf.Intersects(filled[0], filled[i]) {
			return sf.Geometry{}, fmt.Errorf("%s, at %s, is outside the outline", name, point(corners(ring)[0]))
		}
	}
	rest, err := subtract(filled[0], filled[1:])
	if err == nil && rest.IsEmpty() {
		err = errors.New("the holes cover the whole outline, which must come first")
	}
	return rest, err
}

func subtract(area sf.Geometry, holes []sf.Geometry) (sf.Geometry, error) {
	merged, err := sf.UnionMany(holes)
	if err != nil {
		return sf.Geometry{}, err
	}
	return sf.Difference(area, merged)
}

// checkRing returns an error that reads on from the ring's name.
func checkRing(ring sf.LineString) error {
	loop := corners(ring)
	switch {
	case len(loop) == 0:
		return errors.New("is empty")
	case loop[0] != loop[len(loop)-1]:
		return fmt.Errorf("is not closed: it starts at %s and ends at %s", point(loop[0]), point(loop[len(loop)-1]))
	case len(loop) < 4:
		return fmt.Errorf("has fewer than 3 corners, at %s", point(loop[0]))
	case !ring.IsSimple():
		return fmt.Errorf("crosses or touches itself at %s", point(selfCrossing(loop)))
	}
	return nil
}

// selfCrossing finds where a closed loop meets itself, which the library does not tell.
func selfCrossing(loop []geom.Vec) geom.Vec {
	edges := make([]sf.Geometry, len(loop)-1)
	boxes := make([]rtree.BulkItem, len(edges))
	for i := range edges {
		edges[i] = sf.NewLineString(sf.NewSequence([]float64{loop[i].X, loop[i].Y, loop[i+1].X, loop[i+1].Y}, sf.DimXY)).AsGeometry()
		boxes[i].Box, _ = edges[i].Envelope().AsBox()
		boxes[i].RecordID = i
	}
	tree := rtree.BulkLoad(boxes)
	at, found := loop[0], false
	for i := 0; i < len(edges) && !found; i++ {
		box, _ := edges[i].Envelope().AsBox()
		_ = tree.RangeSearch(box, func(j int) error { // Fails only if this function does.
			if j <= i || !sf.Intersects(edges[i], edges[j]) {
				return nil
			}
			shared, err := sf.Intersection(edges[i], edges[j])
			neighbours := j == i+1 || j == i+len(edges)-1
			if xy, ok := shared.Centroid().XY(); err == nil && ok && (!neighbours || shared.Length() > 0) {
				at, found = geom.Vec(xy), true
				return rtree.Stop
			}
			return nil
		})
	}
	return at
}

// point formats p for a message: finely enough for degrees, and without the exponent that map coordinates would get.
func point(p geom.Vec) string {
	format := func(v float64) string { return strconv.FormatFloat(math.Round(v*1e7)/1e7, 'f', -1, 64) }
	return "(" + format(p.X) + ", " + format(p.Y) + ")"
}
