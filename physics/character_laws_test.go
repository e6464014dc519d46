package physics_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
	"github.com/jostle/jostle/physics"
)

var characterSeeds = flag.Int("character-seeds", 1, "multiplies the number of random levels for characters")

// arena is a random room with thin walls, from (-6, 0) to (6, 12), that is turned and perhaps mirrored.
type arena struct {
	fixture
	*rand.Rand
	turn    geom.Rot
	mirror  float64
	players []*player
	solids  []physics.Shape
}

func eachArena(t *testing.T, count int, test func(t *testing.T, seed uint64)) {
	for seed := range unlessShort(count, count/4) * *characterSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, uint64(seed)) })
	}
}

// newArena makes the same room for a seed in every frame. Frame 0 is not turned.
func newArena(t reporter, seed, frame uint64, g float64, obstacles int) *arena {
	a := &arena{Rand: rand.New(rand.NewPCG(seed, 7)), turn: geom.Rotation(2.4 * float64(frame)), mirror: 1 - 2*float64(frame%2)}
	a.fixture = newWorld(t, physics.Config{Gravity: a.place(0, -g)})
	corners := []vec{a.place(-6, 0), a.place(6, 0), a.place(6, 12), a.place(-6, 12)}
	for i, corner := range corners {
		a.solid(physics.Segment(corner, corners[(i+1)%4]))
	}
	for range obstacles {
		a.solid(a.piece(a.between(-6, 6), a.between(0, 4), a.between(0.2, 1.5)))
	}
	return a
}

func (a *arena) between(low, high float64) float64 { return low + (high-low)*a.Float64() }

func (a *arena) place(x, y float64) vec { return a.turn.Apply(v(a.mirror*x, y)) }

// local undoes place.
func (a *arena) local(p vec) vec {
	p = a.turn.Unapply(p)
	return v(a.mirror*p.X, p.Y)
}

func (a *arena) solid(shape physics.ShapeDef) {
	for s := range a.Shapes(a.scenery(shape)) {
		a.solids = append(a.solids, s)
	}
}

// piece returns a random shape that reaches about so far from a point.
func (a *arena) piece(x, y, reach float64) physics.ShapeDef {
	along := geom.Rotation(a.between(0, math.Pi)).Apply(v(reach, 0))
	across := along.Perp().Scale(a.between(0.1, 0.9))
	at := func(offset vec) vec { return a.place(x+offset.X, y+offset.Y) }
	switch a.IntN(4) {
	case 0:
		return physics.Circle(reach).At(at(vec{}), 0)
	case 1:
		return physics.Capsule(at(along), at(along.Neg()), reach/5)
	case 2:
		return physics.Polygon(at(along), at(across), at(along.Neg()))
	}
	return physics.Polygon(at(along.Add(across)), at(along.Sub(across)), at(along.Neg().Sub(across)), at(across.Sub(along)))
}

// populate puts characters in rows above the obstacles.
func (a *arena) populate(count, shapes int) {
	for i := range count {
		shape := []physics.ShapeDef{
			physics.Circle(0.4), physics.Capsule(a.place(0, -0.5), a.place(0, 0.5), 0.3),
			physics.Polygon(a.place(-0.3, -0.8), a.place(0.3, -0.8), a.place(0.3, 0.8), a.place(-0.3, 0.8)),
		}[a.IntN(shapes)]
		at := a.place(float64(i%10)-4.5+a.between(-0.05, 0.05), 8+2*float64(i/10))
		p := &player{fixture: a.fixture, Character: physics.Character{Shape: shape, Position: at, StepHeight: 0.3, Mass: 70, PushForce: 500}}
		p.embody()
		a.players = append(a.players, p)
	}
}

func (a *arena) gap(s, other physics.Shape) float64 {
	pose := func(s physics.Shape) geom.Pose {
		info, _ := a.ShapeInfo(s)
		return a.state(info.Body).Pose()
	}
	first, _ := a.Geometry(s)
	second, _ := a.Geometry(other)
	return narrowphase.Distance(&first, &second, pose(s).Relative(pose(other))).Distance
}

// wantClear checks that every character is in the room, with its body, and clear of the scenery and the others.
func (a *arena) wantClear() {
	others := a.solids[:len(a.solids):len(a.solids)]
	for i, p := range a.players {
		if at := a.local(p.Position); math.Abs(at.X) > 6 || math.Abs(at.Y-6) > 6 || p.Squeezed || a.state(p.Body).Position.Sub(p.Position).Len() > 1e-6 {
			a.t.Fatalf("at %.3f s character %d is at %v, squeezed: %v", a.Time(), i, at, p.Squeezed)
		}
		for own := range a.Shapes(p.Body) {
			for _, other := range others {
				if gap := a.gap(own, other); gap < 0.4*skin {
					a.t.Fatalf("at %.3f s character %d is %g from %v", a.Time(), i, gap, other)
				}
			}
			others = append(others, own)
		}
	}
}

