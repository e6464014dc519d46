package fluid_test

import (
	"fmt"
	"maps"
	"math"
	"testing"

	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/physics"
)

func TestWaterAtRestSleepsAndWhatDisturbsItWakesIt(t *testing.T) {
	f := pool(t, earth(), 2, 0.6)
	raft := f.add(physics.BodyDef{Position: v(0.6, 0.65)}, physics.Box(0.6, 0.2).WithDensity(0.5))
	plug := f.add(physics.BodyDef{Kind: physics.Static, Position: v(1.8, 0.75)}, physics.Box(0.2, 0.3))
	for f.run(1); !f.Stats().Asleep; f.run(1) {
		if f.world.Time() > 40 {
			t.Fatalf("it is still awake, with a speed of %v", f.fastest())
		}
	}
	wantNear(t, "the raft's height", f.state(raft).Position.Y, 0.6+0.6*0.2*0.5/2, spacing/2)
	asleep := f.AppendSnapshot(nil)
	for name, disturb := range map[string]func() error{
		"":                 func() error { return second(f.world.Add(physics.BodyDef{Position: v(20, 0)}, physics.Circle(1))) },
		"a falling stone":  func() error { return second(f.world.Add(physics.BodyDef{Position: v(1.3, 1.5)}, physics.Circle(0.1))) },
		"a push":           func() error { return f.world.ApplyImpulse(raft, v(0, -0.1)) },
		"a removed shape":  func() error { return f.world.Remove(plug) },
		"a tilt":           func() error { return f.world.SetGravity(v(1, -10)) },
		"a field":          func() error { return second(f.world.AddField(physics.UniformField{Acceleration: v(1, 0)})) },
		"another particle": func() error { return second(f.Add(0, v(1.3, 1), v(0, 0))) },
	} {
		f.must(f.Restore(asleep))
		f.must(disturb())
		if f.run(0.5); f.Stats().Asleep != (name == "") || f.world.Asleep(raft) != (name == "") {
			t.Errorf("after %q the fluid has %+v, and the raft sleeps: %v", name, f.Stats(), f.world.Asleep(raft))
		}
	}
}

func TestAWaveWakesAndCarriesASleepingCrate(t *testing.T) {
	f := pool(t, earth(), 6, 0.01)
	crate := f.add(physics.BodyDef{Position: v(3, 0.15), Asleep: true}, physics.Box(0.3, 0.3).WithDensity(0.3))
	f.fill(box(0, 0, 1, 1))
	if f.run(0.2); !f.world.Asleep(crate) {
		t.Error("the crate woke before the water came")
	}
	if f.run(1.5); f.state(crate).Position.X < 4 {
		t.Errorf("the crate is at %v", f.state(crate).Position)
	}
}

// A plank is stable when it lies flat, and its tilt then rings down.
func TestABoatRightsItself(t *testing.T) {
	for _, density := range []float64{0.02, 0.5} {
		f := pool(t, earth(), 2.5, 0.8)
		plank := f.add(physics.BodyDef{Position: v(1.25, 1.3), Angle: 1.1}, physics.Box(1, 0.2).WithDensity(density))
		f.run(7)
		wantNear(t, "the sine of its tilt", f.state(plank).Rotation.Sin, 0, 0.05)
		wantNear(t, "its height", f.state(plank).Position.Y, 0.8+0.2*density/2.5+0.1-0.2*density, 0.03)
	}
}

// A jet that a wall stops gives it all of its momentum.
func TestAJetPassesItsFlowAndPushesAWall(t *testing.T) {
	const speed, width = 4.0, 0.3
	f := newFluid(t, physics.Config{Workers: 1}, spacing)
	wall := f.add(physics.BodyDef{Kind: physics.Static}, physics.Segment(v(1, -3), v(1, 3)))
	jet, err := f.AddEmitter(fluid.EmitterDef{Velocity: v(speed, 0), Width: width})
	f.must(err)
	top, _ := f.AddSink(box(-9, 1, 9, 9))
	bottom, _ := f.AddSink(box(-9, -9, 9, -1))
	f.run(1)
	push := 0.0
	for range 60 {
		f.run(dt)
		force, _ := f.ForceOn(wall)
		push += force.X / 60
	}
	wantNear(t, "the push", push, width*speed*speed, 0.05*width*speed*speed)
	f.must(f.SetEmitter(jet, fluid.EmitterDef{}))
	f.run(3)
	wantNear(t, "the area that came", float64(int64(f.Len())+f.Drained(top)+f.Drained(bottom))*spacing*spacing, 2*speed*width, 0.02)
	wantNear(t, "the share that went up", float64(f.Drained(top))/float64(f.Drained(top)+f.Drained(bottom)), 0.5, 0.05)
	f.must(f.RemoveEmitter(jet))
	f.must(f.RemoveSink(top))
	if sinks := maps.Collect(f.Sinks()); len(maps.Collect(f.Emitters())) != 0 || len(sinks) != 1 || sinks[bottom] != box(-9, -9, 9, -1) {
		t.Errorf("the sinks that are left are %v", sinks)
	}
	wantError(t, f.RemoveEmitter(jet), physics.ErrStale, "emitter 1")
	wantError(t, f.RemoveSink(top), physics.ErrStale, "sink 1")
}

