package floorplan

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	sf "github.com/peterstace/simplefeatures/geom"
)

var (
	// Matches EPSG:2263, urn:ogc:def:crs:EPSG::2263 and http://www.opengis.net/def/crs/EPSG/0/2263.
	crsCode  = regexp.MustCompile(`(?i)(?:EPSG|ESRI)[:/](?:[\d.]*[:/])?(\d{1,9})$`)
	crsOfOGC = regexp.MustCompile(`(?i)CRS:?(84h?|83|27)$`) // Longitude and latitude.

	// The library would read a null among coordinates as 0.
	nullElement = regexp.MustCompile(`[\[,]\s*null\s*[,\]]`)

	roles = map[string]role{"floor": floorRole, "walkable": floorRole, "exit": exitRole, "spawn": spawnRole, "obstacle": obstacleRole}
)

// geoObject is a GeoJSON object of any type. The library's features refuse overlapping holes, and
// a feature with no geometry, so only the geometries are left to it.
type geoObject struct {
	Type       string
	Features   []geoObject
	Geometry   json.RawMessage
	Properties map[string]any
	CRS        *struct{ Properties struct{ Name string } }
}

func isGeoJSON(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "{") }

// parseGeoJSON reads a geometry, a Feature or a FeatureCollection.
func parseGeoJSON(text string) (d drawing, err error) {
	var root geoObject
	if err := json.Unmarshal([]byte(text), &root); err != nil {
		return d, jsonError(text, err)
	}
	if d.srid, err = root.srid(); err != nil {
		return d, err
	}
	switch root.Type {
	case "":
		return d, errors.New(`it is JSON with no "type", want a GeoJSON geometry, Feature or FeatureCollection`)
	case "Feature":
		root.Features = []geoObject{root}
	case "FeatureCollection":
	default:
		d.whole, err = parseGeometry([]byte(text))
		return d, err
	}
	for i, feature := range root.Features {
		if err := d.addFeature(feature); err != nil {
			return d, fmt.Errorf("feature %d: %w", i+1, err)
		}
	}
	return d, nil
}

func jsonError(text string, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s: %w", placeIn(text, max(int(syntax.Offset)-1, 0)), err)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: GeoJSON has no %s as %q", placeIn(text, int(mismatch.Offset)), mismatch.Value, strings.ToLower(mismatch.Field))
	}
	return err
}

func (o *geoObject) srid() (int, error) {
	if o.CRS == nil {
		return 0, nil
	}
	name := strings.TrimSpace(o.CRS.Properties.Name)
	if code := crsCode.FindStringSubmatch(name); code != nil {
		return strconv.Atoi(code[1])
	}
	if crsOfOGC.MatchString(name) {
		return 4326, nil
	}
	return 0, fmt.Errorf(`the "crs" is named %.60q, want an EPSG code such as "urn:ogc:def:crs:EPSG::25832"`, name)
}

func parseGeometry(text []byte) (sf.Geometry, error) {
	if nullElement.Match(text) {
		return sf.Geometry{}, errors.New("a coordinate is null, want a number")
	}
	g, err := sf.UnmarshalGeoJSON(text, sf.NoValidate{})
	if err != nil {
		if strings.Contains(err.Error(), "cannot unmarshal") || strings.Contains(err.Error(), "end of JSON") {
			err = errors.New(`the "coordinates" do not suit the "type": a Polygon has [[[x, y], ...]], and a MultiPolygon a list of those`)
		}
		return g, err
	}
	points := g.DumpCoordinates()
	for i := range points.Length() {
		if p := points.GetXY(i); max(math.Abs(p.X), math.Abs(p.Y)) > maxCoordinate {
			return g, fmt.Errorf("(%g, %g) is beyond the limit of %g m", p.X, p.Y, maxCoordinate)
		}
	}
	return g.Force2D(), nil
}

func (d *drawing) addFeature(feature geoObject) error {
	if feature.Type != "Feature" {
		return fmt.Errorf(`its "type" is %.30q, want "Feature"`, feature.Type)
	}
	if feature.Geometry == nil || string(feature.Geometry) == "null" {
		return nil
	}
	role, err := roleOf(feature.Properties)
	if err != nil {
		return err
	}
	g, err := parseGeometry(feature.Geometry)
	if err != nil {
		return err
	}
	pieces, err := validPieces(g)
	d.features[role] = append(d.features[role], pieces...)
	return err
}

// roleOf reads the property "role". Failing that, "type" or "kind" serves if it names one.
func roleOf(properties map[string]any) (role, error) {
	found := floorRole
	for _, key := range slices.Sorted(maps.Keys(properties)) {
		word := strings.ToLower(strings.TrimSpace(fmt.Sprint(properties[key])))
		role, known := roles[strings.TrimSuffix(word, "s")]
		switch name := strings.ToLower(strings.TrimSpace(key)); {
		case properties[key] == nil || word == "":
		case name == "role" && known:
			return role, nil
		case name == "role":
			return 0, fmt.Errorf("its role is %.30q, want floor, obstacle, exit or spawn", word)
		case known && (name == "type" || name == "kind"):
			found = role
		}
	}
	return found, nil
}
