package physics_test

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

// yard is a world of several chunks with a little of everything, in which a few things change before each step.
type yard struct {
	fixture
	*rand.Rand
	bodies []physics.Body
	width  float64
}

func newYard(t *testing.T, seed uint64) *yard {
	y := &yard{Rand: rand.New(rand.NewPCG(seed, 12))}
	columns, config := []int{15, 150, 300}[seed%3], earth()
	y.width, config.Workers, config.DisableSleep = 1.5*float64(columns), 2, y.IntN(3) == 0
	if y.IntN(3) == 0 {
		config.Bounds = physics.Bounds{Max: v(y.width, 0), MinX: physics.Periodic, MaxX: physics.Periodic}
	}
	y.fixture = newWorld(t, config)
	y.add(bodyDef{Kind: physics.Static, Position: v(0, -1)}, physics.Box(2000, 2))
	for i := range 3 * columns {
		y.bodies = append(y.bodies, y.at(1.5*float64(i/3), 0.5+float64(i%3), y.shapes()...))
		if i%3 > 0 && y.IntN(8) == 0 {
			y.join(physics.RevoluteJoint{A: y.bodies[i-1], B: y.bodies[i], Anchor: v(1.5*float64(i/3), float64(i%3))})
		}
	}
	return y
}

func (y *yard) shapes() []physics.ShapeDef {
	switch y.IntN(8) {
	case 0:
		return []physics.ShapeDef{physics.Circle(0.5)}
	case 1:
		return []physics.ShapeDef{physics.Box(0.5, 1).At(v(-0.25, 0), 0), physics.Box(0.5, 1).At(v(0.25, 0), 0)}
	case 2:
		return []physics.ShapeDef{physics.Box(1.5, 1)} // which touches the next column
	}
	return []physics.ShapeDef{physics.Box(1, 1)}
}

// change makes one call. Many are refused, which changes nothing.
func (y *yard) change() {
	i := y.IntN(len(y.bodies) - 1)
	b, next, place := y.bodies[i], y.bodies[i+1], v(y.width*y.Float64(), 0.5+4*y.Float64())
	state, _ := y.State(b)
	shape, joint := physics.Shape{}, physics.Joint{}
	for shape = range y.Shapes(b) {
	}
	for joint = range y.JointsOf(b) {
	}
	add := func(def bodyDef, shapes ...physics.ShapeDef) func() error {
		return func() error {
			_ = y.Remove(b)
			y.bodies[i] = y.add(def, shapes...)
			return nil
		}
	}
	calls := []func() error{
		add(bodyDef{Position: place}, y.shapes()...),
		add(bodyDef{Position: place, Asleep: true}, y.shapes()...),
		add(bodyDef{Position: place, Kind: physics.Kinematic, Velocity: v(0.2, 0)}, y.shapes()...),
		add(bodyDef{Position: place, Mass: 300}, y.shapes()...),
		add(bodyDef{Position: place}),
		func() error { y.bodies = append(y.bodies, y.at(place.X, 4, y.shapes()...)); return nil },
		func() error { return y.Remove(b) },
		func() error { return y.Wake(b) },
		func() error { return y.RemoveShape(shape) },
		func() error { _, err := y.AddShape(b, physics.Circle(0.2).At(v(0.3, 0), 0)); return err },
		func() error { return y.SetKind(b, physics.Kind(y.IntN(3))) },
		func() error { return y.SetDisabled(b, y.IntN(2) == 0) },
		func() error { return y.Teleport(b, state.Position.Add(v(y.width*float64(y.IntN(2)), 0.01)), 0) },
		func() error { return y.SetFilter(shape, physics.Filter{Group: int32(y.IntN(2) - 1)}) },
		func() error { return y.SetMaterial(shape, physics.Material{Density: 1, Friction: y.Float64()}) },
		func() error { return y.RemoveJoint(joint) },
		func() error { return y.SetMotor(joint, physics.Motor{MaxForce: float64(y.IntN(2))}) },
		func() error {
			_, err := y.AddJoint(physics.RevoluteJoint{A: b, B: next, Anchor: state.Position, Collide: y.IntN(2) == 0, BreakForce: float64(20 * y.IntN(2))})
			return err
		},
	}
	_ = calls[y.IntN(len(calls))]()
}

