package physics_test

import (
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// chain is links of 1 m and mass 1 that hang from the world, with a ball on the end.
type chain struct {
	fixture
	joints []physics.Joint
	ball   physics.Body
	rods   bool // the links are distance joints between small bodies
}

func (f fixture) chain(style string, top, way vec, links int, load float64) chain {
	c := chain{fixture: f, rods: style == "rods" || style == "ropes"}
	apart := physics.Filter{Group: -1}
	at := func(i float64) vec { return top.AddScaled(way, i) }
	var last physics.Body
	for i := 0.0; i < float64(links); i++ {
		def, shape := bodyDef{Position: at(i + 0.5), Angle: math.Atan2(way.Y, way.X), Mass: 1}, physics.Box(1, 0.2)
		if style != "bars" {
			shape = physics.Circle(0.1)
		}
		if c.rods {
			def.Position = at(i + 1)
		}
		link := f.add(def, shape.WithFilter(apart))
		var joint physics.JointDef = physics.RevoluteJoint{A: last, B: link, Anchor: at(i)}
		if c.rods {
			rod := physics.DistanceJoint{A: last, B: link, AnchorA: at(i), AnchorB: at(i + 1)}
			if style == "ropes" {
				rod.Limit.Max = physics.Some(1)
			}
			joint = rod
		}
		c.joints, last = append(c.joints, f.join(joint)), link
	}
	if c.ball = last; c.rods {
		f.must(f.SetMass(last, geom.Mass{Mass: load + 1}))
		return c
	}
	c.ball = f.add(bodyDef{Position: at(float64(links) + 1), Mass: load}, physics.Circle(1).WithFilter(apart))
	c.joints = append(c.joints, f.join(physics.RevoluteJoint{A: last, B: c.ball, Anchor: at(float64(links))}))
	return c
}

// stretch is what the joints add to the chain's length, as a share of it.
func (c chain) stretch() (sum float64) {
	for _, j := range c.joints {
		if length := c.joint(j).Position; c.rods {
			sum += max(length-1, 0)
		} else {
			sum += length
		}
	}
	return sum / float64(len(c.joints))
}

func (c chain) mostStretch(seconds float64) (most float64) {
	for range int(seconds / dt) {
		c.steps(1)
		most = max(most, c.stretch())
	}
	return most
}

func TestChainHoldsAHeavyBall(t *testing.T) {
	for _, style := range []string{"bars", "beads", "rods", "ropes"} {
		for _, load := range []float64{50, 500} {
			c := newWorld(t, earth()).chain(style, vec{}, v(0, -1), 40, load)
			hanging := c.mostStretch(2)
			c.atMost(style+": stretch at rest", hanging, 0.01)
			c.near(style+": weight", c.joint(c.joints[0]).Force.Y, (40+load)*gravity, 0.001*load*gravity)

			c = newWorld(t, earth()).chain(style, vec{}, v(1, 0), 40, load)
			swinging := c.mostStretch(10)
			c.atMost(style+": stretch swinging", swinging, 0.03)
			fall := load * gravity * 40
			c.near(style+": energy", c.energy(), -0.025*fall, 0.025*fall) // none gained, little lost
			t.Logf("%s, load %v: stretch %.2g hanging, %.2g swinging", style, load, hanging, swinging)
		}
	}
}

func TestChainCatchesAThrownBall(t *testing.T) {
	for _, style := range []string{"bars", "beads", "rods", "ropes"} {
		c := newWorld(t, earth()).chain(style, vec{}, v(0, -1), 20, 100)
		c.must(c.SetVelocity(c.ball, v(3, 18)))
		energy := c.energy()
		most := c.mostStretch(8)
		c.atMost(style+": stretch in the jerk", most, 0.05)
		c.atMost(style+": energy", c.energy(), energy)
	}
}

// A straight bridge cannot bear a load without stretching, and one that is too short cannot even close.
func TestTautBridgeBearsACrate(t *testing.T) {
	for _, missing := range []float64{0, 0.1, 1, 3} {
		f := newWorld(t, earth())
		c := f.chain("bars", vec{}, v(1, 0), 30, 1)
		f.join(physics.RevoluteJoint{B: c.ball, Anchor: v(32+missing, 0), Offset: v(-missing, 0)})
		crate := f.add(bodyDef{Position: v(15, 1.2), Mass: 50}, physics.Box(2, 2))
		f.run(6)
		var sag, tension float64 // means, since it still hums
		for range 120 {
			f.steps(1)
			sag, tension = sag+(1.1-f.state(crate).Position.Y)/120, tension-f.joint(c.joints[0]).Force.X/120
			f.atMost("speed", f.topSpeed(), 2)
		}
		f.near("the crate's place", f.state(crate).Position.X, 15, 0.5)
		// A taut string sags by the moment that a beam would bear there, over its tension.
		f.near("sag", sag, (50*gravity*15*17/32+gravity*15*17/2)/tension, 0.1)
	}
}

// The tip of a beam of welded blocks stays put, and its root bears the whole moment.
func TestWeldedBeamDoesNotDroop(t *testing.T) {
	const blocks = 30
	f := newWorld(t, earth())
	var last physics.Body
	var welds []physics.Joint
	for x := 0.0; x < blocks; x++ {
		block := f.weight(x+0.5, 0, 1)
		welds, last = append(welds, f.join(physics.WeldJoint{A: last, B: block, Anchor: v(x, 0)})), block
	}
	f.run(2)
	f.nearVec("tip", f.state(last).Position, v(blocks-0.5, 0), 0.01)
	f.near("moment", f.joint(welds[0]).Torque, gravity*blocks*blocks/2, 5)
}

// A chain too long for one tile is braced from the seam above them all.
func TestChainAcrossTiles(t *testing.T) {
	c := newWorld(t, physics.Config{Gravity: earth().Gravity, Workers: 2}).chain("bars", vec{}, v(0.6, -0.8), 600, 100)
	if c.atMost("stretch", c.mostStretch(1), 0.001); c.Stats().Tiles < 4 {
		t.Errorf("%d tiles", c.Stats().Tiles)
	}
}
