package physics_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

func (f fixture) water(def physics.WaterDef) physics.Water {
	f.t.Helper()
	p, err := f.AddWater(def)
	f.must(err)
	return p
}

// sea is water of density 1 below y = 0.
func sea() physics.WaterDef {
	return physics.WaterDef{Region: region(-1000, -1000, 1000, 0), Density: 1}
}

func newSea(t reporter) fixture {
	f := newWorld(t, earth())
	f.water(sea())
	return f
}

func (f fixture) immersion(b physics.Body) physics.Immersion {
	m, _ := f.Immersion(b)
	return m
}

// untilAsleep steps until every body sleeps, which must take at most some seconds.
func (f fixture) untilAsleep(what string, step, seconds float64) {
	f.t.Helper()
	for end := f.Time() + seconds; f.Time() < end; {
		if f.must(f.Step(step)); f.Stats().Awake == 0 {
			return
		}
	}
	f.t.Errorf("%s is awake after %v s, at up to %.3g m/s", what, seconds, f.topSpeed())
}

// randomHull returns a circle, capsule, polygon or rounded polygon of about some size, off its body's origin.
func randomHull(random *rand.Rand, size float64) physics.ShapeDef {
	length := func() float64 { return size * (0.2 + 0.4*random.Float64()) }
	return []physics.ShapeDef{
		physics.Circle(length()), physics.Capsule(v(-length(), 0), v(length(), 0), length()/2),
		physics.Box(3*length(), length()/2), physics.Box(length(), length()).Rounded(length() / 2),
		regular(3+random.IntN(9), length()), regular(3, length()).Rounded(length() / 2),
	}[random.IntN(6)].At(v(length(), -length()), 7*random.Float64())
}

func TestImmersionMatchesACountOfPoints(t *testing.T) {
	const cells, span = 250, 5.0
	for seed := range 40 {
		random, f := rand.New(rand.NewPCG(uint64(seed), 1)), newWorld(t, earth())
		var pools [][4]vec
		var densities []float64
		for range 1 + seed%5 {
			x, y := -3*random.Float64(), -3*random.Float64()
			def := physics.WaterDef{Region: region(x, y, x+3, y+3), Angle: float64(random.IntN(2)) * 7 * random.Float64(), Density: float64(1 + random.IntN(2))}
			f.water(def)
			pools, densities = append(pools, def.Corners()), append(densities, def.Density)
		}
		b := f.add(bodyDef{Angle: 7 * random.Float64()}, randomHull(random, 1.2), randomHull(random, 1.2), physics.Circle(2).AsSensor())
		var area, mass float64
		var moment vec
		pose := f.state(b).Pose()
		for _, s := range slices.Collect(f.Shapes(b))[:2] {
			convex, _ := f.Geometry(s)
			for i := range cells * cells {
				p, density := v(float64(i%cells)+random.Float64(), float64(i/cells)+random.Float64()).Scale(span/cells).Sub(v(span/2, span/2)), 0.0
				if !convex.Contains(pose.Unapply(p)) {
					continue
				}
				for k, c := range pools {
					along, up := c[1].Sub(c[0]), c[3].Sub(c[0])
					if x, y := p.Sub(c[0]).Dot(along), p.Sub(c[0]).Dot(up); min(x, y) > 0 && x < along.LenSq() && y < up.LenSq() {
						density = max(density, densities[k])
					}
				}
				const cell = span * span / (cells * cells)
				area, mass, moment = area+min(density, 1)*cell, mass+density*cell, moment.AddScaled(p, density*cell)
			}
		}
		got := f.immersion(b)
		f.near(fmt.Sprint("the area of ", seed), got.Area, area, 0.01)
		f.near(fmt.Sprint("the mass of ", seed), got.Mass, mass, 0.02)
		f.nearVec(fmt.Sprint("the moment of ", seed), got.Center.Scale(got.Mass), moment, 0.02)
	}
}

