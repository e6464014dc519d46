package physics_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

// Every test figure is 1.8 tall and 0.6 wide, with its origin between its feet, and hovers by its skin.
const skin = 0.01

func roundFigure() physics.ShapeDef  { return physics.Capsule(v(0, 0.3), v(0, 1.5), 0.3) }
func squareFigure() physics.ShapeDef { return physics.Box(0.6, 1.8).At(v(0, 0.9), 0) }

// player drives a character as a game would.
type player struct {
	fixture
	physics.Character
	airborne int // ticks
}

func newPlayer(t reporter, shape physics.ShapeDef) *player {
	return &player{fixture: newWorld(t, earth()), Character: physics.Character{Shape: shape, Position: v(0, skin)}}
}

func eachFigure(t *testing.T, test func(t *testing.T, shape physics.ShapeDef)) {
	t.Run("capsule", func(t *testing.T) { test(t, roundFigure()) })
	t.Run("box", func(t *testing.T) { test(t, squareFigure()) })
}

func (p *player) tick(run float64) {
	p.t.Helper()
	p.Velocity = v(run, p.Velocity.Y).AddScaled(p.Config().Gravity, dt)
	p.must(p.MoveCharacter(&p.Character, dt))
	p.steps(1)
	if !p.Grounded {
		p.airborne++
	}
}

func (p *player) hold(run, seconds float64) {
	p.t.Helper()
	for range int(math.Round(seconds / dt)) {
		p.tick(run)
	}
}

func (p *player) embody() {
	p.Body = p.add(bodyDef{Kind: physics.Kinematic, Position: p.Position}, p.Shape)
}

func (p *player) stayedGrounded() {
	p.t.Helper()
	p.near("ticks in the air", float64(p.airborne), 0, 0)
}

func slab(left, bottom, right, top float64) physics.ShapeDef {
	return physics.Polygon(v(left, bottom), v(right, bottom), v(right, top), v(left, top))
}

func (f fixture) scenery(shapes ...physics.ShapeDef) physics.Body {
	return f.add(bodyDef{Kind: physics.Static}, shapes...)
}

// ramp rises from (1, 0) for a length of 30.
func ramp(degrees float64) (physics.ShapeDef, vec) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return physics.Polygon(v(1, 0), v(1+30*cos, 0), v(1+30*cos, 30*sin)), v(cos, sin)
}

func TestCharacterWalksSlopesUpToItsLimit(t *testing.T) {
	eachFigure(t, func(t *testing.T, shape physics.ShapeDef) {
		for _, degrees := range []float64{1, 20, 45} {
			p := newPlayer(t, shape)
			slope, along := ramp(degrees)
			p.floor()
			p.scenery(slope)
			p.hold(3, 1)
			start := p.Position
			p.hold(3, 2)
			p.nearVec("the way up", p.Position.Sub(start), along.Scale(6), 1e-6)
			p.nearVec("the ground's normal", p.Ground.Normal, along.Perp(), 1e-9)
			p.hold(0, 2)
			p.nearVec("the place after a rest", p.Position.Sub(start), along.Scale(6), 1e-6)
			p.hold(-6, 2)
			p.near("the height at the bottom", p.Position.Y, skin, 1e-6)
			p.stayedGrounded()
		}
	})
}

func TestCharacterSlidesOffSteepSlopes(t *testing.T) {
	eachFigure(t, func(t *testing.T, shape physics.ShapeDef) {
		for _, degrees := range []float64{46, 60, 80} {
			for _, run := range []float64{0, 4} {
				p := newPlayer(t, shape)
				p.StepHeight = 0.3
				slope, along := ramp(degrees)
				p.floor()
				p.scenery(slope)
				p.hold(4, 2)
				p.near("the height after running at it", p.Position.Y, skin, 1e-3)
				p.stayedGrounded()

				p.Position = p.Position.AddScaled(along, 25)
				p.hold(run, 0.5)
				before := p.Velocity
				p.hold(run, 1)
				p.nearVec("the acceleration", p.Velocity.Sub(before), along.Scale(-gravity*along.Y), 0.01)
				p.near("ticks in the air", float64(p.airborne), 90, 0)
			}
		}
	})
}

