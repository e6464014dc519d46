package fluid_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// eachSeed runs a law with a source of numbers in a range.
func eachSeed(t *testing.T, stream uint64, law func(t *testing.T, r *rand.Rand, between func(low, high float64) float64)) {
	for seed := range *lawSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			r := rand.New(rand.NewPCG(uint64(seed), stream))
			law(t, r, func(low, high float64) float64 { return low + (high-low)*r.Float64() })
		})
	}
}

// Static shapes do no work, however thin they are and however they cross.
func TestLawAPoolWithBafflesSleeps(t *testing.T) {
	eachSeed(t, 3, func(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
		f := newFluid(t, earth(), spacing)
		f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(1.4, 0), v(1.4, 9))...)
		for range 1 + r.IntN(3) {
			half, thickness := between(0.1, 0.5), between(0.1, 2)*spacing
			baffle := []physics.Pieces{
				{physics.Segment(v(-half, 0), v(half, 0))}, {physics.Box(2*half, thickness)}, {physics.Capsule(v(-half, 0), v(half, 0), thickness/2)},
				physics.Chain(v(-half, 0), v(0, between(0, half)), v(half, 0)), {physics.Polygon(v(-half, 0), v(half, -0.1), v(0, half))},
			}[r.IntN(5)]
			f.add(physics.BodyDef{Kind: physics.Static, Position: v(between(0.3, 1.1), between(0.2, 0.9)), Angle: between(0, 7)}, baffle...)
		}
		f.fill(box(0, 0, 1.4, 1.1))
		f.wantSleepWithin(15)
	})
}

// A body is dropped into a dry basin, and comes to rest on the floor, in a corner or in a trough. The basin is then flooded.
func TestLawAFloodLiftsALightBodyAndLeavesAHeavyOne(t *testing.T) {
	eachSeed(t, 4, func(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
		const width, depth = 1.6, 1.1
		f, rim := newFluid(t, earth(), spacing), float64(r.IntN(2))*between(0.1, 0.5)
		f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, rim), v(between(0.5, 1.1), 0), v(width, rim), v(width, 9))...)
		a, b := between(0.15, 0.25), between(0.12, 0.2)
		slab := func(left, right float64) physics.ShapeDef {
			return physics.Polygon(v(left, -b), v(right, -b), v(right, b), v(left, b))
		}
		shapes := []physics.Pieces{
			{physics.Circle(a)}, {slab(-a, a)}, {physics.Capsule(v(-a/2, 0), v(a/2, 0), b)}, {physics.Polygon(v(-1.3*a, -b), v(1.3*a, -b), v(0, 2*b))},
			{slab(-a, -a/3), slab(-a/3, a/3), slab(a/3, a)},
		}[r.IntN(5)]
		isLight, density := r.IntN(4) > 0, between(1.3, 3)
		if isLight {
			density = between(0.05, 0.6)
		}
		for i := range shapes {
			shapes[i] = shapes[i].WithDensity(density)
		}
		body := f.add(physics.BodyDef{Position: v(0.8, 0.8), Angle: between(0, 7)}, shapes...)
		for _, lean := range []float64{float64(r.IntN(2)) * gravity, 0} {
			f.must(f.world.SetGravity(v(-lean, -gravity)))
			f.run(3)
		}
		f.fill(box(0, 0, width, depth))
		for start := f.world.Time(); isLight && f.state(body).Position.Y < depth-0.25; f.run(dt) {
			if f.world.Time() > start+8 {
				t.Fatalf("a body of density %.2f is still at %v", density, f.state(body).Position)
			}
		}
		if was := f.state(body).Position.Y; !isLight {
			if f.run(3); f.state(body).Position.Y > was+1.5*spacing {
				t.Errorf("a body of density %.2f has risen from %v to %v", density, was, f.state(body).Position.Y)
			}
		}
	})
}

