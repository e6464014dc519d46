package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// splash is a random body, of one or two shapes, thrown at the sea or let go in it.
type splash struct {
	fixture
	body          physics.Body
	step, density float64
}

// newSplash makes the scene of a seed, with every length scaled and the whole turned about the origin.
func newSplash(t reporter, seed int, scale, angle float64) splash {
	random, turn := rand.New(rand.NewPCG(uint64(seed), 2)), geom.Rotation(angle)
	place := func(x, y float64) vec { return turn.Apply(v(x, y)).Scale(scale) }
	s := splash{
		fixture: newWorld(t, physics.Config{Gravity: place(0, -gravity)}),
		step:    []float64{1.0 / 240, 1.0 / 60, 1.0 / 30, 0.1}[seed%4], density: 0.01 * math.Pow(90, random.Float64()),
	}
	s.water(physics.WaterDef{Region: geom.AABB{}.Grow(500 * scale).Shift(place(0, -500)), Angle: angle, Density: 1})
	size := scale * 0.2 * math.Pow(10, random.Float64())
	shapes := []physics.ShapeDef{randomHull(random, size).WithDensity(s.density), randomHull(random, size).WithDensity(s.density)}
	s.body = s.add(bodyDef{
		Position: place(0, 2*random.NormFloat64()), Angle: angle + 7*random.Float64(),
		Velocity: place(random.NormFloat64(), 4*random.NormFloat64()), Spin: 3 * random.NormFloat64(),
	}, shapes[:1+random.IntN(2)]...)
	return s
}

// energyAfloat adds the work of lifting the displaced water to the surface.
func (f fixture) energyAfloat() float64 {
	total := f.energy()
	for b := range f.Bodies() {
		m := f.immersion(b)
		total -= gravity * m.Mass * m.Center.Y
	}
	return total
}

func TestASplashGainsNoEnergyAndEndsAsleep(t *testing.T) {
	for seed := range unlessShort(200, 40) {
		s := newSplash(t, seed, 1, 0)
		first, most := s.energyAfloat(), math.Inf(-1)
		for !s.Asleep(s.body) && s.Time() < 60 {
			s.must(s.Step(s.step))
			most = max(most, s.energyAfloat())
		}
		what := fmt.Sprintf("seed %d (density %.2g, step %.2g)", seed, s.density, s.step)
		if !s.Asleep(s.body) {
			t.Errorf("%s is awake: %+v", what, s.state(s.body))
		}
		s.atMost("the share of energy gained by "+what, (most-first)/(first-s.energyAfloat()), 1e-9)
		s.near("the share under water of "+what, s.immersion(s.body).Share, s.density, 0.02*s.density)
	}
}

func TestScaledAndTurnedSplashesMatch(t *testing.T) {
	for seed := range 40 {
		scale, angle := []float64{0.01, 1, 64}[seed%3], float64(seed)
		plain, other := newSplash(t, seed, 1, 0), newSplash(t, seed, scale, angle)
		for plain.Time() < 1.5 {
			plain.must(plain.Step(plain.step))
			other.must(other.Step(plain.step))
		}
		got, want := other.state(other.body), plain.state(plain.body)
		plain.nearVec(fmt.Sprint("the place of seed ", seed), geom.Rotation(angle).Unapply(got.Position).Scale(1/scale), want.Position, 1e-6)
		plain.near(fmt.Sprint("the angle of seed ", seed), math.Remainder(got.Angle()-angle-want.Angle(), 2*math.Pi), 0, 1e-6)
	}
}

// flotsam throws a random group at the sea: a jointed chain, a rag doll's worth of limited hinges, or a raft with cargo.
func flotsam(t reporter, seed int) (f fixture, step float64) {
	f, step = newSea(t), []float64{1.0 / 240, 1.0 / 60, 1.0 / 30, 0.1}[seed%4]
	random := rand.New(rand.NewPCG(uint64(seed), 3))
	density, height := 0.01*math.Pow(60, random.Float64()), 2*random.NormFloat64()
	if seed%3 == 0 {
		f.at(0, 0.3, physics.Box(8, 0.6).WithDensity(density))
		for i := range 3 {
			f.at(1.5*float64(i-1), 1.2+math.Abs(height)*random.Float64(), physics.Box(0.8, 0.5).WithDensity(0.1+0.8*random.Float64()))
		}
		return f, step
	}
	var last physics.Body
	for i := range 7 {
		link := f.add(bodyDef{Position: v(float64(i)/2, height), Velocity: v(0, -2)},
			physics.Capsule(v(-0.2, 0), v(0.2, 0), 0.1).WithDensity(density*(0.5+random.Float64())))
		if hinge := (physics.RevoluteJoint{A: last, B: link, Anchor: v(float64(i)/2-0.25, height)}); i > 0 {
			if seed%3 == 1 {
				hinge.Limit = physics.Between(-1, 1)
			}
			_, err := f.AddJoint(hinge)
			f.must(err)
		}
		last = link
	}
	return f, step
}

func TestFlotsamGainsNoEnergyAndEndsAsleep(t *testing.T) {
	for seed := range unlessShort(48, 12) {
		f, step := flotsam(t, seed)
		first, most := f.energyAfloat(), math.Inf(-1)
		for f.Time() == 0 || f.Stats().Awake > 0 && f.Time() < 60 {
			f.must(f.Step(step))
			most = max(most, f.energyAfloat())
		}
		if f.Stats().Awake > 0 {
			t.Errorf("seed %d is awake, at up to %.3g m/s", seed, f.topSpeed())
		}
		f.atMost(fmt.Sprint("the share of energy gained by seed ", seed), (most-first)/(first-f.energyAfloat()), 1e-9)
		var mass, displaced float64
		for b := range f.Bodies() {
			m, _ := f.Mass(b)
			mass, displaced = mass+m.Mass, displaced+f.immersion(b).Mass
		}
		f.near(fmt.Sprint("the water displaced by seed ", seed), displaced, mass, 0.02*mass)
	}
}

// BenchmarkWater steps 10,000 floaters that never sleep, in one pool and in a pool each.
func BenchmarkWater(b *testing.B) {
	const count = 10000
	for _, pools := range []int{1, count} {
		b.Run(fmt.Sprint("pools=", pools), func(b *testing.B) {
			f, width := newWorld(b, physics.Config{Gravity: v(0, -gravity), DisableSleep: true}), float64(2*count/pools)
			for i := range pools {
				f.water(physics.WaterDef{Region: region(float64(i)*width, -5, float64(i+1)*width, 0), Density: 1})
			}
			for i := range count {
				f.at(float64(2*i+1), 0, specimens(1)[i%2].shape.WithDensity(0.4))
			}
			f.steps(10)
			for b.Loop() {
				f.steps(1)
			}
		})
	}
}
