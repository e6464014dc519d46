package physics_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// newHero returns the character of the guide, with a body and a mass.
func newHero(t reporter) *player {
	p := newPlayer(t, roundFigure())
	p.StepHeight, p.Mass = 0.3, 70
	p.embody()
	return p
}

// newDisc returns a character of radius 0.5 that is seen from above.
func newDisc(t reporter) *player {
	p := &player{fixture: newWorld(t, physics.Config{}), Character: physics.Character{Shape: physics.Circle(0.5)}}
	p.embody()
	return p
}

// another adds a character like p to its world.
func (p *player) another(at vec) *player {
	q := &player{fixture: p.fixture, Character: physics.Character{Shape: p.Shape, Position: at, StepHeight: p.StepHeight, Mass: p.Mass}}
	q.embody()
	return q
}

// steer moves a character without stepping. With gravity, only the level part of the wish counts.
func (p *player) steer(wish vec) {
	if g := p.Config().Gravity; g != (vec{}) {
		up := g.Unit().Neg()
		wish = wish.AddScaled(up, p.Velocity.Sub(wish).Dot(up)).AddScaled(g, dt)
	}
	p.Velocity = wish
	p.must(p.MoveCharacter(&p.Character, dt))
}

func (p *player) stroll(wish vec, ticks int) {
	for range ticks {
		p.steer(wish)
		p.steps(1)
	}
}

func countWith(touches []physics.Touch, b physics.Body) (count float64) {
	for _, touch := range touches {
		if touch.A.Body == b || touch.B.Body == b {
			count++
		}
	}
	return count
}

func TestLitterDoesNotLaunchACharacter(t *testing.T) {
	for _, litter := range []physics.ShapeDef{physics.Box(0.2, 0.2), physics.Circle(0.1), physics.Box(1.5, 0.05), physics.Box(0.2, 0.2).WithDensity(500)} {
		for _, speed := range []float64{1, 3, 5, 8} {
			for _, x := range []float64{1, 1.02, 1.04, 1.06} {
				p := newHero(t)
				p.floor()
				p.at(x, 0.1, litter)
				for range int(3 / speed / dt) {
					p.tick(speed)
					p.atMost(fmt.Sprint("the height at ", speed), p.Position.Y, 0.3)
				}
				p.near(fmt.Sprint("the distance at ", speed), p.Position.X, 3, 0.5)
			}
		}
	}
}

func TestPointedLitterDoesNotStopACharacter(t *testing.T) {
	for _, tip := range []float64{-0.1, 0, 0.1} {
		for _, push := range []float64{0, 500} {
			p := newHero(t)
			p.PushForce = push
			p.floor()
			p.at(1, 0, physics.Polygon(v(-0.12, 0), v(0.12, 0), v(tip, 0.2)))
			p.hold(5, 1)
			p.near("the distance", p.Position.X, 5, 0.5)
		}
	}
}

// The crate's friction is 6,000 N, so neither force can move it.
func TestACharactersBodyPushesNoHarderThanItsPushForce(t *testing.T) {
	for _, speed := range []float64{3, 5, 10, 30} {
		for i := range 16 {
			p := newHero(t)
			p.PushForce = 500 * float64(i%2)
			p.floor()
			at := 2 + speed*dt*float64(i)/16
			crate := p.add(bodyDef{Position: v(at, 1), Mass: 1000}, physics.Box(2, 2))
			p.hold(speed, 1)
			p.near(fmt.Sprint("the crate's place at ", speed), p.state(crate).Position.X, at, 1e-3)
			p.nearVec("the body's place", p.state(p.Body).Position, p.Position, 1e-6)
		}
	}
}

