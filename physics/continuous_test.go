package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// shots draws the bodies of a test from a fixed seed.
type shots struct{ *rand.Rand }

func newShots() shots { return shotsFrom(1) }

func shotsFrom(seed uint64) shots { return shots{rand.New(rand.NewPCG(seed, 2))} }

func (s shots) between(low, high float64) float64 { return low + (high-low)*s.Float64() }

// projectile returns the shapes of a body that stays within size of its origin.
func (s shots) projectile(size float64) (string, []physics.ShapeDef) {
	r := size / 2
	all := append(specimens(size),
		specimen{name: "triangle", shape: regular(3, r)}, specimen{name: "plank", shape: physics.Box(size, size/20)})
	name, shapes := "dumbbell", []physics.ShapeDef{
		physics.Circle(r/4).At(v(-r, 0), 0), physics.Box(size, r/8), physics.Box(r/2, r/2).At(v(r, 0), 0),
	}
	if i := s.IntN(len(all) + 1); i < len(all) {
		name, shapes = all[i].name, []physics.ShapeDef{all[i].shape}
	}
	restitution := [...]float64{0, 0, 0.5, 1}[s.IntN(4)]
	for i := range shapes {
		shapes[i] = shapes[i].WithRestitution(restitution)
	}
	return fmt.Sprintf("%s of %.2f, restitution %v", name, size, restitution), shapes
}

func (s shots) spin() float64 { return s.between(-200, 200) * [...]float64{0, 0.1, 1}[s.IntN(3)] }

func (s shots) wall(from, to vec) physics.ShapeDef {
	if s.IntN(2) == 0 {
		return physics.Segment(from, to)
	}
	side := to.Sub(from).Unit().Perp().Scale(0.01)
	return physics.Polygon(from.Add(side), from.Sub(side), to.Add(side), to.Sub(side))
}

func TestNothingPassesAThinWallOrIsSlowedBeforeIt(t *testing.T) {
	s := newShots()
	for range unlessShort(1500, 200) {
		f, size := newWorld(t, physics.Config{}), s.between(0.05, 2)
		name, shapes := s.projectile(size)
		f.add(static, s.wall(v(0, -1000), v(0, 1000)))
		def := bodyDef{
			Position: v(-s.between(3, 12), 0), Angle: s.between(0, 7), Spin: s.spin(), Bullet: s.IntN(4) == 0,
			Velocity: geom.Rotation(s.between(-1.3, 1.3)).Apply(v(s.between(20, 400), 0)),
		}
		b := f.add(def, shapes...)
		arrival := (-def.Position.X - size) / def.Velocity.X / dt
		for step := 1; float64(step) < arrival+15; step++ {
			f.steps(1)
			got := f.state(b)
			if got.Position.X > 0 {
				t.Fatalf("%s, %+v: through in step %d", name, def, step)
			}
			if float64(step) < arrival && (got.Velocity != def.Velocity || math.Abs(got.Position.X-def.Position.X-def.Velocity.X*dt*float64(step)) > size/2) {
				t.Fatalf("%s, %+v: slowed in step %d to %+v", name, def, step, got)
			}
		}
		if got := f.state(b); got.Velocity == def.Velocity {
			t.Fatalf("%s, %+v: held at the wall without an impact: %+v", name, def, got)
		}
	}
}

func TestNothingPassesANarrowV(t *testing.T) {
	s := newShots()
	for range unlessShort(600, 100) {
		f, slope := newWorld(t, earth()), s.between(0.05, 0.5)
		name, shapes := s.projectile(s.between(0.05, 1))
		f.add(static, s.wall(v(0, 0), v(-400*slope, 400)), s.wall(v(0, 0), v(400*slope, 400)))
		def := bodyDef{
			Position: v(0, s.between(20, 25)), Angle: s.between(0, 7), Spin: s.spin(),
			Velocity: geom.Rotation(s.between(-slope, slope)).Apply(v(0, -s.between(50, 400))),
		}
		b := f.add(def, shapes...)
		for step := range 45 {
			if f.steps(1); math.Abs(f.state(b).Position.X) > slope*f.state(b).Position.Y {
				t.Fatalf("%s, slope %v, %+v: out in step %d at %v", name, slope, def, step, f.state(b).Position)
			}
		}
	}
}

