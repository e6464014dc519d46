package fluid

import "github.com/jostle/jostle/internal/record"

// A body that a joint or a contact holds does not yield as yield.go expects. If it is very light, the particles would sink into it,
// and their strain would go off later. So such a body borrows inertia from the particles on it, about half of theirs, and the
// solver moves it as if it were that heavy. It borrows no weight, so nothing changes at rest. The momentum that the loan takes up
// in a substep goes back to those particles.
//
// A sleeping body is treated as held, though nothing moves it. Otherwise the pressures on it would jump as it fell asleep, and wake it.

// mostSoftening bounds h² V Σ k J² over a held body's mass or inertia, in the terms of yield.go.
const mostSoftening = 2

// ballast is a body's loan.
type ballast struct {
	ownInvMass, ownInvInertia float64
	linear, angular           float64 // the sums of k J² over its contacts
	mass                      float64 // that was borrowed for the last substep
	before                    Vec     // the velocity then
}

// lendBallast sets a body's masses for a substep, once its contacts are summed.
func (f *Fluid) lendBallast(b *solidBody) {
	l := &b.ballast
	if l.ownInvMass == 0 || b.gone {
		return
	}
	scale := f.columns.H * f.columns.H * f.spacing * f.spacing / mostSoftening
	b.invMass, b.invInertia = min(l.ownInvMass, 2/(scale*l.linear)), min(l.ownInvInertia, 1/(scale*l.angular)) // the first sum is over two axes
	if b.invMass == l.ownInvMass && b.invInertia == l.ownInvInertia {
		return
	}
	if b.awake && !f.engine.IsHeld(record.BodyIndex(b.body.Index())) {
		b.invMass, b.invInertia = l.ownInvMass, l.ownInvInertia
		return
	}
	if b.awake {
		l.mass, l.before = 1/b.invMass-1/l.ownInvMass, b.velocity
	}
}

// repayBallast follows a substep of the world, once the bodies have been read.
func (f *Fluid) repayBallast() {
	c, bodies, owed := &f.columns, f.solids.bodies, false
	for i := range bodies {
		owed = owed || bodies[i].ballast.mass > 0
	}
	for i := 0; owed && i < len(f.chunks); i++ {
		for k := range f.chunks[i].contacts {
			t := &f.chunks[i].contacts[k]
			if b := &bodies[t.owner]; b.ballast.mass > 0 {
				impulse := b.velocity.Sub(b.ballast.before).Scale(b.ballast.mass / float64(b.contacts))
				f.setVelocity(t.particle, f.velocity(int(t.particle)).AddScaled(impulse, c.InvDensity[t.particle]/(f.spacing*f.spacing)))
				load := &f.rest.loads[t.owner]
				load.now = load.now.addScaled(twist{impulse.X, impulse.Y, 0}, -1/f.clock.dt)
			}
		}
	}
	for i := range bodies {
		bodies[i].ballast.mass = 0
	}
}
