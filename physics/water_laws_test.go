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
func (s splash) energyAfloat() float64 {
	m := s.immersion(s.body)
	return s.energy() - gravity*m.Mass*m.Center.Y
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
