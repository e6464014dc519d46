package physics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func TestHeadOnImpactFollowsTheFormula(t *testing.T) {
	for _, masses := range [][2]float64{{2, 5}, {5, 2}, {1, 100}} {
		for _, e := range []float64{1, 0.5} {
			for _, angle := range []float64{0, 0.7, math.Pi / 2, 4} {
				for name, shape := range map[string]physics.ShapeDef{"discs": physics.Circle(0.5), "boxes": physics.Box(1, 1)} {
					t.Run(fmt.Sprintf("%s %v e=%v angle=%.1f", name, masses, e, angle), func(t *testing.T) {
						const u1, u2 = 4.0, -2.0
						f, axis, m1, m2 := newWorld(t, physics.Config{}), geom.Rotation(angle).Apply(v(1, 0)), masses[0], masses[1]
						shape := shape.WithRestitution(e)
						a := f.add(bodyDef{Position: axis.Scale(-2), Angle: angle, Velocity: axis.Scale(u1), Mass: m1}, shape)
						b := f.add(bodyDef{Position: axis.Scale(1.03), Angle: angle, Velocity: axis.Scale(u2), Mass: m2}, shape)
						before := f.momentum()
						f.run(1)
						v1 := (m1*u1 + m2*u2 + m2*e*(u2-u1)) / (m1 + m2)
						v2 := (m1*u1 + m2*u2 + m1*e*(u1-u2)) / (m1 + m2)
						f.nearVec("the first velocity", f.state(a).Velocity, axis.Scale(v1), 0.005*math.Abs(v1))
						f.nearVec("the second velocity", f.state(b).Velocity, axis.Scale(v2), 0.005*math.Abs(v2))
						f.nearVec("momentum", f.momentum(), before, 1e-12*(m1+m2))
					})
				}
			}
		}
	}
}

func TestBounceRisesToRestitutionSquared(t *testing.T) {
	for _, s := range specimens(1)[:5] {
		for _, e := range []float64{0.3, 0.5, 0.8, 0.95} {
			for _, height := range []float64{2, 3.3} {
				t.Run(fmt.Sprintf("%s e=%v from %v", s.name, e, height), func(t *testing.T) {
					f := newWorld(t, earth())
					f.floor()
					ball := f.at(0, height+s.half, s.shape.WithRestitution(e))
					f.run(math.Sqrt(2*height/gravity) + 2*dt)
					peak := 0.0
					for range 60 {
						peak = max(peak, f.state(ball).Position.Y-s.half)
						f.steps(1)
					}
					f.near("the share of the height regained", peak/height, e*e, 0.02)
				})
			}
		}
	}
}

func TestElasticDiscsKeepTheirEnergy(t *testing.T) {
	for _, g := range []float64{0, gravity} {
		for _, count := range []int{1, 20, 100} {
			t.Run(fmt.Sprintf("%d discs, gravity %v", count, g), func(t *testing.T) {
				bounds := physics.Walled(v(0, 0), v(20, 20))
				bounds.Friction, bounds.Restitution = physics.Some(0), 1
				f := newWorld(t, physics.Config{Gravity: v(0, -g), Bounds: bounds, RestitutionThreshold: physics.Some(0), DisableSleep: true})
				random := rand.New(rand.NewPCG(1, uint64(count)))
				for i := range count {
					f.add(bodyDef{
						Position: v(1+2*float64(i%10), 3+1.5*float64(i/10)),
						Velocity: v(3*random.NormFloat64(), 3*random.NormFloat64()),
					}, physics.Circle(0.3+0.2*random.Float64()).WithFriction(0).WithRestitution(1))
				}
				before := f.energy()
				f.run(float64(unlessShort(120, 10)))
				f.near("the share of energy kept", f.energy()/before, 1, 0.02)
			})
		}
	}
}

func TestElasticBoxNeverGainsEnergy(t *testing.T) {
	for _, size := range []vec{v(1, 1), v(2, 0.5), v(0.3, 0.3)} {
		for _, angle := range []float64{0, 0.01, 0.3, math.Pi / 4, 1.2} {
			for _, friction := range []float64{0, 0.6} {
				t.Run(fmt.Sprintf("%v angle=%.2f friction=%v", size, angle, friction), func(t *testing.T) {
					config := earth()
					config.Bounds.MinY = physics.Wall
					f := newWorld(t, config)
					f.add(bodyDef{Position: v(0, 4), Angle: angle}, physics.Box(size.X, size.Y).WithRestitution(1).WithFriction(friction))
					before, most := f.energy(), 0.0
					for range unlessShort(1800, 300) {
						f.steps(1)
						most = max(most, f.energy())
					}
					f.atMost("the greatest energy, over the first", most/before, 1.02)
				})
			}
		}
	}
}