func TestCharacterClimbsStepsUpToItsLimit(t *testing.T) {
	eachFigure(t, func(t *testing.T, shape physics.ShapeDef) {
		for _, limit := range []float64{0.15, 0.26, 0.5} {
			for _, speed := range []float64{0.3, 2, 10} {
				for _, excess := range []float64{-0.1, 0, 0.01} {
					t.Run(fmt.Sprint(limit, speed, excess), func(t *testing.T) {
						p, rise := newPlayer(t, shape), limit+excess
						p.StepHeight, p.SnapDistance = limit, physics.Some(limit)
						p.floor()
						for i := range 5 {
							p.scenery(slab(1+0.35*float64(i), 0, 50, rise*float64(i+1)))
						}
						p.hold(speed, 4/speed)
						if excess > 0 {
							p.near("the height before too tall a step", p.Position.Y, skin, 1e-3)
							p.atMost("the distance", p.Position.X, 0.76)
						} else {
							p.near("the height at the top", p.Position.Y, 5*rise+skin, 1e-3)
							p.hold(-min(speed, 2), 5/min(speed, 2))
							p.near("the height back down", p.Position.Y, skin, 1e-3)
						}
						p.stayedGrounded()
					})
				}
			}
		}
	})
}

func TestCharacterRunsLevelOffACliff(t *testing.T) {
	p := newPlayer(t, roundFigure())
	p.StepHeight = 0.4
	p.scenery(slab(-1, -9, 2, 0))
	p.hold(4, 1)
	p.near("the distance", p.Position.X, 4, 0.01)
	p.near("the fall in half a second", -p.Position.Y, gravity*0.5*0.5/2, 0.15)
}

func TestCharacterCatchesOnNoSeam(t *testing.T) {
	eachFigure(t, func(t *testing.T, shape physics.ShapeDef) {
		p := newPlayer(t, shape)
		for i := range 100 {
			x := float64(i)
			p.scenery(slab(x-1, -1, x, 0.002*float64(i%2)))
			p.scenery(slab(-11, x, -10, x+1))
		}
		for i := range 1000 {
			p.tick(5)
			p.near("the distance", p.Position.X, 5*dt*float64(i+1), 1e-3)
			p.near("the height", p.Position.Y, skin, 0.0021)
		}
		p.stayedGrounded()

		p.Position, p.airborne = v(-9.5, 95), 0
		p.hold(-3, 4)
		p.near("the speed down a wall", p.Velocity.Y, -gravity*(4-dt), 1e-6)
		p.near("the gap from it", p.Position.X+10-0.3, skin, 1e-6)
	})
}

func TestCharacterRidesALift(t *testing.T) {
	for _, kind := range []physics.Kind{physics.Kinematic, physics.Dynamic} {
		for _, platform := range []physics.ShapeDef{slab(-2, -0.2, 2, 0), slab(-2, -0.2, 2, 0).OneWay(v(0, 1))} {
			p := newPlayer(t, roundFigure())
			p.embody()
			lift := p.add(bodyDef{Kind: kind, GravityScale: physics.Some(0)}, platform)
			for i := range 3600 {
				p.must(p.SetVelocity(lift, v(0, 2-4*float64(i/150%2))))
				p.tick(0)
				p.nearVec("the place on the lift", p.Position.Sub(p.state(lift).Position), v(0, skin), 1e-6)
				p.nearVec("the body's place", p.state(p.Body).Position, p.Position, 1e-6)
			}
			p.stayedGrounded()
		}
	}
}

func TestLiftPicksUpACharacterAndAddsToItsJump(t *testing.T) {
	p := newPlayer(t, roundFigure())
	p.floor()
	lift := p.add(bodyDef{Kind: physics.Kinematic, Position: v(0, -0.51), Velocity: v(0, 2)}, slab(-2, -0.1, 2, 0).OneWay(v(0, 1)))
	p.hold(0, 1)
	p.near("the height", p.Position.Y, 1.49+skin, 1e-6)
	p.stayedGrounded()
	p.Velocity.Y = 3
	p.hold(0, 1)
	p.near("the time in the air", float64(p.airborne)*dt, 2*3/gravity, 2.5*dt)
	p.near("the height on the lift", p.Position.Y-p.state(lift).Position.Y, skin, 1e-6)

	p.DropThrough = true
	p.tick(0)
	p.DropThrough = false
	p.hold(0, 2)
	p.near("the height after a drop", p.Position.Y, skin, 1e-6)
}

