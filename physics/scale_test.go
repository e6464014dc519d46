package physics_test

import (
	"fmt"
	"math"
	"runtime"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// cost is the work and memory of building a scene and stepping it.
type cost struct{ boxTests, pairs, bytes float64 }

func measure(build func() fixture, steps int) (c cost) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f := build()
	for range steps {
		f.steps(1)
		c.boxTests += float64(f.Stats().BoxTests)
		c.pairs += float64(f.Stats().Pairs)
	}
	runtime.ReadMemStats(&after)
	c.bytes = float64(after.TotalAlloc - before.TotalAlloc)
	return c
}

func (c cost) notAbove(t *testing.T, base cost) {
	t.Helper()
	if base.pairs == 0 || c.boxTests > 1.5*base.boxTests || c.pairs > 1.1*base.pairs || c.bytes > 1.5*base.bytes {
		t.Errorf("the cost is %+v, against %+v", c, base)
	}
}

func TestCostDoesNotDependOnSpeedOrDistance(t *testing.T) {
	scene := func(velocity, far vec) cost {
		return measure(func() fixture {
			f := newWorld(t, earth())
			f.floor()
			for i := range 1000 {
				f.at(1.5*float64(i%200)-150, 0.5+float64(i/200), physics.Box(1, 1))
			}
			f.add(bodyDef{Position: v(0, 8), Velocity: velocity}, physics.Circle(0.5))
			f.at(far.X, far.Y, physics.Box(1, 1))
			return f
		}, 20)
	}
	// The base differs only in magnitudes, and is already past what a contact anticipates.
	for _, heading := range []vec{v(1, 0), v(-0.7, 0.7)} {
		base := scene(heading.Scale(1e4), v(1e6, -1e6))
		for _, speed := range []float64{1e6, 1e12} {
			for _, far := range []vec{v(1e9, -1e9), v(-1e12, 1e12)} {
				t.Run(fmt.Sprint(heading.Scale(speed), " at ", far), func(t *testing.T) {
					scene(heading.Scale(speed), far).notAbove(t, base)
				})
			}
		}
	}
}

func TestCostDoesNotDependOnTheSizeOfTheGround(t *testing.T) {
	for name, ground := range map[string]func(float64) physics.ShapeDef{
		"box":     func(width float64) physics.ShapeDef { return physics.Box(width, 2).At(v(0, -1), 0) },
		"segment": func(width float64) physics.ShapeDef { return physics.Segment(v(-width/2, 0), v(width/2, 0)) },
	} {
		for _, angle := range []float64{0, math.Pi / 4, -2} {
			t.Run(fmt.Sprintf("%s at %.1f", name, angle), func(t *testing.T) {
				turn := geom.Rotation(angle)
				scene := func(width float64) cost {
					var f fixture
					var boxes []physics.Body
					var start []vec
					c := measure(func() fixture {
						f = newWorld(t, physics.Config{Gravity: turn.Apply(v(0, -gravity))})
						f.add(bodyDef{Kind: physics.Static, Angle: angle}, ground(width))
						for i := range 5 {
							boxes = append(boxes, f.add(bodyDef{Position: turn.Apply(v(3, 0.5+float64(i))), Angle: angle}, physics.Box(1, 1)))
						}
						start = f.positions(boxes)
						return f
					}, 300)
					f.atMost("the furthest move", f.furthestFrom(start, boxes), 0.02)
					f.atMost("the top speed", f.topSpeed(), 0.01)
					return c
				}
				scene(2e6).notAbove(t, scene(100))
			})
		}
	}
}

func TestPyramidFarFromTheOrigin(t *testing.T) {
	play := func(x float64) (fixture, []vec) {
		f := newWorld(t, earth())
		f.add(bodyDef{Kind: physics.Static, Position: v(x, -1)}, physics.Box(100, 2))
		boxes := f.pyramid(x, 10, 1)
		f.run(5)
		return f, f.positions(boxes)
	}
	_, want := play(0)
	for _, x := range []float64{1e7, -1e7, 12345678.9} {
		f, got := play(x)
		worst := 0.0
		for i := range got {
			worst = max(worst, got[i].Sub(v(x, 0)).Sub(want[i]).Len())
		}
		f.atMost(fmt.Sprint("the difference at x = ", x), worst, 0.001)
	}
}

func TestHighVelocityIsKept(t *testing.T) {
	for _, velocity := range []vec{v(1e4, 0), v(-6e3, 8e3), v(0, 1e9)} {
		for _, s := range specimens(1) {
			f := newWorld(t, physics.Config{})
			b := f.add(bodyDef{Velocity: velocity, Spin: 500}, s.shape)
			f.steps(1)
			f.nearVec("velocity", f.state(b).Velocity, velocity, 0)
			f.near("spin", f.state(b).Spin, 500, 0)
			f.nearVec("position", f.state(b).Position, velocity.Scale(dt), 1e-12*velocity.Len())
		}
	}
}

// scatter adds random shapes to a room of side 12 about the origin. They may overlap.
func scatter(t *rapid.T, f fixture) (bodies []physics.Body) {
	number := func(name string, low, high float64) float64 {
		return low + (high-low)*float64(rapid.IntRange(0, 1000).Draw(t, name))/1000
	}
	for range rapid.IntRange(2, 30).Draw(t, "count") {
		shape := specimens(number("size", 0.5, 2))[rapid.IntRange(0, 5).Draw(t, "kind")].shape
		bodies = append(bodies, f.add(bodyDef{
			Position: v(number("x", -5, 5), number("y", -5, 5)), Angle: number("angle", -3, 3),
			Velocity: v(number("vx", -8, 8), number("vy", -8, 8)), Spin: number("spin", -5, 5),
		}, shape.WithFriction(number("friction", 0, 1)).WithRestitution(number("restitution", 0, 1))))
	}
	return bodies
}

func TestPeriodicWorldConservesMomentum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newWorld(t, physics.Config{Bounds: torus(v(-6, -6), v(6, 6))})
		bodies := scatter(t, f)
		before := f.momentum()
		f.steps(unlessShort(90, 15))
		f.nearVec("momentum", f.momentum(), before, 1e-9)
		f.contains(bodies)
	})
}

func TestWalledWorldContainsItsBodies(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := earth()
		config.Bounds = physics.Walled(v(-6, -6), v(6, 6))
		f := newWorld(t, config)
		bodies := scatter(t, f)
		f.steps(unlessShort(120, 15))
		// A segment rests with its centre on the wall, so allow the depth of a soft contact.
		for _, p := range f.positions(bodies) {
			f.atMost("the distance from the middle", max(math.Abs(p.X), math.Abs(p.Y)), 6.05)
		}
	})
}
