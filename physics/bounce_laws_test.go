package physics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
)

// space is a world with no gravity, whose threshold for bounces is scaled with the view.
func (w view) space() physics.Config {
	return physics.Config{RestitutionThreshold: physics.Some(w.scale)}
}

// tiles adds a floor whose top is y = 0, cut at the given places.
func (f fixture) tiles(w view, cuts []float64) {
	cuts = append([]float64{-20, 20}, cuts...)
	slices.Sort(cuts)
	for i, right := range cuts[1:] {
		f.add(w.body(bodyDef{Kind: physics.Static, Position: v((cuts[i]+right)/2, -0.5)}), physics.Box((right-cuts[i])*w.scale, w.scale))
	}
}

func (d draw) cuts() (cuts []float64) {
	for x := d.between(-4, -3); x < 4; x += d.between(0.25, 1.5) {
		cuts = append(cuts, x)
	}
	return cuts
}

// lump returns a disc, a box or a capsule about its centre, and how far it reaches below that.
func (d draw) lump(size float64) (shape physics.ShapeDef, depth float64) {
	width, height := size*d.between(0.6, 1), size*d.between(0.3, 0.6)
	return []physics.ShapeDef{
		physics.Circle(height / 2), physics.Box(width, height), physics.Capsule(v(-width/3, 0), v(width/3, 0), height/2),
	}[d.IntN(3)], height / 2
}

// A body that lands level, with its centre between its feet, leaves at e times its speed and does not turn. That
// holds for feet of any kind, on one body or welded together, and on any tiles.
func TestLawLevelLandingsBounceStraightBack(t *testing.T) {
	eachSeed(t, 60, func(t *testing.T, seed uint64) {
		d := drawFor(seed)
		w := d.view()
		f := newWorld(t, w.space())
		f.tiles(w, d.cuts())
		speed, restitution, welded, step := d.between(2, 10), d.between(0.2, 1), seed%3 == 0, anyStep[seed%7]
		def := w.body(bodyDef{Position: v(0, d.between(0.5, 2)), Velocity: v(0, -speed)})
		body := f.add(def, physics.Box(2*w.scale, 0.2*w.scale).At(v(0, w.scale), 0))
		for i, feet := 0, 2+d.IntN(3); i < feet; i++ {
			shape, depth := d.lump(0.6 * w.scale)
			at := v((4*float64(i)/float64(feet-1)-2)*w.scale, depth)
			if shape = shape.At(at, 0).WithRestitution(restitution); welded {
				f.join(physics.WeldJoint{A: body, B: f.add(def, shape), Anchor: f.state(body).Pose().Apply(at)})
			} else {
				_, err := f.AddShape(body, shape)
				f.must(err)
			}
		}
		for f.Time() < 1.5 {
			f.must(f.Step(step))
		}
		f.nearVec("the velocity", w.back(f.state(body).Velocity), v(0, restitution*speed), 0.01*speed)
		f.near("the spin", f.state(body).Spin, 0, 0.005*speed)
	})
}

func (d draw) compound(size, restitution, friction float64) (shapes []physics.ShapeDef) {
	for range 1 + d.IntN(4) {
		shape, _ := d.lump(size)
		shapes = append(shapes, shape.At(d.direction().Scale(size*d.between(0, 0.5)), d.between(-3, 3)).WithRestitution(restitution).WithFriction(friction))
	}
	return shapes
}