func TestAFastBodyIsNotDeflectedByWhatItMisses(t *testing.T) {
	s := newShots()
	for range unlessShort(2000, 200) {
		f, size := newWorld(t, physics.Config{}), s.between(0.05, 2)
		all := specimens(size)
		kind, turn := all[s.IntN(len(all))], s.between(0, 7)
		clearance := 0.53*size*1.07 + 0.03 // past the furthest corner of any specimen
		f.add(bodyDef{Kind: physics.Static, Angle: turn}, s.wall(v(0, clearance), v(0, 9)), s.wall(v(1, -clearance), v(1, -9)))
		heading := geom.Rotation(turn).Apply(v(1, 0))
		def := bodyDef{Position: heading.Scale(-s.between(3, 10)), Velocity: heading.Scale(s.between(50, 400)), Angle: s.between(0, 7), Spin: s.spin()}
		b := f.add(def, kind.shape)
		f.steps(20)
		if got := f.state(b); got.Velocity != def.Velocity || got.Position.Sub(def.Position.AddScaled(def.Velocity, 20*dt)).Len() > 1e-9 {
			t.Fatalf("%s of %v, %+v: ended as %+v", kind.name, size, def, got)
		}
	}
}

func TestASmallDiscFallsPastACorner(t *testing.T) {
	for i := range 40 {
		f := newWorld(t, earth())
		f.add(bodyDef{Kind: physics.Static, Position: v(-1, -1)}, physics.Box(2, 2))
		b := f.at(0.052, 3+0.004*float64(i), physics.Circle(0.05))
		f.run(1.5)
		f.near("its place across", f.state(b).Position.X, 0.052, 0)
		f.nearVec("its velocity", f.state(b).Velocity, v(0, -1.5*gravity), 1e-9)
	}
}

func TestBallsMeetOnASlowServer(t *testing.T) {
	for i := range 40 {
		f, ball := newWorld(t, physics.Config{}), physics.Circle(0.11).WithRestitution(1)
		target := f.add(bodyDef{NeverSleep: true}, ball)
		shot := f.add(bodyDef{Position: v(-3-float64(i)/40, 0), Velocity: v(20, 0)}, ball)
		f.runAt(1.0/20, 0.5)
		f.nearVec("the shot's velocity", f.state(shot).Velocity, vec{}, 1e-6)
		f.nearVec("the target's velocity", f.state(target).Velocity, v(20, 0), 1e-6)
	}
}

func TestThingsThatFallTogetherAreNotSwept(t *testing.T) {
	f := newWorld(t, earth())
	for i := range 900 {
		f.add(bodyDef{Position: v(0.11*float64(i%30), 0.11*float64(i/30)), Velocity: v(40, -200)}, physics.Box(0.1, 0.1))
	}
	for range 30 {
		f.steps(1)
		f.atMost("sweeps", float64(f.Stats().Sweeps), 0)
	}
}

func TestBulletsHitEachOther(t *testing.T) {
	s, ball := newShots(), physics.Circle(0.1).WithRestitution(1).WithFriction(0)
	for range 200 {
		// They meet at the origin, head on or across, and exchange their velocities along the line of centres.
		f, when := newWorld(t, physics.Config{}), s.between(0.02, 0.1)
		first, second := v(100, 0), geom.Rotation(math.Pi+s.between(-2, 2)*float64(s.IntN(2))).Apply(v(100, 0))
		a := f.add(bodyDef{Position: first.Scale(-when), Velocity: first, Bullet: true}, ball)
		b := f.add(bodyDef{Position: second.Scale(-when), Velocity: second, Bullet: true}, ball)
		f.steps(10)
		f.nearVec("the first's velocity", f.state(a).Velocity, second, 0.01)
		f.nearVec("the second's velocity", f.state(b).Velocity, first, 0.01)
	}
}

