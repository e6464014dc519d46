package fluid

import (
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// A body that is lighter than the layer of particles on it would be shaken apart by their pressure, each substep overshooting
// the last. So the pressures are those that remain once the body has yielded to them. With J the gradient of a contact as
// a force and a torque, W the body's inverse mass, V a particle's area and k its stiffness:
//
//	Δu = h g + W Σ h V p' J    p' = p - k h J·Δu

// twist is a velocity and a spin, or an impulse and its moment.
type twist [3]float64

func (a twist) dot(b twist) float64 {
	return float64(a[0]*b[0]) + float64(a[1]*b[1]) + float64(a[2]*b[2])
}

func (a twist) addScaled(b twist, by float64) twist {
	return twist{a[0] + float64(b[0]*by), a[1] + float64(b[1]*by), a[2] + float64(b[2]*by)}
}

func (a twist) cross(b twist) twist {
	return twist{float64(a[1]*b[2]) - float64(a[2]*b[1]), float64(a[2]*b[0]) - float64(a[0]*b[2]), float64(a[0]*b[1]) - float64(a[1]*b[0])}
}

// yielding is the equations for one body's Δu.
type yielding struct {
	rows   [3]twist
	change twist // the right side, and then the solution
}

// solve uses Cramer's rule. The determinant is at least 1.
func (y *yielding) solve() {
	a, b, c := y.rows[1].cross(y.rows[2]), y.rows[2].cross(y.rows[0]), y.rows[0].cross(y.rows[1])
	determinant, right := max(y.rows[0].dot(a), 1), y.change
	for i := range y.change {
		y.change[i] = twist{a[i], b[i], c[i]}.dot(right) / determinant
	}
}

// presser is a particle that presses on a dynamic body, through one contact or more.
type presser struct {
	particle, owner int32
	jacobian        twist
	look            float64 // k h
	relief          float64 // p - p'
	isShared        bool    // the one before is the same particle, on another body
	isActive        bool    // p' is above 0
}

// listPressers also counts each body's contacts, and lends ballast.
func (f *Fluid) listPressers() []presser {
	list, bodies := f.solids.pressers[:0], f.solids.bodies
	for i := range bodies {
		bodies[i].contacts, bodies[i].ballast.linear, bodies[i].ballast.angular = 0, 0, 0
	}
	for i := range f.chunks {
		for k := range f.chunks[i].contacts {
			c := &f.chunks[i].contacts[k]
			b := &bodies[c.owner]
			if b.contacts++; b.ballast.isHeld {
				moment, stiffness := c.arm.Cross(c.gradient), f.columns.Stiffness[c.particle]
				b.ballast.linear, b.ballast.angular = b.ballast.linear+float64(stiffness*c.gradient.LenSq()), b.ballast.angular+float64(stiffness*moment*moment)
			}
			if b.ballast.ownInvMass == 0 || f.columns.Pressure[c.particle] == 0 {
				continue
			}
			follows := len(list) > 0 && list[len(list)-1].particle == c.particle
			if !follows || list[len(list)-1].owner != c.owner {
				list = append(list, presser{particle: c.particle, owner: c.owner, look: f.columns.Stiffness[c.particle] * f.columns.H, isShared: follows, isActive: true})
			}
			j := &list[len(list)-1].jacobian
			*j = twist{j[0] + c.gradient.X, j[1] + c.gradient.Y, j[2] + c.arm.Cross(c.gradient)}
		}
	}
	for i := range bodies {
		f.lendBallast(&bodies[i])
	}
	f.solids.pressers = list
	return list
}

// letBodiesYield comes between Press and Push. A pressure cannot fall below 0, so it solves again without those that would,
// until none changes sides.
func (f *Fluid) letBodiesYield() {
	const mostRounds = 12
	columns, bodies, h, pressers := &f.columns, f.solids.bodies, f.columns.H, f.listPressers()
	unrelieved := func(k int) float64 { // the pressure, less what other bodies take off it
		pressure := columns.Pressure[pressers[k].particle]
		if pressers[k].isShared {
			pressure -= pressers[k-1].relief
		}
		if k+1 < len(pressers) && pressers[k+1].isShared {
			pressure -= pressers[k+1].relief
		}
		return max(pressure, 0)
	}
	for round, changed := 0, true; changed && round < mostRounds; round++ {
		for i := range bodies {
			b := &bodies[i]                                                 // whose impulse so far is that of seepage
			fall := h * b.invMass * num.InverseOrZero(b.ballast.ownInvMass) // since ballast has no weight
			change := Vec{X: columns.GravityX, Y: columns.GravityY}.Scale(fall).AddScaled(b.impulse, b.invMass)
			b.yielding = yielding{[3]twist{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, twist{change.X, change.Y, b.angularImpulse * b.invInertia}}
		}
		for k := range pressers {
			if p := &pressers[k]; p.isActive {
				bodies[p.owner].addPresser(p, unrelieved(k), h*f.spacing*f.spacing)
			}
		}
		for i := range bodies {
			bodies[i].yielding.solve()
		}
		changed = false
		for k := range pressers {
			p, pressure := &pressers[k], unrelieved(k)
			relief := float64(p.look * p.jacobian.dot(bodies[p.owner].yielding.change))
			changed = changed || p.isActive != (relief < pressure) || p.isShared && round < 2
			p.relief, p.isActive = min(relief, pressure), relief < pressure
		}
	}
	for k := range pressers {
		pressure := &columns.Pressure[pressers[k].particle]
		*pressure = max(0, *pressure-pressers[k].relief)
		columns.Shared.Pressure[pressers[k].particle] = float32(min(*pressure*columns.PressureScale, record.MostSharedPressure))
	}
	for i := range bodies {
		if b := &bodies[i]; !b.awake {
			b.invMass, b.invInertia = 0, 0
		}
	}
}

// addPresser adds a term to a body's equations. Scale is h V.
func (b *solidBody) addPresser(p *presser, pressure, scale float64) {
	for row, give := range [...]float64{b.invMass, b.invMass, b.invInertia} {
		gain := float64(give * p.jacobian[row] * scale)
		b.yielding.change[row] += float64(gain * pressure)
		for column, j := range p.jacobian {
			b.yielding.rows[row][column] += float64(gain * p.look * j)
		}
	}
}