func (a *arena) shoot(at vec) {
	heading := geom.Rotation(a.between(0, 2*math.Pi)).Apply(v(1, 0))
	def := bodyDef{Position: at.AddScaled(heading, -1.2), Velocity: heading.Scale(a.between(10, 200)), Lifetime: 1}
	a.add(def, physics.Circle(a.between(0.02, 0.1)).WithDensity(math.Pow(10, a.between(0, 2))).WithRestitution(a.Float64()))
}

func TestNoLitterOrShotLaunchesACharacter(t *testing.T) {
	eachArena(t, 24, func(t *testing.T, seed uint64) {
		a := newArena(t, seed, seed, gravity, int(seed%3)*3)
		a.populate(3, 3)
		for range 20 {
			at := a.place(a.between(-5, 5), a.between(5, 6))
			a.add(bodyDef{Position: at}, a.piece(0, 0, a.between(0.04, 0.4)).WithDensity(math.Pow(10, a.between(-1, 1.3))))
		}
		runs := make([]float64, len(a.players))
		for tick := range 300 {
			for i, p := range a.players {
				if tick%40 == 0 {
					runs[i] = a.between(-7, 7)
				}
				if p.Mass, p.PushForce = 70, 500*float64(i%2); (tick+7*i)%20 == 0 {
					a.shoot(p.Position)
				}
				before := a.local(p.Position)
				p.steer(a.place(runs[i], 0))
				// It may climb a step and a slope, and go up with the one that it stands on.
				a.atMost("the rise in a tick", a.local(p.Position).Y-before.Y, 2*(0.3+7*dt))
				a.atMost("the upward speed", a.local(p.Velocity.Add(p.Ground.Velocity)).Y, 0.01)
			}
			a.steps(1)
			if a.wantClear(); t.Failed() {
				t.Fatalf("at tick %d", tick)
			}
		}
	})
}

// Tumbling bodies carry their riders at different speeds, into each other and into walls.
func TestCharactersAmongTumblingCratesDoNotOverlap(t *testing.T) {
	eachArena(t, 60, func(t *testing.T, seed uint64) {
		a := newArena(t, seed, seed%4, gravity, int(seed%3)*4)
		a.populate(10, 3)
		for range 20 {
			def := bodyDef{Position: a.place(a.between(-5, 5), a.between(5.8, 6.5)), Mass: a.between(1, 60), Spin: a.between(-6, 6)}
			a.add(def, a.piece(0, 0, a.between(0.1, 0.7)))
		}
		runs := make([]float64, len(a.players))
		for range 200 {
			for i, p := range a.players {
				if a.IntN(40) == 0 {
					runs[i] = a.between(-6, 6)
				}
				if p.Grounded && a.IntN(50) == 0 {
					p.Velocity = a.place(0, 6)
				}
				if a.IntN(60) == 0 {
					p.must(errorOf(p.ReshapeCharacter(&p.Character, physics.Capsule(a.place(0, -0.5), a.place(0, a.between(-0.3, 0.5)), 0.3))))
				}
				p.steer(a.place(runs[i], 0))
			}
			a.steps(1)
			a.wantApart()
		}
	})
}

// wantApart checks that no character overlaps another or the scenery, though a crate may be squeezing it.
func (a *arena) wantApart() {
	others := a.solids[:len(a.solids):len(a.solids)]
	for i, p := range a.players {
		for own := range a.Shapes(p.Body) {
			for _, other := range others {
				if gap := a.gap(own, other); gap <= 0 {
					a.t.Fatalf("at %.3f s character %d is %g from %v", a.Time(), i, gap, other)
				}
			}
			others = append(others, own)
		}
	}
}

func TestAThrongNeitherOverlapsNorShakes(t *testing.T) {
	eachArena(t, 16, func(t *testing.T, seed uint64) {
		g := gravity * float64(seed%2)
		a := newArena(t, seed, seed/2, g, 5)
		a.populate(20, 3)
		goal := a.place(a.between(-5, 5), a.between(0, 8))
		moves := make([]vec, len(a.players))
		reversals := make([]int, len(a.players))
		for tick := range 300 {
			for i, p := range a.players {
				before, way := p.Position, goal.Sub(p.Position)
				p.steer(way.Unit().Scale(min(5, 10*way.Len())))
				move := p.Position.Sub(before)
				if reversals[i]++; move.Dot(moves[i]) > -0.5*move.Len()*moves[i].Len() || min(move.Len(), moves[i].Len()) < skin/5 {
					reversals[i] = 0
				}
				if moves[i] = move; reversals[i] > 3 {
					t.Fatalf("at tick %d character %d shakes by %v at %v", tick, i, a.local(move), a.local(p.Position))
				}
			}
			if a.steps(1); tick%10 == 0 {
				a.wantClear()
			}
		}
	})
}