func TestImmersionOfACircleIsExact(t *testing.T) {
	f := newSea(t)
	for y := -0.95; y < 1; y += 0.1 {
		halfChord := math.Sqrt(1 - y*y)
		area, got := math.Acos(y)-y*halfChord, f.ShapeImmersion(physics.Circle(1), v(3, y), y)
		f.near("the area", got.Area, area, 1e-13)
		f.near("the share", got.Share, area/math.Pi, 1e-13)
		f.nearVec("the centre", got.Center, v(3, y-2*halfChord*halfChord*halfChord/(3*area)), 1e-12)
	}
	for _, dry := range []physics.Immersion{
		f.ShapeImmersion(physics.Circle(1), v(0, 1), 0), f.ShapeImmersion(physics.Circle(-1), v(0, -5), 0),
		f.ShapeImmersion(physics.Circle(1), v(math.NaN(), -5), 0), f.ShapeImmersion(physics.Segment(v(0, 0), v(1, 0)), v(0, -5), 0),
	} {
		if dry != (physics.Immersion{}) {
			t.Errorf("got %+v, want it dry", dry)
		}
	}
}

func TestFloatersSleepAtTheirDraught(t *testing.T) {
	for _, step := range []float64{1.0 / 240, 1.0 / 60, 0.1} {
		for _, density := range []float64{0.01, 0.1, 0.5, 0.9} {
			for _, s := range specimens(0.5)[:5] {
				for _, substeps := range []int{0, 4} { // the second forbids inner steps
					f, what := newWorld(t, physics.Config{Gravity: v(0, -gravity), Substeps: substeps}), fmt.Sprint(s.name, " of density ", density, " at ", step, "/", substeps)
					f.water(sea())
					b := f.add(bodyDef{Position: v(0, 2), Angle: 0.3}, s.shape.WithDensity(density))
					f.untilAsleep(what, step, 30)
					f.near("the share under water of a "+what, f.immersion(b).Share, density, 0.02*density)
				}
			}
		}
	}
}

// A square log floats flat below a density of 0.211 and above 0.789, and on its corner from 9/32 to 23/32. Up to 1/4,
// tan² of its tilt is 12 s (1 - s) - 2.
func TestASquareLogTiltsByItsDensity(t *testing.T) {
	tilt := func(s float64) float64 { return math.Atan(math.Sqrt(12*s*(1-s) - 2)) }
	for _, c := range [][2]float64{{0.1, 0}, {0.18, 0}, {0.23, tilt(0.23)}, {0.245, tilt(0.245)}, {0.35, math.Pi / 4}, {0.5, math.Pi / 4}, {0.77, tilt(0.77)}, {0.9, 0}} {
		f := newSea(t)
		b := f.add(bodyDef{Angle: 0.2}, physics.Box(1, 1).WithDensity(c[0]))
		f.untilAsleep("the log", dt, 60)
		f.near(fmt.Sprint("the tilt at density ", c[0]), math.Abs(math.Remainder(f.state(b).Angle(), math.Pi/2)), c[1], 0.02)
	}
}

func TestAFloaterBobsWithThePeriodOfTheory(t *testing.T) {
	for _, draught := range []float64{0.2, 0.5, 0.8} {
		f, def := newWorld(t, physics.Config{Gravity: v(0, -gravity), DisableSleep: true}), sea()
		def.Drag = physics.Some(0)
		f.water(def)
		b := f.at(0, 0.6-draught, physics.Box(4, 1).WithDensity(draught))
		var crossings []float64
		for last := 0.1; len(crossings) < 5 && f.Time() < 20; {
			f.steps(1)
			height := f.state(b).Position.Y - (0.5 - draught)
			if last > 0 && height <= 0 {
				crossings = append(crossings, f.Time()-dt*height/(height-last))
			}
			last = height
		}
		want := 2 * math.Pi * math.Sqrt(draught/gravity)
		f.near("the period", (crossings[len(crossings)-1]-crossings[0])/4, want, 0.01*want)
	}
}

