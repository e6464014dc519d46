package floorplan

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
)

// unstated leaves the unit to the plan.
var unstated System

func rectangle(x, y, width, height float64) string {
	return fmt.Sprintf("POLYGON((%[1]v %[2]v,%[3]v %[2]v,%[3]v %[4]v,%[1]v %[4]v,%[1]v %[2]v))", x, y, x+width, y+height)
}

func TestPlansBecomeMetres(t *testing.T) {
	// At 45 degrees on WGS 84, a degree of longitude is 78,847 m and one of latitude 111,132 m.
	// There Web Mercator has y = R asinh(1), and counts R pi/180 units for a degree of longitude and sqrt 2 times that for one of latitude.
	const perDegree = 6378137 * math.Pi / 180
	y45 := 6378137 * math.Asinh(1)
	for _, c := range []struct {
		text, says string
		size       geom.Vec
	}{
		{"SRID=4326;" + rectangle(7, 44.9995, 0.001, 0.001), "degrees (SRID 4326) to metres east and north of (7, 44.9995)", geom.V(78.847, 111.132)},
		{"SRID=4283;" + rectangle(147, -45.0005, 0.001, 0.001), "degrees", geom.V(78.847, 111.132)},
		{rectangle(-93, 44.9995, 0.001, 0.001), "from degrees to", geom.V(78.847, 111.132)},
		{"SRID=3857;" + rectangle(8e5, y45-perDegree*math.Sqrt2/2000, perDegree/1000, perDegree*math.Sqrt2/1000), "Web Mercator", geom.V(78.847, 111.132)},
		{"SRID=2263;" + rectangle(1e6, 2e5, 3937, 393.7), "US survey feet (SRID 2263)", geom.V(1200, 120)},
		{"SRID=2222;" + rectangle(1e6, 2e5, 10000, 100), "from feet", geom.V(3048, 30.48)},
		{"SRID=27700;" + rectangle(5e5, 2e5, 12, 8), "", geom.V(12, 8)},
		{"SRID=32632;" + rectangle(5e5, 5e6, 12, 8), "", geom.V(12, 8)},
		{"SRID=0;" + rectangle(7, 45, 0.5, 0.2), "", geom.V(0.5, 0.2)},
	} {
		plan := mustReadPlan(t, c.text)
		size, says := Bounds(plan.Area).Size(), plan.System.String()
		if size.Sub(c.size).Len() > 0.001 || !strings.Contains(says, c.says) || (says == "") != (c.says == "") {
			t.Errorf("%s: %v, %q; want %v, %q", c.text, size, says, c.size, c.says)
		}
	}
}

func TestAreasAndPositionsFollowThePlan(t *testing.T) {
	system := mustReadPlan(t, rectangle(7, 44.9995, 0.001, 0.001)).System
	want := geom.V(78.847/2, 111.132/2)
	area, err := system.ParseArea(rectangle(7.0005, 45, 0.0001, 0.0001))
	if err != nil || area[0].Outline[0].Sub(want).Len() > 0.001 {
		t.Errorf("area %v, %v; want a corner at %v", area, err, want)
	}
	for _, text := range []string{"x,y\n7.0005,45", "lat;lon\n45;7,0005", "# id frame x/m y/m z/m\n1 0 39.4235 55.566 0"} {
		if got, err := system.ReadPositions(strings.NewReader(text)); err != nil || got[0].At.Sub(want).Len() > 0.001 {
			t.Errorf("%q: %v, %v; want %v", text, got, err, want)
		}
	}
	_, err = system.ReadPositions(strings.NewReader("x,y\n1,2"))
	wantError(t, "positions in metres", err, "line 2 is far from the plan, which is in degrees")
	_, err = system.ParseArea(rectangle(11, 3, 1, 1))
	wantError(t, "an exit in metres", err, "another unit")
	_, err = system.ParseArea("SRID=25832;" + rectangle(5e5, 5e6, 1, 1))
	wantError(t, "an exit in UTM", err, "SRID 25832 is in metres, but the plan is in degrees")
}

func TestUnusableSystemsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"SRID=999999;" + rectangle(0, 0, 9, 9):          "unit of SRID 999999 is not known",
		"SRID=2314;" + rectangle(0, 0, 9, 9):            "unit of SRID 2314 is not known", // Clarke's foot.
		"SRID=4087;" + rectangle(0, 0, 9, 9):            "does not keep lengths",          // Plate carrée.
		"SRID=4326;" + rectangle(35, 139, 0.001, 0.001): "not a longitude and then a latitude",
		"SRID=3857;" + rectangle(0, 9e8, 9, 9):          "off the map",
	} {
		_, err := unstated.ReadPlan(strings.NewReader(text))
		wantError(t, text, err, want)
	}
	_, err := SystemOf("degrees")
	wantError(t, "a unit", err, "want m, cm")
}

func TestSmallUnitsAreSuspected(t *testing.T) {
	for _, c := range []struct {
		unit, floor, exit string
		suspect           bool
	}{
		{"", rectangle(0, 0, 12000, 8000), rectangle(0, 0, 1, 1), true},
		{"", rectangle(0, 0, 1200, 800), rectangle(0, 0, 20, 90), true},
		{"", rectangle(0, 0, 4000, 100), rectangle(0, 0, 50, 100), true},
		{"", rectangle(0, 0, 1200, 800), rectangle(0, 0, 2, 800), false},
		{"", rectangle(0, 0, 200, 200), rectangle(0, 0, 20, 20), false},
		{"", "SRID=25832;" + rectangle(0, 0, 1200, 800), rectangle(0, 0, 20, 90), false},
		{"m", rectangle(0, 0, 1200, 800), rectangle(0, 0, 20, 90), false},
	} {
		system, _ := SystemOf(c.unit)
		plan, err := system.ReadPlan(strings.NewReader(c.floor))
		if err != nil {
			t.Fatal(err)
		}
		plan.Exits, _ = plan.System.ParseArea(c.exit)
		if err := plan.CheckScale(); (err != nil) != c.suspect {
			t.Errorf("%v: %v", c, err)
		}
	}
	system, _ := SystemOf("mm")
	if plan, err := system.ReadPlan(strings.NewReader(rectangle(0, 0, 12000, 8000))); err != nil || Bounds(plan.Area).Max != geom.V(12, 8) {
		t.Errorf("in millimetres: %v, %v", plan, err)
	}
}