// Seepage must not reach the dry side of a body that seals a hole.
func TestAPlugIsPressedIntoItsHole(t *testing.T) {
	for name, plug := range map[string]physics.ShapeDef{"ball": physics.Circle(0.25), "lid": physics.Box(0.6, 0.3)} {
		f, static := newFluid(t, earth(), spacing), physics.BodyDef{Kind: physics.Static}
		f.add(static, physics.Chain(v(0, 9), v(0, 0), v(0.6, 0))...)
		f.add(static, physics.Chain(v(1, 0), v(1.6, 0), v(1.6, 9))...)
		f.add(static, physics.Segment(v(0, -0.5), v(1.6, -0.5)))
		body := f.add(physics.BodyDef{Position: v(0.8, 0.15)}, plug.WithDensity(0.5))
		f.must(second(f.Fill(fluid.FillDef{Region: box(0, 0, 1.6, 1.2), Inside: func(p geom.Vec) bool { return math.Abs(p.X-0.8) > 0.25 || p.Y > 0.2 }})))
		f.run(3)
		wantNear(t, "the height of the "+name, f.state(body).Position.Y, 0.15, 0.01)
	}
}

func TestABallThatIsNearlyAsDenseAsTheWaterDoesNotHang(t *testing.T) {
	for _, density := range []float64{0.9, 1.1} {
		f := newFluid(t, earth(), spacing)
		f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(1.2, 0), v(1.2, 9))...)
		ball := f.add(physics.BodyDef{Position: v(0.6, 0.6)}, physics.Circle(0.15).WithDensity(density))
		f.fill(box(0, 0, 1.2, 1.2))
		f.wantSleepWithin(60)
		if y := f.state(ball).Position.Y; density < 1 && y < 1 || density > 1 && y > 0.35 {
			t.Errorf("a ball of density %v sleeps at a height of %v", density, y)
		}
	}
}

// Whatever its shape was, a weightless drop becomes a circle of its own area, with Laplace's pressure σ/R in it.
func TestLawADropBecomesRound(t *testing.T) {
	eachSeed(t, 5, func(t *testing.T, _ *rand.Rand, between func(low, high float64) float64) {
		spacing, density, tension := math.Pow(10, between(-3, 1)), math.Pow(10, between(-1, 3)), math.Pow(10, between(0, 1.5))
		tension *= density * spacing * spacing * spacing * 1000 // so that a particle swings on the surface in a few steps
		f := newFluid(t, physics.Config{Workers: 1, DisableSleep: true}, spacing)
		f.Fluid, _ = fluid.New(f.world, fluid.Config{Spacing: spacing}) // without the fixture's liquid
		f.must(second(f.AddLiquid(fluid.LiquidDef{Density: density, SurfaceTension: tension, Viscosity: between(0.1, 1) * math.Sqrt(tension*spacing/density)})))
		f.fill(box(0, 0, between(20, 40)*spacing, between(7, 14)*spacing))
		f.run(12)
		p, radius := f.Particles(), math.Sqrt(float64(f.Len())/math.Pi)*spacing
		var inner []float64
		furthest := 0.0
		for i := range p.X {
			distance := v(p.X[i]-mean(p.X), p.Y[i]-mean(p.Y)).Len()
			if furthest = max(furthest, distance); distance < 0.6*radius {
				inner = append(inner, p.Pressure[i])
			}
		}
		wantNear(t, "its radius, in spacings", furthest/spacing+0.5, radius/spacing, 0.5)
		wantNear(t, "its pressure over Laplace's", mean(inner)*radius/tension, 1, 0.25) // its surface may be crowded enough to bear some of the tension
	})
}

// Pressure does not turn a ball, whatever it touches, and friction stops it.
func TestLawFloatersThatTouchStopSpinning(t *testing.T) {
	eachSeed(t, 6, func(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
		f := newFluid(t, earth(), spacing)
		f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(1.5, 0), v(1.5, 9))...)
		f.fill(box(0, 0, 1.5, 0.7))
		var floaters []physics.Body
		for i := range 5 + r.IntN(5) {
			shape := []physics.ShapeDef{physics.Circle(0.125), physics.Circle(0.125), physics.Box(0.25, 0.2)}[r.IntN(3)]
			at := v(0.2+0.35*float64(i%4)+between(0, 0.03), 0.9+0.3*float64(i/4))
			floaters = append(floaters, f.add(physics.BodyDef{Position: at, Spin: between(-5, 5)}, shape.WithDensity(between(0.3, 0.8))))
		}
		f.run(12)
		for _, floater := range floaters {
			wantNear(t, "a spin", f.state(floater).Spin, 0, 1)
		}
	})
}

// anyShape draws one of about a width.
func anyShape(r *rand.Rand, width float64) physics.ShapeDef {
	return []physics.ShapeDef{
		physics.Circle(width / 2), physics.Box(width, width*(0.5+0.4*r.Float64())), physics.Capsule(v(-width/4, 0), v(width/4, 0), width/4),
		physics.Polygon(v(-width/2, -width/4), v(width/2, -width/4), v(0, width/2)),
	}[r.IntN(4)]
}

