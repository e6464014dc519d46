package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/physics"
)

// wakeful is earth without sleep, which would hide a stack that never settles.
func wakeful() physics.Config {
	config := earth()
	config.DisableSleep = true
	return config
}

// stands checks that bodies come to rest within slack of where they are.
func (f fixture) stands(bodies []physics.Body, slack float64) {
	f.t.Helper()
	start := f.positions(bodies)
	f.run(20)
	f.atMost("the furthest move", f.furthestFrom(start, bodies), slack)
	f.atMost("the top speed", f.topSpeed(), 0.01)
}

func TestStaggeredStackStands(t *testing.T) {
	for name, offset := range map[string]func(int) float64{
		"zigzag":  func(i int) float64 { return 0.01 * float64(i%2) },
		"leaning": func(i int) float64 { return 0.01 * float64(i) },
	} {
		for _, downward := range []bool{false, true} {
			t.Run(fmt.Sprintf("%s, added downward=%v", name, downward), func(t *testing.T) {
				f := newWorld(t, wakeful())
				f.floor()
				var boxes []physics.Body
				for i := range 15 {
					if downward {
						i = 14 - i
					}
					boxes = append(boxes, f.at(offset(i), 0.5+float64(i), physics.Box(1, 1)))
				}
				// Soft contacts bend a leaning stack further. It stands while its top is over its base.
				f.stands(boxes, 0.5-offset(14))
			})
		}
	}
}

func TestPyramidStands(t *testing.T) {
	for _, side := range []float64{0.05, 1} {
		t.Run(fmt.Sprint("side ", side), func(t *testing.T) {
			f := newWorld(t, wakeful())
			f.floor()
			// Each of 30 layers is a spring of the contact frequency on about 0.8 of a box's mass. A box
			// bears half the weight of the rows above it, 7.5 on average. Size plays no part.
			omega := 2 * math.Pi * f.Config().ContactHertz
			sag := 30 * 7.5 * 10 / (0.8 * omega * omega)
			boxes := f.pyramid(0, 30, side)
			start := f.positions(boxes)
			f.stands(boxes, sag)
			for i, p := range f.positions(boxes) {
				f.near("a box's x", p.X, start[i].X, side/4) // still on both of its supports
			}
		})
	}
}

// A semicircular arch needs a thickness of 0.107 of its mean radius (Milankovitch, 1907).
func TestArchStands(t *testing.T) {
	const wedges = 17
	for _, radii := range [][2]float64{{8, 10}, {3, 4}} {
		t.Run(fmt.Sprint(radii), func(t *testing.T) {
			f := newWorld(t, wakeful())
			f.floor()
			var stones []physics.Body
			for i := range wedges {
				corner := func(joint int, radius float64) vec {
					sin, cos := math.Sincos(math.Pi * float64(joint) / wedges)
					return v(radius*cos, radius*sin)
				}
				a, b, c, d := corner(i, radii[0]), corner(i, radii[1]), corner(i+1, radii[1]), corner(i+1, radii[0])
				stones = append(stones, f.at(a.X, a.Y, physics.Polygon(vec{}, b.Sub(a), c.Sub(a), d.Sub(a))))
			}
			f.stands(stones, 0.1)
		})
	}
}

func TestHeavyBoxDoesNotCrushLightOnes(t *testing.T) {
	for name, ground := range map[string]physics.ShapeDef{
		"box":     physics.Box(100, 2).At(v(0, -1), 0),
		"segment": physics.Segment(v(-50, 0), v(50, 0)),
	} {
		for _, drop := range []float64{15, 14.9, 5} {
			t.Run(fmt.Sprintf("%s floor, from %v", name, drop), func(t *testing.T) {
				f := newWorld(t, wakeful())
				f.add(bodyDef{Kind: physics.Static}, ground)
				light := []physics.Body{f.at(-9, 0.5, physics.Box(1, 1)), f.at(9, 0.5, physics.Box(1, 1))}
				heavy := f.at(0, 11+drop, physics.Box(20, 20))
				lowest := 0.5
				for range 600 {
					f.steps(1)
					lowest = min(lowest, f.state(light[0]).Position.Y, f.state(light[1]).Position.Y)
				}
				f.atMost("the depth of a light box's centre", -lowest, 0)
				for _, b := range light {
					f.near("a light box's height", f.state(b).Position.Y, 0.5, 0.03)
				}
				f.near("the heavy box's height", f.state(heavy).Position.Y, 11, 0.25)
				f.atMost("the top speed", f.topSpeed(), 0.01)
			})
		}
	}
}

