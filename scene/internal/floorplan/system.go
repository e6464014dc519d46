package floorplan

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
)

// unit is what coordinates count, by its name in srids.txt.
type unit string

const (
	metres   unit = "m"
	degrees  unit = "degrees"
	mercator unit = "mercator"
)

// units gives each a name for messages and, if it is a length, its metres.
var units = map[unit]struct {
	name   string
	metres float64
}{
	metres: {"metres", 1}, "cm": {"centimetres", 0.01}, "mm": {"millimetres", 0.001},
	"ft": {"feet", 0.3048}, "us-ft": {"US survey feet", 1200.0 / 3937}, "in": {"inches", 0.0254},
	degrees: {"degrees", 0}, mercator: {"Web Mercator", 0},
}

const (
	// The ellipsoid of WGS 84. Those of other datums differ by under 1 part in 5,000.
	earthRadius    = 6378137.0
	eccentricitySq = 0.00669437999014
	radians        = math.Pi / 180 // In a degree.

	// A plan with no SRID that spans less than degreesSpan is in degrees: as metres it would hold nobody.
	degreesSpan = 0.1
	// maxMapSpan, in metres, limits a plan that one scale has to serve. Across it the scale
	// changes by under 1% as far north as Oslo.
	maxMapSpan = 30_000
)

// System is how a plan's coordinates become metres: a shift, and a scale along each axis. That keeps
// walls straight, so those that met still do. The zero value is metres.
type System struct {
	unit          unit
	srid          int
	given         bool // The user named the unit.
	origin, scale geom.Vec
}

// AsDrawn takes coordinates as they are, whatever unit of length their SRID has.
var AsDrawn = System{unit: metres, given: true}

// SystemOf returns the system of a unit of length. An empty name leaves the unit to the plan.
func SystemOf(name string) (System, error) {
	length := units[unit(name)].metres
	if name != "" && length == 0 {
		return System{}, fmt.Errorf("the unit %q is not known, want m, cm, mm, ft, us-ft or in", name)
	}
	return System{unit: unit(name), given: name != "", scale: geom.V(length, length)}, nil
}

// Converts reports whether the coordinates are other than metres.
func (s System) Converts() bool { return cmp.Or(s.unit, metres) != metres }

// IsGuess reports whether the plan was taken to be in degrees for its size alone.
func (s System) IsGuess() bool { return s.unit == degrees && s.srid == 0 }

// fit returns the system of a walkable area, which is s if that is already settled.
func (s System) fit(srid int, box geom.AABB) (_ System, err error) {
	if s.unit != "" {
		return s, s.admit(srid, box)
	}
	s.srid, s.unit = srid, metres
	if srid != 0 {
		if s.unit, err = unitOfSRID(srid); err != nil {
			return s, err
		}
	} else if looksLikeDegrees(box) {
		s.unit = degrees
	}
	middle := float64(box.Min.Y+box.Max.Y) / 2
	switch s.unit {
	case degrees:
		if !onGlobe(box) {
			return s, fmt.Errorf("SRID %d is in degrees, but %s is not a longitude and then a latitude", srid, point(box.Max))
		}
		s.origin, s.scale = box.Min, metresPerRadian(geom.Rotation(middle*radians)).Scale(radians)
	case mercator:
		// The latitude's cosine is sech(y/R), and its sine tanh(y/R).
		e := geom.Exp(middle / earthRadius)
		latitude := geom.Rot{Cos: 2 / (e + 1/e), Sin: (e - 1/e) / (e + 1/e)}
		if math.Abs(middle) > math.Pi*earthRadius {
			return s, fmt.Errorf("%s is off the map of SRID %d", point(box.Min), srid)
		}
		length := metresPerRadian(latitude)
		s.origin, s.scale = box.Min, geom.V(length.X/earthRadius, length.Y*latitude.Cos/earthRadius)
	default:
		s.scale = geom.V(units[s.unit].metres, units[s.unit].metres)
	}
	return s, s.checkSpan(box)
}

// metresPerRadian returns the lengths of a radian of longitude and of latitude.
func metresPerRadian(latitude geom.Rot) geom.Vec {
	w := 1 - float64(eccentricitySq*latitude.Sin*latitude.Sin)
	across := earthRadius / math.Sqrt(w)
	return geom.V(across*latitude.Cos, across*(1-eccentricitySq)/w)
}

func onGlobe(box geom.AABB) bool {
	return box.Min.X >= -180 && box.Max.X <= 360 && box.Min.Y >= -90 && box.Max.Y <= 90
}

func looksLikeDegrees(box geom.AABB) bool {
	return onGlobe(box) && max(box.Size().X, box.Size().Y) < degreesSpan
}

func (s System) isMap() bool { return s.unit == degrees || s.unit == mercator }

func (s System) checkSpan(box geom.AABB) error {
	if size := s.Point(box.Max).Sub(s.Point(box.Min)); s.isMap() && max(size.X, size.Y) > maxMapSpan {
		return fmt.Errorf("in %s, the plan's unit, it spans %.0f km, and the limit is %d: are its coordinates in another unit?",
			s.name(), max(size.X, size.Y)/1000, maxMapSpan/1000)
	}
	return nil
}

// admit checks that an area which names this SRID, or none, can be in the plan's coordinates.
func (s System) admit(srid int, box geom.AABB) error {
	if srid != 0 {
		own, err := unitOfSRID(srid)
		switch {
		case s.given && own != degrees:
		case err != nil:
			return err
		case own != cmp.Or(s.unit, metres):
			return fmt.Errorf("SRID %d is in %s, but the plan is in %s: use the same coordinates for both", srid, units[own].name, s.name())
		}
	}
	return s.checkSpan(box)
}

func (s System) name() string {
	name := units[cmp.Or(s.unit, metres)].name
	if s.srid != 0 {
		name += fmt.Sprintf(" (SRID %d)", s.srid)
	}
	return name
}

// String says what was converted. It is empty for metres.
func (s System) String() string {
	switch {
	case s.isMap():
		return fmt.Sprintf("converted from %s to metres east and north of %s", s.name(), point(s.origin))
	case s.Converts():
		return "converted from " + s.name()
	}
	return ""
}

// Point returns a point of the plan in metres.
func (s System) Point(p geom.Vec) geom.Vec {
	if !s.Converts() {
		return p
	}
	return geom.V(float64((p.X-s.origin.X)*s.scale.X), float64((p.Y-s.origin.Y)*s.scale.Y))
}

// Area returns an area of the plan in metres.
func (s System) Area(area crowd.Area) crowd.Area {
	if !s.Converts() {
		return area
	}
	var converted crowd.Area
	for _, polygon := range area {
		p := crowd.Polygon{Outline: s.points(polygon.Outline)}
		for _, hole := range polygon.Holes {
			p.Holes = append(p.Holes, s.points(hole))
		}
		converted = append(converted, p)
	}
	return converted
}

func (s System) points(loop []geom.Vec) []geom.Vec {
	converted := make([]geom.Vec, len(loop))
	for i, p := range loop {
		converted[i] = s.Point(p)
	}
	return converted
}
