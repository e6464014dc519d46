package bench

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// naiveCorrection is the share of an overlap that one step removes.
const naiveCorrection = 0.2

// naiveBody is a disc or an axis-aligned box. It does not rotate.
type naiveBody struct {
	position geom.Vec
	half     geom.Vec // Half the size; both are the radius of a disc.
	disc     bool
	velocity geom.Vec
	force    geom.Vec // Acts for one step.
	mass     float64  // 0 is static.
}

func (b *naiveBody) inverseMass() float64 {
	if b.mass == 0 {
		return 0
	}
	return 1 / b.mass
}

// naiveWorld is the textbook engine, written plainly and fairly: a slice of structs, and a test
// of every pair. A step is move, collide, confine. It is the baseline, so it must stay free of
// both cleverness and waste.
type naiveWorld struct {
	bodies      []naiveBody
	gravity     geom.Vec
	bounds      physics.Bounds
	restitution float64
	damping     float64 // The share of its velocity that a body keeps each step.
}

func (w *naiveWorld) move(dt float64) {
	for i := range w.bodies {
		b := &w.bodies[i]
		if b.mass == 0 {
			continue
		}
		acceleration := w.gravity.AddScaled(b.force, 1/b.mass)
		b.velocity = b.velocity.AddScaled(acceleration, dt).Scale(w.damping)
		b.position = b.position.AddScaled(b.velocity, dt)
		b.force = geom.Vec{}
	}
}

func (w *naiveWorld) collide() {
	bodies := w.bodies
	for i := range bodies {
		a := &bodies[i]
		for j := i + 1; j < len(bodies); j++ {
			b := &bodies[j]
			offset := b.position.Sub(a.position)
			if a.disc && b.disc {
				if reach := a.half.X + b.half.X; offset.LenSq() >= reach*reach {
					continue
				}
			} else if math.Abs(offset.X) >= a.half.X+b.half.X || math.Abs(offset.Y) >= a.half.Y+b.half.Y {
				continue
			}
			w.resolve(a, b)
		}
	}
}

// resolve bounces a pair that overlaps and approaches, and pushes it apart.
func (w *naiveWorld) resolve(a, b *naiveBody) {
	if a.mass == 0 && b.mass == 0 {
		return
	}
	normal, depth := naiveOverlap(a, b)
	approach := b.velocity.Sub(a.velocity).Dot(normal)
	if depth <= 0 || approach > 0 {
		return
	}
	inverseA, inverseB := a.inverseMass(), b.inverseMass()
	impulse := normal.Scale(-(1 + w.restitution) * approach / (inverseA + inverseB))
	a.velocity = a.velocity.AddScaled(impulse, -inverseA)
	b.velocity = b.velocity.AddScaled(impulse, inverseB)

	push := normal.Scale(naiveCorrection * depth / (inverseA + inverseB))
	a.position = a.position.AddScaled(push, -inverseA)
	b.position = b.position.AddScaled(push, inverseB)
}

// naiveOverlap returns the normal from a to b and the depth along it. A disc meets a box as the
// square around it.
func naiveOverlap(a, b *naiveBody) (normal geom.Vec, depth float64) {
	offset, reach := b.position.Sub(a.position), a.half.Add(b.half)
	if a.disc && b.disc && offset != (geom.Vec{}) {
		return offset.Unit(), reach.X - offset.Len()
	}
	depthX, depthY := reach.X-math.Abs(offset.X), reach.Y-math.Abs(offset.Y)
	if depthX < depthY {
		return geom.V(math.Copysign(1, offset.X), 0), depthX
	}
	return geom.V(0, math.Copysign(1, offset.Y)), depthY
}

// confine reflects dynamic bodies off the walls.
func (w *naiveWorld) confine() {
	walls := &w.bounds
	for i := range w.bodies {
		b := &w.bodies[i]
		if b.mass == 0 {
			continue
		}
		low, high := walls.Min.Add(b.half), walls.Max.Sub(b.half)
		w.reflect(walls.MinX, low.X, 1, &b.position.X, &b.velocity.X)
		w.reflect(walls.MaxX, high.X, -1, &b.position.X, &b.velocity.X)
		w.reflect(walls.MinY, low.Y, 1, &b.position.Y, &b.velocity.Y)
		w.reflect(walls.MaxY, high.Y, -1, &b.position.Y, &b.velocity.Y)
	}
}

// reflect keeps one coordinate on the inward (+1 or -1) side of limit.
func (w *naiveWorld) reflect(side physics.Side, limit, inward float64, position, velocity *float64) {
	if side != physics.Wall || (*position-limit)*inward >= 0 {
		return
	}
	*position = limit
	if *velocity*inward < 0 {
		*velocity *= -w.restitution
	}
}