// A character of 70 kg that drops by 3 m at a run of 6 m/s brings 3,360 J, and the crates have under 2,400 J to fall by.
func TestACharacterGivesWhatItRidesNoMoreEnergyThanItBrings(t *testing.T) {
	eachArena(t, 160, func(t *testing.T, seed uint64) {
		a := newArena(t, seed, 0, gravity, 0)
		var crates []physics.Body
		for i := range 6 {
			def := bodyDef{Position: v(1.2*float64(i)-4, 0.6), Mass: a.between(18, 60)}
			crates = append(crates, a.add(def, a.piece(0, 0, a.between(0.35, 0.45))))
		}
		shape := []physics.ShapeDef{roundFigure(), squareFigure(), physics.Circle(0.3)}[seed%3]
		p := &player{fixture: a.fixture, Character: physics.Character{Shape: shape, Position: v(a.between(-5, -3.5), a.between(1.6, 3)), StepHeight: 0.3, Mass: 70}}
		p.embody()
		run := a.between(0, 1) * a.between(0, 6)
		for tick := 0; tick < 200 && !t.Failed(); tick++ {
			p.tick(run)
			energy := 0.0
			for _, crate := range crates {
				mass, _ := a.Mass(crate)
				state := a.state(crate)
				energy += (mass.Mass*state.Velocity.LenSq() + mass.Inertia*state.Spin*state.Spin) / 2
			}
			a.atMost(fmt.Sprint("the crates' energy at tick ", tick), energy, 3360+2400)
		}
	})
}

func TestAShotDoesNotMoveACharacter(t *testing.T) {
	for i := range 100 {
		p := newDisc(t)
		speed, density := []float64{100, 30, 3}[i%3], []float64{1, 1e4}[i%2]
		shot := p.add(bodyDef{Position: v(0.008*float64(i)-0.4, -1-0.017*float64(i)), Velocity: v(0, speed)}, physics.Circle(0.05).WithDensity(density))
		began := 0.0
		for range 60 {
			p.stroll(vec{}, 1)
			began += countWith(p.Events().Began, shot)
		}
		p.nearVec("the place", p.Position, vec{}, 0)
		p.near(fmt.Sprint("the begins of shot ", i), began, 1, 0)
	}
}

func TestFromAboveAllDirectionsAreAlike(t *testing.T) {
	for degrees := 0.0; degrees < 360; degrees += 15 {
		angle := degrees * math.Pi / 180
		turn := geom.Rotation(angle).Apply
		p := newDisc(t)
		p.scenery(slab(1, -9, 2, 9).At(vec{}, angle))
		p.stroll(turn(v(4, 0)), 60)
		p.nearVec("the place after walking squarely at a wall", p.Position, turn(v(0.5-skin, 0)), 1e-9)
		p.stroll(turn(v(4, 3)), 60)
		p.nearVec("the place after walking aslant", p.Position, turn(v(0.5-skin, 3)), 1e-9)
		p.nearVec("the velocity", p.Velocity, turn(v(0, 3)), 1e-9)

		p = newDisc(t)
		q := p.another(turn(v(0, 1.2)))
		for i := range 90 {
			p.steer(turn(v(float64(min(i/30, 1)), 0)))
			q.stroll(turn(v(0, -float64(1-min(i/30, 1)))), 1)
		}
		p.nearVec("the place of one who brushed another", q.Position, turn(v(0, 1+skin)), 1e-8)
		if q.Grounded {
			t.Error("it stands on something")
		}
	}
}

func TestCharactersThatRunTogetherComeToRest(t *testing.T) {
	for _, start := range []float64{2, 2.03, 2.11} {
		p := newHero(t)
		p.floor()
		q := p.another(v(start, skin))
		for i := range 60 {
			p.steer(v(5, 0))
			q.stroll(v(-5, 0), 1)
			if i > 15 {
				p.near("the gap", q.Position.X-p.Position.X-0.6, skin, 1e-8)
				p.near("the body's speed", p.state(p.Body).Velocity.Len(), 0, 0)
			}
		}
	}
}

func TestCharactersMadeInOnePlacePart(t *testing.T) {
	all := []*player{newDisc(t)}
	all[0].scenery(physics.Segment(v(1, -20), v(1, 20)))
	for range 11 {
		all = append(all, all[0].another(vec{}))
	}
	for range 2 {
		for _, p := range all {
			p.steer(vec{})
		}
		all[0].steps(1)
	}
	for i, p := range all {
		p.atMost("x", p.Position.X, 0.5)
		for _, q := range all[:i] {
			p.atMost("the overlap", 1-p.Position.Sub(q.Position).Len(), 0)
		}
	}
}