func TestWhatStopsAFastBody(t *testing.T) {
	plate, ghost := physics.Box(0.05, 0.3), physics.Filter{Ignore: 1}
	wide := physics.Box(0.05, 4)
	for name, c := range map[string]struct {
		target  bodyDef
		shape   physics.ShapeDef
		shooter bodyDef
		config  physics.Config
		hits    bool
	}{
		"static":              {target: static, shape: plate, hits: true},
		"asleep":              {target: bodyDef{Asleep: true}, shape: plate, hits: true},
		"kinematic":           {target: bodyDef{Kind: physics.Kinematic, Velocity: v(-20, 0)}, shape: plate, hits: true},
		"kinematic, fleeing":  {target: bodyDef{Kind: physics.Kinematic, Velocity: v(100, 0)}, shape: plate, hits: true},
		"much larger":         {shape: wide, hits: true},
		"small":               {shape: plate, hits: true},
		"small, bullet":       {shape: plate, shooter: bodyDef{Bullet: true}, hits: true},
		"fleeing, bullet":     {target: bodyDef{Velocity: v(100, 0)}, shape: plate, shooter: bodyDef{Bullet: true}, hits: true},
		"filtered":            {target: static, shape: wide.WithFilter(ghost), shooter: bodyDef{Bullet: true}},
		"sensor":              {target: static, shape: wide.AsSensor()},
		"one-way, solid side": {target: bodyDef{Kind: physics.Static, Angle: math.Pi}, shape: wide.OneWay(v(1, 0)), hits: true},
		"one-way, open side":  {target: static, shape: wide.OneWay(v(1, 0))},
		"one-way, dropping":   {target: static, shape: wide.OneWay(v(-1, 0)), shooter: bodyDef{DropThrough: true}},
		"switched off":        {target: static, shape: wide, config: physics.Config{DisableContinuous: true}},
		"across a period":     {target: static, shape: wide, config: physics.Config{Bounds: torus(v(-0.5, -9), v(99, 9))}, hits: true},
	} {
		t.Run(name, func(t *testing.T) {
			f := newWorld(t, c.config)
			f.add(c.target, c.shape)
			c.shooter.Position, c.shooter.Velocity = v(-7.3, 0), v(300, 0)
			b := f.add(c.shooter, physics.Circle(0.1))
			f.steps(5)
			if got := f.state(b); c.hits {
				f.atMost("its speed", got.Velocity.X, 250)
			} else {
				f.nearVec("its place", got.Position, v(-7.3+5*300*dt, 0), 1e-9)
			}
		})
	}
}

func TestAStreamOfDiscsStaysOutOfAHeavyBody(t *testing.T) {
	s, f := newShots(), newWorld(t, physics.Config{})
	heavy := f.add(bodyDef{Velocity: v(-1, 0), Spin: 0.5}, physics.Circle(3).WithDensity(100))
	var discs []physics.Body
	for range unlessShort(240, 60) {
		for k := range 3 {
			from := f.state(heavy).Position.Add(v(-s.between(8, 12), float64(2*k-2)+s.between(-0.8, 0.8)))
			discs = append(discs, f.add(bodyDef{Position: from, Velocity: v(s.between(30, 300), 0)}, physics.Circle(0.1)))
		}
		f.steps(1)
		for _, p := range f.positions(discs) {
			if distance := p.Sub(f.state(heavy).Position).Len(); distance < 3 {
				t.Fatalf("a disc's centre is %v inside", 3-distance)
			}
		}
	}
}

func TestAnElasticBallKeepsBouncingBetweenThinWalls(t *testing.T) {
	for _, speed := range []float64{30, 100, 400} {
		f := newWorld(t, physics.Config{})
		f.add(static, physics.Segment(v(-10, -5), v(-10, 5)), physics.Segment(v(10, -5), v(10, 5)))
		b := f.add(bodyDef{Velocity: v(speed, 0)}, physics.Circle(0.1).WithRestitution(1))
		bounces, heading := 0.0, 1.0
		for range 600 {
			f.steps(1)
			got := f.state(b)
			f.atMost("its distance from the middle", math.Abs(got.Position.X), 10)
			if got.Velocity.X*heading < 0 {
				bounces, heading = bounces+1, -heading
			}
		}
		f.near("its speed", f.state(b).Velocity.Len(), speed, 1e-9)
		f.atMost("the time for a crossing", 10/(bounces+1), 19.8/speed+dt) // an impact costs under a step
	}
}

