package bench

import (
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func naiveDisc(position, velocity geom.Vec, mass float64) naiveBody {
	return naiveBody{position: position, velocity: velocity, mass: mass, half: geom.V(0.5, 0.5), disc: true}
}

func naiveBox(position, velocity geom.Vec, mass float64) naiveBody {
	return naiveBody{position: position, velocity: velocity, mass: mass, half: geom.V(0.5, 0.5)}
}

func TestNaiveMoveAppliesGravityForceAndDrag(t *testing.T) {
	w := naiveWorld{gravity: geom.V(0, -10), damping: 0.5, bodies: []naiveBody{
		naiveDisc(geom.Vec{}, geom.V(1, 0), 2), naiveDisc(geom.V(5, 5), geom.Vec{}, 0),
	}}
	w.bodies[0].force = geom.V(20, 0)
	w.move(0.1)
	wantVec(t, "velocity", w.bodies[0].velocity, geom.V(1, -0.5))
	wantVec(t, "position", w.bodies[0].position, geom.V(0.1, -0.05))
	wantVec(t, "force left over", w.bodies[0].force, geom.Vec{})
	wantVec(t, "static position", w.bodies[1].position, geom.V(5, 5))
}

// A normal that points from B to A lets approaching bodies pass and glues parting ones together.
func TestNaiveNormalPointsFromAToB(t *testing.T) {
	for _, shape := range []func(geom.Vec, geom.Vec, float64) naiveBody{naiveDisc, naiveBox} {
		for _, toB := range []geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			// Mass 1 at speed 2 meets mass 3 at rest, 0.1 deep, with restitution 0.5.
			w := naiveWorld{restitution: 0.5, bodies: []naiveBody{
				shape(geom.Vec{}, toB.Scale(2), 1), shape(toB.Scale(0.9), geom.Vec{}, 3),
			}}
			w.collide()
			a, b := w.bodies[0], w.bodies[1]
			wantVec(t, "A's velocity", a.velocity, toB.Scale(-0.25))
			wantVec(t, "B's velocity", b.velocity, toB.Scale(0.75))
			wantVec(t, "A's position", a.position, toB.Scale(-0.015))
			wantVec(t, "B's position", b.position, toB.Scale(0.905))

			w.collide()
			if w.bodies[0] != a || w.bodies[1] != b {
				t.Errorf("a parting pair changed: %+v", w.bodies)
			}
		}
	}
}

func TestNaiveNormalOfDiscsAndOfBoxes(t *testing.T) {
	at := geom.V(0.48, 0.64)
	for _, c := range []struct {
		a, b   naiveBody
		normal geom.Vec
		depth  float64
	}{
		{naiveDisc(geom.Vec{}, geom.Vec{}, 1), naiveDisc(at, geom.Vec{}, 1), geom.V(0.6, 0.8), 0.2},
		{naiveBox(geom.Vec{}, geom.Vec{}, 1), naiveBox(at, geom.Vec{}, 1), geom.V(0, 1), 0.36},
		{naiveDisc(at, geom.Vec{}, 1), naiveDisc(at, geom.Vec{}, 1), geom.V(0, 1), 1},
	} {
		normal, depth := naiveOverlap(&c.a, &c.b)
		wantVec(t, "normal", normal, c.normal)
		wantNear(t, "depth", depth, c.depth, 1e-12)
	}
}

// Two inverse masses of zero would divide by zero.
func TestNaiveSkipsTwoStaticBodies(t *testing.T) {
	a, b := naiveBox(geom.Vec{}, geom.Vec{}, 0), naiveBox(geom.V(0.5, 0), geom.Vec{}, 0)
	w := naiveWorld{bodies: []naiveBody{a, b}}
	w.collide()
	if w.bodies[0] != a || w.bodies[1] != b {
		t.Errorf("static bodies changed: %+v", w.bodies)
	}
}

func TestNaiveBoundsMoveOnlyDynamicBodies(t *testing.T) {
	bounds := physics.Walled(geom.Vec{}, geom.V(10, 10))
	bounds.MaxY = physics.Open
	w := naiveWorld{bounds: bounds, restitution: 0.5, bodies: []naiveBody{
		naiveBox(geom.V(5, -0.5), geom.Vec{}, 0),
		naiveBox(geom.V(0.2, 0.3), geom.V(-2, 1), 1),
		naiveDisc(geom.V(9.9, 12), geom.V(4, 3), 1),
	}}
	w.confine()
	wantVec(t, "the floor's position", w.bodies[0].position, geom.V(5, -0.5))
	wantVec(t, "position in the corner", w.bodies[1].position, geom.V(0.5, 0.5))
	wantVec(t, "velocity in the corner", w.bodies[1].velocity, geom.V(1, 1))
	wantVec(t, "position above the open side", w.bodies[2].position, geom.V(9.5, 12))
	wantVec(t, "velocity above the open side", w.bodies[2].velocity, geom.V(-2, 3))
}