func TestParticlesMadeOnEachOtherOrInAWallPartCalmly(t *testing.T) {
	f := newFluid(t, physics.Config{Workers: 1}, spacing)
	f.add(physics.BodyDef{Kind: physics.Static, Position: v(10, 0)}, physics.Box(1, 1))
	for range 200 {
		f.must(second(f.Add(0, v(0, 0), v(0, 0))))
	}
	for i := range 100 {
		f.must(second(f.Add(0, v(10.025+spacing*float64(i%10), 0.025+spacing*float64(i/10)), v(0, 0))))
	}
	fastest := 0.0
	for range 180 {
		f.run(dt)
		fastest = max(fastest, f.fastest())
	}
	wantNear(t, "the greatest speed", fastest, 0, 1)
	wantNear(t, "the compression", f.Stats().Compression, 0, 0.01)
	wantNear(t, "those in the wall", float64(f.RemoveIn(box(9.5, -0.5, 10.5, 0.5))), 0, 0)
}

func TestFiltersAndFieldsChooseTheirLiquids(t *testing.T) {
	f := newFluid(t, earth(), spacing)
	fine, err := f.AddLiquid(fluid.LiquidDef{Filter: physics.Filter{Layers: 2}})
	f.must(err)
	f.add(physics.BodyDef{Kind: physics.Static}, physics.Segment(v(-9, 0), v(9, 0)).WithFilter(physics.Filter{Ignore: 2}), physics.Circle(9).AsSensor())
	f.must(second(f.world.AddField(physics.UniformField{Scope: physics.Scope{Ignore: 1}, Acceleration: v(2, 0)})))
	f.must(second(f.Add(0, v(0, 1), v(0, 0))))
	f.must(second(f.Add(fine, v(1, 1), v(0, 0))))
	f.run(1)
	p := f.Particles()
	for i, liquid := range p.Liquid {
		want := [...]physics.Vec{v(0, 0), v(2, 1-gravity/2)}[liquid]
		wantNear(t, fmt.Sprint("the miss of liquid ", liquid), v(p.X[i], p.Y[i]).Sub(want).Len(), 0, 0.1)
	}
}

func TestAFloorOfTilesIsLikeOneSlab(t *testing.T) {
	front := func(floor physics.Pieces) float64 {
		f := newFluid(t, earth(), spacing)
		f.add(physics.BodyDef{Kind: physics.Static}, append(floor, physics.Segment(v(0, 0), v(0, 3)))...)
		f.fill(box(0, 0, 0.6, 1))
		f.run(0.8)
		return mean(f.Particles().X)
	}
	var tiles physics.Pieces
	for i := range 50 {
		x := 0.13 * float64(i)
		tiles = append(tiles, physics.Polygon(v(x, -0.13), v(x+0.13, -0.13), v(x+0.13, 0), v(x, 0)))
	}
	slab := front(physics.Pieces{physics.Segment(v(0, 0), v(6.5, 0))})
	wantNear(t, "the mean x on tiles", front(tiles), slab, 0.01*slab)
}

func TestADropThatFallsForEverCostsNothing(t *testing.T) {
	f := pool(t, earth(), 1, 0.5)
	f.must(second(f.Add(0, v(-0.5, 0), v(0, 0))))
	f.run(0.2)
	first := f.Stats().Substeps
	if f.run(20); !f.Stats().Asleep && f.Stats().Substeps > first {
		t.Errorf("there were %d substeps, and are now %+v", first, f.Stats())
	}
}