func TestDragGivesTheTerminalVelocityOfTheory(t *testing.T) {
	for _, step := range []float64{1.0 / 240, 0.1} {
		for _, density := range []float64{0.01, 0.995, 1.005, 3} { // two are slower than the sleep speed
			f, def := newWorld(t, earth()), sea()
			def.Current, def.Drag = v(0.01, 0), physics.Some(4)
			f.water(def)
			b := f.add(bodyDef{Position: v(0, -500), Spin: 3}, physics.Box(1, 2).WithDensity(density))
			for f.Time() < 12 {
				f.must(f.Step(step))
			}
			f.nearVec("the velocity", f.state(b).Velocity, v(0.01, gravity*(1-density)/4), 1e-5)
			f.near("the spin", f.state(b).Spin, 0, 1e-5)
		}
	}
}

func TestASlowCurrentKeepsAFloaterAwakeUntilItIsStopped(t *testing.T) {
	f, def := newWorld(t, earth()), sea()
	def.Current = v(0.02, 0)
	f.water(def)
	f.add(bodyDef{Kind: physics.Static, Position: v(1.7, 0)}, physics.Box(1, 5))
	b := f.at(0, 0, physics.Box(2, 0.5).WithDensity(0.5))
	f.untilAsleep("the raft", dt, 15)
	f.near("its place", f.state(b).Position.X, 0.2, 0.01)
}

func TestWaterActsThroughContactsAndJoints(t *testing.T) {
	for _, step := range []float64{1.0 / 240, 1.0 / 60, 0.1} {
		f := newSea(t)
		raft := f.at(0, 0.25, physics.Box(6, 0.5).WithDensity(0.01))
		f.at(0, 1, physics.Box(1, 1).WithDensity(1.5))
		buoy := f.at(20, -3, physics.Circle(0.5).WithDensity(0.01))
		rope, err := f.AddJoint(physics.DistanceJoint{B: buoy, AnchorA: v(19, -6), AnchorB: v(20, -3)})
		f.must(err)
		f.add(bodyDef{Kind: physics.Static, Position: v(40, -5)}, physics.Box(5, 1))
		stone := f.at(40, 0, physics.Box(1, 1).WithDensity(3))
		f.untilAsleep(fmt.Sprint("the harbour at ", step), step, 30)

		f.near("what the raft displaces", f.immersion(raft).Mass, 1.53, 0.015)
		state, _ := f.JointState(rope)
		f.nearVec("the rope's pull", state.Force, v(0, -0.99*gravity*math.Pi/4), 0.05)
		force, _, _ := f.ContactForce(stone)
		f.nearVec("the stone's weight", force, v(0, 2*gravity), 0.05)
		mass, _ := f.Mass(raft)
		f.near("the raft's mass", mass.Mass, 0.03, 1e-15)
	}
}

func TestFieldsAndGravityScalesActOnFloaters(t *testing.T) {
	for _, integrator := range []physics.Integrator{physics.SemiImplicitEuler, physics.RK4} {
		f := newWorld(t, physics.Config{Gravity: v(0, -gravity), Integrator: integrator})
		f.water(sea())
		_, err := f.AddField(physics.UniformField{Scope: physics.Scope{Region: region(-5, -5, 5, 5)}, Acceleration: v(0, -gravity)})
		f.must(err)
		ball := physics.Circle(0.25).WithDensity(0.01)
		pressed, scaled := f.at(0, 1, ball), f.add(bodyDef{Position: v(10, 1), GravityScale: physics.Some(3)}, ball)
		f.untilAsleep("a ball", dt, 10)
		f.near("the share under a field", f.immersion(pressed).Share, 0.02, 2e-4)
		f.near("the share with scaled gravity", f.immersion(scaled).Share, 0.01, 1e-4)
	}
}

