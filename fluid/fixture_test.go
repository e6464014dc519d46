package fluid_test

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

const dt, gravity, spacing = 1.0 / 60, 10.0, 0.05

func v(x, y float64) geom.Vec { return geom.V(x, y) }

func box(left, low, right, high float64) geom.AABB {
	return geom.AABB{Min: v(left, low), Max: v(right, high)}
}

// fixture is a fluid with one liquid of density 1, whose helpers fail the test on any error.
type fixture struct {
	*fluid.Fluid
	world *physics.World
	t     testing.TB
}

func earth() physics.Config { return physics.Config{Gravity: v(0, -gravity), Workers: 1} }

func newFluid(t testing.TB, config physics.Config, spacing float64) fixture {
	t.Helper()
	f := fixture{t: t}
	var err error
	f.world, err = physics.NewWorld(config)
	f.must(err)
	t.Cleanup(f.world.Close)
	f.Fluid, err = fluid.New(f.world, fluid.Config{Spacing: spacing})
	f.must(err)
	f.must(second(f.AddLiquid(fluid.LiquidDef{})))
	return f
}

// pool is a tank of thin walls, filled to a depth.
func pool(t testing.TB, config physics.Config, width, depth float64) fixture {
	f := newFluid(t, config, spacing)
	f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(width, 0), v(width, 9))...)
	f.fill(box(0, 0, width, depth))
	return f
}

func second[T any](_ T, err error) error { return err }

func (f fixture) must(err error) {
	if err != nil {
		f.t.Helper()
		f.t.Fatal(err)
	}
}

func (f fixture) add(def physics.BodyDef, shapes ...physics.ShapeDef) physics.Body {
	f.t.Helper()
	body, err := f.world.Add(def, shapes...)
	f.must(err)
	return body
}

func (f fixture) fill(region geom.AABB) { f.must(second(f.Fill(fluid.FillDef{Region: region}))) }

func (f fixture) run(seconds float64) {
	for range int(math.Round(seconds / dt)) {
		f.must(f.Step(dt))
	}
}

func (f fixture) state(body physics.Body) physics.State {
	state, _ := f.world.State(body)
	return state
}

func (f fixture) fastest() (speed float64) {
	for p, i := f.Particles(), 0; i < f.Len(); i++ {
		speed = max(speed, v(p.VX[i], p.VY[i]).Len())
	}
	return speed
}

// furthestTravelIn runs for some seconds, and returns how far any particle has gone.
func (f fixture) furthestTravelIn(seconds float64) (distance float64) {
	starts := map[fluid.ID]geom.Vec{}
	for p, i := f.Particles(), 0; i < f.Len(); i++ {
		starts[p.ID[i]] = v(p.X[i], p.Y[i])
	}
	f.run(seconds)
	for p, i := f.Particles(), 0; i < f.Len(); i++ {
		distance = max(distance, v(p.X[i], p.Y[i]).Sub(starts[p.ID[i]]).Len())
	}
	return distance
}

func mean(xs []float64) (sum float64) {
	for _, x := range xs {
		sum += x
	}
	return sum / float64(len(xs))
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