func TestAKinematicWallKeepsACharacterClear(t *testing.T) {
	for _, speed := range []float64{0.1, 10, 25, 300} {
		for _, thickness := range []float64{0.1, 2} {
			for _, p := range []*player{newHero(t), newDisc(t), newPlayer(t, squareFigure())} {
				half := 0.5
				if p.Config().Gravity != (vec{}) {
					half = 0.3
					p.floor()
				}
				wall := p.add(bodyDef{Kind: physics.Kinematic, Position: v(-half-0.02-2.3*speed*dt, 0), Velocity: v(speed, 0)}, slab(-thickness, -3, 0, 3))
				for range 30 {
					p.stroll(vec{}, 1)
					p.near(fmt.Sprint("the place at ", speed), p.Position.X, max(p.state(wall).Position.X+half+skin, 0), 1e-6)
				}
			}
		}
	}
}

func TestATurningArmSweepsACharacterAlong(t *testing.T) {
	for _, spin := range []float64{1, -20} {
		p := newDisc(t)
		p.Position = v(0, 3)
		arm := p.add(bodyDef{Kind: physics.Kinematic, Spin: spin}, physics.Box(400, 0.1))
		for range 120 {
			p.stroll(vec{}, 1)
			if local := p.state(arm).Pose().Unapply(p.Position); math.Abs(local.X) < 199 {
				p.atMost("the depth in the arm's skin", 0.55+skin-local.Y, 1e-6)
			} else {
				break
			}
		}
	}
}

func TestAWallPushesALineOfCharacters(t *testing.T) {
	for _, reversed := range []bool{false, true} {
		p := newDisc(t)
		line := []*player{p, p.another(v(1.1, 0)), p.another(v(2.2, 0))}
		wall := p.add(bodyDef{Kind: physics.Kinematic, Position: v(-1, 0), Velocity: v(2, 0)}, slab(-0.1, -3, 0, 3))
		order, lag := slices.Clone(line), 0.0
		if reversed {
			slices.Reverse(order)
			lag = 2 * dt
		}
		for range 120 {
			for _, q := range order {
				q.steer(vec{})
			}
			p.steps(1)
		}
		for i, q := range line {
			p.near("the place", q.Position.X-p.state(wall).Position.X, 0.5+skin+float64(i)*(1+skin-lag), 1e-6)
		}
	}
}

func TestABodyStaysWithACharacterThatIsNotMoved(t *testing.T) {
	p := newHero(t)
	p.floor()
	p.hold(5, 0.5)
	restored := newWorld(t, physics.Config{})
	p.must(restored.Restore(p.AppendSnapshot(nil)))
	for _, f := range []fixture{p.fixture, restored} {
		f.run(1)
		f.nearVec("the body's place", f.state(p.Body).Position, p.Position, 1e-9)
	}

	p.hold(5, 0.5)
	p.must(p.SetVelocity(p.Body, v(0, 1)))
	p.run(1)
	p.nearVec("the place of a body that the game took over", p.state(p.Body).Position, p.Position.Add(v(0, 1)), 1e-9)
}

func TestACharacterThatGrowsUnderACeilingIsSqueezed(t *testing.T) {
	eachFigure(t, func(t *testing.T, tall physics.ShapeDef) {
		for _, height := range []float64{0.65, 0.8, 1, 1.7} {
			for _, ceiling := range []physics.ShapeDef{slab(-2, height, 2, height+0.05), physics.Segment(v(-0.4, height), v(0.4, height))} {
				p := newPlayer(t, physics.Circle(0.3).At(v(0, 0.3), 0))
				p.floor()
				p.scenery(ceiling)
				p.tick(0)
				p.Shape = tall
				if p.hold(0, 0.5); !p.Squeezed {
					t.Errorf("not squeezed under %v", height)
				}
				p.nearVec("the place", p.Position, v(0, skin), 1e-6)
			}
		}
	})
}

