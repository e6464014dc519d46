package floorplan

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
)

func mustReadPlan(t *testing.T, text string) Plan {
	t.Helper()
	plan, err := unstated.ReadPlan(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return plan
}

func loopArea(loop []geom.Vec) float64 {
	sum := 0.0
	for i := 2; i < len(loop); i++ {
		sum += loop[i-1].Sub(loop[0]).Cross(loop[i].Sub(loop[0]))
	}
	return math.Abs(sum) / 2
}

func TestDialectsOfWKT(t *testing.T) {
	want := []geom.Vec{{X: 0, Y: -1}, {X: 5268347.448105887, Y: 0}, {X: 4, Y: 3}}
	for _, text := range []string{
		"POLYGON((0 -1,5268347.448105887 0,4 3,0 -1))",
		"\ufeffpolygon (\r\n\t(0 -1., 5.268347448105887E6 0,\r\n+4 03, 4 3, 0 -1)\r\n)\r\n",
		"Polygon z ((0 -1 7,5268347.448105887 0 7,4 3 7,0 -1 8))",
		"POLYGON Z ((0 -1 NaN,5268347.448105887 0 nan,4 3 -nan,0 -1 NaN))",
		"POLYGONM((0 -1 7,5268347.448105887 0 7,4 3 7,0 -1 7))",
		"SRID=25832;POLYGON((0 -1 7 1,5268347.448105887 0 7 1,4 3 7 1,0 -1 7 1))",
		"MULTIPOLYGON(empty,((0 -1,5268347.448105887 0,4 3,0 -1)))",
		"GEOMETRYCOLLECTION(POINT EMPTY,POLYGON((0 -1,5268347.448105887 0,4 3,0 -1)),GEOMETRYCOLLECTION EMPTY)",
		"GEOMETRYCOLLECTION(GEOMETRYCOLLECTION(POLYGON((0 -1,5268347.448105887 0,4 3,0 -1))))",
	} {
		if plan := mustReadPlan(t, text); len(plan.Area) != 1 || !reflect.DeepEqual(plan.Area[0].Outline, want) || plan.Exits != nil {
			t.Errorf("%q: %v", text, plan)
		}
	}
}

func TestNestedFormKeepsZonesOutOfTheArea(t *testing.T) {
	plan := mustReadPlan(t, `GEOMETRYCOLLECTION(
		GEOMETRYCOLLECTION(POLYGON((0 0,4 0,4 3,0 3,0 0))),
		GEOMETRYCOLLECTION(POLYGON((3 0,5 0,5 1,3 1,3 0)),POLYGON EMPTY,POLYGON((0 0,1 0,0 1,0 0))),
		GEOMETRYCOLLECTION(POLYGON((1 1,2 1,2 4,1 4,1 1))),
		GEOMETRYCOLLECTION(POINT(1 1)),GEOMETRYCOLLECTION EMPTY)`)
	var areas []float64
	for _, part := range []crowd.Area{plan.Area, plan.Exits, plan.Spawns} {
		for _, p := range part {
			areas = append(areas, loopArea(p.Outline))
		}
	}
	if !reflect.DeepEqual(areas, []float64{12, 2, 0.5, 3}) || len(plan.Exits) != 2 {
		t.Errorf("areas %v of %v", areas, plan)
	}
}

func TestRoomsMergeAndHolesAreCut(t *testing.T) {
	for _, c := range []struct {
		text          string
		pieces, holes int
		area          float64
	}{
		{"MULTIPOLYGON(((0 0,2 0,2 2,0 2,0 0)),((2 0,4 0,4 1,2 1,2 0)))", 1, 0, 6},
		{"MULTIPOLYGON(((0 0,2 0,2 2,0 2,0 0)),((3 0,4 0,4 1,3 1,3 0)))", 2, 0, 5},
		{"POLYGON((0 0,5 0,5 5,0 5,0 0),(1 1,3 1,3 3,1 3,1 1),(2 2,4 2,4 4,2 4,2 2))", 1, 1, 18},
		{"POLYGON((0 0,5 0,5 5,0 5,0 0),(2 0,3 0,3 4,2 4,2 0))", 1, 0, 21},
	} {
		plan := mustReadPlan(t, c.text)
		area, holes := 0.0, 0
		for _, p := range plan.Area {
			area += loopArea(p.Outline)
			for _, hole := range p.Holes {
				area, holes = area-loopArea(hole), holes+1
			}
		}
		if len(plan.Area) != c.pieces || holes != c.holes || area != c.area {
			t.Errorf("%s: %d pieces, %d holes, area %v", c.text, len(plan.Area), holes, area)
		}
	}
}

func TestBadPlansNameThePlace(t *testing.T) {
	const room = "POLYGON((0 0,9 0,9 9,0 9,0 0))"
	for text, want := range map[string]string{
		" ":                                "empty",
		"POLYGON EMPTY":                    "walkable area: it is empty",
		"POLYGON((0 0,4 4,4 0,0 4,0 0))":   "the outline crosses or touches itself at (2, 2)",
		"POLYGON((0 0,4 0,4 4,0 4))":       "not closed: it starts at (0, 0) and ends at (0, 4)",
		"POLYGON((0 0,4 0,0 0))":           "fewer than 3 corners",
		"POLYGON((0 0,4 0,4 4,0 0)":        "1 of its brackets",
		"POLYGON((0 0,\n4 0 4 4,0 0))":     "line 2, column 8: a point has 4 numbers",
		"POLYGON((0,5 0,4 0,4 4,0,5 0))":   "decimal points",
		"POLYGON((0 0,4 O,4 4,0 0))":       `column 16: unexpected "O"`,
		"POLYGON((0 0,4 NaN,4 4,0 0))":     `unexpected "NaN"`,
		"POLYGON((0 0,4e99 0,4 4,0 0))":    "beyond the limit",
		"LINESTRING(1 2,3 4)":              "LineString at (1, 2) has no area",
		"SRID=4326;" + room:                "in degrees (SRID 4326), the plan's unit, it spans 999 km",
		room + "\n" + room:                 "line 2, column 1",
		strings.Repeat("(", 1000):          "nested",
		"POLYGON((0 0,1 0,1 1,0 0),EMPTY)": "hole 1 is empty",

		"POLYGON((0 0,1 0,1 1,0 0),(5 5,6 5,6 6,5 5))":                        "hole 1, at (5, 5), is outside",
		"GEOMETRYCOLLECTION(" + room + ",GEOMETRYCOLLECTION(" + room + "))":   "nested form",
		"GEOMETRYCOLLECTION(GEOMETRYCOLLECTION(" + room + "),POINT(1 1))":     "exits: the Point",
		"MULTIPOLYGON(((0 0,1 0,1 1,0 0)),((5268000 0,5268001 0,5268001 1)))": "polygon 2: the outline is not closed: it starts at (5268000, 0)",
	} {
		_, err := unstated.ReadPlan(strings.NewReader(text))
		wantError(t, text, err, want)
	}
}

// wantError fails unless err holds want.
func wantError(t *testing.T, input string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%q: error %v, want one about %q", input, err, want)
	}
}
