package main

import (
	"html"
	"os"
	"reflect"
	"strings"
	"testing"
)

// hall has a door of 0.7 m beside its people, and a wide exit further off.
const hall = `// A comment.
{"dt": 0.05, "seed": 7, "bodies": [], "crowd": {
	"area": "POLYGON((0 0,16 0,16 6,0 6,0 3.35,-2 3.35,-2 2.65,0 2.65,0 0))",
	"exits": [{"area": [[-2, 2], [-1.5, 4]]}, {"area": [[15, 0], [16, 6]]}],
	"agents": [{"count": 70, "area": [[0, 0], [5, 6]]}],
}}`

func TestCrowdRunsASceneFileAsRunDoes(t *testing.T) {
	amongFiles(t, map[string]string{"hall.json": hall})
	r := evacuationReport(t, "crowd hall.json --runs 2 --max-seconds 2 --every 10 --out crowd.txt")
	succeed(t, "run hall.json --steps 40 --every 10 --out run.txt")
	got, _ := os.ReadFile("crowd.txt")
	want, _ := os.ReadFile("run.txt")
	if r.Seed != 7 || r.Runs[1].Seed != 8 || r.Agents != 70 || len(want) == 0 || string(got) != string(want) {
		t.Errorf("%+v, and trajectories of %d and %d bytes", r, len(got), len(want))
	}
}

func TestRoutingOverrulesASceneFile(t *testing.T) {
	amongFiles(t, map[string]string{
		"hall.json": hall, "quick.json": "\ufeff" + strings.Replace(hall, `"crowd": {`, `"crowd": {"routing": "quickest",`, 1),
		"hall.wkt": "POLYGON((0 0,16 0,16 6,0 6,0 3.35,-2 3.35,-2 2.65,0 2.65,0 0))",
	})
	nearest, quickest := evacuationReport(t, "crowd hall.json"), evacuationReport(t, "crowd quick.json")
	if nearest.Exits[1].Count != 0 || quickest.Exits[1].Count == 0 {
		t.Errorf("by the far exit: %d if nearest, and %d if quickest", nearest.Exits[1].Count, quickest.Exits[1].Count)
	}
	for line, want := range map[string]crowdReport{"crowd hall.json --routing quickest": quickest, "crowd quick.json --routing nearest": nearest} {
		if got := evacuationReport(t, line); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, want %+v", line, got, want)
		}
	}
	onPlan := evacuationReport(t, "crowd hall.wkt --agents 70 --routing quickest", "--spawn=POLYGON((0 0,5 0,5 6,0 6,0 0))",
		"--exit=POLYGON((-2 2,-1.5 2,-1.5 4,-2 4,-2 2))", "--exit=POLYGON((15 0,16 0,16 6,15 6,15 0))")
	if onPlan.Exits[1].Count == 0 {
		t.Errorf("on a plan nobody took the far exit: %+v", onPlan)
	}
}

func TestReportQuotesASceneFile(t *testing.T) {
	amongFiles(t, map[string]string{"hall.json": "// Caf\xe9\r" + strings.ReplaceAll(hall, "\n", "\r") + "// End"})
	succeed(t, "crowd hall.json --max-seconds 0 --routing quickest --report hall.html")
	page, _ := os.ReadFile("hall.html")
	for _, want := range []string{`[{"count": 70, "area": [[0,0],[5,6]]}]`, "the exit that is quickest"} {
		if !strings.Contains(html.UnescapeString(string(page)), want) {
			t.Errorf("the report lacks %q", want)
		}
	}
}

func TestSceneFilesAreToldFromPlans(t *testing.T) {
	const square = `{"type": "Polygon", "coordinates": [[[0, 0], [1, 0], [1, 1], [0, 0]]]}`
	for text, want := range map[string]bool{
		hall: true, hall[:50]: true, "\xff\xfe{\x00}\x00": true, `{"crowd": {"area": ` + square + `}}`: true,
		corridor: false, square: false, square[:50]: false, "": false,
	} {
		if isSceneFile([]byte(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestCrowdNamesExitsAndCountsLines(t *testing.T) {
	amongFiles(t, map[string]string{"feet.json": `{"dt": 0.05, "bodies": [], "crowd": {
		"area": "SRID=2263;POLYGON((0 0,30 0,30 10,0 10,0 0))",
		"exits": [{"name": "street", "area": [[27, 0], [30, 10]]}],
		"lines": [{"name": "gate", "ends": [[20, 10], [20, 0]]}, {"ends": [[15, 0], [15, 10]]}],
		"agents": [{"count": 5, "area": [[0, 0], [10, 10]]}]}}`})
	r := evacuationReport(t, "crowd feet.json")
	if l := r.Lines; r.Exits[0].Name != "street" || len(l) != 2 || l[0].Name != "gate" || l[0].Forward != 5 || l[0].Flow == 0 || l[1].Name != "line 2" || l[1].Back != 5 {
		t.Errorf("%+v", r)
	}
	if err := os.WriteFile("runs.json", []byte(succeed(t, "crowd feet.json --runs 2 --json")), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{"crowd feet.json", "report runs.json --out feet.html"} {
		printed := strings.Join(strings.Fields(succeed(t, line)), " ")
		for _, want := range []string{"1 (street)", "gate 1 5 0", "line 2 1 0 5", "Coordinates: converted from"} {
			if !strings.Contains(printed, want) {
				t.Errorf("%s: %q lacks %q", line, printed, want)
			}
		}
	}
	page, _ := os.ReadFile("feet.html")
	for _, want := range []string{"1 (street)", "gate</th><td>5</td><td>0</td>", "converted from"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the report lacks %q", want)
		}
	}
}

func TestCrowdTellsOfASceneFilesFloorWithNoWayOut(t *testing.T) {
	const exits = `"exits": [{"area": [[0, 0], [1, 5]]}, {"area": [[4, 0], [5, 1]], "shut": true}], "agents": [{"count": 5}]}}`
	amongFiles(t, map[string]string{
		"open.json":   `{"bodies": [], "crowd": {"area": [[0, 0], [5, 5]], ` + exits,
		"sealed.json": `{"bodies": [], "crowd": {"area": "MULTIPOLYGON(((0 0,5 0,5 5,0 5,0 0)),((6 0,10 0,10 5,6 5,6 0)))", ` + exits,
	})
	if printed := succeed(t, "crowd open.json --max-seconds 0"); strings.Contains(printed, noWayOutInput) {
		t.Error(printed)
	}
	if printed := succeed(t, "crowd sealed.json --max-seconds 0"); !strings.Contains(printed, noWayOutInput+": about 20 square metres") {
		t.Error(printed)
	}
}