func TestBoxOnASlope(t *testing.T) {
	const friction = 0.6 // the limit is 30.96 degrees
	for _, degrees := range []float64{10, 25, 30, -30, 32, 35, 45, -45, 60} {
		for _, size := range []vec{v(1, 1), v(0.3, 0.1), v(6, 2)} {
			for _, boxFirst := range []bool{false, true} {
				t.Run(fmt.Sprintf("%v degrees %v box first=%v", degrees, size, boxFirst), func(t *testing.T) {
					f, angle := newWorld(t, earth()), degrees*math.Pi/180
					turn := geom.Rotation(angle)
					slope := func() {
						f.add(bodyDef{Kind: physics.Static, Position: turn.Apply(v(0, -1)), Angle: angle}, physics.Box(400, 2))
					}
					if !boxFirst {
						slope()
					}
					box := f.add(bodyDef{Position: turn.Apply(v(0, size.Y/2)), Angle: angle}, physics.Box(size.X, size.Y))
					if boxFirst {
						slope()
					}
					f.run(1)
					before := f.state(box)
					if want := gravity * (math.Abs(turn.Sin) - friction*turn.Cos); want > 0 {
						f.run(2)
						f.near("acceleration", f.state(box).Velocity.Sub(before.Velocity).Len()/2, want, 0.02*want)
					} else {
						f.run(10)
						f.nearVec("the position", f.state(box).Position, before.Position, 1e-4)
					}
				})
			}
		}
	}
}

func TestDragIsTheSameAtAnyStep(t *testing.T) {
	for _, rate := range []int{5, 30, 60, 1000} {
		for _, drag := range []float64{0.1, 1, 5} {
			t.Run(fmt.Sprintf("%d Hz drag=%v", rate, drag), func(t *testing.T) {
				f := newWorld(t, physics.Config{})
				def := bodyDef{Velocity: v(3, 0), Spin: 2, LinearDrag: drag, AngularDrag: drag / 2}
				free := f.add(def, physics.Circle(0.5))
				// A pair that travels side by side goes through the contact solver instead.
				def.Position = v(0, 10)
				touching := f.add(def, physics.Circle(0.5).WithFriction(0))
				def.Position = v(0, 11.001)
				f.add(def, physics.Circle(0.5).WithFriction(0))
				for range rate {
					f.must(f.Step(1 / float64(rate)))
				}
				for _, b := range []physics.Body{free, touching} {
					f.near("the decay of speed", -math.Log(f.state(b).Velocity.X/3), drag, 1e-5)
					f.near("the decay of spin", -math.Log(f.state(b).Spin/2), drag/2, 1e-5)
				}
			})
		}
	}
}

func TestOtherUnitsGiveTheSameMotion(t *testing.T) {
	play := func(t *testing.T, unit, up float64) (f fixture, places []vec) {
		to := func(x, y float64) vec { return v(x*unit, y*unit*up) }
		f = newWorld(t, physics.Config{Gravity: to(0, -gravity), UnitsPerMeter: unit})
		f.add(bodyDef{Kind: physics.Static, Position: to(0, -1)}, physics.Box(400*unit, 2*unit))
		var bodies []physics.Body
		for i, s := range specimens(unit)[:5] {
			x := 20 * float64(i)
			bodies = append(bodies,
				f.add(bodyDef{Position: to(x, 2), Velocity: to(2, 0), Angle: 0.2 * up}, s.shape.WithRestitution(0.5)),
				f.add(bodyDef{Position: to(x+10, 0.5)}, physics.Box(unit, unit)),
				f.add(bodyDef{Position: to(x+10.1, 2)}, s.shape))
		}
		f.run(3)
		for _, p := range f.positions(bodies) {
			places = append(places, v(p.X/unit, p.Y/unit*up))
		}
		return f, places
	}
	_, want := play(t, 1, 1)
	for _, c := range []struct{ unit, up float64 }{{100, -1}, {100, 1}, {32, -1}, {0.01, 1}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			f, got := play(t, c.unit, c.up)
			for i := range want {
				f.nearVec(fmt.Sprint("body ", i), got[i], want[i], 0.01)
			}
		})
	}
}

func TestCoincidentBodiesPartGently(t *testing.T) {
	for _, s := range []specimen{{"discs", physics.Circle(0.5), 0.5}, {"boxes", physics.Box(1, 1), 0.5}} {
		for _, count := range []int{2, 3, 10, 100} {
			t.Run(fmt.Sprint(count, " ", s.name), func(t *testing.T) {
				var hashes [2]uint64
				for run := range hashes {
					f := newWorld(t, physics.Config{})
					var bodies []physics.Body
					for range count {
						bodies = append(bodies, f.at(3, -2, s.shape))
					}
					fastest := 0.0
					for range 600 {
						f.steps(1)
						fastest = max(fastest, f.topSpeed())
					}
					if hashes[run] = f.Hash(); run == 0 {
						f.atMost("the top speed", fastest, 10)
						f.atMost("the deepest overlap", 2*s.half-closest(f.positions(bodies)), 0.02)
					}
				}
				if hashes[0] != hashes[1] {
					t.Error("two runs differ")
				}
			})
		}
	}
}

func closest(points []vec) float64 {
	least := math.Inf(1)
	for i, p := range points {
		for _, q := range points[:i] {
			least = min(least, p.Sub(q).Len())
		}
	}
	return least
}

func TestZeroStepChangesNothing(t *testing.T) {
	var hashes [2]uint64
	for zeros := range hashes {
		f := newWorld(t, earth())
		f.floor()
		boxes := f.pyramid(0, 4, 1)
		for range 30 {
			f.must(f.ApplyForce(boxes[9], v(8, 0)))
			hash, stats := f.Hash(), f.Stats()
			for range zeros {
				f.must(f.Step(0))
			}
			if f.Hash() != hash || f.Stats() != stats {
				t.Fatal("a step of 0 changed the world")
			}
			f.steps(1)
		}
		hashes[zeros] = f.Hash()
	}
	if hashes[0] != hashes[1] {
		t.Error("steps of 0 changed what followed")
	}
}
