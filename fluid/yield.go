package fluid

import (
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// A body that is lighter than the layer of particles on it would be shaken apart by their pressure, each substep overshooting
// the last. So the pressures are those that remain once the body has yielded to them. With J the gradient of a contact as
// a force and a torque, W the body's inverse mass, V a particle's area and k its stiffness:
//
//	Δu = h g + W Σ h V p' J    p' = p - n k h J·Δu
//
// A particle that lies on n bodies is split among them, and has the mean of their p'. So each body's equations are its own.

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

// yielding is the equations for one body's Δu. They are linear while no p' changes sign, and say that a convex function is least.
// So Newton's method with a line search always settles.
type yielding struct {
	give     twist // W
	free     twist // Δu with no pressure
	rows     [3]twist
	right    twist
	guess    twist
	solution twist // of the linear equations at the guess

	share, slope float64 // in the line search: how far from the guess to the solution, and the function's slope there
}

// solve uses Cramer's rule. The determinant is at least 1.
func (y *yielding) solve() {
	a, b, c := y.rows[1].cross(y.rows[2]), y.rows[2].cross(y.rows[0]), y.rows[0].cross(y.rows[1])
	determinant := max(y.rows[0].dot(a), 1)
	for i := range y.solution {
		y.solution[i] = twist{a[i], b[i], c[i]}.dot(y.right) / determinant
	}
}

// add adds a presser's term. Scale is h V.
func (y *yielding) add(p *presser, scale float64) {
	for row, give := range y.give {
		gain := float64(give * p.jacobian[row] * scale)
		y.right[row] += float64(gain * p.pressure)
		y.rows[row] = y.rows[row].addScaled(p.jacobian, gain*p.look)
	}
}

func (y *yielding) step() twist { return y.solution.addScaled(y.guess, -1) }

// presser is a particle on a dynamic body.
type presser struct {
	contacts        []contact
	particle, owner int32
	jacobian        twist
	sharers         float64 // n
	look            float64 // n k h
	pressure        float64 // p, or k times the strain if that is below 0
	borne           float64 // p', as its body's last solution has it
}

// after returns p' for some Δu. It may be below 0.
func (p *presser) after(change twist) float64 {
	return p.pressure - float64(p.look*p.jacobian.dot(change))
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
			if b.contacts++; b.ballast.ownInvMass == 0 {
				continue
			}
			moment, stiffness := c.arm.Cross(c.gradient), f.columns.Stiffness[c.particle]
			b.ballast.linear, b.ballast.angular = b.ballast.linear+float64(stiffness*c.gradient.LenSq()), b.ballast.angular+float64(stiffness*moment*moment)
			if last := len(list) - 1; last < 0 || list[last].particle != c.particle || list[last].owner != c.owner {
				pressure := f.columns.Pressure[c.particle]
				if pressure == 0 { // it still stops a body that would be flung into it
					pressure = min(0, stiffness*f.columns.Strain[c.particle])
				}
				list = append(list, presser{contacts: f.chunks[i].contacts[k:k], particle: c.particle, owner: c.owner, pressure: pressure})
			}
			p := &list[len(list)-1]
			p.contacts, p.jacobian = p.contacts[:len(p.contacts)+1], p.jacobian.addScaled(twist{c.gradient.X, c.gradient.Y, moment}, 1)
		}
	}
	for first, end := 0, 0; first < len(list); first = end {
		for end < len(list) && list[end].particle == list[first].particle {
			end++
		}
		for k, sharers := first, float64(end-first); k < end; k++ {
			list[k].sharers, list[k].look = sharers, sharers*f.columns.Stiffness[list[k].particle]*f.columns.H
		}
	}
	for i := range bodies {
		f.lendBallast(&bodies[i])
	}
	f.solids.pressers = list
	return list
}