func TestPoolsThatOverlapOrAbutCountOnce(t *testing.T) {
	whole, tiled := newSea(t), newWorld(t, earth())
	for i := range 20 * 10 {
		x, y := float64(i%20)/2-5, -float64(i/20)/2
		tiled.water(physics.WaterDef{Region: region(x, y-0.5, x+0.5, y), Density: 1})
	}
	for range 3 {
		tiled.water(physics.WaterDef{Region: region(-0.3, -2, 0.8, 0), Density: 1})
		tiled.water(physics.WaterDef{Region: region(-1, -2, 0, -1), Angle: 1, Density: 1})
	}
	var states []physics.State
	for _, f := range []fixture{whole, tiled} {
		b := f.add(bodyDef{Position: v(0, 2), Angle: 1}, physics.Box(2, 0.5).Rounded(0.1).WithDensity(0.6))
		f.run(3)
		states = append(states, f.state(b))
	}
	whole.nearVec("the place among tiles", states[1].Position, states[0].Position, 1e-8)
	whole.near("the angle among tiles", states[1].Angle(), states[0].Angle(), 1e-8)
}

func TestWaterWrapsRoundAPeriodicWorld(t *testing.T) {
	f := newWorld(t, physics.Config{Gravity: v(0, -gravity), Bounds: torus(v(0, -5), v(10, 5))})
	f.water(physics.WaterDef{Region: region(0, -4, 10, 0), Density: 1, Current: v(3, 0)})
	b := f.add(bodyDef{Position: v(5, 0), Velocity: v(3, 0)}, physics.Box(2, 0.5).WithDensity(0.5))
	for range 300 {
		f.steps(1)
		f.near("the height", f.state(b).Position.Y, 0, 1e-9)
	}
	f.near("the share three periods away", f.ShapeImmersion(physics.Circle(1), v(30, 0), 0).Share, 0.5, 1e-12)
}

func TestABoatFloatsOnTheAirInIt(t *testing.T) {
	f, def := newWorld(t, earth()), sea()
	def.Ignore = 2 // the cargo is below the waterline, but dry
	f.water(def)
	air := physics.Box(3.8, 0.9).WithDensity(0).WithFilter(physics.Filter{Ignore: ^uint64(0)})
	side := physics.Box(0.1, 0.9).WithDensity(2)
	boat := f.at(0, 0.5, physics.Box(4, 0.1).At(v(0, -0.5), 0).WithDensity(2), side.At(v(-1.95, 0), 0), side.At(v(1.95, 0), 0), air)
	f.at(0, 0.5, physics.Box(0.5, 0.5).WithFilter(physics.Filter{Layers: 2}).WithDensity(2))
	f.untilAsleep("the boat", dt, 20)
	f.near("the water displaced", f.immersion(boat).Mass, 0.8+0.36+0.5, 0.01)
}

func TestWaterIgnoresLayers(t *testing.T) {
	f, def := newWorld(t, earth()), sea()
	def.Ignore = 2
	f.water(def)
	b := f.at(0, -5, physics.Box(1, 1), physics.Box(3, 1).WithFilter(physics.Filter{Layers: 2}))
	f.near("the share", f.immersion(b).Share, 0.25, 1e-12)
}

func TestChangingWaterWakesOnlyWhatIsInIt(t *testing.T) {
	f := newWorld(t, earth())
	f.floor()
	crate := physics.Box(2, 0.5).WithDensity(0.5)
	near, far := f.at(0, 0.25, crate), f.at(20, 0.25, crate)
	def := physics.WaterDef{Region: region(-5, 0, 5, 2), Density: 1}
	var pool physics.Water
	for _, c := range []struct {
		change func()
		height float64
	}{
		{func() { pool = f.water(def) }, 2},
		{func() { def.Region.Max.Y = 1; f.must(f.SetWater(pool, def)) }, 1},
		{func() { f.must(f.RemoveWater(pool)) }, 0.25},
	} {
		f.untilAsleep("a crate", dt, 15)
		if c.change(); f.Asleep(near) || !f.Asleep(far) {
			t.Errorf("the near crate sleeps: %v, and the far one: %v", f.Asleep(near), f.Asleep(far))
		}
		f.untilAsleep("a crate", dt, 15)
		f.near("the height", f.state(near).Position.Y, c.height, 0.005)
	}
	if err := f.SetWater(pool, def); !errors.Is(err, physics.ErrStale) {
		t.Errorf("changing a removed pool gave %v", err)
	}
}