func TestShotsLeaveAThrongsPathsAlone(t *testing.T) {
	eachArena(t, 8, func(t *testing.T, seed uint64) {
		calm, wild := newArena(t, seed, seed, 0, 8), newArena(t, seed, seed, 0, 8)
		calm.populate(5, 3)
		wild.populate(5, 3)
		for tick := range 120 {
			wish := calm.place(4*math.Sin(float64(tick/30)), -4)
			for i, p := range wild.players {
				p.steer(wish)
				calm.players[i].steer(wish)
				calm.nearVec("the place under fire", p.Position, calm.players[i].Position, 0)
			}
			wild.shoot(wild.players[tick%5].Position)
			calm.steps(1)
			wild.steps(1)
			for b := range wild.Bodies() { // a spent shot is an obstacle like any other
				if kind, _ := wild.Kind(b); kind == physics.Dynamic && wild.state(b).Velocity.Len() < 10 {
					wild.must(wild.Remove(b))
				}
			}
		}
	})
}

func TestATurnedOrMirroredLevelGivesTheSamePaths(t *testing.T) {
	eachArena(t, 40, func(t *testing.T, seed uint64) {
		g := gravity * float64(seed%2)
		pair := []*arena{newArena(t, seed, 0, g, 10), newArena(t, seed, 1+seed/2, g, 10)}
		var places [2][]vec
		for i, a := range pair {
			a.populate(2, 3)
			var wish vec
			for tick := range 150 {
				if tick%25 == 0 {
					wish = a.place(a.between(-9, 9), a.between(-12, 4))
				}
				for _, p := range a.players {
					if p.Grounded && tick%50 == 0 {
						p.Velocity = a.place(0, 6)
					}
					p.steer(wish)
					places[i] = append(places[i], a.local(p.Position))
				}
				a.steps(1)
				a.wantClear()
			}
		}
		for i := 0; i < len(places[0]) && !t.Failed(); i++ {
			pair[0].nearVec(fmt.Sprint("place ", i), places[1][i], places[0][i], 1e-4)
		}
	})
}

func TestNoPusherTakesACharacterThroughAWall(t *testing.T) {
	eachArena(t, 24, func(t *testing.T, seed uint64) {
		a := newArena(t, seed, seed/2, gravity*float64(seed%2), 6)
		a.populate(4, 3)
		for tick := range 200 {
			if tick%10 == 5 {
				heading := geom.Rotation(a.between(0, 2*math.Pi)).Apply(v(1, 0))
				at := a.players[a.IntN(4)].Position.AddScaled(heading, -3)
				a.add(bodyDef{Kind: physics.Kinematic, Position: at, Velocity: heading.Scale(a.between(1, 40)), Spin: a.between(-5, 5), Lifetime: 1}, a.piece(0, 0, 1.5))
			}
			for _, p := range a.players {
				p.steer(a.place(a.between(-5, 5), a.between(-5, 5)))
			}
			a.steps(1)
			for i, p := range a.players {
				for own := range a.Shapes(p.Body) {
					for _, solid := range a.solids {
						if gap := a.gap(own, solid); gap < 0 || math.Abs(a.local(p.Position).X) > 6 || math.Abs(a.local(p.Position).Y-6) > 6 {
							t.Fatalf("at tick %d character %d is at %v, %g from %v", tick, i, a.local(p.Position), gap, solid)
						}
					}
				}
			}
		}
	})
}

// BenchmarkThrong times a tick of 200 characters that press toward a point, with its step.
func BenchmarkThrong(b *testing.B) {
	for _, view := range []string{"above", "side"} {
		b.Run(view, func(b *testing.B) {
			first := newDisc(b)
			place := func(i int) vec { return v(1.2*float64(i%15), 1.2*float64(i/15)) }
			if view == "side" {
				first, place = newHero(b), func(i int) vec { return v(0.7*float64(i), skin) }
				first.floor()
			}
			all := []*player{first}
			for i := 1; i < 200; i++ {
				all = append(all, first.another(place(i)))
			}
			tick := func() {
				goal := place(97).Add(geom.Rotation(first.Time()).Apply(v(3, 0)))
				for _, p := range all {
					wish := goal.Sub(p.Position).Unit().Scale(5)
					if view == "side" {
						wish.Y = p.Velocity.Y - gravity*dt
					}
					p.Velocity = wish
					_ = p.MoveCharacter(&p.Character, dt)
				}
				_ = first.Step(dt)
			}
			for range 200 {
				tick()
			}
			b.ReportAllocs()
			for b.Loop() {
				tick()
			}
		})
	}
}
