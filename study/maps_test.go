package study_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/study"
)

// lattice returns the key "agents" for people who stand 0.5 m apart.
func lattice(corner geom.Vec, columns, rows int) string {
	var points []string
	for i := range columns * rows {
		points = append(points, fmt.Sprintf("[%v, %v]", corner.X+0.5*float64(i%columns), corner.Y+0.5*float64(i/columns)))
	}
	return `"agents": [{"delay": 100, "positions": [` + strings.Join(points, ", ") + `]}]`
}

func cellAt(r *study.Result, floor int, x, y float64) study.Cell {
	for _, c := range r.Cells {
		if d := c.Center().Sub(geom.V(x, y)); c.Floor == floor && max(math.Abs(d.X), math.Abs(d.Y)) < study.CellSide/2 {
			return c
		}
	}
	return study.Cell{}
}

func TestDensityIsPerWalkableAreaAndStopsAtWalls(t *testing.T) {
	// A corridor 1 m wide that is out of line with the cells is full at 4 people per m². A thin wall parts it from an empty room.
	const area = `"area": "MULTIPOLYGON(((-5 0.2, 5 0.2, 5 1.2, -5 1.2, -5 0.2)), ((-5 1.45, 5 1.45, 5 4, -5 4, -5 1.45)))", `
	r := run(t, study.Study{Scenario: sceneOf(t, area+lattice(geom.V(-4.75, 0.45), 20, 2), ""), Seed: 1, Runs: 2, MaxSeconds: physics.Some(3)})
	for x := -3.9; x < 4; x += 0.5 {
		if got := cellAt(r, 0, x, 0.7); got.PeakDensity != 4 || got.JamSeconds != 0 {
			t.Errorf("in the corridor: %+v", got)
		}
	}
	// Here the corridor's cells end 0.05 m from the room's.
	r = run(t, study.Study{Seed: 1, MaxSeconds: physics.Some(3), Scenario: sceneOf(t,
		`"area": "MULTIPOLYGON(((0 0, 5 0, 5 1, 0 1, 0 0)), ((0 1.05, 5 1.05, 5 4, 0 4, 0 1.05)))", `+lattice(geom.V(0.25, 0.25), 10, 2), "")})
	if len(r.Cells) != 20 {
		t.Errorf("%d cells have people near, want the corridor's 20", len(r.Cells))
	}
	for _, c := range r.Cells {
		if c.PeakDensity != 4 {
			t.Errorf("beside a thin wall: %+v", c)
		}
	}
}

func TestJamsAreTheTimeHeldUp(t *testing.T) {
	// One waits for 5 s, and is then shut in until 25 s. The other walks freely.
	s := sceneOf(t, corridor+`"doors": [{"name": "door", "area": [[5, 0], [5.5, 2]], "shut": true}],
		"agents": [{"positions": [[1.25, 1.25]], "delay": 5}, {"positions": [[6, 1]]}]`, `"changes": [{"type": "open", "time": 25, "door": "door"}]`)
	r := run(t, study.Study{Scenario: s, Seed: 1, Runs: 3})
	for _, got := range r.Runs {
		if math.Abs(got.LongestJam-20) > 1 || got.MeanJam != got.LongestJam/2 {
			t.Errorf("%+v", got)
		}
	}
	if held, free := cellAt(r, 0, 1.25, 1.25), cellAt(r, 0, 8.2, 1.2); math.Abs(float64(held.JamSeconds)-3*20) > 3 || free.JamSeconds != 0 || free.PeakDensity == 0 {
		t.Errorf("where one was held %+v, and where both walked %+v", held, free)
	}
}

func TestMapsCostNothingForEmptySpace(t *testing.T) {
	// The box around these two would hold 4e10 cells.
	s := sceneOf(t, `"agents": [{"positions": [[0.25, 0.25], [100000.25, 100000.25]]}]`, "")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r := run(t, study.Study{Scenario: s, Seed: 1, MaxSeconds: physics.Some(1)})
	page := reportOf(t, r)
	runtime.ReadMemStats(&after)
	// One person in a window of 2.25 m² is 0.4 per m².
	if used := after.TotalAlloc - before.TotalAlloc; used > 20<<20 || len(r.Cells) != 18 || r.Cells[17].PeakDensity != 0.4 || len(page) > 30_000 {
		t.Errorf("%d bytes of memory and a page of %d, for %+v", used, len(page), r.Cells)
	}
}

// storeys is a scenario with two floors of one plan, and a flight between them.
type storeys struct{ upstairs []geom.Vec }

func (s storeys) Start(opts scene.Options) (*scene.Simulation, error) {
	v := geom.V
	return scene.Scene{Setup: func(scene.Options) scene.Setup {
		return scene.Setup{Dt: 0.05, Populate: func(sim *scene.Simulation) {
			c, err := crowd.New(sim.World, crowd.Config{
				Floors: []crowd.FloorDef{{Name: "ground", Area: crowd.Rect(v(0, 0), v(12, 6))}, {Area: crowd.Rect(v(0, 0), v(12, 6)), Height: 3}},
				Stairs: []crowd.StairsDef{{Lower: 0, Upper: 1, Bottom: [2]geom.Vec{v(8, 2), v(8, 4)}, Top: [2]geom.Vec{v(3, 2), v(3, 4)}}},
			})
			if sim.Fail(err); err != nil {
				return
			}
			sim.Crowd = c
			street, _ := c.AddExit(crowd.Rect(v(11, 0), v(12, 6)))
			_, _ = c.AddExit(c.AreaOn(1, crowd.Rect(v(11, 0), v(12, 1))))
			leave, _ := c.ToExits(street)
			for i, p := range s.upstairs {
				_, err := c.Add(c.PointOn(1, p), crowd.AgentDef{Goal: leave, Delay: 100 * float64(i)})
				sim.Fail(err)
			}
		}}
	}}.Start(opts)
}

func TestEachFloorIsInItsOwnPlan(t *testing.T) {
	r := run(t, study.Study{Scenario: storeys{[]geom.Vec{geom.V(1, 3), geom.V(5.25, 4.25)}}, MaxSeconds: physics.Some(30)})
	got := r.Runs[0]
	if len(got.Remaining) != 1 || got.Remaining[0] != (study.Person{ID: 2, X: 5.25, Y: 4.25, Floor: 1}) || got.Exits[0].Count != 1 ||
		got.Exits[1].Floor != 1 || got.Exits[1].Center != [2]float64{11.5, 0.5} || !slices.Equal(r.Plan.Floors[2].Joins, []int{0, 1}) {
		t.Errorf("%+v in %+v", got, r.Plan)
	}
	// The stairwell takes a third of the window of the one who stands beside it, which leaves 1.5 m².
	if beside, below, flight := cellAt(r, 1, 5.25, 4.25), cellAt(r, 0, 5.25, 4.25), cellAt(r, 2, 5.25, 3.1); beside.PeakDensity != 0.7 || below.PeakDensity != 0 || flight.PeakDensity == 0 {
		t.Errorf("beside the stairwell %+v, below that %+v, and on the flight %+v", beside, below, flight)
	}
	if page := reportOf(t, r); strings.Count(page, "<strong>flight 2</strong>") != 3 || !strings.Contains(page, "from ground to floor 1") {
		t.Error("the report lacks a plan and two maps of the flight")
	}
}
