package physics_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// sketch is a canvas that remembers.
type sketch struct {
	lines   [][2]vec
	circles []vec
	length  float64
	inks    map[color.RGBA]bool
}

func (s *sketch) Line(from, to vec, ink color.RGBA) {
	s.lines, s.inks[ink] = append(s.lines, [2]vec{from, to}), true
	s.length += to.Sub(from).Len()
}

func (s *sketch) Circle(center vec, _ float64, ink color.RGBA) {
	s.circles, s.inks[ink] = append(s.circles, center), true
}

func (f fixture) sketch(options physics.DrawOptions) *sketch {
	s := &sketch{inks: map[color.RGBA]bool{}}
	f.Draw(s, options)
	return s
}

func TestDrawFollowsTheSurface(t *testing.T) {
	for perimeter, shape := range map[float64]physics.ShapeDef{
		6:             physics.Box(2, 1),
		6 + math.Pi:   physics.Box(2, 1).Rounded(0.5),
		4 + 2*math.Pi: physics.Capsule(v(-1, 0), v(1, 0), 1),
		5:             physics.Segment(v(0, 0), v(3, 4)),
	} {
		f := newWorld(t, physics.Config{})
		f.add(bodyDef{Position: v(30, 40), Angle: 1}, shape)
		s := f.sketch(physics.DrawOptions{})
		f.near("the length drawn", s.length, perimeter, 0.002*perimeter)
		for _, line := range s.lines {
			for _, end := range line {
				near, _ := f.Closest(end, math.Inf(1), physics.Filter{})
				f.near("a line's distance from the surface", near.Distance, 0, 1e-9)
			}
		}
	}
}

func TestDrawShowsOnlyTheFacesOfWallsInView(t *testing.T) {
	f := newWorld(t, physics.Config{Bounds: physics.Walled(v(0, 0), v(10, 6))})
	f.near("the length of a room's walls", f.sketch(physics.DrawOptions{Bounds: true}).length, 32, 0.01)
	f.at(8, 3, physics.Circle(1))
	s := f.sketch(physics.DrawOptions{View: geom.AABB{Min: v(-50, -50), Max: v(2, 3)}})
	f.near("the length in one corner", s.length, 5, 0.01)
	f.near("circles out of view", float64(len(s.circles)), 0, 0)
	f.near("the length in no view", f.sketch(physics.DrawOptions{View: geom.AABB{Max: v(math.NaN(), 9)}}).length, 0, 0)
	f.Draw(nil, physics.DrawOptions{})
}

func TestDrawShowsBothSidesOfAPeriodicEdge(t *testing.T) {
	f := newWorld(t, physics.Config{Bounds: torus(v(0, 0), v(10, 10))})
	f.at(9.8, 5, physics.Box(1, 1))
	f.near("the length drawn", f.sketch(physics.DrawOptions{View: geom.AABB{Max: v(10, 10)}}).length, 4, 1e-9)
}

func TestDrawOptionsAndColours(t *testing.T) {
	f := newWorld(t, earth())
	box := physics.Box(1, 1)
	f.floor()
	f.at(0, 0.5, box)
	f.at(0, 1.5, box)
	f.add(bodyDef{Position: v(3, 9), Asleep: true}, box)
	f.add(bodyDef{Position: v(6, 9), Kind: physics.Kinematic}, box)
	f.add(bodyDef{Position: v(9, 9), Kind: physics.Static}, box.AsSensor())
	f.add(bodyDef{Position: v(12, 9), Disabled: true}, box)
	_, err := f.AddJoint(physics.RevoluteJoint{B: f.at(20, 5, box), Anchor: v(20, 7)})
	f.must(err)
	f.steps(2)

	plain := f.sketch(physics.DrawOptions{})
	f.near("colours", float64(len(plain.inks)), 5, 0)
	f.near("lines", float64(len(plain.lines)), 7*4, 0)
	f.near("lines with bounds", float64(len(f.sketch(physics.DrawOptions{Bounds: true}).lines)), 7*8, 0)
	f.near("lines with centres", float64(len(f.sketch(physics.DrawOptions{Centers: true}).lines)), 7*4+4*2, 0)
	f.near("points of contact", float64(len(f.sketch(physics.DrawOptions{Contacts: true}).circles)), 4, 0)
	hinge := f.sketch(physics.DrawOptions{Joints: true})
	f.near("the length of a hinge's arm", hinge.length-plain.length, 2, 0.01)
	f.nearVec("its anchor", hinge.circles[0], v(20, 7), 0.01)
}
