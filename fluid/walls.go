package fluid

import (
	"math"

	"github.com/jostle/jostle/internal/num"
)

// addWalls adds a chunk's contacts to the sums that Measure has left.
func (f *Fluid) addWalls(c *chunk) {
	clear(c.ashore[:])
	for k := range c.contacts {
		i, gradient := c.contacts[k].particle, c.contacts[k].gradient
		c.ashore[i%chunkSize/64] |= 1 << (i % 64)
		f.columns.Pressure[i] += c.contacts[k].density
		before := Vec{X: f.columns.SumX[i], Y: f.columns.SumY[i]}
		sum := before.Add(gradient)
		f.columns.SumX[i], f.columns.SumY[i], f.columns.Stiffness[i] = sum.X, sum.Y, max(0, f.columns.Stiffness[i]+(sum.LenSq()-before.LenSq()))
	}
}

// followWalls moves a chunk's contacts with their bodies, and notes the strain that the walls add.
func (f *Fluid) followWalls(c *chunk) {
	for k := range c.contacts {
		t := &c.contacts[k]
		relative := f.velocity(int(t.particle))
		if b := &f.solids.bodies[t.owner]; f.solids.moving && b.awake {
			t.point, t.normal = b.pose.Apply(t.localPoint), b.pose.Rotation.Apply(t.localNormal)
			relative = relative.Sub(b.velocity.AddScaled(t.arm.Perp(), b.spin))
		}
		f.columns.Rate[t.particle] += relative.Dot(t.gradient)
	}
}

// pressWalls comes before Move. Each wall takes the pressure of its particles, and pushes them back.
func (f *Fluid) pressWalls(c *chunk) {
	columns, area := &f.columns, float64(f.spacing*f.spacing)
	for k := range c.contacts {
		t := &c.contacts[k]
		push := float64(columns.H * (columns.Pressure[t.particle] + t.excess))
		v := f.velocity(int(t.particle)).AddScaled(t.gradient, -push*columns.InvDensity[t.particle])
		columns.VX[t.particle], columns.VY[t.particle], t.impulse = v.X, v.Y, t.impulse.AddScaled(t.gradient, push*area)
	}
}

// meetWalls follows Move. It gives the walls their share of viscosity, and keeps the particles out of them.
func (f *Fluid) meetWalls(c *chunk) {
	columns, invArea, h, dampingScale := &f.columns, 1/(f.spacing*f.spacing), f.columns.H, wallDamping/f.columns.Modulus
	for k := range c.contacts {
		t := &c.contacts[k]
		i, b := t.particle, &f.solids.bodies[t.owner]
		p, wall := f.position(int(i)), Vec{}
		if b.awake {
			wall = b.velocityAt(t.point)
		}
		lack := t.leastGap - p.AddScaled(wall, -h).Sub(t.point).Dot(t.normal)
		damping := num.Smaller(t.grip+float64(dampingScale*t.density*columns.Pressure[i]), 0.5)
		if lack <= 0 && damping == 0 || b.gone {
			continue
		}
		invMass, relative := float64(columns.InvDensity[i]*invArea), f.velocity(int(i)).Sub(wall)
		if lack > 0 {
			if damping = float64(num.OneIf(relative.Dot(t.normal) < 0)); b.invMass > 0 {
				lack = min(lack, mostShove*f.spacing)
			}
			p = p.AddScaled(t.normal, lack)
		}
		impulse := b.brake(t, t.normal, relative, damping, invMass)
		if t.grip > 0 {
			impulse = impulse.Add(b.brake(t, t.normal.Perp(), relative, t.grip, invMass))
		}
		f.setVelocity(i, f.velocity(int(i)).AddScaled(impulse, -invMass))
		columns.X[i], columns.Y[i], t.impulse = p.X, p.Y, t.impulse.Add(impulse)
		t.moment += float64(t.shape.convex.Radius * t.normal.Cross(impulse))
		if lack > 0 && b.invMass == 0 {
			f.clearWedge(c, k)
		}
	}
}

// brake returns the impulse on the body that takes a share of a particle's relative speed along a direction.
func (b *solidBody) brake(t *contact, along, relative Vec, share, invMass float64) Vec {
	if b.invMass > 0 {
		invMass += float64(share * b.give(t.point, along))
	}
	return along.Scale(share * relative.Dot(along) / invMass)
}

// clearWedge follows a move out of a wall. In a sharp corner that may have been into the wall before, and the particle
// then goes to where both gaps are kept.
func (f *Fluid) clearWedge(c *chunk, k int) {
	t := &c.contacts[k]
	if k == 0 || c.contacts[k-1].particle != t.particle {
		return
	}
	before, p, along := &c.contacts[k-1], f.position(int(t.particle)), t.normal.Perp()
	lack, slope := before.leastGap-p.Sub(before.point).Dot(before.normal), along.Dot(before.normal)
	if lack > 0 && f.solids.bodies[before.owner].invMass == 0 && lack < math.Abs(slope)*f.spacing/2 {
		p = p.AddScaled(along, lack/slope)
		f.columns.X[t.particle], f.columns.Y[t.particle] = p.X, p.Y
	}
}

func (f *Fluid) touchesWall(particle int32) bool {
	return f.chunks[particle/chunkSize].ashore[particle%chunkSize/64]>>(particle%64)&1 != 0
}
