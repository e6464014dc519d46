package demo

import (
	"strconv"

	"github.com/jostle/jostle/physics"
)

// The bridge is centred on x = 0, and its ends are at y = 0.
const (
	bridgePlanks = 20
	bridgeHalf   = 8.0
	bridgeSag    = 1.0
	bridgeCrates = 6
)

// BridgeBodies counts the planks, the crates, and the car with its two wheels.
const BridgeBodies = bridgePlanks + bridgeCrates + 3

// Bridge is a car that drives over hinged planks and into a stack of crates.
func Bridge(Options) Setup {
	return Setup{
		Config: physics.Config{Gravity: physics.V(0, -10)},
		Watch:  "car",
		View:   viewOf(-17, -7, 19, 5),
		Populate: func(b Builder) {
			near := points(-bridgeHalf, 0, -11, 0, -13, 0.5, -20, 0.5, -20, -8, -4.5, -8, -6, -5, -7.6, -3.5, -8.2, -1.2)
			far := points(bridgeHalf, 0, 18, 0, 18, 2.2, 22, 2.6, 22, -8, 4, -8, 6.4, -5.2, 7, -3, 8.2, -1.4)
			banks := b.Add("banks", staticAt(0, 0), append(physics.Outline(near), physics.Outline(far)...).WithFriction(0.9)...)
			addPlanks(b, banks)
			addCar(b, physics.V(-15, 1.35))
			for row, n := 0, 0; n < bridgeCrates; row++ {
				for column := row; column < 3; column, n = column+1, n+1 {
					at := physics.V(13+float64(0.35*float64(2*column-row)), 0.3+float64(0.6*float64(row)))
					b.Add("crate"+strconv.Itoa(n+1), physics.BodyDef{Position: at, Mass: 10}, physics.Box(0.6, 0.6))
				}
			}
		},
	}
}

// addPlanks hinges planks along a parabola, which is nearly the curve that they hang in.
func addPlanks(b Builder, banks physics.Body) {
	hinge := func(i int) physics.Vec {
		t := float64(2*i-bridgePlanks) / bridgePlanks
		return physics.V(float64(t*bridgeHalf), float64(bridgeSag*(float64(t*t)-1))-0.12)
	}
	last := banks
	for i := range bridgePlanks {
		from, span := hinge(i), hinge(i+1).Sub(hinge(i))
		plank := b.Add("plank"+strconv.Itoa(i+1), physics.BodyDef{Position: from.AddScaled(span, 0.5), Mass: 40, LinearDrag: 0.5},
			physics.Capsule(span.Scale(-0.5), span.Scale(0.5), 0.12).WithFriction(0.9))
		b.AddJoint(physics.RevoluteJoint{A: last, B: plank, Anchor: from})
		last = plank
	}
	b.AddJoint(physics.RevoluteJoint{A: last, B: banks, Anchor: hinge(bridgePlanks)})
}

// addCar makes a car that drives to the right until something stalls it.
func addCar(b Builder, at physics.Vec) {
	hull := physics.Polygon(points(-1.5, -0.2, 1.55, -0.2, 1.55, 0.1, 0.8, 0.28, -1.5, 0.28)...).Rounded(0.08)
	cabin := physics.Polygon(points(-1.2, 0.3, 0.6, 0.3, 0.15, 0.8, -0.95, 0.8)...).Rounded(0.08).WithDensity(0.2)
	car := b.Add("car", physics.BodyDef{Position: at, Mass: 400}, cabin, hull)
	for i, x := range []float64{-0.95, 0.95} {
		axle := at.Add(physics.V(x, -0.45))
		wheel := b.Add("wheel"+strconv.Itoa(i+1), physics.BodyDef{Position: axle, Mass: 30}, physics.Circle(0.4).WithFriction(1))
		b.AddJoint(physics.WheelJoint{
			A: car, B: wheel, Anchor: axle, Axis: physics.V(0, 1),
			Spring: physics.Spring{Hertz: 5, Damping: 0.7}, Limit: physics.Between(-0.2, 0.2),
			Motor: physics.Motor{Speed: -9, MaxForce: 350},
		})
	}
}
