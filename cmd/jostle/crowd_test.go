package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/study"
)

// A corridor 12 m by 2, and a cupboard beside it that has no door.
const (
	corridor = "MULTIPOLYGON(((0 0,12 0,12 2,0 2,0 0)),((0 3,2 3,2 5,0 5,0 3)))"
	eastExit = "--exit=POLYGON((11 0,12 0,12 2,11 2,11 0))"
)

// amongFiles moves the test to a folder of its own with these files in it.
func amongFiles(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// crowdReport is what --json prints.
type crowdReport struct {
	study.Run
	Spread *study.Spread
	Runs   []study.Run
}

func evacuationReport(t *testing.T, line string, more ...string) (r crowdReport) {
	t.Helper()
	if err := json.Unmarshal([]byte(succeed(t, line+" --json", more...)), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func TestCrowdWalkerAndItsTrajectory(t *testing.T) {
	amongFiles(t, map[string]string{"plan.wkt": corridor, "one.csv": "x;y\n1,0;1,0\n"})
	printed := succeed(t, "crowd plan.wkt --positions one.csv --speed 2 --json --out walk.txt", eastExit)
	var keys struct{ Agents, Evacuated, Seconds float64 }
	if err := json.Unmarshal([]byte(printed), &keys); err != nil {
		t.Fatal(err)
	}
	// 10 m at 2 m/s, and a little for starting and wavering.
	if keys.Agents != 1 || keys.Evacuated != 1 || keys.Seconds < 5 || keys.Seconds > 5.4 {
		t.Errorf("printed %s", printed)
	}
	saved, err := os.ReadFile("walk.txt")
	if err != nil {
		t.Fatal(err)
	}
	rows, ok := strings.CutPrefix(string(saved), "# framerate: 20 fps\n# id frame x/m y/m z/m\n")
	if !ok || !strings.HasPrefix(rows, "1 0 1.0000 1.0000 0\n") {
		t.Fatalf("saved %.100q", saved)
	}
	frames := 0
	for row := range strings.Lines(rows) {
		if !strings.HasPrefix(row, fmt.Sprintf("1 %d ", frames)) || len(strings.Fields(row)) != 5 {
			t.Fatalf("frame %d is %q", frames, row)
		}
		frames++
	}
	if math.Abs(float64(frames)-20*keys.Seconds) > 1 {
		t.Errorf("%d frames in %v s", frames, keys.Seconds)
	}
}

func TestCrowdFlagsReplaceThePlansOwnZones(t *testing.T) {
	const x, y = 400000, 5300000
	box := func(from, to int) string {
		return fmt.Sprintf("POLYGON((%[1]d %[3]d,%[2]d %[3]d,%[2]d %[4]d,%[1]d %[4]d,%[1]d %[3]d))", x+from, x+to, y, y+2)
	}
	amongFiles(t, map[string]string{"plan.wkt": fmt.Sprintf(
		"GEOMETRYCOLLECTION(GEOMETRYCOLLECTION(%s),GEOMETRYCOLLECTION(%s,%s),GEOMETRYCOLLECTION(%s),GEOMETRYCOLLECTION EMPTY)",
		box(0, 12), box(-1, 1), box(11, 12), box(2, 5))})
	for _, c := range []struct {
		flags []string
		want  []int
	}{
		{nil, []int{10, 0}},
		{[]string{"--spawn", box(7, 10)}, []int{0, 10}},
		{[]string{"--exit", box(8, 9)}, []int{10}},
	} {
		var counts []int
		for _, exit := range evacuationReport(t, "crowd plan.wkt --agents 10", c.flags...).Exits {
			counts = append(counts, exit.Count)
		}
		if !reflect.DeepEqual(counts, c.want) {
			t.Errorf("%v: %v by each exit, want %v", c.flags, counts, c.want)
		}
	}
}

func TestCrowdStartsMayOverlapAndGrazeWalls(t *testing.T) {
	amongFiles(t, map[string]string{"plan.wkt": corridor,
		"starts.csv": "x,y\n5,1\n5,1\n5.01,1\n3,0.02\n4,0\n4,2\n0,0\n0,2\n6,-0.01\n11.5,1\n"})
	if r := evacuationReport(t, "crowd plan.wkt --positions starts.csv --max-seconds 30", eastExit); r.Evacuated != 10 {
		t.Errorf("%+v", r)
	}
}

func TestCrowdRunsAreTheSeedsOneByOne(t *testing.T) {
	amongFiles(t, map[string]string{"plan.wkt": corridor})
	all := evacuationReport(t, "crowd plan.wkt --agents 8 --seed 5 --runs 2 --workers 2", eastExit)
	second := evacuationReport(t, "crowd plan.wkt --agents 8 --seed 6 --workers 1", eastExit)
	if len(all.Runs) != 2 || !reflect.DeepEqual(all.Runs[1], second.Run) || second.Spread != nil {
		t.Fatalf("runs %+v, second alone %+v", all, second)
	}
	a, b, s := all.Seconds, second.Seconds, all.Spread.Seconds
	if a == b || *s.Min != min(a, b) || *s.Max != max(a, b) ||
		math.Abs(*s.Mean-(a+b)/2) > 1e-3 || *s.Median != *s.Mean || math.Abs(*s.Deviation-math.Abs(a-b)/math.Sqrt2) > 1e-3 {
		t.Errorf("spread of %v and %v is %+v", a, b, s)
	}
}

func TestCrowdSaysWhenTheTimeRanOut(t *testing.T) {
	amongFiles(t, map[string]string{"plan.wkt": corridor, "two.csv": "x,y\n1,1\n10.5,1\n"})
	const line = "crowd plan.wkt --positions two.csv --max-seconds 3"
	var r struct {
		Agents, Evacuated, Seconds float64
		Remaining                  []map[string]float64
		Spread                     struct{ Seconds map[string]*float64 }
	}
	printed := succeed(t, line+" --speed 1 --runs 2 --json", eastExit)
	if err := json.Unmarshal([]byte(printed), &r); err != nil || r.Agents != 2 || r.Evacuated != 1 || r.Seconds != 3 || len(r.Remaining) != 1 {
		t.Fatalf("%v: %s", err, printed)
	}
	if who := r.Remaining[0]; len(who) != 4 || who["id"] != 1 || math.Hypot(who["x"]-4, who["y"]-1) > 0.3 || who["floor"] != 0 {
		t.Errorf("after 3 m from (1, 1): %v", who)
	}
	if mean, listed := r.Spread.Seconds["mean"]; mean != nil || !listed {
		t.Errorf("the times are %v, want a mean of null", r.Spread.Seconds)
	}
	for flags, want := range map[string]string{"": "1 of 2 left; 1 still inside", " --runs 2": "2 timed out", " --runs 20": "95th percentile: not known"} {
		if printed := succeed(t, line+flags, eastExit); !strings.Contains(printed, want) || !strings.Contains(printed, "id 1") {
			t.Errorf("printed %s", printed)
		}
	}
}

func TestCrowdDescribesThePlan(t *testing.T) {
	amongFiles(t, map[string]string{"plan.wkt": corridor})
	printed := succeed(t, "crowd plan.wkt --agents 1 --cell 0.05", eastExit)
	for _, want := range []string{"12.0 x 5.0 m, 28 square metres, in cells of 0.05 m", "no way out: about 4 square metres (14."} { // The cupboard.
		if !strings.Contains(printed, want) {
			t.Errorf("printed %s, want %q", printed, want)
		}
	}
}

func TestCrowdPopulations(t *testing.T) {
	amongFiles(t, map[string]string{"plan.wkt": corridor, "one.csv": "x,y\n1,1\n"})
	under30 := crowd.Under30.Speeds()
	for flags, want := range map[string][2]float64{ // The least and the most time for 10 m.
		"--speed 2 --reaction 7":                 {12, 12},
		"--speed 2 --reaction uniform:10,20":     {15, 25},
		"--speeds uniform:1,2":                   {5, 10},
		"--speeds normal:2,5,1,2.5":              {4, 10},
		"--speeds 2 --radii uniform:0.1,0.3":     {5, 5},
		"--speed 2 --reaction lognormal:5,9,3,8": {8, 13},
		"--ages under_30":                        {10 / under30.Max, 10 / under30.Min},
	} {
		s := evacuationReport(t, "crowd plan.wkt --positions one.csv --runs 20 "+flags, eastExit).Spread.Seconds
		if *s.Min < want[0] || *s.Max > want[1]+0.5 || *s.Max-*s.Min < (want[1]-want[0])/2 {
			t.Errorf("%s: from %v to %v s, want about %v", flags, *s.Min, *s.Max, want)
		}
	}
}

// In single file, each keeps the time gap behind the one ahead, so a longer gap adds that much to each headway.
func TestCrowdTimeGap(t *testing.T) {
	amongFiles(t, map[string]string{"lane.wkt": "POLYGON((0 0,30 0,30 0.45,0 0.45,0 0))"})
	headway := func(gap string) float64 {
		return 1 / evacuationReport(t, "crowd lane.wkt --agents 12 --speed 1.3 --time-gap "+gap, "--spawn=POLYGON((0 0,7 0,7 1,0 1,0 0))",
			"--exit=POLYGON((29 0,30 0,30 1,29 1,29 0))").Exits[0].Flow
	}
	if short, long := headway("1"), headway("1.5"); math.Abs(long-short-0.5) > 0.15 {
		t.Errorf("headways of %v and %v s", short, long)
	}
}

func TestCrowdMistakesGetOneMessageAndKeepTheOutput(t *testing.T) {
	files := map[string]string{
		"plan.wkt": corridor, "bow.wkt": "POLYGON((0 0,4 4,4 0,0 4,0 0))", "mm.wkt": "POLYGON((0 0,12000 0,12000 2000,0 2000,0 0))",
		"shut.csv": "x,y\n1,1\n1,4\n", "wall.csv": "x,y\n1,2.5\n", "odd.csv": "x;y\n1.125;1\n", "old.txt": "kept",
		"hall.json": hall, "ball.json": `{"bodies": []}`, "cut.json": hall[:60],
	}
	amongFiles(t, files)
	for _, c := range []struct{ flags, want string }{ // Flags are parted by |.
		{"plan.wkt|--agents=1", "has no exit"},
		{"plan.wkt|" + eastExit, "--agents N or --positions"},
		{"plan.wkt|--agents=1|--positions=shut.csv", "cannot go with"},
		{"gone.wkt|--agents=1", "cannot read gone.wkt"},
		{"bow.wkt|--agents=1", "bow.wkt: walkable area: the outline crosses or touches itself at (2, 2)"},
		{"mm.wkt|--agents=1|" + eastExit, "millimetres"},
		{"plan.wkt|--agents=1|--exit=POLYGON((0 0,1 0,1 1))", "--exit: the outline is not closed"},
		{"plan.wkt|--agents=1|" + eastExit + "|--exit=POLYGON((20 0,21 0,21 1,20 0))", "exit 2: outside"},
		{"plan.wkt|--agents=1|--spawn=POLYGON((0 3,2 3,2 5,0 3))|" + eastExit, "spawn zone 1: no route"},
		{"plan.wkt|--agents=1|" + eastExit + "|--exit=POLYGON((0 0,0.1 0,0.1 2,0 2,0 0))", "from the exit around (0.05, 1)"},
		{"plan.wkt|--agents=5000|" + eastExit, "do not fit"},
		{"plan.wkt|--positions=shut.csv|" + eastExit, "line 3 of the positions: no route"},
		{"plan.wkt|--positions=wall.csv|" + eastExit, "line 2 of the positions: outside"},
		{"plan.wkt|--positions=odd.csv|" + eastExit, "odd.csv: line 2"},
		{"plan.wkt|--agents=1|--speeds=uniform:2,1", "MIN must be less than MAX"},
		{"plan.wkt|--agents=1|--speeds=1,3", "want a number, uniform:"},
		{"plan.wkt|--agents=1|--reaction=-1", "--reaction"},
		{"plan.wkt|--agents=1|--radii=uniform:1,9|" + eastExit, "--radii"},
		{"plan.wkt|--agents=1|--speed=1|--ages=over_50", "give only one"},
		{"plan.wkt|--agents=1|--ages=young=3", `unknown group "young"`},
		{"plan.wkt|--agents=1|--ages=over_50,under_30", "needs a share"},
		{"plan.wkt|--agents=1|--time-gap=0", "--time-gap is 0"},
		{"plan.wkt|--agents=1|--time-gap=1000|" + eastExit, "--time-gap is 1000"},
		{"plan.wkt|--agents=1|--routing=best", "quickest"},
		{"plan.wkt|--agents=1|--report=plan.wkt|" + eastExit, "overwrite"},
		{"plan.wkt|--agents=1|--report=page.pdf|" + eastExit, ".html"},
		{"hall.json|--agents=1", "--agents is for a floor plan"},
		{"hall.json|--reaction=5", "--reaction is for a floor plan"},
		{"hall.json|--seed=0", "seed 0"},
		{"ball.json", `ball.json has no "crowd"`},
		{"cut.json", "cut.json"},
		{"plan.wkt|--agents=0", "--agents is 0"},
		{"plan.wkt|--agents=1|--runs=0", "--runs is 0"},
		{"plan.wkt|--agents=1|--speed=0", "--speed is 0"},
		{"plan.wkt|--agents=1|--radius=15|" + eastExit, "--radius is 15"},
		{"plan.wkt|--agents=1|--max-seconds=NaN", "--max-seconds"},
		{"plan.wkt|--agents=1|--out=walk.doc|" + eastExit, ".txt"},
		{"plan.wkt|--positions=shut.csv|--out=shut.csv|" + eastExit, "overwrite"},
	} {
		var stdout, stderr bytes.Buffer
		status := execute(t.Context(), strings.Split("crowd|--out=old.txt|"+c.flags, "|"), &stdout, &stderr)
		if message := stderr.String(); status == 0 || stdout.Len() > 0 || strings.Count(message, "\n") != 1 || !strings.Contains(message, c.want) {
			t.Errorf("%s: status %d, output %q, message %q; want one line about %q", c.flags, status, &stdout, message, c.want)
		}
	}
	kept, _ := os.ReadFile("old.txt")
	if entries, _ := os.ReadDir("."); string(kept) != "kept" || len(entries) != len(files) {
		t.Errorf("old.txt holds %q, among %v", kept, entries)
	}
}
