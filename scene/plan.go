package scene

import (
	"io"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene/internal/floorplan"
)

// Plan is a floor plan, in metres.
type Plan struct {
	Area   crowd.Area // Where people may walk.
	Exits  crowd.Area // Each polygon is an exit. Someone leaves when their centre enters one.
	Spawns crowd.Area // Where people start; if empty, anywhere with a way out.

	system floorplan.System // That the file was in.
}

// ReadPlan reads a floor plan in well-known text (WKT) or GeoJSON. A polygon, a multipolygon or a flat
// collection of them is the walkable area. In the nested form, a collection that starts with a collection,
// the parts are the walkable area, the exits and the spawn zones; waypoints and journeys may follow, and
// are ignored. A GeoJSON feature has the property "role": floor (the default), obstacle, exit or spawn.
// Z and M values do not matter.
//
// A plan whose SRID or "crs" is in feet, degrees or Web Mercator is converted to metres, as is one in degrees
// that names none. An SRID that is not known, or does not keep lengths, is an error.
func ReadPlan(r io.Reader) (Plan, error) { return ReadPlanIn(r, "") }

// ReadPlanIn is [ReadPlan] for a plan that is drawn in m, cm, mm, ft, us-ft or in, whatever its SRID says.
// An empty unit leaves it to the plan.
func ReadPlanIn(r io.Reader, unit string) (Plan, error) {
	system, err := floorplan.SystemOf(unit)
	if err != nil {
		return Plan{}, err
	}
	plan, err := system.ReadPlan(r)
	return Plan{plan.Area, plan.Exits, plan.Spawns, plan.System}, err
}

// Conversion says how the file's coordinates became metres, such as "converted from feet (SRID 2222)".
// It is empty if they were metres already.
func (p Plan) Conversion() string { return p.system.String() }

// CheckScale returns an error if the plan's file names no unit, and its rooms and exits are so broad
// that it seems to be drawn in centimetres or millimetres. [ReadPlanIn] settles the doubt.
func (p Plan) CheckScale() error {
	return floorplan.Plan{Area: p.Area, Exits: p.Exits, System: p.system}.CheckScale()
}

// Point converts a point in the coordinates of the plan's file to the plan's metres.
func (p Plan) Point(inFile geom.Vec) geom.Vec { return p.system.Point(inFile) }

// ParseArea is [ParseArea] for polygons in the coordinates of the plan's file, which it converts.
func (p Plan) ParseArea(text string) (crowd.Area, error) { return p.system.ParseArea(text) }

// ParseArea reads one polygon or more, in metres, from WKT or GeoJSON in the dialects of [ReadPlan].
func ParseArea(wkt string) (crowd.Area, error) { return Plan{}.ParseArea(wkt) }

// Position is where someone stands, and the line of the file that says so.
type Position struct {
	At   geom.Vec // Metres.
	Line int
}

// ReadPositions reads a table with columns x and y, as a spreadsheet saves it: separated by commas,
// semicolons, tabs or spaces, with decimal points or commas, and with titles, blank rows and other
// columns, which it skips. A header such as "x/cm" gives the unit; the default is metres. A number
// that could be read in two ways is an error. Of a trajectory, which has a column "frame", it reads the first frame.
func ReadPositions(r io.Reader) ([]Position, error) { return Plan{}.ReadPositions(r) }

// ReadPositions is [ReadPositions] for a table in the coordinates of the plan's file, which it converts.
// Columns that name a unit are measured in the converted plan, as those of a trajectory are.
func (p Plan) ReadPositions(r io.Reader) ([]Position, error) {
	rows, err := p.system.ReadPositions(r)
	if err != nil {
		return nil, err
	}
	positions := make([]Position, len(rows))
	for i, row := range rows {
		positions[i] = Position(row)
	}
	return positions, nil
}
