package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// A body falls into a trough whose two sides meet at a seam. Its corners are often driven right into the seam, and must stay out of the sides.
func TestLawABodyDoesNotSinkIntoTheSeamOfATrough(t *testing.T) {
	eachSeed(t, 400, func(t *testing.T, seed uint64) {
		d := drawFor(seed)
		size, half, lean := d.spread(0.1, 3), d.between(0.6, 1.4), d.between(-0.15, 0.15)
		left, right := geom.Rotation(lean+half).Apply(v(0, 30*size)), geom.Rotation(lean-half).Apply(v(0, 30*size))
		f := newWorld(t, physics.Config{Gravity: v(0, -10), Workers: 1})
		sides, below := physics.Chain(left, vec{}, right), v(0, -5*size)
		if d.chance(0.5) {
			sides = physics.Pieces{physics.Polygon(left, left.Add(below), below, vec{}), physics.Polygon(vec{}, below, right.Add(below), right)}
		}
		f.add(static, sides...)

		a, b := d.between(0.6, 1)*size, d.between(0.4, 0.8)*size
		corners := []vec{v(-a, -b), v(a, -b), v(a, b), v(-a, b)}
		if d.chance(0.5) {
			corners = []vec{v(-a, -b), v(a, -b), v(d.between(-a, a), 2*b)}
		}
		shapes := physics.Pieces{physics.Polygon(corners...)}
		if len(corners) == 4 && d.chance(0.7) {
			shapes = physics.Pieces{physics.Box(2*a/3, 2*b).At(v(-2*a/3, 0), 0), physics.Box(2*a/3, 2*b), physics.Box(2*a/3, 2*b).At(v(2*a/3, 0), 0)}
		}
		for i, friction := 0, d.between(0, 0.6); i < len(shapes); i++ {
			shapes[i] = shapes[i].WithFriction(friction)
		}
		body := f.add(bodyDef{Position: v(d.between(-0.5, 0.5), 5).Scale(size), Angle: d.between(0, 7)}, shapes...)
		for step := range int(240 * math.Sqrt(size)) {
			f.steps(1)
			for _, corner := range corners {
				p := f.state(body).Pose().Apply(corner)
				if depth := max(left.Unit().Cross(p), p.Cross(right.Unit())); depth > 0.08*size {
					t.Fatalf("at step %d a corner is %.2f of the body's size deep", step, depth/size)
				}
			}
		}
	})
}

// An outline is cut into pieces that meet at its real corners. Without friction it keeps its energy over a crest, which has a seam too.
func TestLawAnOutlineSlidesOverACrestWithItsEnergy(t *testing.T) {
	eachSeed(t, 60, func(t *testing.T, seed uint64) {
		d := drawFor(seed)
		slope, side := d.between(0.05, 0.3), math.Copysign(1, d.between(-1, 1))
		f := newWorld(t, physics.Config{Gravity: v(0, -gravity), Workers: 1})
		left, right, foot := v(-20, -20*slope), v(20, -20*slope), v(0, -20*slope)
		hill := physics.Chain(left, vec{}, right)
		if d.chance(0.5) {
			hill = physics.Pieces{physics.Polygon(left, foot, vec{}), physics.Polygon(foot, right, vec{})}
		}
		f.add(static, hill.WithFriction(0)...)
		outline := physics.Outline([]vec{v(-0.4*side, 0), v(0.4*side, 0), v(0.4*side, 0.15), v(-0.2*side, 0.15), v(-0.2*side, 0.5), v(-0.4*side, 0.5)})
		speed := math.Sqrt(4*gravity*slope + d.between(1, 3))
		body := f.add(bodyDef{Position: v(-2, -2*slope), Angle: math.Atan(slope), Velocity: v(1, slope).Unit().Scale(speed)}, outline.WithFriction(0)...)
		mass, _ := f.Mass(body)
		energy := func() float64 {
			s := f.state(body)
			return (s.Velocity.LenSq()+mass.Inertia/mass.Mass*s.Spin*s.Spin)/2 + gravity*s.Pose().Apply(mass.Center).Y
		}
		first := energy()
		for range 240 {
			if f.steps(1); energy() > first+0.02 {
				t.Fatalf("at %v it has gained %.3f J/kg", f.state(body).Position, energy()-first)
			}
		}
		if x := f.state(body).Position.X; x < 1 {
			t.Errorf("it caught on the crest, and is at x = %v", x)
		}
	})
}

// The floor bends by a few degrees at each seam. A body that slides fast, sharp corner first, loses little there.
func TestLawABodyDoesNotCatchOnAGentleBend(t *testing.T) {
	eachSeed(t, 150, func(t *testing.T, seed uint64) {
		d := drawFor(seed)
		f := newWorld(t, physics.Config{Gravity: v(0, -gravity), Workers: 1})
		line := []vec{v(-3, 0), v(1, 0)}
		for slope := 0.0; line[len(line)-1].X < 25; slope = min(max(slope+d.between(-0.08, 0.08), -0.12), 0.06) {
			line = append(line, line[len(line)-1].AddScaled(v(1, slope), d.between(0.3, 2)))
		}
		floor := physics.Chain(line...)
		if d.chance(0.5) {
			floor = physics.Outline(append(line, v(line[len(line)-1].X, -9), v(-3, -9)))
		}
		f.add(static, floor.WithFriction(0)...)
		outline := []vec{v(-0.4, 0), v(0.4, 0), v(0, 0.3)}
		if d.chance(0.5) {
			outline = []vec{v(-0.4, 0), v(0.4, 0), v(0.4, 0.15), v(-0.2, 0.15), v(-0.2, 0.4), v(-0.4, 0.4)}
		}
		speed := d.between(3, 7)
		body := f.add(bodyDef{Velocity: v(speed, 0)}, physics.Outline(outline).WithFriction(0)...)
		for range 180 {
			before := f.state(body).Velocity.X
			if f.steps(1); f.state(body).Velocity.X < before-0.05*speed {
				t.Fatalf("at %v its speed fell from %.2f to %.2f", f.state(body).Position, before, f.state(body).Velocity.X)
			}
		}
	})
}