// grainOverlap settles a bed of 2 mm grains 100 deep, and returns its mean overlap in diameters.
func grainOverlap(t *testing.T, substeps int, hertz, step float64) float64 {
	const diameter, across, deep = 0.002, 8, 100
	config := earth()
	config.UnitsPerMeter, config.Substeps, config.ContactHertz = diameter, substeps, hertz
	config.Bounds = physics.Walled(v(0, 0), v((across+0.5)*diameter, 1))
	f, random := newWorld(t, config), rand.New(rand.NewPCG(2, 2))
	var grains []physics.Body
	var radii []float64
	for i := range across * deep {
		x, y := float64(i%across)+0.5+0.5*float64(i/across%2), float64(i/across)+0.5
		radii = append(radii, diameter*(0.45+0.05*random.Float64()))
		grains = append(grains, f.at(x*diameter, y*diameter, physics.Circle(radii[i]).WithDensity(2500)))
	}
	for range int(0.6 / step) {
		f.must(f.Step(step))
	}
	sum, count, places := 0.0, 0, f.positions(grains)
	for i, p := range places {
		for j, q := range places[:i] {
			if overlap := radii[i] + radii[j] - p.Sub(q).Len(); overlap > 0 {
				sum, count = sum+overlap, count+1
			}
		}
	}
	t.Logf("mean overlap %.3f%%, top speed %.2g", 100*sum/float64(count)/diameter, f.topSpeed())
	return sum / float64(count) / diameter
}

func TestDeepBedOfSmallGrains(t *testing.T) {
	if overlap := grainOverlap(t, 15, 1125, 1.0/600); !(overlap < 0.01) {
		t.Errorf("the mean overlap is %.3g of a diameter, want under 0.01", overlap)
	}
}

func TestOverfullRoomSettles(t *testing.T) {
	for _, g := range []float64{0, gravity} {
		t.Run(fmt.Sprint("gravity ", g), func(t *testing.T) {
			f := newWorld(t, physics.Config{Gravity: v(0, -g), Bounds: physics.Walled(v(0, 0), v(20, 19.5))})
			var discs []physics.Body
			for i := range 625 {
				discs = append(discs, f.at(0.5+19*float64(i%25)/24, 0.5+18.5*float64(i/25)/24, physics.Circle(0.5)))
			}
			f.run(10)
			f.contains(discs)
			f.atMost("the top speed", f.topSpeed(), 0.1)
		})
	}
}

// contains checks that the bodies' origins are within the world's bounds.
func (f fixture) contains(bodies []physics.Body) {
	f.t.Helper()
	b := f.Config().Bounds
	for i, p := range f.positions(bodies) {
		if !(p.X >= b.Min.X && p.X <= b.Max.X && p.Y >= b.Min.Y && p.Y <= b.Max.Y) {
			f.t.Fatalf("%v is at %v, outside %v to %v", bodies[i], p, b.Min, b.Max)
		}
	}
}

func TestEveryShapeRestsOnEveryOther(t *testing.T) {
	for _, under := range specimens(3) {
		for _, over := range specimens(1) {
			for _, kind := range []physics.Kind{physics.Static, physics.Kinematic, physics.Dynamic} {
				if kind == physics.Dynamic && under.half == 0 {
					continue // it would lie in the floor's surface and hold nothing up
				}
				t.Run(fmt.Sprintf("%s on %v %s", over.name, kind, under.name), func(t *testing.T) {
					for _, overFirst := range []bool{false, true} {
						f, rest := newWorld(t, wakeful()), 2*under.half+over.half
						support := func() { f.add(bodyDef{Kind: kind, Position: v(0, under.half)}, under.shape) }
						if kind == physics.Dynamic {
							f.floor()
						}
						if !overFirst {
							support()
						}
						// On a round support the balance is unstable unless rotation is fixed.
						b := f.add(bodyDef{Position: v(0, rest+0.2), FixedRotation: under.name == "circle"}, over.shape)
						if overFirst {
							support()
						}
						f.run(2)
						f.nearVec("the resting place", f.state(b).Position, v(0, rest), 0.01)
						f.atMost("the top speed", f.topSpeed(), 0.01)
					}
				})
			}
		}
	}
}

func TestLargeBodyAmongThousandsOfSmallOnes(t *testing.T) {
	const across = 100
	rows := unlessShort(25, 6)
	config := earth()
	config.Workers, config.Bounds = 2, physics.Walled(v(0, 0), v(0.2*across+0.1, 30))
	f := newWorld(t, config)
	var grains []physics.Body
	pitch := 0.1 * math.Sqrt(3)
	for i := range across * rows {
		grains = append(grains, f.at(0.1+0.2*float64(i%across)+0.1*float64(i/across%2), 0.1+pitch*float64(i/across), physics.Circle(0.1)))
	}
	top := 0.2 + pitch*float64(rows-1)
	slab := f.at(10, top+1.2, physics.Box(18, 2))
	f.run(3)
	f.contains(grains)
	// Each grain stands on two springs at 30 degrees from the vertical, under half the bed on average.
	grain, omega := math.Pi*0.1*0.1, 2*math.Pi*f.Config().ContactHertz
	load := gravity * (18.0*2/across + grain*float64(rows)/2)
	sag := float64(rows-1) * load / (1.5 * grain / 2 * omega * omega)
	f.nearVec("the slab's place", f.state(slab).Position, v(10, top+1-sag), 0.1)
	for _, p := range f.positions(grains) {
		if local := p.Sub(f.state(slab).Position); math.Abs(local.X) < 9 && math.Abs(local.Y) < 1 {
			t.Fatalf("a grain at %v is inside the slab", p)
		}
	}
	f.atMost("the slab's speed", f.state(slab).Velocity.Len(), 0.01)
	f.atMost("shapes that lost neighbours", float64(f.Stats().CutSearches), 0)
}
