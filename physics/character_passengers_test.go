package physics_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

func TestAJumpFromAMovingPlatformLandsWhereItBegan(t *testing.T) {
	for _, speed := range []float64{3, -12} {
		p := newHero(t)
		platform := p.add(bodyDef{Kind: physics.Kinematic, Velocity: v(speed, 0)}, slab(-1, -0.2, 1, 0))
		p.hold(0, 0.2)
		before := p.Position.Sub(p.state(platform).Position)
		p.Velocity.Y = 6
		p.hold(0, 0.5)
		p.nearVec("what it inherited", p.Inherited, v(speed, 0), 1e-9)
		p.hold(0, 1)
		p.nearVec("the place on the platform", p.Position.Sub(p.state(platform).Position), before, 1e-6)

		p.Velocity.Y = 6
		p.hold(0, 0.5)
		p.Position = v(0, 50)
		p.hold(0, 0.5)
		p.near("the drift after a teleport", p.Position.X, 0, 0)
	}
}

func TestPassengersKeepTheirPlaces(t *testing.T) {
	for _, velocity := range []vec{v(4, 0), v(-4, 1), v(0, 3)} {
		for _, reversed := range []bool{false, true} {
			p := newHero(t)
			platform := p.add(bodyDef{Kind: physics.Kinematic}, slab(-9, -0.2, 9, 0))
			p.at(4, 0.15, physics.Box(0.3, 0.3))
			all := []*player{p, p.another(v(0.6+skin, skin)), p.another(v(4, 0.3+skin))}
			if reversed {
				slices.Reverse(all)
			}
			for i := range 120 {
				p.must(p.SetVelocity(platform, velocity.Scale(min(max(float64(i-10)/60, 0), 1))))
				for _, q := range all {
					q.steer(vec{})
				}
				p.steps(1)
			}
			if reversed {
				slices.Reverse(all)
			}
			origin := p.state(platform).Position
			p.nearVec("the first place", all[0].Position.Sub(origin), v(0, skin), 1e-6)
			p.nearVec("the second place", all[1].Position.Sub(origin), v(0.6+skin, skin), 1e-6)
			p.nearVec("the place on a light box", all[2].Position.Sub(origin), v(4, 0.3+skin), 0.01)
		}
	}
}

func TestPassengersThatAreCarriedIntoAWallStayApart(t *testing.T) {
	for _, kind := range []physics.Kind{physics.Kinematic, physics.Dynamic} {
		for _, reversed := range []bool{false, true} {
			p := newHero(t)
			p.scenery(slab(-30, -1, 30, -0.2).WithFriction(0), slab(3, 0.1, 4, 9))
			platform := p.add(bodyDef{Kind: kind}, slab(-20, -0.2, 9, 0).WithDensity(1000).WithFriction(0))
			line := []*player{p, p.another(v(0.6+skin, skin)), p.another(v(2*(0.6+skin), skin))}
			order := slices.Clone(line)
			if reversed {
				slices.Reverse(order)
			}
			for i := range 90 {
				p.must(p.SetVelocity(platform, v(4*float64(min(i/10, 1)), 0)))
				for _, q := range order {
					q.steer(vec{})
				}
				p.steps(1)
				for j, q := range line[1:] {
					p.near(fmt.Sprint("a gap at tick ", i), q.Position.X-line[j].Position.X-0.6, skin, skin/2)
				}
			}
			p.near("the first one's place", line[2].Position.X, 2.7-skin, skin/2)
		}
	}
}

func TestPassengersMakeWayWithoutAllocating(t *testing.T) {
	p := newHero(t)
	p.add(bodyDef{Kind: physics.Kinematic, Velocity: v(4, 0)}, slab(-9, -0.2, 9, 0))
	q := p.another(v(0.6+skin, skin))
	ride := func() {
		for range 30 {
			p.Velocity, q.Velocity = v(1, -1), v(0, -1)
			_, _, _ = p.MoveCharacter(&p.Character, dt), p.MoveCharacter(&q.Character, dt), p.Step(dt)
		}
	}
	p.atMost("the number of allocations", pooltest.AllocsPerRun(1, ride), 0)
}

func TestAStackOfCharactersRidesALift(t *testing.T) {
	for _, velocity := range []vec{v(0, 3), v(0, -3), v(4, 1)} {
		for _, reversed := range []bool{false, true} {
			p := newHero(t)
			lift := p.add(bodyDef{Kind: physics.Kinematic}, slab(-9, -0.2, 9, 0))
			q := p.another(v(0, 1.8+2*skin))
			order := []*player{p, q}
			if reversed {
				slices.Reverse(order)
			}
			for i := range 60 {
				p.must(p.SetVelocity(lift, velocity.Scale(float64(i/10%2))))
				order[0].steer(vec{})
				order[1].stroll(vec{}, 1)
				p.nearVec(fmt.Sprint("the lower place at tick ", i), p.Position.Sub(p.state(lift).Position), v(0, skin), 1e-6)
				p.nearVec(fmt.Sprint("the upper place at tick ", i), q.Position.Sub(p.Position), v(0, 1.8+skin), 1e-6)
			}
		}
	}
}

func TestACharacterFallsNoFasterOnALightPlank(t *testing.T) {
	p := newHero(t)
	p.add(bodyDef{Mass: 20}, slab(-2, -0.2, 2, 0))
	p.hold(0, 1)
	p.near("the fall", -p.Position.Y, gravity/2, 0.2)
}