func TestCharacterIsCarriedByBeltsAndTurntables(t *testing.T) {
	p := newPlayer(t, roundFigure())
	p.scenery(slab(-9, -1, 9, 0).WithConveyorSpeed(2))
	p.tick(0)
	start := p.Position
	p.hold(-0.5, 2)
	p.nearVec("the way along a belt", p.Position.Sub(start), v(3, 0), 1e-9)

	p = newPlayer(t, roundFigure())
	p.Position.X = 3
	plank := p.add(bodyDef{Kind: physics.Kinematic, Spin: 0.25}, slab(-5, -0.2, 5, 0))
	p.hold(0, 2)
	// The foot stays upright, so its point of contact moves along the plank by r sin(angle).
	foot := p.state(plank).Pose().Unapply(p.Position.Add(v(0, 0.3)))
	p.nearVec("the foot's centre on a tilting plank", foot, v(3+0.31*0.5, 0.3+skin), 0.005)
	p.stayedGrounded()
}

func TestJumperAndOneWayPlatform(t *testing.T) {
	eachFigure(t, func(t *testing.T, shape physics.ShapeDef) {
		jump := func(top float64) (*player, []float64) {
			p := newPlayer(t, shape)
			p.floor()
			p.scenery(slab(-2, top-0.2, 2, top).OneWay(v(0, 1)))
			p.tick(0)
			p.Velocity.Y = 7
			var path []float64
			for range 120 {
				p.tick(0.5)
				path = append(path, p.Position.Y)
			}
			return p, path
		}
		_, free := jump(100)
		peak := slices.Max(free)
		if _, path := jump(peak + 0.005); !slices.Equal(path, free) {
			t.Error("a platform above the feet's peak changed the path")
		}
		p, path := jump(peak - 0.02)
		if top := slices.Index(free, peak); !slices.Equal(path[:top], free[:top]) {
			t.Error("a platform changed the way up")
		}
		p.near("the height on the platform", p.Position.Y, peak-0.02+skin, 1e-6)
		p.DropThrough = true
		p.tick(0)
		p.DropThrough = false
		p.hold(0, 1)
		p.near("the height after a drop", p.Position.Y, skin, 1e-6)
	})
}

func TestCharacterStopsAtCeilingsAndRespectsFilters(t *testing.T) {
	p := newPlayer(t, roundFigure().WithFilter(physics.Filter{Ignore: 2}))
	p.floor()
	ceiling := p.scenery(slab(-9, 2, 9, 3))
	p.scenery(slab(1, 0, 2, 2).WithFilter(physics.Filter{Layers: 2}), slab(2, 0, 3, 2).AsSensor())
	p.scenery(slab(3, 0, 4, 2).WithFilter(physics.Filter{Layers: 4, Ignore: 1}))
	p.tick(0)
	p.Velocity.Y = 20
	p.tick(6)
	p.nearVec("the place", p.Position, v(0.1, 0.2-skin), 1e-9)
	p.nearVec("the velocity", p.Velocity, v(6, 0), 1e-9)
	if hits := p.Surfaces(); len(hits) != 1 || hits[0].Body != ceiling {
		t.Errorf("it hit %v, want the ceiling", hits)
	}
	p.hold(6, 1)
	p.nearVec("the place past three ghosts", p.Position, v(6.1, skin), 1e-6)
}

func TestRunningAtAnOverhangDoesNotHastenAFall(t *testing.T) {
	p := newPlayer(t, roundFigure())
	p.scenery(physics.Segment(v(0, 9), v(10, -90)))
	p.hold(8, 1)
	p.near("the speed of the fall", p.Velocity.Y, -gravity, 1e-6)
}

