package scene

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
)

func crowdFile(keys string, changes ...string) string {
	return `{"dt": 0.05, "bodies": [], "crowd": {` + keys + `}, "changes": [` + strings.Join(changes, ",") + `]}`
}

// twoFloors are joined by a flight that rises 3 m in 4, so its slope is 5 m long. The exit is 4 m from its foot.
func twoFloors(stairs string) string {
	return `"floors": [{"name": "ground", "area": [[0, 0], [5, 2]]}, {"name": "top", "height": 3, "area": [[9, 0], [14, 2]]}],
		"stairs": [{"name": "flight", "lower": "ground", "upper": "top", "bottom": [[5, 0], [5, 2]], "top": [[9, 0], [9, 2]], ` + stairs + `}],
		"exits": [{"area": [[0, 0], [1, 2]]}], `
}

func open(t *testing.T, text string) *Simulation {
	t.Helper()
	return start(t, load(t, text), Options{Workers: 1})
}

// empty runs a file until everyone has left.
func empty(t *testing.T, text string) *Simulation {
	t.Helper()
	sim := open(t, text)
	for sim.Crowd.Len() > 0 {
		if advance(t, sim, 1); sim.Steps() > 4000 {
			t.Fatalf("%d are still inside", sim.Crowd.Len())
		}
	}
	return sim
}

func TestTheWayDownTakesItsLengthOverItsSpeed(t *testing.T) {
	const level = (4 + 4) / 1.34
	for stairs, want := range map[string]float64{
		`"type": "steps"`:                              level + 4/0.694,
		`"type": "steps", "speed_down": 0.5`:           level + 5/0.5,
		`"type": "ramp"`:                               level + 5/1.34,
		`"type": "escalator_down", "belt_speed": 0.75`: level + 5/0.75,
	} {
		sim := empty(t, crowdFile(twoFloors(stairs)+`"lines": [{"floor": "flight", "ends": [[7, 0], [7, 2]]}],
			"agents": [{"floor": "top", "positions": [[13, 1]], "speed": 1.34}]`))
		if got := sim.Crowd.Evacuated().Last; math.Abs(got-want) > 1 || sim.Crowd.Flow(0).Count != 1 {
			t.Errorf("%s: out after %.1f s, want %.1f; %s", stairs, got, want, sim.Status())
		}
	}
}

func TestTrajectoriesOfABuildingHaveThePlanAndTheHeight(t *testing.T) {
	sim := open(t, crowdFile(twoFloors(`"type": "steps"`)+`"agents": [
		{"floor": "top", "positions": [[13, 1]]}, {"floor": "flight", "positions": [[7, 1]]}, {"positions": [[3, 1]]}]`))
	want := [][3]float64{{13, 1, 3}, {7, 1, 1.5}, {3, 1, 0}}
	var csv, pedPy, xyz bytes.Buffer
	for _, c := range []struct {
		writer  interface{ WriteFrame(*Simulation) error }
		text    *bytes.Buffer
		columns [3]int
		has     string
	}{
		{NewCSVWriter(&csv), &csv, [3]int{3, 4, 9}, "spin,z,floor\n"},
		{NewPedPyWriter(&pedPy, 1), &pedPy, [3]int{2, 3, 4}, "z/m\n"},
		{NewXYZWriter(&xyz), &xyz, [3]int{1, 2, 3}, ` 0 0 0 4" Origin`},
	} {
		if err := c.writer.WriteFrame(sim); err != nil || !strings.Contains(c.text.String(), c.has) {
			t.Fatalf("%v: want %q in %s", err, c.has, c.text)
		}
		rows := strings.Split(strings.TrimSpace(c.text.String()), "\n")
		for i, row := range rows[len(rows)-len(want):] {
			cells := strings.Split(strings.ReplaceAll(row, ",", " "), " ")
			for axis, column := range c.columns {
				if got, err := strconv.ParseFloat(cells[column], 64); err != nil || math.Abs(got-want[i][axis]) > 1e-9 {
					t.Errorf("%q, want %v", row, want[i])
				}
			}
		}
	}
	if !strings.Contains(csv.String(), ",flight\n") {
		t.Errorf("the flight is not named in %s", &csv)
	}
}

func TestPeopleAreScatteredOnTheirFloors(t *testing.T) {
	const nested = `"GEOMETRYCOLLECTION(GEOMETRYCOLLECTION(POLYGON((0 0,9 0,9 9,0 9,0 0))),GEOMETRYCOLLECTION EMPTY,POLYGON((0 0,3 0,3 9,0 9,0 0)))"`
	sim := open(t, crowdFile(`"floors": [{"name": "a", "area": `+nested+`}, {"name": "b"}, {"name": "c", "area": [[5, 0], [8, 9]]}],
		"agents": [{"name": "b", "floor": "b", "count": 10}, {"count": 60, "age_group": "reduced_mobility"}]`))
	var counts [3]int
	for _, agent := range sim.Crowd.AppendAgents(nil) {
		at, named := sim.Crowd.Locate(agent.Position), sim.Name(agent.Body) == "b"
		if named && at.Floor != 1 || (at.Position.X > 3) != (at.Floor == 2) || !named && (agent.Speed < 0.46 || agent.Speed > 0.76) {
			t.Errorf("%q is at %v with the speed %v", sim.Name(agent.Body), at, agent.Speed)
		}
		counts[at.Floor]++
	}
	if slices.Min(counts[:]) < 10 { // A third of 60, less three deviations.
		t.Errorf("the floors have %v", counts)
	}
}