// Nothing does work on a jam of small bodies, whether they float or sink.
func TestLawAJamOfSmallBodiesSleeps(t *testing.T) {
	eachSeed(t, 7, func(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
		f, width := pool(t, earth(), 1.2, 0.7), between(3, 7)*spacing
		density, across := []float64{between(0.3, 0.9), between(1.3, 2.5)}[r.IntN(2)], int(1/(1.15*width))
		for i := range min(20, int(between(0.5, 1)/(width*width))) {
			at := v(0.1+width/2+between(0, 0.02), 1).AddScaled(v(float64(i%across), float64(i/across)), 1.15*width)
			f.add(physics.BodyDef{Position: at}, anyShape(r, width).WithDensity(density))
		}
		f.wantSleepWithin(40)
	})
}

// Sleep is off, since the water must come to rest by itself.
func TestLawAFloaterDrivesNoCurrentAlongATautSurface(t *testing.T) {
	eachSeed(t, 8, func(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
		config := earth()
		config.DisableSleep = true
		f, width := newFluid(t, config, spacing), between(10, 17)*spacing
		f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(2, 0), v(2, 9))...)
		taut, err := f.AddLiquid(fluid.LiquidDef{SurfaceTension: between(4, 12) * gravity * spacing * spacing})
		f.must(err)
		f.must(second(f.Fill(fluid.FillDef{Liquid: taut, Region: box(0, 0, 2, 0.75)})))
		f.add(physics.BodyDef{Position: v(between(0.8, 1.2), 0.75+width/2)}, anyShape(r, width).WithDensity(between(0.7, 0.85)))
		for f.run(5); ; {
			if travel := f.furthestTravelIn(1); travel < spacing/2 {
				break
			} else if f.world.Time() > 30 {
				t.Fatalf("a particle still goes %v spacings in a second", travel/spacing)
			}
		}
	})
}

func TestLawALidOverADrainSleepsHoweverLight(t *testing.T) {
	eachSeed(t, 10, func(t *testing.T, _ *rand.Rand, between func(low, high float64) float64) {
		f, hole, thickness := newFluid(t, earth(), spacing), between(0.1, 0.3), between(0.05, 0.3)
		f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(0.7-hole, 0))...)
		f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0.7+hole, 0), v(1.4, 0), v(1.4, 9))...)
		lid := f.add(physics.BodyDef{Position: v(0.7, thickness/2)}, physics.Box(2*hole+between(0.15, 0.3), thickness).WithDensity(math.Pow(10, between(-3, 0))))
		f.run(0.5)
		f.fill(box(0, 0, 1.4, between(1, 1.8)))
		f.wantSleepWithin(20)
		wantNear(t, "the lid's height", f.state(lid).Position.Y, thickness/2, 0.01)
	})
}

// A pool's depth sets the number of substeps, and so how they fall into runs. Some rhythms can ring.
func TestLawAPoolOfAnyDepthGrowsStill(t *testing.T) {
	eachSeed(t, 11, func(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
		config := earth()
		config.DisableSleep = true
		const spacing, substepsAtOneMetre = 0.02, 19.8
		substeps := float64(4*(4+r.IntN(3))) - between(0.2, 0.8) // which makes all runs equal
		f := newFluid(t, config, spacing)
		f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(0.4, 0), v(0.4, 9))...)
		f.fill(box(0, 0, 0.4, substeps*substeps/(substepsAtOneMetre*substepsAtOneMetre)))
		f.run(8)
		wantNear(t, "the greatest speed", f.fastest(), 0, 2*spacing)
	})
}

func TestLawACoinSmallerThanAParticleLetsThePoolSleep(t *testing.T) {
	eachSeed(t, 13, func(t *testing.T, r *rand.Rand, between func(low, high float64) float64) {
		f, width, density := pool(t, earth(), 1.2, 0.8), between(0.3, 1.3)*spacing, between(6, 12)
		coin := anyShape(r, width).WithDensity(density)
		f.add(physics.BodyDef{Position: v(between(0.2, 0.8), 1), Velocity: v(0, -between(0, 10))}, coin)
		f.wantSleepWithin(20)
	})
}
