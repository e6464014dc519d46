package crowd_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

const dt = 0.05

func v(x, y float64) crowd.Vec { return physics.V(x, y) }

func rect(left, low, right, high float64) crowd.Area { return crowd.Rect(v(left, low), v(right, high)) }

// with returns an area of one polygon with holes cut in it.
func with(area crowd.Area, holes ...crowd.Area) crowd.Area {
	for _, hole := range holes {
		area[0].Holes = append(area[0].Holes, hole[0].Outline)
	}
	return area
}

// fixture is a crowd whose helpers fail the test on any error.
type fixture struct {
	*crowd.Crowd
	world *physics.World
	t     testing.TB
}

func newCrowd(t testing.TB, config crowd.Config) fixture {
	return newCrowdIn(t, physics.Config{}, config)
}

func newCrowdIn(t testing.TB, settings physics.Config, config crowd.Config) fixture {
	t.Helper()
	f := fixture{t: t}
	var err error
	f.world, err = physics.NewWorld(settings)
	f.must(err)
	t.Cleanup(f.world.Close)
	f.Crowd, err = crowd.New(f.world, config)
	f.must(err)
	return f
}

func (f fixture) must(err error) {
	if err != nil {
		f.t.Helper()
		f.t.Fatal(err)
	}
}

func (f fixture) goal(goal crowd.Goal, err error) crowd.Goal {
	f.t.Helper()
	f.must(err)
	return goal
}

func (f fixture) exit(area crowd.Area) crowd.Exit {
	f.t.Helper()
	exit, err := f.AddExit(area)
	f.must(err)
	return exit
}

func (f fixture) leaveBy(area crowd.Area) crowd.Goal { return f.goal(f.ToExits(f.exit(area))) }

func (f fixture) obstacle(area crowd.Area) crowd.Obstacle {
	f.t.Helper()
	obstacle, err := f.AddObstacle(area)
	f.must(err)
	return obstacle
}

func (f fixture) add(at crowd.Vec, def crowd.AgentDef) physics.Body {
	f.t.Helper()
	body, err := f.Add(at, def)
	f.must(err)
	return body
}

func (f fixture) scatter(n int, area crowd.Area, def crowd.AgentDef) []physics.Body {
	f.t.Helper()
	bodies, err := f.Scatter(n, area, def)
	f.must(err)
	return bodies
}

func (f fixture) agent(body physics.Body) crowd.Agent {
	f.t.Helper()
	a, ok := f.Agent(body)
	if !ok {
		f.t.Fatalf("%v is not an agent", body)
	}
	return a
}

func (f fixture) run(seconds float64) {
	for range int(math.Round(seconds / dt)) {
		f.must(f.Step(dt))
	}
}

// evacuate steps until all have left, and returns when the last did. Every centre must stay walkable.
func (f fixture) evacuate(limit float64) float64 {
	f.t.Helper()
	var agents []crowd.Agent
	for f.Len() > 0 {
		f.must(f.Step(dt))
		agents = f.AppendAgents(agents[:0])
		for _, a := range agents {
			if !f.Walkable(a.Position) || f.Time() > limit {
				f.t.Fatalf("at %.2f s there are %d agents, one at %v", f.Time(), f.Len(), a.Position)
			}
		}
	}
	return f.Evacuated().Last
}

func wantNear(t testing.TB, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}

func wantError(t testing.TB, err, kind error, mention string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), mention) {
		t.Errorf("the error is %v, want %q with %q", err, kind, mention)
	}
}

func second[T any](_ T, err error) error { return err }

func unlessShort(usual, short int) int {
	if testing.Short() {
		return short
	}
	return usual
}
