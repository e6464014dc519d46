package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

var static = bodyDef{Kind: physics.Static}

// track is a straight floor of 100 pieces. In its own frame its top is y = 0 from x = 0 to 100 units.
type track struct {
	name string
	lay  func(f fixture, angle, unit float64)
}

func rowOf(width, unit float64) (pieces physics.Pieces) {
	for i := range 100 {
		pieces = append(pieces, physics.Box(width*unit, unit).At(v(float64(i)+0.5, -0.5).Scale(unit), 0))
	}
	return pieces
}

func separately(pieces func(unit float64) physics.Pieces) func(fixture, float64, float64) {
	return func(f fixture, angle, unit float64) {
		for _, piece := range pieces(unit) {
			f.add(bodyDef{Kind: physics.Static, Angle: angle}, piece)
		}
	}
}

func together(def bodyDef, pieces func(unit float64) physics.Pieces) func(fixture, float64, float64) {
	return func(f fixture, angle, unit float64) {
		def.Angle = angle
		f.add(def, pieces(unit)...)
	}
}

func tracks() []track {
	tiles := func(unit float64) physics.Pieces { return rowOf(1, unit) }
	chain := func(unit float64) physics.Pieces {
		var points []vec
		for i := range 101 {
			points = append(points, v(float64(i)*unit, 0))
		}
		return physics.Chain(points...)
	}
	oneWay := func(pieces func(float64) physics.Pieces, every int) func(float64) physics.Pieces {
		return func(unit float64) physics.Pieces {
			all := pieces(unit)
			for i := 0; i < len(all); i += every {
				all[i] = all[i].OneWay(v(0, 1))
			}
			return all
		}
	}
	// The top is bent by a hair, so that the pieces must meet along it.
	comb := func(unit float64) physics.Pieces {
		var points []vec
		for i := range 101 {
			points = append(points, v(float64(i), -1e-6*float64(i%2)).Scale(unit))
		}
		for i := 100; i >= 0; i-- {
			points = append(points, v(float64(i), -1-float64(i%2)).Scale(unit))
		}
		return physics.Outline(points)
	}
	return []track{
		{"tiles", separately(tiles)},
		{"overlapping tiles", separately(func(unit float64) physics.Pieces { return rowOf(1.3, unit) })},
		{"cracked tiles", separately(func(unit float64) physics.Pieces { return rowOf(0.999, unit) })},
		{"chain", together(static, chain)},
		{"outline", together(static, comb)},
		{"kinematic", together(bodyDef{Kind: physics.Kinematic, NeverSleep: true}, tiles)},
		{"sleeping kinematic", together(bodyDef{Kind: physics.Kinematic, Asleep: true}, tiles)},
		{"dynamic", together(bodyDef{Mass: 1e9, GravityScale: physics.Some(0)}, tiles)},
		{"one-way tiles", separately(oneWay(tiles, 1))},
		{"one-way chain", together(static, oneWay(chain, 1))},
		{"one-way and solid tiles", separately(oneWay(tiles, 2))},
	}
}

// slide sends a frictionless shape along a track, and checks its speed and its height all the way.
// The pull is given in the track's frame.
func slide(t *testing.T, on track, shapes physics.Pieces, half, speed, angle, unit float64, pull vec, locked bool) {
	t.Helper()
	turn := geom.Rotation(angle)
	f := newWorld(t, physics.Config{Gravity: turn.Apply(pull).Scale(unit), UnitsPerMeter: unit})
	on.lay(f, angle, unit)
	b := f.add(bodyDef{
		Position: turn.Apply(v(2.3, half).Scale(unit)), Angle: angle, Velocity: turn.Apply(v(speed*unit, 0)), FixedRotation: locked,
	}, shapes.WithFriction(0)...)
	steps := unlessShort(150, 40)
	if on.name == "tiles" && locked {
		steps = 1200 // to the end
	}
	var hop, slowed float64
	for step, x := 1, 0.0; x < 95 && step < steps; step++ {
		f.steps(1)
		s := f.state(b)
		at, want := turn.Unapply(s.Position).Scale(1/unit), speed+pull.X*dt*float64(step)
		x, hop = at.X, max(hop, math.Abs(at.Y-half))
		slowed = max(slowed, math.Abs(turn.Unapply(s.Velocity).X/unit/want-1))
	}
	f.atMost("the error in speed", slowed, 0.01)
	f.atMost("the hop", hop, 0.005)
}

