package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func (f fixture) totalMass() (total float64) {
	for b := range f.Bodies() {
		m, _ := f.Mass(b)
		total += m.Mass
	}
	return total
}

// height is the energy, as the height to which it would lift everything.
func (f fixture) height() float64 { return f.energy() / (f.totalMass() * gravity) }

func (f fixture) wantAsleep(bodies ...physics.Body) {
	f.t.Helper()
	for _, b := range bodies {
		if !f.Asleep(b) {
			f.t.Errorf("%v is awake, and the top speed is %.3g", b, f.topSpeed())
			return
		}
	}
}

func TestBeamsOfEveryLengthStayLevel(t *testing.T) {
	for _, boxes := range []int{1, 2, 3, 4, 5, 8, 13, 23, 24, 35, 50} {
		for _, sliders := range []bool{false, true} {
			t.Run(fmt.Sprintf("%d boxes, sliders=%v", boxes, sliders), func(t *testing.T) {
				f := newWorld(t, earth())
				var last physics.Body
				for i := range boxes {
					box, anchor := f.at(float64(i)+0.5, 0, physics.Box(1, 0.25)), v(float64(i), 0)
					if sliders {
						f.join(physics.PrismaticJoint{A: last, B: box, Anchor: anchor, Axis: v(1, 0), Limit: physics.Between(0, 0)})
					} else {
						f.join(physics.WeldJoint{A: last, B: box, Anchor: anchor})
					}
					last = box
				}
				f.run(3)
				f.nearVec("the tip", f.state(last).Position, v(float64(boxes)-0.5, 0), 0.001)
				f.wantAsleep(last)
			})
		}
	}
}

// cart stands a 3 x 0.5 body on two hinged wheels of 20 kg, on ground that is turned by an angle.
func (f fixture) cart(mass, angle float64, wheel physics.RevoluteJoint) physics.Body {
	turn := geom.Rotation(angle)
	cart := f.add(bodyDef{Position: turn.Apply(v(0, 0.9)), Angle: angle, Mass: mass}, physics.Box(3, 0.5))
	for _, x := range []float64{-1.2, 1.2} {
		wheel.A, wheel.Anchor = cart, turn.Apply(v(x, 0.4))
		wheel.B = f.add(bodyDef{Position: wheel.Anchor, Mass: 20}, physics.Circle(0.4))
		f.join(wheel)
	}
	return cart
}

func TestAParkedCartSleeps(t *testing.T) {
	brakes := map[string]physics.RevoluteJoint{
		"locked": {Limit: physics.Between(0, 0)}, "braked": {Motor: physics.Motor{MaxForce: 1e5}}, "free": {},
	}
	for _, mass := range []float64{40, 400, 800, 3000, 4000, 20_000} {
		for name, wheel := range brakes {
			for _, ground := range []string{"level", "hill", "loose plank"} {
				if name == "free" && ground == "hill" {
					continue
				}
				t.Run(fmt.Sprintf("%v kg, %s, on %s", mass, name, ground), func(t *testing.T) {
					f, angle, top := newWorld(t, earth()), 0.0, 0.0
					switch ground {
					case "hill":
						angle = 10 * math.Pi / 180
					case "loose plank":
						f.add(bodyDef{Position: v(0, -0.1), Mass: 20}, physics.Box(4, 0.2))
						top = -0.2
					}
					f.add(bodyDef{Kind: physics.Static, Angle: angle}, physics.Box(100, 2).At(v(0, top-1), 0))
					cart := f.cart(mass, angle, wheel)
					start := f.state(cart).Position
					f.run(5)
					f.nearVec("the cart", f.state(cart).Position, start, 0.01)
					f.wantAsleep(cart)
				})
			}
		}
	}
}

func TestAHeavyChainWrapsRoundAPeg(t *testing.T) {
	const links, length = 30, 0.25
	for _, load := range []float64{30, 300, 1000} {
		f := newWorld(t, earth())
		f.add(bodyDef{Kind: physics.Static, Position: v(3, -1)}, physics.Circle(0.4))
		var last physics.Body
		var joints []physics.Joint
		for i := range links + 1 {
			def, shape := bodyDef{Position: v((float64(i)+0.5)*length, 0), Mass: 1}, physics.Capsule(v(-length/2, 0), v(length/2, 0), 0.05)
			if i == links {
				def, shape = bodyDef{Position: v(links*length+0.5, 0), Mass: load}, physics.Circle(0.5)
			}
			link := f.add(def, shape)
			joints, last = append(joints, f.join(physics.RevoluteJoint{A: last, B: link, Anchor: v(float64(i)*length, 0)})), link
		}
		var gain, stretch float64
		for range 600 {
			f.steps(1)
			sum := 0.0
			for _, j := range joints {
				sum += f.joint(j).Position
			}
			gain, stretch = max(gain, f.height()), max(stretch, sum/(links*length))
		}
		f.atMost(fmt.Sprint("the height gained by ", load, " kg"), gain, 0.01)
		f.atMost(fmt.Sprint("the stretch under ", load, " kg"), stretch, 0.03)
		t.Logf("%v kg: gain %.3g, stretch %.3g, left %.3g", load, gain, stretch, f.height())
	}
}

func TestWeldedBoxesSpinOn(t *testing.T) {
	const spin = 30
	f := newWorld(t, physics.Config{})
	a := f.add(bodyDef{Position: v(-0.5, 0), Velocity: v(0, -0.5*spin), Spin: spin}, physics.Box(1, 0.5))
	b := f.add(bodyDef{Position: v(0.5, 0), Velocity: v(0, 0.5*spin), Spin: spin}, physics.Box(1, 0.5))
	f.join(physics.WeldJoint{A: a, B: b})
	f.run(20)
	f.near("the spin", f.state(a).Spin, spin, 0.01*spin)
}

// A light arm bears far more tension than its own inertia could follow.
func TestAHeavyBallOnALightArmSwingsOn(t *testing.T) {
	for _, speed := range []float64{1, 4, 20} {
		f := newWorld(t, earth())
		arm := f.add(bodyDef{Position: v(0, -0.5), Velocity: v(speed/2, 0), Spin: speed, Mass: 0.1}, physics.Box(0.05, 1))
		ball := f.add(bodyDef{Position: v(0, -1), Velocity: v(speed, 0), Spin: speed, Mass: 100}, physics.Circle(0.2))
		f.join(physics.RevoluteJoint{B: arm})
		f.join(physics.WeldJoint{A: arm, B: ball, Anchor: v(0, -1)})
		start := f.height()
		f.run(10)
		f.near(fmt.Sprint("the energy from ", speed, " m/s"), f.height(), start, 0.05*(start+1))
	}
}
