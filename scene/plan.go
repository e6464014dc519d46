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
}

// ReadPlan reads a floor plan in well-known text (WKT). A polygon, a multipolygon or a flat collection
// of them is the walkable area. In the nested form, a collection that starts with a collection, the
// parts are the walkable area, the exits and the spawn zones; waypoints and journeys may follow, and
// are ignored. Letter case and Z and M values do not matter, and an SRID may come first.
func ReadPlan(r io.Reader) (Plan, error) {
	plan, err := floorplan.ReadPlan(r)
	return Plan(plan), err
}

// ParseArea reads one polygon or more from WKT, in the dialects of [ReadPlan].
func ParseArea(wkt string) (crowd.Area, error) { return floorplan.ParseArea(wkt) }

// Position is where someone stands, and the line of the file that says so.
type Position struct {
	At   geom.Vec // Metres.
	Line int
}

// ReadPositions reads a table with columns x and y, as a spreadsheet saves it: separated by commas,
// semicolons, tabs or spaces, with decimal points or commas, and with titles, blank rows and other
// columns, which it skips. A header such as "x/cm" gives the unit; the default is metres. A number
// that could be read in two ways is an error.
func ReadPositions(r io.Reader) ([]Position, error) {
	rows, err := floorplan.ReadPositions(r)
	if err != nil {
		return nil, err
	}
	positions := make([]Position, len(rows))
	for i, row := range rows {
		positions[i] = Position(row)
	}
	return positions, nil
}