func TestBodiesSlideOverSeams(t *testing.T) {
	down := v(0, -gravity)
	for _, on := range tracks() {
		for _, way := range []struct {
			name               string
			speed, angle, unit float64
			pull               vec
			locked             bool
		}{
			{"locked", 5, 0, 1, down, true},
			{"free", 5, 0, 1, down, false},
			{"fast", 50, 0, 1, down, false},
			{"down a wall", 5, -math.Pi / 2, 1, v(gravity, -5), true},
			{"down a slope", 5, -0.4, 1, geom.Rotation(-0.4).Unapply(down), false},
			{"in pixels", 13, math.Pi, 100, down, true},
		} {
			u := way.unit
			for _, rider := range []struct {
				name   string
				shapes physics.Pieces
				half   float64
			}{
				{"box", physics.Pieces{physics.Box(0.9*u, 0.9*u)}, 0.45},
				{"circle", physics.Pieces{physics.Circle(0.45 * u)}, 0.45},
				{"capsule", physics.Pieces{physics.Capsule(v(-0.3*u, 0), v(0.3*u, 0), 0.2*u)}, 0.2},
				{"rounded box", physics.Pieces{physics.Box(0.7*u, 0.7*u).Rounded(0.1 * u)}, 0.45},
				{"plank", physics.Pieces{physics.Box(3.5*u, 0.4*u)}, 0.2},
				{"two boxes", physics.Pieces{physics.Box(u, u).At(v(-u/2, 0), 0), physics.Box(u, u).At(v(u/2, 0), 0)}, 0.5},
			} {
				t.Run(fmt.Sprint(on.name, "/", way.name, "/", rider.name), func(t *testing.T) {
					slide(t, on, rider.shapes, rider.half, way.speed, way.angle, u, way.pull, way.locked)
				})
			}
		}
	}
}

func slider(f fixture, x, y float64, shape physics.ShapeDef) physics.Body {
	return f.add(bodyDef{Position: v(x, y), Velocity: v(5, 0), FixedRotation: true}, shape.WithFriction(0))
}

func TestALargeBodyOfTilesSlidesOverASmallBlock(t *testing.T) {
	f := newWorld(t, earth())
	f.add(bodyDef{Kind: physics.Static, Position: v(90, -1.45)}, physics.Box(0.9, 0.9))
	raft := f.add(bodyDef{Velocity: v(5, 0), FixedRotation: true}, rowOf(1, 1).WithFriction(0)...)
	f.run(5)
	f.nearVec("the raft", f.state(raft).Position, v(25, 0), 0.005)
}

func TestRealStepsAndCornersStillAct(t *testing.T) {
	box := physics.Box(0.9, 0.9)
	for _, height := range []float64{0.01, 0.3, 1} {
		f := newWorld(t, earth())
		for i := range 10 {
			f.add(bodyDef{Kind: physics.Static, Position: v(float64(i)+0.5, -0.5+height*float64(i/5))}, physics.Box(1, 1))
		}
		b := slider(f, 1, 0.45, box)
		f.run(2)
		f.nearVec(fmt.Sprint("a box at a step of ", height), f.state(b).Position, v(4.55, 0.45), 0.005)
	}

	f := newWorld(t, earth())
	f.add(static, physics.Chain(v(0, 0), v(3, 0), v(5, 0), v(5, 1), v(5, 3))...)
	ball := slider(f, 1, 0.45, physics.Circle(0.45))
	f.run(2)
	f.nearVec("a ball in an inner corner", f.state(ball).Position, v(4.55, 0.45), 0.005)

	// A smooth ball that meets an outer corner head on stops.
	for _, level := range []physics.Pieces{physics.Chain(v(-2, 0), v(0, 0), v(0, -2)), rowOf(1, 1).At(v(-100, 0), 0)} {
		f = newWorld(t, physics.Config{})
		f.add(static, level...)
		ball = f.add(bodyDef{Position: v(2, 2), Velocity: v(-3, -3)}, physics.Circle(0.5))
		f.run(1)
		f.nearVec("a ball at an outer corner", f.state(ball).Position, v(1, 1).Unit().Scale(0.5), 0.005)
	}
}

func TestOnlySolidNeighboursHideASide(t *testing.T) {
	tile, ghost := physics.Box(2, 2), physics.Filter{Group: -1}
	for name, neighbour := range map[string]physics.ShapeDef{
		"sensor": tile.AsSensor(), "filtered": tile.WithFilter(ghost), "one-way": tile.OneWay(v(0, 1)),
	} {
		for _, kind := range []physics.Kind{physics.Static, physics.Kinematic} {
			f := newWorld(t, physics.Config{DisableContinuous: true})
			f.add(bodyDef{Kind: kind, NeverSleep: true}, neighbour.At(v(-1, 0), 0), tile.At(v(1, 0), 0))
			b := slider(f, -4, 0.7, physics.Box(0.9, 0.9).WithFilter(ghost))
			f.run(2)
			f.nearVec(fmt.Sprint("a box behind a ", kind, " ", name, " neighbour"), f.state(b).Position, v(-0.45, 0.7), 0.005)
		}
	}
}