const twoExits = `"area": [[0, 0], [12, 4]], "exits": [{"name": "west", "area": [[0, 0], [1, 4]]}, {"name": "east", "area": [[11, 0], [12, 4]]}], `

func TestJourneysTakeTheirTimesAndShares(t *testing.T) {
	sim := empty(t, crowdFile(twoExits+`"goals": [{"type": "wait", "name": "w", "seconds": 7}], "agents": [{"positions": [[3, 2]], "speed": 1, "goal": "w"}]`))
	if got := sim.Crowd.Evacuated().Last; math.Abs(got-(7+2)) > 0.7 {
		t.Errorf("a wait of 7 s and a walk of 2 took %v", got)
	}
	sim = empty(t, crowdFile(twoExits+`"goals": [{"type": "queue", "name": "q", "line": [[3, 2], [7, 2]], "service": 10}], "agents": [{"count": 5, "goal": "q"}]`))
	if out := sim.Crowd.Evacuated(); out.Last-out.First < 4*10-1 || out.Last-out.First > 4*13 {
		t.Errorf("five services of 10 s ended from %v to %v", out.First, out.Last)
	}
	sim = empty(t, crowdFile(twoExits+`"agents": [{"count": 12, "goal": "s"}], "goals": [
		{"type": "split", "name": "s", "shares": [{"goal": "w", "share": 3}, {"goal": "e", "share": 1}]},
		{"type": "exits", "name": "w", "exits": ["west"]}, {"type": "exits", "name": "e", "exits": ["east"]}]`))
	if west := sim.Crowd.Evacuated(0).Count; west != 9 || sim.ExitName(0) != "west" {
		t.Errorf("%d of 12 went %s, want three quarters", west, sim.ExitName(0))
	}
}

func TestAnExitThatIsShutOrRemovedIsNotUsed(t *testing.T) {
	change := func(time int, typ string) string {
		return fmt.Sprintf(`{"time": %d, "type": %q, "exit": "west"}`, time, typ)
	}
	for _, c := range []struct {
		changes []string
		east    int
	}{
		{nil, 0},
		{[]string{change(1, "shut")}, 1},
		{[]string{change(1, "remove"), change(2, "shut"), change(3, "remove")}, 1},
		{[]string{change(0, "shut"), change(1, "open")}, 0},
	} {
		sim := empty(t, crowdFile(twoExits+`"agents": [{"positions": [[4, 2]], "speed": 1}]`, c.changes...))
		if got := sim.Crowd.Evacuated(1).Count; got != c.east {
			t.Errorf("%v: %d went east", c.changes, got)
		}
	}
}

func TestTheCellFindsAPassageThatFits(t *testing.T) {
	const plan = `"POLYGON((0 0,3 0,3 1.02,4 1.02,4 0,7 0,7 3,4 3,4 1.38,3 1.38,3 3,0 3,0 0))"` // 0.36 m, for people of 0.3.
	sim := empty(t, crowdFile(`"area": `+plan+`, "exits": [{"area": [[6, 0], [7, 3]]}], "agents": [{"positions": [[1, 2]]}]`))
	if sim.Crowd.Evacuated().Count != 1 {
		t.Error(sim.Status())
	}
}

func TestACrowdIsConvertedWithItsPlan(t *testing.T) {
	const inFeet = `"area": {"type": "Polygon", "crs": {"type": "name", "properties": {"name": "EPSG:2222"}}, // Comments go.
			"coordinates": [[[0, 0], [50, 0], [50, 10], [0, 10], [0, 0]]]},
		"exits": [{"area": [[40, 0], [50, 10]]}], "agents": [{"positions": [[10, 5]], "speed": 1}]`
	// At 45 degrees, a degree is 78,847 m to the east and 111,132 m to the north.
	const inDegrees = `"area": [[7, 45], [7.0002, 45.00003]], "exits": [{"area": [[7.00015, 45], [7.0002, 45.00003]]}],
		"agents": [{"positions": [[7.00005, 45.00001]], "speed": 1}]`
	for _, c := range []struct {
		keys, says string
		start      geom.Vec
		walk       float64
	}{{inFeet, "from feet", geom.V(3.048, 1.524), 9.144}, {inDegrees, "from degrees", geom.V(3.942, 1.111), 7.885}} {
		sim := open(t, crowdFile(c.keys))
		if at := sim.Crowd.AppendAgents(nil)[0].Position; at.Sub(c.start).Len() > 0.001 || !strings.Contains(sim.Conversion(), c.says) {
			t.Errorf("%s: starts at %v, want %v", sim.Conversion(), at, c.start)
		}
		var saved strings.Builder
		if err := Save(&saved, sim); err != nil {
			t.Fatal(err)
		}
		if got := empty(t, saved.String()).Crowd.Evacuated().Last; math.Abs(got-c.walk) > 0.7 {
			t.Errorf("%s: %v m took %v s", c.says, c.walk, got)
		}
	}
	for _, text := range []string{
		crowdFile(`"area": [[0, 0], [0.09, 0.09]], "cell_size": 0.01`),
		`{"bodies": [], "units_per_meter": 3.28, "crowd": {"area": "SRID=2263;POLYGON((0 0,50 0,50 10,0 0))"}}`,
	} {
		if says := open(t, text).Conversion(); says != "" {
			t.Errorf("%s was %s", text, says)
		}
	}
}

