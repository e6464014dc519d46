package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

// slabs stacks one to three on the floor, and returns the height of their top.
func (p *plot) slabs(restitution float64) (top float64) {
	for range 1 + p.IntN(3) {
		height := p.between(0.3, 1) * p.size
		def := bodyDef{Position: v(0, top+height/2), Mass: p.between(1, 2) * p.size * p.size}
		p.bodies, top = append(p.bodies, p.add(def, physics.Box(p.between(1.5, 3)*p.size, height).WithRestitution(restitution))), top+height
	}
	p.settle(10)
	return top
}

// rebound drops a body from so many sizes above a height, and returns how many it rises after its first landing.
func (p *plot) rebound(top, drop, mass float64, shape physics.ShapeDef) (rise float64, b physics.Body) {
	rest := top + p.size/2
	b = p.add(bodyDef{Position: v(p.between(-0.1, 0.1)*p.size, rest+drop*p.size), Mass: mass * p.size * p.size}, shape)
	fall := math.Sqrt(2 * drop * p.size / gravity)
	step := min(p.step, fall/20) // so that the top of its flight is seen
	for end, landed := p.Time()+2.5*fall, false; p.Time() < end; {
		p.must(p.Step(step))
		if landed = landed || p.state(b).Velocity.Y >= 0; landed {
			rise = max(rise, (p.state(b).Position.Y-rest)/p.size)
		}
	}
	return rise, b
}

func TestLawAHeavyBodyLandsDeadOnLightOnes(t *testing.T) {
	eachSeed(t, 21, func(t *testing.T, seed uint64) {
		p := newPlot(t, seed)
		top, drop := p.slabs(0), p.between(0.5, 5)
		rise, heavy := p.rebound(top, drop, p.spread(5, 1000), physics.Box(p.size, p.size))
		p.atMost("the rebound, in drops", rise/drop, 0.01)
		p.near("its height, in sizes", (p.state(heavy).Position.Y-top)/p.size, 0.5, 0.1)
	})
}

// The largest of these walls is one island that spans several chunks.
func TestAHeavyBoxLandsDeadOnAWallOfAnyLength(t *testing.T) {
	for _, length := range []int{10, 200, 1000} {
		f := newWorld(t, earth())
		f.add(bodyDef{Kind: physics.Static, Position: v(0, -1)}, physics.Box(5000, 2))
		for i := range 2 * length {
			f.add(bodyDef{Position: v(float64(i-length)/2, 0.5+float64(i%2)), Mass: 1}, physics.Box(1, 1))
		}
		heavy, rebound := f.add(bodyDef{Position: v(20.5*float64(num.OneIf(length > 10)), 7.5), Mass: 100}, physics.Box(0.9, 1)), 0.0
		for range 90 {
			f.steps(1)
			rebound = max(rebound, f.state(heavy).Velocity.Y)
		}
		f.atMost("its rebound from 10 m/s", rebound, 0.5)
		f.near("its height", f.state(heavy).Position.Y, 2.5, 0.05)
	}
}

// What lies on the floor is part of the floor to a ball that lands on it.
func TestLawABallBouncesOnSlabsAsOnTheFloor(t *testing.T) {
	eachSeed(t, 21, func(t *testing.T, seed uint64) {
		p := newPlot(t, seed)
		drop, restitution := p.between(3, 6), p.between(0.5, 0.9)
		rise, _ := p.rebound(p.slabs(restitution*float64(seed%2)), drop, p.spread(0.01, 100), physics.Circle(p.size/2).WithRestitution(restitution))
		p.near("the rebound, in drops", rise/drop, restitution*restitution, 0.05)
	})
}

func TestACradleOnTheFloorPassesItsBounceOn(t *testing.T) {
	f, ball := newWorld(t, earth()), physics.Circle(0.5).WithRestitution(1).WithFriction(0)
	f.floor()
	var row []physics.Body
	for i := range 4 {
		row = append(row, f.at(float64(i), 0.5, ball))
	}
	f.add(bodyDef{Position: v(-3, 0.5), Velocity: v(5, 0)}, ball)
	f.run(1)
	for i, b := range row {
		f.near("a ball's speed", f.state(b).Velocity.X, 5*float64(num.OneIf(i == 3)), 0.01)
	}
}