func TestCharacterPushesWithLimitedForce(t *testing.T) {
	const mass, grip = 10, 0.6 * 10 * gravity
	for _, force := range []float64{0, grip - 5, grip + 10, 1e4} {
		p := newPlayer(t, roundFigure())
		p.PushForce = force
		p.embody()
		p.floor()
		crate := p.add(bodyDef{Position: v(1.31, 0.5), Mass: mass}, physics.Box(2, 1))
		p.hold(3, 2)
		// To keep pace it must win back what friction takes in a step.
		want := min(max(force-grip, 0)/mass*2, 3-grip/mass*dt)
		p.near(fmt.Sprint("the crate's speed under ", force), p.state(crate).Velocity.X, want, 0.03)
	}
}

func TestCharacterWeighsOnItsGroundAndHoldsUpALoad(t *testing.T) {
	p := newPlayer(t, squareFigure())
	p.Mass, p.Position.Y = 70, 0.5+skin
	p.embody()
	floor := p.floor()
	p.add(bodyDef{Position: v(0, 0.25), Mass: 30}, physics.Box(3, 0.5))
	load := p.at(0, 3, physics.Box(0.4, 0.4))
	p.hold(0, 2)
	force := 0.0
	for contact := range p.Contacts(floor) {
		force += contact.NormalImpulse / dt
	}
	p.near("the force on the floor", force, 100*gravity, 10)
	p.nearVec("the load's place", p.state(load).Position, v(0, 2.5+skin), 0.01)
	p.stayedGrounded()
}

func TestSensorsAndOtherCharactersNoticeACharactersBody(t *testing.T) {
	p := newPlayer(t, roundFigure())
	p.embody()
	p.floor()
	p.scenery(slab(1, 0, 2, 2).AsSensor())
	p.add(bodyDef{Kind: physics.Kinematic, Position: v(5, skin)}, p.Shape)
	began, ended := 0, 0
	for i := range 180 {
		if i == 150 {
			p.near("the place against the other", p.Position.X, 5-0.6-skin, 1e-6)
			p.Position.X = -5 // across the sensor, but not through it
		}
		p.tick(3)
		began, ended = began+len(p.Events().SensorBegan), ended+len(p.Events().SensorEnded)
	}
	if began != 1 || ended != 1 {
		t.Errorf("it entered the sensor %d times and left %d, want once each", began, ended)
	}
	if p.hold(0, 1); !p.Asleep(p.Body) {
		t.Error("the body of a character at rest stays awake")
	}
}

func TestCharacterGetsOutOfOverlaps(t *testing.T) {
	eachFigure(t, func(t *testing.T, shape physics.ShapeDef) {
		for _, depth := range []float64{0, 0.05, 0.9, 2.5} {
			p := newPlayer(t, shape)
			for i := range 400 {
				x, y := float64(i%20-10), float64(-i/20)
				p.scenery(slab(x, y-1, x+1, y))
			}
			p.Position = v(0.29, -depth)
			p.hold(0, 1)
			p.near(fmt.Sprint("the height from ", depth), p.Position.Y, skin, 1e-6)
		}

		p := newPlayer(t, shape)
		p.floor()
		p.scenery(physics.Segment(v(1, 0), v(1, 3)))
		p.add(bodyDef{Kind: physics.Kinematic, Velocity: v(1, 0)}, slab(-9, 0, -1, 3))
		if p.hold(0, 1.3); p.Squeezed {
			t.Error("squeezed with room to spare")
		}
		if p.hold(0, 0.4); !p.Squeezed {
			t.Error("not squeezed by a press")
		}
		p.near("the place against the wall", p.Position.X, 0.7-skin, 1e-6)
	})
}

func TestCharacterStandsBetweenSteepSlopes(t *testing.T) {
	p := newPlayer(t, roundFigure())
	p.scenery(physics.Segment(v(0, -3), v(-2, 2)), physics.Segment(v(0, -3), v(2, 2)))
	p.Position.X = 0.4
	p.hold(0, 2)
	p.airborne = 0
	p.hold(1, 1)
	p.stayedGrounded()
}

