package floorplan

import (
	"fmt"
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
)

func geoRectangle(x0, y0, x1, y1 float64) string {
	return fmt.Sprintf(`{"type":"Polygon","coordinates":[[[%[1]v,%[2]v],[%[3]v,%[2]v,7],[%[3]v,%[4]v],[%[1]v,%[4]v],[%[1]v,%[2]v]]]}`, x0, y0, x1, y1)
}

func feature(properties, geometry string) string {
	return `{"type":"Feature","properties":` + properties + `,"geometry":` + geometry + "}"
}

func collection(crs string, features ...string) string {
	if crs != "" {
		crs = `"crs":{"type":"name","properties":{"name":"` + crs + `"}},`
	}
	return `{"type":"FeatureCollection",` + crs + `"features":[` + strings.Join(features, ",\n") + "]}"
}

func TestFormsOfGeoJSON(t *testing.T) {
	room := geoRectangle(0, 0, 12, 8)
	for _, text := range []string{
		room,
		"\ufeff\r\n" + feature("null", room),
		`{"type":"GeometryCollection","geometries":[` + room + "]}",
		collection("urn:ogc:def:crs:EPSG::25832", feature(`{"role":null,"type":"office"}`, room), feature("{}", "null")),
		collection("EPSG:2222", feature("{}", geoRectangle(0, 0, 12/0.3048, 8/0.3048))),
		collection("urn:ogc:def:crs:OGC:1.3:CRS84", feature("{}", geoRectangle(7, 45, 7+12.0/78847, 45+8.0/111132))),
	} {
		if box := Bounds(mustReadPlan(t, text).Area); box.Min != (geom.Vec{}) || box.Max.Sub(geom.V(12, 8)).Len() > 0.001 {
			t.Errorf("%s: %v", text, box)
		}
	}
}

func TestFeaturesHaveRoles(t *testing.T) {
	plan := mustReadPlan(t, collection("",
		feature(`{"ROLE":" Exit"}`, geoRectangle(7, 0, 9, 1)),
		feature(`{"role":"floor"}`, geoRectangle(0, 0, 4, 4)),
		feature(`{"name":"exit"}`, geoRectangle(4, 0, 8, 4)),
		feature(`{"role":"obstacle"}`, geoRectangle(1, 1, 2, 2)),
		feature(`{"type":"spawn"}`, geoRectangle(0, 0, 1, 3))))
	if len(plan.Area) != 1 || len(plan.Exits) != 1 || len(plan.Spawns) != 1 || len(plan.Area[0].Holes) != 1 {
		t.Fatal(plan)
	}
	got := [...]float64{loopArea(plan.Area[0].Outline), loopArea(plan.Area[0].Holes[0]), loopArea(plan.Exits[0].Outline), loopArea(plan.Spawns[0].Outline)}
	if got != [...]float64{32, 1, 2, 3} {
		t.Errorf("areas %v", got)
	}
}

func TestBadGeoJSONNamesThePlace(t *testing.T) {
	room := feature("{}", geoRectangle(0, 0, 12, 8))
	for _, c := range [][2]string{
		{"{\n\"type\": Polygon}", "line 2, column 9"},
		{`{"bodies":[]}`, `no "type"`},
		{`{"type":"Topology"}`, "Topology"},
		{`{"type":"Polygon","coordinates":[[0,0],[1,0],[0,1],[0,0]]}`, `do not suit the "type"`},
		{`{"type":"FeatureCollection","features":{}}`, `no object as "features"`},
		{`{"type":"Polygon","coordinates":[[[1,1],[4,null],[4,4],[1,1]]]}`, "a coordinate is null"},
		{geoRectangle(0, 0, 1e99, 1), "beyond the limit"},
		{collection(""), "walkable area: it is empty"},
		{collection("local", room), `"crs" is named "local"`},
		{collection("CRS84", room), "another unit"},
		{collection("", room, feature(`{"role":"exti"}`, geoRectangle(0, 0, 1, 1))), `feature 2: its role is "exti"`},
		{collection("", room, feature(`{"role":"exit"}`, `{"type":"Point","coordinates":[1,2]}`)), "feature 2: the Point at (1, 2) has no area"},
	} {
		_, err := unstated.ReadPlan(strings.NewReader(c[0]))
		wantError(t, c[0], err, c[1])
	}
}