// A tumbling body's bounce is the same on one slab as on tiles, and in any view. A landing on several corners in
// quick succession depends a little on when in a step it comes, so tiles may give what any such timing does.
func TestLawABounceIsAlikeOnAnyTilesInAnyView(t *testing.T) {
	eachSeed(t, 60, func(t *testing.T, seed uint64) {
		bounce := func(w view, cuts []float64, firstStep float64) [3]float64 {
			d, f := drawFor(seed), newWorld(t, w.space())
			f.tiles(w, cuts)
			def := bodyDef{Position: v(0, 1.5), Velocity: v(d.between(-3, 3), -d.between(3, 8)), Spin: d.between(-2, 2)}
			body := f.add(w.body(def), d.compound(w.scale, d.between(0.3, 1), d.between(0, 1))...)
			f.must(f.Step(firstStep))
			for f.Time() < 1 && w.back(f.state(body).Velocity).Sub(def.Velocity).Len() < 1e-6 {
				f.steps(1)
			}
			f.steps(2)
			velocity := w.back(f.state(body).Velocity)
			return [3]float64{velocity.X, velocity.Y, f.state(body).Spin / 4} // the last as the speed of a corner
		}
		d, f := drawFor(^seed), fixture{t: t}
		other := d.view()
		other.mirror = 1 // the shapes are not symmetric
		var onSlab [3][]float64
		for i := range 16 {
			for k, x := range bounce(plainView(), nil, dt*(1-float64(i)/16)) {
				onSlab[k] = append(onSlab[k], x)
			}
		}
		inView, onTiles := bounce(other, nil, dt), bounce(plainView(), d.cuts(), dt)
		for k, name := range []string{"the velocity across", "the velocity up", "the spin"} {
			f.near(name+" in another view", inView[k], onSlab[k][0], 0.005)
			f.near(name+" on tiles", onTiles[k], min(max(onTiles[k], slices.Min(onSlab[k])), slices.Max(onSlab[k])), 0.1)
		}
	})
}

// room adds four thin walls round a square whose centre is the origin.
func (f fixture) room(side float64) {
	for i := range 4 {
		f.add(bodyDef{Kind: physics.Static, Angle: float64(i) * math.Pi / 2}, physics.Box(side+1, 0.5).At(v(0, side/2+0.25), 0))
	}
}

// overlappingCompounds makes bouncy bodies at rest, with no regard for each other or the scenery.
func overlappingCompounds(t *testing.T, seed uint64, count int, step float64) {
	d, f := drawFor(seed), newWorld(t, physics.Config{})
	side := math.Sqrt(float64(count)) * d.between(1, 2)
	anywhere := func() vec { return v(d.between(-1, 1), d.between(-1, 1)).Scale(side/2 - 0.5) }
	f.room(side)
	for range count / 10 {
		f.add(bodyDef{Kind: physics.Static, Position: anywhere()}, d.compound(1, d.between(0, 1), 0.6)...)
	}
	var bodies []physics.Body
	for range count {
		bodies = append(bodies, f.add(bodyDef{Position: anywhere()}, d.compound(d.between(0.5, 1), min(d.between(0.3, 1.3), 1), d.between(0, 1))...))
	}
	speed := 0.0
	for f.Time() < 3 {
		f.must(f.Step(step))
		speed = max(speed, f.topSpeed())
	}
	f.atMost("the top speed", speed, 5)
	for _, b := range bodies {
		m, _ := f.Mass(b)
		at := f.state(b).Pose().Apply(m.Center)
		f.atMost("the distance from the middle of the room", max(math.Abs(at.X), math.Abs(at.Y)), side/2+0.25)
	}
}

func TestLawOverlapMakesNoEnergy(t *testing.T) {
	eachSeed(t, 14, func(t *testing.T, seed uint64) { overlappingCompounds(t, seed, 40, anyStep[seed%7]) })
}

func TestARoomFullOfOverlappingCompoundsPartsCalmly(t *testing.T) {
	for seed := range uint64(unlessShort(3, 1)) {
		overlappingCompounds(t, seed, 330, dt)
	}
}

func TestLawBouncingCompoundsKeepMomentumAndGainNoEnergy(t *testing.T) {
	eachSeed(t, 21, func(t *testing.T, seed uint64) {
		const across, spacing = 5, 2.2
		d, elastic := drawFor(seed), seed%3 == 0
		f := newWorld(t, physics.Config{Bounds: torus(vec{}, v(across*spacing, across*spacing)), RestitutionThreshold: physics.Some(0), DisableSleep: true})
		for i := range across * across {
			def := bodyDef{Position: v(float64(i%across), float64(i/across)).Scale(spacing), Velocity: d.direction().Scale(d.between(0, 5)), Mass: d.spread(1, 30)}
			if elastic {
				f.add(def, d.compound(1, 1, 0)...)
			} else {
				f.add(def, d.compound(1, d.between(0.3, 1), d.between(0, 1))...)
			}
		}
		momentum, start, most := f.momentum(), f.energy(), 0.0
		for f.Time() < 4 {
			f.must(f.Step(anyStep[seed%7]))
			most = max(most, f.energy())
		}
		f.nearVec("momentum", f.momentum(), momentum, 1e-9*f.totalMass())
		f.atMost("the most energy, over the first", most/start, 1.01)
	})
}