func TestBadInputChangesNothing(t *testing.T) {
	f := pool(t, earth(), 1, 0.2)
	before, nan := f.AppendSnapshot(nil), math.NaN()
	ring, _ := physics.NewWorld(physics.Config{Workers: 1, Bounds: physics.Bounds{Max: v(1, 1), MinX: physics.Periodic, MaxX: physics.Periodic}})
	for mention, err := range map[string]error{
		"Spacing":             second(fluid.New(f.world, fluid.Config{})),
		"nil":                 second(fluid.New(nil, fluid.Config{Spacing: 1})),
		"periodic":            second(fluid.New(ring, fluid.Config{Spacing: 1})),
		"Density":             second(f.AddLiquid(fluid.LiquidDef{Density: 1000})),
		"Viscosity":           second(f.AddLiquid(fluid.LiquidDef{Viscosity: -1})),
		"position":            second(f.Add(0, v(0, nan), v(0, 0))),
		"Region":              second(f.Fill(fluid.FillDef{})),
		"number of particles": second(f.Fill(fluid.FillDef{Region: box(0, 0, 1e4, 1e4)})),
		"Width":               second(f.AddEmitter(fluid.EmitterDef{Width: nan})),
		"sink":                second(f.AddSink(box(1, 0, 0, 1))),
		"dt":                  f.Step(-1),
	} {
		wantError(t, err, physics.ErrInvalid, mention)
	}
	wantError(t, second(f.Add(3, v(0, 0), v(0, 0))), physics.ErrStale, "liquid 3")
	wantError(t, f.Restore(before[:100]), physics.ErrDamagedSnapshot, "cut short")
	if string(f.AppendSnapshot(nil)) != string(before) {
		t.Error("the fluid has changed")
	}
}

func TestABoxThatIsFlushWithTheBottomIsBuoyed(t *testing.T) {
	for _, density := range []float64{0.1, 0.7, 2} {
		for _, tiles := range []int{1, 7, 10} {
			f := newFluid(t, earth(), spacing)
			floor := physics.Pieces{physics.Segment(v(0, 0), v(0, 3)), physics.Segment(v(2, 0), v(2, 3))}
			for i := range tiles {
				left, right := 2*float64(i)/float64(tiles), 2*float64(i+1)/float64(tiles)
				floor = append(floor, physics.Polygon(v(left, -0.2), v(right, -0.2), v(right, 0), v(left, 0)))
			}
			f.add(physics.BodyDef{Kind: physics.Static}, floor...)
			crate := f.add(physics.BodyDef{Position: v(1, 0.2)}, physics.Box(0.6, 0.4).WithDensity(density))
			f.fill(box(0, 0, 2, 1))
			f.run(4)
			if at := f.state(crate).Position; density < 1 && at.Y < 0.7 || density > 1 && at.Y > 0.2+1.5*spacing {
				t.Errorf("on %d tiles, a box of density %v is at %v", tiles, density, at)
			}
		}
	}
}

// Two flat layers that are upside down are in balance, and particles at rest lock together.
func TestASlightlyLighterLiquidRisesFromUnderStillWater(t *testing.T) {
	f := newFluid(t, earth(), spacing)
	f.add(physics.BodyDef{Kind: physics.Static}, physics.Chain(v(0, 9), v(0, 0), v(0.6, 0), v(0.6, 9))...)
	oil, err := f.AddLiquid(fluid.LiquidDef{Density: 0.92})
	f.must(err)
	f.must(second(f.Fill(fluid.FillDef{Liquid: oil, Region: box(0, 0, 0.6, 0.4)})))
	f.fill(box(0, 0.4, 0.6, 0.8))
	f.wantSleepWithin(60)
	var heights []float64
	for p, i := f.Particles(), 0; i < f.Len(); i++ {
		if p.Liquid[i] == oil {
			heights = append(heights, p.Y[i])
		}
	}
	wantNear(t, "the height of the oil's centre", mean(heights), 0.6, spacing/2)
}

func TestADropAtRestDoesNotBeginToSpin(t *testing.T) {
	f := newFluid(t, physics.Config{Workers: 1, DisableSleep: true}, 0.02)
	drop, err := f.AddLiquid(fluid.LiquidDef{SurfaceTension: 0.01})
	f.must(err)
	f.must(second(f.Fill(fluid.FillDef{Liquid: drop, Region: box(-0.2, -0.2, 0.2, 0.2)})))
	f.run(20)
	momentum, inertia := 0.0, 0.0
	for p, i := f.Particles(), 0; i < f.Len(); i++ {
		momentum, inertia = momentum+v(p.X[i], p.Y[i]).Cross(v(p.VX[i], p.VY[i])), inertia+v(p.X[i], p.Y[i]).LenSq()
	}
	wantNear(t, "its spin", momentum/inertia, 0, 0.003)
}
