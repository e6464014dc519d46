package bench

import (
	"math"

	"github.com/jostle/jostle/physics"
)

// bones are the upright capsules of Box2D's rag doll, without its feet. Each but the first is hinged to an earlier one.
var bones = [...]struct {
	height, halfLength, radius float64
	parent                     int
	hingeHeight                float64
	low, high                  float64 // the hinge's limits, in half turns
	friction                   float64 // the hinge's share of the doll's
}{
	{0.95, 0.02, 0.095, -1, 0, 0, 0, 0},              // hips
	{1.2, 0.135, 0.09, 0, 1, -0.25, 0, 0.5},          // torso
	{1.475, 0.038, 0.075, 1, 1.4, -0.3, 0.1, 0.25},   // head
	{0.775, 0.125, 0.06, 0, 0.9, -0.05, 0.4, 1},      // left thigh
	{0.475, 0.14, 0.045, 3, 0.625, -0.5, -0.02, 0.5}, // left shin
	{0.775, 0.125, 0.06, 0, 0.9, -0.05, 0.4, 1},      // right thigh
	{0.475, 0.14, 0.045, 5, 0.625, -0.5, -0.02, 0.5}, // right shin
	{1.225, 0.125, 0.035, 1, 1.35, -0.1, 0.8, 0.5},   // left upper arm
	{0.975, 0.125, 0.03, 7, 1.1, -0.2, 0.3, 0.1},     // left forearm
	{1.225, 0.125, 0.035, 1, 1.35, -0.1, 0.8, 0.5},   // right upper arm
	{0.975, 0.125, 0.03, 9, 1.1, -0.2, 0.3, 0.1},     // right forearm
}

// doll holds the shape of each bone, since making a shape allocates.
type doll [len(bones)]physics.ShapeDef

func newDoll() *doll {
	var d doll
	for i, b := range bones {
		d[i] = physics.Capsule(physics.V(0, -b.halfLength), physics.V(0, b.halfLength), b.radius).WithFriction(0.2)
	}
	return &d
}

// add stands a rag doll on a point, and fills parts with its bodies. It leaves out the bones that parts
// has no room for. Dolls of one group, which must be negative, do not collide.
func (d *doll) add(world *physics.World, parts []physics.Body, at physics.Vec, group int32) (err error) {
	const friction = 0.05 // N·m
	for i, b := range bones[:len(parts)] {
		shape := d[i].WithFilter(physics.Filter{Group: group})
		parts[i], err = world.Add(physics.BodyDef{Position: at.Add(physics.V(0, b.height))}, shape)
		if err == nil && b.parent >= 0 {
			_, err = world.AddJoint(physics.RevoluteJoint{
				A: parts[b.parent], B: parts[i], Anchor: at.Add(physics.V(0, b.hingeHeight)),
				Limit:  physics.Between(b.low*math.Pi, b.high*math.Pi),
				Motor:  physics.Motor{MaxForce: friction * b.friction},
				Spring: physics.Spring{Hertz: 5, Damping: 0.5},
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