func TestReshapeCharacterNeedsRoom(t *testing.T) {
	p, low := newHero(t), physics.Capsule(v(0, 0.3), v(0, 0.6), 0.3)
	p.floor()
	p.scenery(slab(2, 1, 4, 1.05), slab(5, 1, 9, 1.1).OneWay(v(0, 1)), slab(-9, 0, 9, 0.5).AsSensor())
	own := slices.Collect(p.Shapes(p.Body))
	reshape := func(shape physics.ShapeDef, want bool, top float64) {
		t.Helper()
		if fits, err := p.ReshapeCharacter(&p.Character, shape); fits != want || err != nil {
			t.Fatalf("at %v it gets %v and %v, want %v", p.Position, fits, err, want)
		}
		hit, _ := p.CastRay(p.Position.Add(v(0, 3)), p.Position, physics.Filter{})
		if geometry, _ := p.Geometry(own[0]); math.Abs(geometry.Bounds(geom.Pose{Rotation: geom.Rotation(0)}).Max.Y-top) > 1e-9 {
			t.Errorf("the body's shape is %v, want its top at %v", geometry, top)
		} else if hit.Body == p.Body {
			p.near("the top that a ray finds", hit.Point.Y, top+skin, 1e-9)
		}
		p.tick(0)
		e := p.Events()
		p.near("events", float64(len(e.Began)+len(e.Ended)+len(e.SensorBegan)+len(e.SensorEnded)), 0, 0)
	}
	p.hold(0, 1)
	reshape(low, true, 0.9)
	p.hold(3, 1)
	reshape(roundFigure(), false, 0.9)
	p.hold(3, 1)
	reshape(roundFigure(), true, 1.8)
	p.nearVec("the place", p.Position, v(6, skin), 1e-6)
	p.stayedGrounded()
}

func TestACharactersTouchesBeginAndEndOnce(t *testing.T) {
	p := newHero(t)
	p.PushForce, p.Position.Y = 500, 1
	floor := p.floor()
	crate := p.add(bodyDef{Position: v(2, 0.5), Mass: 10}, physics.Box(2, 1))
	counts := map[[2]physics.Body][2]int{}
	play := func(run float64, ticks int) {
		for range ticks {
			p.tick(run)
			for kind, list := range [][]physics.Touch{p.Events().Began, p.Events().Ended} {
				for _, touch := range list {
					count := counts[[2]physics.Body{touch.A.Body, touch.B.Body}]
					count[kind]++
					counts[[2]physics.Body{touch.A.Body, touch.B.Body}] = count
				}
			}
		}
	}
	want := func(other physics.Body, began, ended int) {
		t.Helper()
		if got := counts[[2]physics.Body{p.Body, other}]; got != [2]int{began, ended} {
			t.Errorf("with %v it has %v begins and ends, want %d and %d", other, got, began, ended)
		}
		listed := slices.ContainsFunc(slices.Collect(p.Contacts(p.Body)), func(c physics.Contact) bool { return c.B.Body == other })
		if listed != (began > ended) {
			t.Errorf("%v is among its contacts: %v", other, listed)
		}
	}
	play(0, 20)
	want(floor, 0, 0)
	play(0, 100)
	want(floor, 1, 0)
	play(2, 120)
	want(crate, 1, 0)
	play(-2, 30)
	want(crate, 1, 1)
	p.Velocity.Y = 3
	play(0, 60)
	want(floor, 2, 1)
	p.must(p.Remove(floor))
	play(0, 1)
	want(floor, 2, 2)
}

// This is the ladder of the guide.
func TestCharacterClimbsALadderThroughAPlatform(t *testing.T) {
	p := newHero(t)
	p.floor()
	p.scenery(slab(-1, 2.9, 1, 3).OneWay(v(0, 1)))
	climb := func(speed float64, ticks int) {
		for range ticks {
			p.Velocity, p.Inherited, p.DropThrough = v(0, speed), vec{}, speed < 0
			p.must(p.MoveCharacter(&p.Character, dt))
			p.steps(1)
		}
	}
	p.tick(0)
	climb(2, 60)
	climb(0, 60)
	p.near("the height at a pause", p.Position.Y, 2+skin, 1e-9)
	climb(2, 31)
	p.hold(0, 1)
	p.near("the height at the top", p.Position.Y, 3+skin, 1e-9)
	climb(-2, 100)
	p.near("the height back down", p.Position.Y, skin, 1e-9)
}
