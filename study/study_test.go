package study_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
	"github.com/jostle/jostle/study"
)

// room is 6 by 4 m, with a door of 0.8 m.
func room(people int) scene.Evacuation {
	v := geom.V
	return scene.Evacuation{Agents: people, Plan: scene.Plan{
		Area:   crowd.Outline(v(0, 0), v(6, 0), v(6, 1.6), v(8, 1.6), v(8, 2.4), v(6, 2.4), v(6, 4), v(0, 4)),
		Exits:  crowd.Rect(v(7.5, 1.6), v(8, 2.4)),
		Spawns: crowd.Rect(v(0, 0), v(5, 4)),
	}}
}

// sceneOf loads a scene file with a crowd's keys, and any others.
func sceneOf(t *testing.T, people, more string) scene.Scene {
	t.Helper()
	s, err := scene.Load("test.json", strings.NewReader(`{"dt": 0.05, "bodies": [], "crowd": {`+people+`}, `+more+`}`))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

const corridor = `"area": [[0, 0], [12, 2]], "exits": [{"area": [[11, 0], [12, 2]]}], `

func run(t *testing.T, s study.Study) *study.Result {
	t.Helper()
	r, err := s.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func jsonOf(t *testing.T, r *study.Result) string {
	t.Helper()
	var text strings.Builder
	if err := r.WriteJSON(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestRunsAreThoseOfAPlainLoopWhateverTheWorkers(t *testing.T) {
	s := study.Study{Scenario: room(20), Seed: 4, Runs: 3, Workers: 1}
	r := run(t, s)
	for i, got := range r.Runs {
		sim, err := room(20).Start(scene.Options{Seed: uint64(4 + i)})
		if err != nil {
			t.Fatal(err)
		}
		defer sim.Close()
		var bySecond []int
		for out := 0; sim.Crowd.Len() > 0; out = sim.Crowd.Evacuated().Count {
			for range 20 {
				if err := sim.Step(); err != nil {
					t.Fatal(err)
				}
			}
			bySecond = append(bySecond, sim.Crowd.Evacuated().Count-out)
		}
		if want := sim.Crowd.Evacuated().Last; got.Seed != uint64(4+i) || math.Abs(got.Seconds-want) > 1e-3 || got.Agents != 20 || got.TimedOut ||
			!slices.Equal(got.Exits[0].BySecond, bySecond) {
			t.Errorf("run %d is %+v, want %v s and %v", i, got, want, bySecond)
		}
	}
	for _, s.Workers = range []int{2, 3, 7} {
		if jsonOf(t, run(t, s)) != jsonOf(t, r) {
			t.Errorf("%d workers give another result than one", s.Workers)
		}
	}
}

func TestSourcesKeepARunGoing(t *testing.T) {
	const source = `"sources": [{"name": "in", "area": [[0.9, 0.9], [1.1, 1.1]], "speed": 2, %s}]`
	const walk = 5 // 10 m at 2 m/s.
	for _, c := range []struct {
		keys, changes string
		people        int
		lastIn        float64
	}{
		{`"rate": 0.1, "limit": 3`, ``, 3, 30},
		{`"rate": 0, "limit": 2`, `{"type": "rate", "time": 20, "source": "in", "rate": 1}`, 2, 22},
		{`"rate": 0.1`, `{"type": "rate", "time": 21, "source": "in", "rate": 0}`, 2, 20},
		{`"rate": 1, "limit": 1`, `{"type": "rate", "time": 20, "every": 5, "source": "in", "rate": 1}`, 1, 1},
	} {
		s := sceneOf(t, corridor+fmt.Sprintf(source, c.keys), `"changes": [`+c.changes+`]`)
		got := run(t, study.Study{Scenario: s, Seed: 1, MaxSeconds: physics.Some(60)}).Runs[0]
		if got.TimedOut || got.Agents != c.people || got.Evacuated != c.people || math.Abs(got.Seconds-c.lastIn-walk) > 0.5 {
			t.Errorf("%s %s: %+v", c.keys, c.changes, got)
		}
	}
	endless := sceneOf(t, corridor+fmt.Sprintf(source, `"rate": 0.1`), "")
	if got := run(t, study.Study{Scenario: endless, Seed: 1, MaxSeconds: physics.Some(18)}).Runs[0]; !got.TimedOut || !got.ToCome || got.Remaining != nil || got.Seconds != 18 {
		t.Errorf("between two people of an endless source: %+v", got)
	}
}

func TestRemainingAreTheLastFrameOfTheTrajectory(t *testing.T) {
	// Those who come in later reuse the bodies of those who have left.
	s := sceneOf(t, corridor+`"agents": [{"count": 6}], "sources": [{"area": [[7, 0], [11.5, 2]], "rate": 4}]`, "")
	for _, every := range []int{1, 40} {
		var paths bytes.Buffer
		got := run(t, study.Study{
			Scenario: s, Seed: 1, MaxSeconds: physics.Some(10), Trajectory: scene.NewPedPyWriter(&paths, every), FrameEvery: every,
		}).Runs[0]
		var want []study.Person
		for row := range strings.Lines(paths.String()) {
			var p study.Person
			var frame int
			if _, err := fmt.Sscan(row, &p.ID, &frame, &p.X, &p.Y); err == nil && frame == 200/every {
				want = append(want, p)
			}
		}
		slices.SortFunc(want, func(a, b study.Person) int { return a.ID - b.ID })
		same := func(a, b study.Person) bool { return a.ID == b.ID && math.Hypot(a.X-b.X, a.Y-b.Y) < 1e-3 }
		if len(want) < 2 || !slices.EqualFunc(got.Remaining, want, same) || got.Agents != 46 || got.Removed != 0 {
			t.Errorf("every %d: %+v, want 46 people, and left inside %v", every, got, want)
		}
	}
}

func TestThoseWhoVanishAreNotEvacuated(t *testing.T) {
	s := sceneOf(t, corridor+`"agents": [{"name": "lost", "positions": [[1, 1]]}, {"positions": [[9, 1]]}]`,
		`"changes": [{"type": "remove", "time": 1, "body": "lost"}]`)
	r := run(t, study.Study{Scenario: s, Seed: 1})
	if got := r.Runs[0]; got.Agents != 2 || got.Evacuated != 1 || got.Removed != 1 || !strings.Contains(reportOf(t, r), "other than an exit: 1 in all") {
		t.Errorf("%+v", got)
	}
}

func TestResultsAreInMetres(t *testing.T) {
	s := sceneOf(t, `"area": [[0, 0], [1200, 200]], "exits": [{"area": [[1100, 0], [1200, 200]]}], "agents": [{"positions": [[325, 125]], "delay": 9}]`,
		`"units_per_meter": 100`)
	r := run(t, study.Study{Scenario: s, Seed: 1, MaxSeconds: physics.Some(4)})
	width, depth, area := r.Plan.Size()
	if got := r.Runs[0]; width != 12 || depth != 2 || area != 24 || r.Plan.CellSize != 0.1 || got.Exits[0].Center != [2]float64{11.5, 1} ||
		!reflect.DeepEqual(got.Remaining, []study.Person{{ID: 1, X: 3.25, Y: 1.25}}) || r.Cells[4].Center() != geom.V(3.25, 1.25) {
		t.Errorf("%+v", r)
	}
}

// failing fails from a seed on, and counts its starts.
type failing struct {
	from   uint64
	starts *atomic.Int32
}

func (f failing) Start(opts scene.Options) (*scene.Simulation, error) {
	if f.starts.Add(1); opts.Seed >= f.from {
		return nil, crowd.ErrNoRoom
	}
	return room(3).Start(opts)
}

func TestTheLowestFailureStopsAStudy(t *testing.T) {
	var starts atomic.Int32
	_, err := study.Study{Scenario: failing{3, &starts}, Seed: 1, Runs: 1000, Workers: 4}.Run(t.Context())
	if !errors.Is(err, crowd.ErrNoRoom) || !strings.HasPrefix(err.Error(), "seed 3: ") || starts.Load() > 6 {
		t.Errorf("%v, after %d starts", err, starts.Load())
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = study.Study{Scenario: room(3), Runs: 1000, Progress: func(uint64, float64, int) { cancel() }}.Run(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled study gave %v", err)
	}
}

func TestMistakenStudies(t *testing.T) {
	for want, s := range map[string]study.Study{
		"no scenario":       {},
		"no crowd":          {Scenario: scene.Demos()[0]},
		"Runs":              {Scenario: room(1), Runs: -1},
		"MaxSeconds is NaN": {Scenario: room(1), MaxSeconds: physics.Some(math.NaN())},
		"largest seed":      {Scenario: room(1), Seed: math.MaxUint64, Runs: 2},
		"count twice":       {Scenario: sceneOf(t, corridor, ""), Runs: 2},
	} {
		if _, err := s.Run(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}
