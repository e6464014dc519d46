package physics

import (
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// ballast is inertia without weight, which a fluid lends to a light body for one part of a step. Only the solver sees it.
type ballast struct {
	body                record.BodyIndex
	invMass, invInertia float64 // with the ballast, and during a solve the body's own
}

// swapBallast comes before and after a solve. It exchanges the bodies' own masses for those with ballast.
func (w *World) swapBallast() {
	c := &w.store.Env.Columns
	for i := range w.ballast {
		if b := &w.ballast[i]; w.store.IsAwake(b.body) {
			row := w.store.Row(b.body)
			c.InvMass[row], c.InvInertia[row], b.invMass, b.invInertia = b.invMass, b.invInertia, c.InvMass[row], c.InvInertia[row]
		}
	}
}

// loadBallast also cancels the weight that the solver would give the ballast.
func (w *World) loadBallast() {
	w.swapBallast()
	env := &w.store.Env
	for _, b := range w.ballast {
		if w.store.IsAwake(b.body) {
			row := w.store.Row(b.body)
			lift := w.store.GravityOn(row).Scale(num.InverseOrZero(b.invMass) - num.InverseOrZero(env.InvMass[row]))
			env.ForceX[row], env.ForceY[row], env.HasForces = env.ForceX[row]+lift.X, env.ForceY[row]+lift.Y, 1
		}
	}
}
