package physics_test

import (
	"flag"
	"math"
	"os"
	"testing"

	"github.com/jostle/jostle/physics"
)

const (
	dt      = 1.0 / 60
	gravity = 10.0
)

type (
	vec     = physics.Vec
	bodyDef = physics.BodyDef
)

func v(x, y float64) vec { return physics.V(x, y) }

// reporter is what *testing.T and *rapid.T share.
type reporter interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// fixture is a world whose errors fail the test.
type fixture struct {
	*physics.World
	t reporter
}

// newWorld uses one worker unless the config asks for more.
func newWorld(t reporter, config physics.Config) fixture {
	t.Helper()
	config.Workers = max(config.Workers, 1)
	w, err := physics.NewWorld(config)
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(w.Close)
	return fixture{w, t}
}

func earth() physics.Config { return physics.Config{Gravity: v(0, -gravity)} }

func torus(min, max vec) physics.Bounds {
	const p = physics.Periodic
	return physics.Bounds{Min: min, Max: max, MinX: p, MaxX: p, MinY: p, MaxY: p}
}

func (f fixture) must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatalf("%v", err)
	}
}

func (f fixture) add(def bodyDef, shapes ...physics.ShapeDef) physics.Body {
	f.t.Helper()
	b, err := f.Add(def, shapes...)
	f.must(err)
	return b
}

func (f fixture) at(x, y float64, shapes ...physics.ShapeDef) physics.Body {
	f.t.Helper()
	return f.add(bodyDef{Position: v(x, y)}, shapes...)
}

// floor adds a static box whose top is y = 0.
func (f fixture) floor() physics.Body {
	return f.add(bodyDef{Kind: physics.Static, Position: v(0, -1)}, physics.Box(400, 2))
}

// pyramid stacks boxes on y = 0, centred on x, and returns them bottom row first.
func (f fixture) pyramid(x float64, base int, side float64) (boxes []physics.Body) {
	for row := range base {
		for i := range base - row {
			across := float64(i) - float64(base-row-1)/2
			boxes = append(boxes, f.at(x+across*side, (float64(row)+0.5)*side, physics.Box(side, side)))
		}
	}
	return boxes
}

func (f fixture) steps(count int) {
	f.t.Helper()
	for range count {
		f.must(f.Step(dt))
	}
}

func (f fixture) run(seconds float64) { f.steps(int(math.Round(seconds / dt))) }

func (f fixture) state(b physics.Body) physics.State {
	s, ok := f.State(b)
	if !ok {
		f.t.Fatalf("%v is not alive", b)
	}
	return s
}

func (f fixture) positions(bodies []physics.Body) (all []vec) {
	for _, b := range bodies {
		all = append(all, f.state(b).Position)
	}
	return all
}

// furthestFrom returns the greatest distance of a body from its given place.
func (f fixture) furthestFrom(places []vec, bodies []physics.Body) (distance float64) {
	for i, p := range f.positions(bodies) {
		distance = max(distance, p.Sub(places[i]).Len())
	}
	return distance
}

func (f fixture) topSpeed() (speed float64) {
	for b := range f.Bodies() {
		speed = max(speed, f.state(b).Velocity.Len())
	}
	return speed
}

func (f fixture) momentum() (total vec) {
	for b := range f.Bodies() {
		m, _ := f.Mass(b)
		total = total.AddScaled(f.state(b).Velocity, m.Mass)
	}
	return total
}

// energy is kinetic plus potential, the latter zero at the origin.
func (f fixture) energy() (total float64) {
	g := f.Config().Gravity
	for b := range f.Bodies() {
		m, _ := f.Mass(b)
		s := f.state(b)
		total += m.Mass*(s.Velocity.LenSq()/2-g.Dot(s.Pose().Apply(m.Center))) + m.Inertia*s.Spin*s.Spin/2
	}
	return total
}

func (f fixture) near(what string, got, want, tolerance float64) {
	f.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		f.t.Errorf("%s is %.6g, want %.6g within %.3g", what, got, want, tolerance)
	}
}

func (f fixture) nearVec(what string, got, want vec, tolerance float64) {
	f.t.Helper()
	if !(got.Sub(want).Len() <= tolerance) {
		f.t.Errorf("%s is %v, want %v within %.3g", what, got, want, tolerance)
	}
}

func (f fixture) atMost(what string, got, limit float64) {
	f.t.Helper()
	if !(got <= limit) {
		f.t.Errorf("%s is %.6g, want at most %.6g", what, got, limit)
	}
}

// specimen is a shape that is symmetric about both axes, with its top at y = half.
type specimen struct {
	name  string
	shape physics.ShapeDef
	half  float64
}

// specimens returns every kind of shape, each about size wide.
func specimens(size float64) []specimen {
	r := size / 2
	return []specimen{
		{"circle", physics.Circle(r), r},
		{"box", physics.Box(size, r), r / 2},
		{"rounded box", physics.Box(r, r).Rounded(r / 4), 0.75 * r},
		{"dodecagon", regular(12, r), r * math.Cos(math.Pi/12)},
		{"capsule", physics.Capsule(v(-r/2, 0), v(r/2, 0), r/2), r / 2},
		{"segment", physics.Segment(v(-r, 0), v(r, 0)), 0},
	}
}

// regular returns a polygon with a flat side at the bottom.
func regular(sides int, radius float64) physics.ShapeDef {
	points := make([]vec, sides)
	for i := range points {
		sin, cos := math.Sincos(math.Pi * float64(2*i+1) / float64(sides))
		points[i] = v(radius*sin, -radius*cos)
	}
	return physics.Polygon(points...)
}

// unlessShort picks the size of a heavy test.
func unlessShort(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

// TestMain fixes the properties' seed, unless the command line sets another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
