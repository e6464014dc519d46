package fluid_test

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

var lawSeeds = flag.Int("laws.seeds", 6, "how many random scenes to try for each law")

// In a closed basin of any size, with any liquids, bodies and steps, nothing gets out, nothing gains energy, and the
// liquid keeps its volume.
func TestLawABasinKeepsItsLiquidAndGainsNoEnergy(t *testing.T) {
	eachSeed(t, 1, fillRandomBasin)
}

func fillRandomBasin(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
	size, density := math.Pow(10, between(-0.5, 2)), math.Pow(10, between(-1, 3))
	config, spacing, center := earth(), size/between(12, 20), v(between(-100, 100), between(-100, 100)).Scale(size)
	step := math.Sqrt(size) / between(30, 120)
	f := newFluid(t, config, spacing)
	f.Fluid, _ = fluid.New(f.world, fluid.Config{Spacing: spacing}) // without the fixture's liquid

	corners, turn := make([]geom.Vec, 3+r.IntN(20)), between(0, 7)
	for i := range corners {
		corners[i] = geom.Rotation(turn + 2*math.Pi*float64(i)/float64(len(corners))).Apply(v(1.5*size, 0))
	}
	inside, _ := geom.NewConvex(corners, 0)
	f.add(physics.BodyDef{Kind: physics.Static, Position: center}, physics.Loop(corners...)...)
	var bodies []physics.Body
	const squeeze = 0.05 // the compression that an impact may bring for a moment
	for i := range r.IntN(4) {
		shape := []physics.ShapeDef{physics.Box(0.3*size, 0.1*size), physics.Circle(0.12 * size), physics.Capsule(v(-0.15*size, 0), v(0.15*size, 0), 0.01*size)}[r.IntN(3)]
		at := center.Add(geom.Rotation(2 * float64(i)).Apply(v(0.4*size, 0)))
		bodies = append(bodies, f.add(physics.BodyDef{Position: at, Angle: between(0, 7)}, shape.WithDensity(density*math.Pow(10, between(-2, 1)))))
	}
	for range 1 + r.IntN(2) {
		liquid, err := f.AddLiquid(fluid.LiquidDef{Density: density * between(0.6, 1), Viscosity: float64(r.IntN(2)) * between(0, 0.02) * size * math.Sqrt(size)})
		f.must(err)
		low := v(between(-0.8, 0), between(-0.5, 0)).Scale(size).Add(center)
		f.must(second(f.Fill(fluid.FillDef{
			Liquid: liquid, Region: geom.AABB{Min: low, Max: low.Add(v(size, size))}, Velocity: v(between(-3, 3), 0).Scale(math.Sqrt(size)),
			Inside: func(p geom.Vec) bool { return inside.Contains(p.Sub(center)) },
		})))
	}
	energy := func() (sum float64) {
		note := func(mass float64, at, velocity geom.Vec) {
			sum += mass * (velocity.LenSq()/2 + gravity*(at.Y-center.Y+1.5*size))
		}
		for p, i := f.Particles(), 0; i < f.Len(); i++ {
			def, _ := f.LiquidDef(p.Liquid[i])
			if note(def.Density*spacing*spacing, v(p.X[i], p.Y[i]), v(p.VX[i], p.VY[i])); !inside.Contains(v(p.X[i], p.Y[i]).Sub(center)) {
				t.Fatalf("at %.2f s particle %d is out", f.world.Time(), p.ID[i])
			}
		}
		for _, body := range bodies {
			mass, _ := f.world.Mass(body)
			note(mass.Mass, f.state(body).Position, f.state(body).Velocity)
			sum += mass.Inertia * f.state(body).Spin * f.state(body).Spin / 2
		}
		return sum
	}
	// An impact stores some energy as compression for a moment, by as much as the Mach number allows.
	first := energy()
	for least := first; f.world.Time() < 3*math.Sqrt(size); {
		f.must(f.Step(step))
		now := energy()
		if least = min(least, now); now > 1.01*first || now > 1.05*least || f.Stats().Compression > squeeze {
			t.Fatalf("at %.2f s the energy is %.4g times its least, with %+v", f.world.Time(), now/least, f.Stats())
		}
	}
	wantNear(t, "the compression", f.Stats().Compression, 0, 0.01)
}

// Bodies of any density hang in a still pool on any joint. Nothing drives the water, so it comes to rest.
func TestLawAPoolWithTetheredBodiesComesToRest(t *testing.T) {
	eachSeed(t, 2, func(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
		f := newFluid(t, earth(), spacing)
		ground := f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(1.6, 0), v(1.6, 9))...)
		for _, x := range []float64{0.45, 1.15} {
			at := v(x, between(0.35, 0.5))
			shape := []physics.ShapeDef{physics.Box(between(0.2, 0.4), 0.2), physics.Circle(between(0.1, 0.2))}[r.IntN(2)]
			b := f.add(physics.BodyDef{Position: at, Angle: between(0, 7)}, shape.WithDensity(math.Pow(10, between(-4, 0))))
			f.must(second(f.world.AddJoint([]physics.JointDef{
				physics.WeldJoint{A: ground, B: b, Anchor: at},
				physics.RevoluteJoint{A: ground, B: b, Anchor: at.Sub(v(0, between(0, 0.2)))},
				physics.DistanceJoint{A: ground, B: b, AnchorA: v(x, 0), AnchorB: at, Limit: physics.Limit{Max: physics.Some(at.Y)}},
			}[r.IntN(3)])))
		}
		f.fill(box(0, 0, 1.6, 0.9))
		f.run(6)
		wantNear(t, "the greatest speed", f.fastest(), 0, 0.1*math.Sqrt(gravity*0.9))
	})
}

// Bodies that are lighter than one particle, as those of the default density are in water, are tossed about by a breaking dam. They must give it no energy.
func TestLawFeatherweightsGiveASplashNoEnergy(t *testing.T) {
	eachSeed(t, 9, func(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
		f := newFluid(t, earth(), spacing)
		f.add(physics.BodyDef{Kind: physics.Static}, physics.Loop(v(0, 2), v(0, 0.3), v(0.7, 0), v(2, 0.1), v(2, 2))...)
		for _, x := range []float64{0.4, 1, 1.6} {
			shape := []physics.ShapeDef{physics.Box(0.3, 0.12), physics.Circle(0.12), physics.Capsule(v(-0.15, 0), v(0.15, 0), between(0.01, 0.05))}[r.IntN(3)]
			f.add(physics.BodyDef{Position: v(x, 0.5), Angle: between(0, 7)}, shape.WithDensity(math.Pow(10, between(-3.3, -1.5))))
		}
		f.fill(box(0, 0.3, 0.8, 1.3))
		energy := func() (sum float64) {
			for p, i := f.Particles(), 0; i < f.Len(); i++ {
				sum += gravity*p.Y[i] + v(p.VX[i], p.VY[i]).LenSq()/2
			}
			return sum
		}
		first := energy()
		f.run(0.7) // by when the first impact has given back what it stored
		for least := energy(); f.world.Time() < 5; least = min(least, energy()) {
			if f.run(dt); energy() > least+0.02*first {
				t.Fatalf("at %.2f s it has gained %.3f of its first energy", f.world.Time(), (energy()-least)/first)
			}
		}
	})
}