// A restored world starts every stage from scratch, so it shows what mending must give.
func TestLawMendingGivesWhatStartingAfreshDoes(t *testing.T) {
	eachSeed(t, 9, func(t *testing.T, seed uint64) {
		y, twin := newYard(t, seed), newWorld(t, physics.Config{Workers: 1})
		var before, got, want []byte
		for step := range 100 {
			for range y.IntN(4) {
				y.change()
			}
			before = y.AppendSnapshot(before[:0])
			twin.must(twin.Restore(before))
			seconds := []float64{dt, 0.1}[num.OneIf(step%10 == 9)] // which takes inner steps
			y.must(y.Step(seconds))
			twin.must(twin.Step(seconds))
			if got, want = y.AppendSnapshot(got[:0]), twin.AppendSnapshot(want[:0]); !bytes.Equal(got, want) {
				t.Fatalf("the worlds differ after step %d", step)
			}
			if got, want := fmt.Sprint(y.Events()), fmt.Sprint(twin.Events()); got != want {
				t.Fatalf("step %d reports %s, want %s", step, got, want)
			}
		}
	})
}

// restingBoxes returns a world of 11,000 awake boxes in settled pyramids, and a disc far from them.
func restingBoxes(t reporter) (fixture, physics.Body) {
	config := earth()
	config.DisableSleep = true
	f := newWorld(t, config)
	f.add(bodyDef{Kind: physics.Static, Position: v(0, -1)}, physics.Box(10_000, 2))
	for i := range 200 {
		f.pyramid(12*float64(i), 10, 1)
	}
	disc := f.add(hovering(), physics.Circle(0.5))
	f.steps(90)
	return f, disc
}

func hovering() bodyDef { return bodyDef{Position: v(-100, 1000), GravityScale: physics.Some(0)} }

// localChanges are ways in which a game changes one body in each step. Each returns the body to change next.
func localChanges() map[string]func(fixture, physics.Body) physics.Body {
	replace := func(def bodyDef, shapes ...physics.ShapeDef) func(fixture, physics.Body) physics.Body {
		return func(f fixture, old physics.Body) physics.Body {
			f.must(f.Remove(old))
			return f.add(def, shapes...)
		}
	}
	return map[string]func(fixture, physics.Body) physics.Body{
		"nothing":       func(_ fixture, b physics.Body) physics.Body { return b },
		"distant disc":  replace(hovering(), physics.Circle(0.5)),
		"box on a peak": replace(bodyDef{Position: v(1200, 10.5)}, physics.Box(1, 1)),
		"static box":    replace(bodyDef{Kind: physics.Static, Position: v(1200, 10.5)}, physics.Box(1, 1)),
		"jointed disc": func(f fixture, old physics.Body) physics.Body {
			b := replace(hovering(), physics.Circle(0.5))(f, old)
			f.join(physics.RevoluteJoint{B: b, Anchor: v(-100, 1001)})
			return b
		},
		"change of shapes": func(f fixture, b physics.Body) physics.Body {
			for body := range f.Bodies() {
				if body.Index() == 100 { // whose row is early, so that nearly every proxy is renumbered
					if shapes := slices.Collect(f.Shapes(body)); len(shapes) > 1 {
						f.must(f.RemoveShape(shapes[1]))
					} else {
						_, err := f.AddShape(body, physics.Circle(0.1).WithDensity(0))
						f.must(err)
					}
					break
				}
			}
			return b
		},
	}
}

func TestAChangeIsMendedWhereItIs(t *testing.T) {
	f, body := restingBoxes(t)
	saved := f.AppendSnapshot(nil)
	for name, change := range localChanges() {
		f.must(f.Restore(saved))
		b := body
		for range 5 {
			b = change(f, b)
			f.steps(1)
		}
		links, packed := physics.Mending(f.World)
		change(f, b)
		f.steps(1)
		moreLinks, morePacked := physics.Mending(f.World)
		// Starting afresh takes 16 links, 47 tasks and some 100,000 tests.
		f.atMost(name+": links", float64(moreLinks-links), 2)
		f.atMost(name+": tasks packed", float64(morePacked-packed), 8)
		f.atMost(name+": box tests", float64(f.Stats().BoxTests), 3000)
	}
}

func BenchmarkStepAfterAChange(b *testing.B) {
	changes := localChanges()
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		b.Run(name, func(b *testing.B) {
			f, body := restingBoxes(b)
			unchanged, _ := restingBoxes(b)
			var spent [2]time.Duration
			for b.Loop() { // The two worlds take turns, so that noise falls on both alike.
				start := time.Now()
				body = changes[name](f, body)
				f.steps(1)
				middle := time.Now()
				unchanged.steps(1)
				spent[0], spent[1] = spent[0]+middle.Sub(start), spent[1]+time.Since(middle)
			}
			b.ReportMetric(100*(spent[0].Seconds()/spent[1].Seconds()-1), "%added")
		})
	}
}