// letBodiesYield comes between Press and Push.
func (f *Fluid) letBodiesYield() {
	const wholeSteps, mostRounds = 3, 12
	columns, bodies, h, pressers := &f.columns, f.solids.bodies, f.columns.H, f.listPressers()
	for i := range bodies {
		b := &bodies[i]                                                 // whose impulse so far is that of seepage
		fall := h * b.invMass * num.InverseOrZero(b.ballast.ownInvMass) // since ballast has no weight
		free := Vec{X: columns.GravityX, Y: columns.GravityY}.Scale(fall).AddScaled(b.impulse, b.invMass)
		b.yielding = yielding{give: twist{b.invMass, b.invMass, b.invInertia}, free: twist{free.X, free.Y, b.angularImpulse * b.invInertia}}
	}
	for round := 0; !f.solveYielding() && round < mostRounds; round++ {
		f.improveGuesses(round < wholeSteps)
	}
	for k := range pressers {
		columns.Pressure[pressers[k].particle] = 0
	}
	for k := range pressers {
		pressure := &columns.Pressure[pressers[k].particle]
		*pressure += max(0, pressers[k].borne) / pressers[k].sharers
		columns.Shared.Pressure[pressers[k].particle] = float32(min(*pressure*columns.PressureScale, record.MostSharedPressure))
	}
	// A body bears exactly what its equations have. The least difference would fling a very light one.
	for _, p := range pressers {
		for k := range p.contacts {
			p.contacts[k].excess = p.borne - columns.Pressure[p.particle]
		}
	}
	for i := range bodies {
		if b := &bodies[i]; !b.awake {
			b.invMass, b.invInertia = 0, 0
		}
	}
}

// solveYielding solves with the pressers that are above 0 at the guess, and reports whether those are the right ones.
func (f *Fluid) solveYielding() (isSettled bool) {
	bodies, pressers := f.solids.bodies, f.solids.pressers
	for i := range bodies {
		y := &bodies[i].yielding
		y.rows, y.right = [3]twist{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, y.free
	}
	for k := range pressers {
		p, y := &pressers[k], &bodies[pressers[k].owner].yielding
		if p.after(y.guess) > 0 {
			y.add(p, f.columns.H*f.spacing*f.spacing)
		}
	}
	for i := range bodies {
		bodies[i].yielding.solve()
	}
	isSettled = true
	for k := range pressers {
		p, y := &pressers[k], &bodies[pressers[k].owner].yielding
		wasIn, after := p.after(y.guess) > 0, p.after(y.solution)
		p.borne, isSettled = after*float64(num.OneIf(wasIn)), isSettled && wasIn == (after > 0)
	}
	return isSettled
}

// improveGuesses moves each body's guess to its solution, or by bisection to the best place on the way.
func (f *Fluid) improveGuesses(isWhole bool) {
	const finest = 1.0 / 4096
	bodies, pressers, scale := f.solids.bodies, f.solids.pressers, f.columns.H*f.spacing*f.spacing
	for i := range bodies {
		bodies[i].yielding.share = 1
	}
	for width := 0.5; !isWhole && width >= finest; width /= 2 {
		for i := range bodies {
			y := &bodies[i].yielding
			step := y.step()
			y.slope = 0
			for axis, change := range y.guess.addScaled(step, y.share-width).addScaled(y.free, -1) {
				y.slope += float64(step[axis] * change * num.InverseOrZero(y.give[axis]))
			}
		}
		for k := range pressers {
			p, y := &pressers[k], &bodies[pressers[k].owner].yielding
			y.slope -= float64(scale * max(0, p.after(y.guess.addScaled(y.step(), y.share-width))) * p.jacobian.dot(y.step()))
		}
		for i := range bodies {
			if y := &bodies[i].yielding; y.slope > 0 {
				y.share -= width
			}
		}
	}
	for i := range bodies {
		y := &bodies[i].yielding
		y.guess = y.guess.addScaled(y.step(), y.share)
	}
}