func TestSlidingAndRollingFastLoseNoTime(t *testing.T) {
	for _, kind := range specimens(0.9) {
		for _, speed := range []float64{20, 60, 200} {
			t.Run(fmt.Sprint(kind.name, " at ", speed), func(t *testing.T) {
				f := newWorld(t, earth())
				for i := range 210 {
					f.add(bodyDef{Kind: physics.Static, Position: v(float64(i), -0.5)}, physics.Box(1, 1))
				}
				b := f.add(bodyDef{Position: v(1, kind.half), FixedRotation: kind.name != "circle"}, kind.shape.WithFriction(0))
				f.steps(10)
				f.must(f.SetVelocity(b, v(speed, 0)))
				if kind.name == "circle" {
					f.must(f.SetSpin(b, -speed/kind.half))
				}
				f.run(1)
				f.nearVec("its place", f.state(b).Position, v(1+speed, kind.half), 0.005)
			})
		}
	}
}

// crush sweeps a kinematic paddle round a drum of segments, with no room for the bodies to get past it.
func crush(t reporter, workers, count int) (fixture, []physics.Body) {
	config := earth()
	config.Workers = workers
	f, radius := newWorld(t, config), 0.5*math.Sqrt(float64(count))
	for i := range 90 {
		f.add(static, physics.Segment(geom.Rotation(float64(i)*math.Pi/45).Apply(v(radius, 0)), geom.Rotation(float64(i+1)*math.Pi/45).Apply(v(radius, 0))))
	}
	f.add(bodyDef{Kind: physics.Kinematic, Spin: 60 / radius}, physics.Capsule(v(-radius+0.6, 0), v(radius-0.6, 0), 0.5))
	var bodies []physics.Body
	side, all := int(math.Sqrt(float64(count))), specimens(0.6)
	for i := range count {
		place := v(float64(i%side-side/2), float64(i/side-side/2)).Scale(0.6)
		bodies = append(bodies, f.add(bodyDef{Position: place, Bullet: i%50 == 0}, all[i%5].shape))
	}
	return f, bodies
}

func TestCrushedBodiesStayInsideALoop(t *testing.T) {
	f, bodies := crush(t, 1, 256)
	for step := range unlessShort(300, 60) {
		f.steps(1)
		for i, p := range f.positions(bodies) {
			if p.Len() > 8 {
				t.Fatalf("body %d is out in step %d, at %v", i, step, p)
			}
		}
	}
}

func TestSweepsDoNotDependOnWorkers(t *testing.T) {
	one, _ := crush(t, 1, 1600)
	three, _ := crush(t, 3, 1600)
	one.steps(unlessShort(30, 8))
	if three.steps(unlessShort(30, 8)); one.Hash() != three.Hash() {
		t.Error("the hashes differ")
	}
}

func TestAbsurdSpeedsStopAtAWall(t *testing.T) {
	for _, kind := range specimens(1) {
		for _, speed := range []float64{1e4, 1e6, 1e12} {
			f := newWorld(t, physics.Config{})
			f.add(static, physics.Segment(v(0, -50), v(0, 50)))
			b := f.add(bodyDef{Position: v(-20, 0), Velocity: v(speed, 0), Angle: 0.3, FixedRotation: true}, kind.shape)
			what := fmt.Sprint("the place of a ", kind.name, " at ", speed)
			f.steps(1)
			f.near(what, f.state(b).Position.X, -0.4, 0.2)
			f.steps(5) // the contact stops it to single precision, so it may leave backward
			f.atMost(what, f.state(b).Position.X, -0.2)
		}
	}
}

func TestABulletHitsTheFirstOfACrowd(t *testing.T) {
	f := newWorld(t, physics.Config{})
	var discs []physics.Body
	for i := range 40 {
		discs = append(discs, f.at(0.3*float64(i), 0, physics.Circle(0.1)))
	}
	b := f.add(bodyDef{Position: v(-1, 0), Velocity: v(900, 0), Bullet: true}, physics.Circle(0.1))
	f.steps(1)
	f.near("its gap from the first", f.state(discs[0]).Position.X-f.state(b).Position.X-0.2, 0.0025, 0.0025)
}