func TestOnlyWalkableCellsCount(t *testing.T) {
	// The box round these corridors has 36 million cells, and they have under 250,000.
	goals := ""
	for i := range 20 {
		goals += fmt.Sprintf(`{"type": "point", "name": "%d", "position": [%d, 1]},`, i, i+1)
	}
	sim := open(t, crowdFile(`"area": [[0, 0], [600, 0], [600, 2], [2, 2], [2, 600], [0, 600]], "goals": [`+goals+`]`))
	if cell := sim.Crowd.CellSize(); cell != 0.1 {
		t.Errorf("the cell is %v", cell)
	}
}

func TestMistakesInABuildingNameTheirPlace(t *testing.T) {
	house := twoFloors(`"type": "steps"`)
	for _, c := range [][2]string{
		{house + `"area": [[0, 0], [1, 1]]`, `crowd.floors: it takes the place of "area"`},
		{house + `"agents": [{"floor": "tpo", "count": 1}]`, `crowd.agents[0].floor: no floor is named "tpo": did you mean "top"?`},
		{house + `"agents": [{"floor": "top", "positions": [[10, 3]]}]`, `(10, 3) on floor "top"`},
		{house + `"agents": [{"count": 1, "speed": 1, "age_group": "over_50"}]`, `crowd.agents[0].age_group`},
		{house + `"agents": [{"count": 1, "speed": {"type": "uniform", "min": 1}}]`, `crowd.agents[0].speed: the key "max" is missing`},
		{house + `"agents": [{"count": 1, "radius": {"type": "uniform", "min": 1, "max": 3}}]`, `crowd.agents[0].radius: invalid value: AgentDef.Radii.Max is 3`},
		{house + `"agents": [{"count": 1, "delay": [1, 2]}]`, `crowd.agents[0].delay: found a list of 2, want a number, or a distribution`},
		{house + `"goals": [{"type": "split", "name": "s", "shares": [{"goal": "s", "share": 1}]}]`, `crowd.goals[0].shares: the goals lead round`},
		{strings.Replace(house, `"upper": "top"`, `"upper": "attic"`, 1), `crowd.stairs[0].upper: no floor is named "attic"`},
		{strings.Replace(house, `"name": "flight"`, `"name": "top"`, 1), `crowd.stairs[0].name: another floor or flight`},
		{strings.Replace(house, `"height": 3`, `"height": -3`, 1), `crowd.stairs[0]: invalid value: stairs "flight" must lead up`},
		{house + `"agents": [{"floor": "top", "positions": [[50, 60]]}]`, `crowd.agents[0]: (50, 60) is far outside its floor`},
		{house + `"doors": [{"floor": "top", "area": [[0, 0], [1, 1]]}]`, `crowd.doors[0].area: it lies outside the floor "top"`},
		{twoFloors(`"type": "escalator_up"`) + `"agents": [{"count": 2}]`, `on floor "top" can reach the goal`},
		{`"floors": [{"name": "a"}]`, `crowd.floors[0]: the first floor needs an "area"`},
		{twoExits + `"agents": [{"floor": "top", "count": 1}]`, `crowd.agents[0].floor: the crowd has no "floors"`},
		{`"area": [[0, 0], [12000, 8000]]`, `millimetres or centimetres`},
		{`"area": "SRID=999999;POLYGON((0 0,5 0,5 5,0 0))"`, `crowd.area: the unit of SRID 999999`},
	} {
		_, err := course(crowdFile(c[0]), 0)
		if err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("error %v, want %q", err, c[1])
		}
	}
}

func TestTheWordsOfAFileMeanTheirConstants(t *testing.T) {
	for word, want := range map[string]crowd.StairsKind{"steps": crowd.Steps, "ramp": crowd.Ramp, "escalator_up": crowd.EscalatorUp, "escalator_down": crowd.EscalatorDown} {
		if got := open(t, crowdFile(twoFloors(`"type": "`+word+`"`))).Crowd.Stairs()[0].Kind; got != want {
			t.Errorf("%s is kind %d", word, got)
		}
	}
}

func TestABuildingIsSavedWhole(t *testing.T) {
	requireRoundTrip(t, open(t, fixture(t, "building")), 20)
}