func TestCharacterInPixelsOnATorusMovesTheSame(t *testing.T) {
	walk := func(unit float64, flip float64, bounds physics.Bounds) vec {
		at := func(x, y float64) vec { return v(x*unit, flip*y*unit) }
		p := &player{fixture: newWorld(t, physics.Config{Gravity: at(0, -gravity), UnitsPerMeter: unit, Bounds: bounds})}
		p.Character = physics.Character{Shape: physics.Capsule(at(0, 0.3), at(0, 1.5), 0.3*unit), Position: at(1, 1), StepHeight: 0.3 * unit}
		p.embody()
		for _, x := range []float64{0, 10} {
			if x == 0 || bounds == (physics.Bounds{}) {
				p.scenery(physics.Segment(at(x, 0), at(x+10, 0)), physics.Polygon(at(x+3, 0), at(x+3, 0.2), at(x+5, 1), at(x+8, 0)))
			}
		}
		p.hold(4*unit, 3.5)
		p.nearVec("the body's place", p.state(p.Body).Position, p.Position, 1e-6)
		return v(math.Mod(p.Position.X/unit, 10), flip*p.Position.Y/unit)
	}
	metres, pixels := walk(1, 1, physics.Bounds{}), walk(100, -1, torus(v(0, -900), v(1000, 900)))
	if metres.Sub(pixels).Len() > 1e-6 || metres.Y < 0.5 {
		t.Errorf("it ends at %v in metres and %v in pixels, want one place on the hill", metres, pixels)
	}
}

func TestCharacterNeverEntersSceneryAndACopyReplays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 2))
		shape := []physics.ShapeDef{roundFigure(), squareFigure(), regular(5, 0.4), physics.Circle(0.4)}[random.IntN(4)]
		p := newPlayer(t, shape)
		p.StepHeight, p.Position = 0.4, v(0, 7)
		p.scenery(slab(-9, -1, 9, 0), slab(-9, 0, -6, 99), slab(6, 0, 9, 99))
		for range 15 {
			place := v(12*random.Float64()-6, 3*random.Float64())
			p.scenery(specimens(0.3 + 3*random.Float64())[random.IntN(6)].shape.At(place, 6*random.Float64()))
		}
		run := 0.0
		for i := range unlessShort(300, 40) {
			if i%20 == 0 {
				if run = 30*random.Float64() - 15; p.Grounded && random.IntN(2) == 0 {
					p.Velocity.Y = 8
				}
			}
			saved := p.Character
			p.tick(run)
			first := p.Position
			p.Character = saved
			p.tick(run)
			p.nearVec("the replayed place", p.Position, first, 0)
			p.atMost("the speed", p.Velocity.Len(), 25)
			p.near("shapes touched", float64(len(slices.Collect(p.OverlappingShape(shape, p.Position, 0, physics.Filter{})))), 0, 0)
		}
	})
}

func TestMoveCharacterRefusesBadInputAndDoesNotAllocate(t *testing.T) {
	p := newPlayer(t, roundFigure())
	ground, gone := p.floor(), p.at(9, 9)
	p.must(p.Remove(gone))
	for want, characters := range map[error][]*physics.Character{
		physics.ErrDegenerate: {{}},
		physics.ErrStale:      {{Shape: p.Shape, Body: gone}},
		physics.ErrInvalid: {
			nil, {Shape: p.Shape, Body: ground}, {Shape: p.Shape, Velocity: v(math.NaN(), 0)},
			{Shape: p.Shape, MaxSlope: physics.Some(45)}, {Shape: p.Shape, StepHeight: -1},
		},
	} {
		for i, c := range characters {
			if err := p.MoveCharacter(c, dt); !errors.Is(err, want) {
				t.Errorf("character %d gets %v, want %v", i, err, want)
			}
		}
	}
	p.StepHeight = 0.3
	p.embody()
	p.scenery(slab(1, 0, 2, 0.2), slab(2, 0, 3, 5))
	p.hold(2, 2)
	p.Position = v(0, skin)
	p.near("allocations", pooltest.AllocsPerRun(1, func() { p.Position = v(0, skin); p.hold(2, 2) }), 0, 0)
}

func BenchmarkMoveCharacter(b *testing.B) {
	p := newPlayer(b, roundFigure())
	for i := range 100 {
		p.scenery(slab(float64(i-1), -1, float64(i), 0))
	}
	for b.Loop() {
		p.Position.X, p.Velocity = math.Mod(p.Position.X, 90), v(5, -0.1)
		_ = p.MoveCharacter(&p.Character, dt)
	}
}