func TestBadWaterIsRefused(t *testing.T) {
	f, box := newWorld(t, earth()), region(0, 0, 1, 1)
	for _, def := range []physics.WaterDef{
		{Density: 1}, {Region: box}, {Region: region(1, 0, 0, 1), Density: 1}, {Region: box, Density: 1, Angle: math.NaN()},
		{Region: box, Density: 1, Drag: physics.Some(-1)}, {Region: box, Density: 1, Drag: physics.Some(0), Current: v(1, 0)},
	} {
		if _, err := f.AddWater(def); !errors.Is(err, physics.ErrInvalid) {
			t.Errorf("%+v gave %v", def, err)
		}
	}
}

// regatta is a walled pool with bodies of many shapes and densities falling into it.
func regatta(t reporter, workers, count int) fixture {
	width := float64(count) / 2
	f := newWorld(t, physics.Config{Gravity: v(0, -gravity), Workers: workers, Bounds: physics.Walled(v(-2, -4), v(width+2, 20))})
	f.water(physics.WaterDef{Region: region(-2, -4, width+2, 0), Density: 1})
	random := rand.New(rand.NewPCG(3, 4))
	for i := range count {
		f.at(float64(i/4)*2, float64(i%4)*2-2, randomHull(random, 1).WithDensity([]float64{0.05, 0.3, 0.7, 2, 4}[random.IntN(5)]))
	}
	return f
}

func TestAPoolFullOfBodiesFallsAsleep(t *testing.T) {
	regatta(t, 1, 40).untilAsleep("the pool", dt, 90)
}

func TestWaterRollsBackWithAnyWorkers(t *testing.T) {
	f, twin := regatta(t, 1, 1200), regatta(t, 3, 4)
	f.steps(30)
	twin.must(twin.Restore(f.AppendSnapshot(nil)))
	f.steps(15)
	if twin.steps(15); !bytes.Equal(f.AppendSnapshot(nil), twin.AppendSnapshot(nil)) {
		t.Error("the restored world went another way")
	}
	twin.must(twin.Restore(newWorld(t, earth()).AppendSnapshot(nil)))
	if len(slices.Collect(twin.Waters())) > 0 || twin.ShapeImmersion(physics.Circle(1), v(0, -1), 0).Area > 0 {
		t.Error("water outlived the restore of a dry world")
	}
}

func TestAHistoryRewindsATide(t *testing.T) {
	f := regatta(t, 1, 12)
	history, err := f.KeepHistory(4)
	f.must(err)
	f.steps(30)
	f.must(history.Save(0))
	tide := func() []byte {
		f.must(f.SetWater(slices.Collect(f.Waters())[0], physics.WaterDef{Region: region(-2, -4, 3, 1), Density: 2}))
		f.water(sea())
		f.steps(20)
		return f.AppendSnapshot(nil)
	}
	first := tide()
	if f.must(history.Rewind(0)); !bytes.Equal(tide(), first) {
		t.Error("the replay went another way")
	}
}

func TestDrawOutlinesWater(t *testing.T) {
	f := newWorld(t, earth())
	f.water(physics.WaterDef{Region: region(30, 40, 33, 42), Angle: 1, Density: 1})
	f.near("the length drawn", f.sketch(physics.DrawOptions{}).length, 10, 1e-9)
}

func TestAStepInWaterAllocatesNothing(t *testing.T) {
	f := newWorld(t, physics.Config{Gravity: v(0, -gravity), DisableSleep: true})
	f.water(sea())
	f.water(physics.WaterDef{Region: region(0, -1, 7, 0), Density: 2})
	for i, s := range specimens(1)[:5] {
		f.at(3*float64(i), 0, s.shape.WithDensity(0.1))
	}
	f.run(5)
	f.atMost("allocations", pooltest.AllocsPerRun(20, func() { f.steps(1) }), 0)
}
