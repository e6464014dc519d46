package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/physics"
)

// plot is a scene of bodies of about one size, from 1 mm to 1 km, under Earth's gravity.
type plot struct {
	fixture
	draw
	size, step float64
	bodies     []physics.Body
}

func newPlot(t *testing.T, seed uint64) *plot {
	p := &plot{fixture: newWorld(t, earth()), draw: drawFor(seed), step: anyStep[seed%7]}
	p.size = p.spread(1e-3, 1e3)
	p.add(bodyDef{Kind: physics.Static, Position: v(0, -p.size)}, physics.Box(100*p.size, 2*p.size))
	return p
}

// settle steps until all sleep, or for so many times the time of a fall through one size. It returns the most
// height that their energy gained, in sizes.
func (p *plot) settle(falls float64) (gain float64) {
	start := p.height()
	for p.must(p.Step(p.step)); p.Stats().Awake > 0 && p.Time() < 1.5+falls*math.Sqrt(2*p.size/gravity); {
		p.must(p.Step(p.step))
		gain = max(gain, (p.height()-start)/p.size)
	}
	return gain
}

// deepest returns the greatest overlap, in sizes.
func (p *plot) deepest() (overlap float64) {
	for _, b := range p.bodies {
		for c := range p.Contacts(b) {
			overlap = max(overlap, -c.Gap/p.size)
		}
	}
	return overlap
}

func TestLawStacksStandAtAnyStepSizeAndMass(t *testing.T) {
	eachSeed(t, 42, func(t *testing.T, seed uint64) {
		p, top := newPlot(t, seed), 0.0
		ratio := []float64{1, p.spread(1, 1000), 1000}[seed%3]
		for range 2 + p.IntN(9) {
			width, height, mass := p.between(1, 1.5)*p.size, p.between(0.5, 1)*p.size, p.spread(1, ratio)
			if p.chance(0.3) {
				mass = []float64{1, ratio}[p.IntN(2)]
			}
			def := bodyDef{Position: v(p.between(-0.1, 0.1)*p.size, top+height/2), Mass: mass * p.size * p.size}
			p.bodies, top = append(p.bodies, p.add(def, physics.Box(width, height))), top+height
		}
		places := p.positions(p.bodies)
		p.atMost("the height gained", p.settle(60), 0.01)
		p.wantAsleep(p.bodies...)
		p.atMost("the deepest overlap", p.deepest(), 0.05)
		p.atMost("the furthest move, in heights of the stack", p.furthestFrom(places, p.bodies)/top, 0.05)
	})
}

func TestLawHeapsSettleAtAnyStepSizeAndMass(t *testing.T) {
	eachSeed(t, 21, func(t *testing.T, seed uint64) {
		const across = 4
		p := newPlot(t, seed)
		for _, side := range []float64{-1, 1} {
			p.add(bodyDef{Kind: physics.Static, Position: v(side*(0.65*across+0.5), 10).Scale(p.size)}, physics.Box(p.size, 20*p.size))
		}
		ratio := []float64{1, 30, 1000}[seed%3]
		for i := range 12 + p.IntN(12) {
			shape, _ := p.lump(p.size)
			at := v(1.3*(float64(i%across)-1.5), 1.3*float64(i/across)+0.7).Scale(p.size)
			def := bodyDef{Position: at, Angle: p.between(-3, 3), Mass: p.spread(1, ratio) * p.size * p.size}
			p.bodies = append(p.bodies, p.add(def, shape.WithRollingResistance(0.1)))
		}
		p.atMost("the height gained", p.settle(100), 0.01)
		p.wantAsleep(p.bodies...)
		p.atMost("the deepest overlap", p.deepest(), 0.05)
		for _, at := range p.positions(p.bodies) {
			p.atMost("the distance from the middle of the bin", math.Abs(at.X)/p.size, 0.65*across)
			p.atMost("the depth under its floor", -at.Y, 0)
		}
	})
}

func TestLawStacksLookAlikeInEveryView(t *testing.T) {
	eachSeed(t, 21, func(t *testing.T, seed uint64) {
		play := func(w view, withFarBodies bool) (places []vec) {
			config := w.earth()
			config.SleepSpeed = 0.05 * w.scale // the default has a ceiling in metres, so it does not scale
			d, f := drawFor(seed), newWorld(t, config)
			f.add(w.body(bodyDef{Kind: physics.Static, Position: v(0, -1)}), physics.Box(4000*w.scale, 2*w.scale))
			var bodies []physics.Body
			for i := range 2 + d.IntN(9) {
				def := bodyDef{Position: v(d.between(-0.1, 0.1), float64(i)+0.5), Mass: d.spread(1, 100)}
				bodies = append(bodies, f.add(w.body(def), physics.Box(d.between(1, 1.5)*w.scale, w.scale)))
			}
			if withFarBodies {
				f.at(500, 0.001, physics.Box(0.002, 0.002))
				f.at(-900, 0.5, physics.Box(1, 1))
				f.at(-900, 1.5, physics.Box(1, 1).WithDensity(1000))
			}
			f.runAt(anyStep[seed%7], 3)
			for _, at := range f.positions(bodies) {
				places = append(places, w.back(at))
			}
			return places
		}
		f, want := fixture{t: t}, play(plainView(), false)
		for i, got := range play(drawFor(^seed).view(), false) {
			f.nearVec("a box in another view", got, want[i], 0.02)
		}
		for i, got := range play(plainView(), true) {
			f.nearVec("a box with bodies far away", got, want[i], 0.002)
		}
	})
}
