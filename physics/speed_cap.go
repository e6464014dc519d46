package physics

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// SetSpeedCap changes [BodyDef.MaxSpeed] and [BodyDef.MaxSpin]. Zero is no limit.
func (w *World) SetSpeedCap(b Body, maxSpeed, maxSpin float64) error {
	var k check.Values
	k.ZeroOrPositive("the most speed", maxSpeed)
	k.ZeroOrPositive("the most spin", maxSpin)
	_, err := w.checked(b, k)
	if err == nil {
		w.store.Caps.Set(b.index(), store.SpeedCap{Speed: maxSpeed, Spin: maxSpin})
	}
	return err
}

// speedCaps applies the caps of bodies. The solver knows nothing of them. Velocities are cut before and after it, and
// the travel that a body's own forces added beyond the cap is taken back. Travel that a contact or a joint demands is
// left, or the body would sink into what pushes it.
type speedCaps struct {
	driven []ownTravel // by row, for capped bodies that something constrains
	jobs   struct{ cut, note pool.Job }
}

// ownTravel bounds what gravity and forces add to a body's travel and turn in a step.
type ownTravel struct {
	travel Vec
	turn   float64
}

// capAt returns the cap of an awake row, or false if it has none or is not dynamic.
func (w *World) capAt(row record.Row) (store.SpeedCap, bool) {
	limit := w.store.Caps.Of(w.store.Env.Body[row])
	return limit, limit != store.SpeedCap{} && w.store.BodyAt(row).Kind == store.Dynamic
}

// capPushes cuts the velocities that the user has set, before anything looks along them.
func (w *World) capPushes() {
	if w.store.Caps.Count() > 0 {
		w.store.Workers.Run(w.store.Chunks.Count, w.caps.jobs.cut)
	}
}

func (w *World) capPushesIn(chunk, _ int) {
	for row, end := w.store.Chunks.Range(chunk); row < end; row++ {
		if limit, ok := w.capAt(record.Row(row)); ok {
			w.cutVelocity(record.Row(row), limit)
		}
	}
}

// cutVelocity holds a row to its cap. A body that has to be held is not at rest, however slow it is.
func (w *World) cutVelocity(row record.Row, limit store.SpeedCap) {
	c := &w.store.Env.Columns
	if v := w.store.Velocity(row); limit.Speed > 0 && v.LenSq() > limit.Speed*limit.Speed {
		v = v.Scale(limit.Speed / v.Len())
		c.VX[row], c.VY[row], c.Still[row] = v.X, v.Y, 0
	}
	if limit.Spin > 0 && math.Abs(c.Spin[row]) > limit.Spin {
		c.Spin[row], c.Still[row] = math.Copysign(limit.Spin, c.Spin[row]), 0
	}
}

// noteOwnTravel comes before the solve, which clears the forces.
func (w *World) noteOwnTravel() {
	if w.store.Caps.Count() > 0 {
		w.caps.driven = buffer.Sized(w.caps.driven, w.store.Chunks.Rows)
		w.store.Workers.Run(w.store.Chunks.Count, w.caps.jobs.note)
	}
}

func (w *World) noteOwnTravelIn(chunk, _ int) {
	c := &w.store.Env
	first, end := w.store.Chunks.Range(chunk)
	for row, dtSq := record.Row(first), c.Dt*c.Dt; row < record.Row(end); row++ {
		if _, ok := w.capAt(row); ok && c.Flying[row] == 0 {
			acceleration := w.store.GravityOn(row).AddScaled(V(c.ForceX[row], c.ForceY[row]), c.InvMass[row])
			w.caps.driven[row] = ownTravel{acceleration.Scale(dtSq), c.Torque[row] * c.InvInertia[row] * dtSq}
		}
	}
}

// capMotion holds a chunk's bodies to their caps after the solve.
func (w *World) capMotion(chunk int) {
	if w.store.Caps.Count() == 0 {
		return
	}
	first, end := w.store.Chunks.Range(chunk)
	for row := record.Row(first); row < record.Row(end); row++ {
		if limit, ok := w.capAt(row); ok && !w.isRunaway(row) {
			if w.cutVelocity(row, limit); w.store.BodyAt(row).Flags&store.Jointed == 0 {
				w.cutTravel(row, limit)
			}
		}
	}
}

// cutTravel moves and turns a body back along its path.
func (w *World) cutTravel(row record.Row, limit store.SpeedCap) {
	c := &w.store.Env
	free, own := c.Flying[row] != 0, &w.caps.driven[row]
	moved := w.store.Center(row).Sub(w.store.StartOf(row))
	if excess := moved.Len() - float64(limit.Speed*c.Dt); limit.Speed > 0 && excess > 0 {
		along := moved.Unit()
		if !free {
			excess = num.Smaller(excess, num.Larger(own.travel.Dot(along), 0))
		}
		center := w.store.Center(row).AddScaled(along, -excess)
		c.X[row], c.Y[row] = center.X, center.Y
	}
	if excess := math.Abs(c.Turn[row]) - float64(limit.Spin*c.Dt); limit.Spin > 0 && excess > 0 {
		sign := math.Copysign(1, c.Turn[row])
		if !free {
			excess = num.Smaller(excess, num.Larger(own.turn*sign, 0))
		}
		back := float64(-sign * excess)
		rotation := w.store.Rotation(row).Mul(geom.Rotation(back)) // the next step renormalises it
		c.Cos[row], c.Sin[row], c.Turn[row] = rotation.Cos, rotation.Sin, c.Turn[row]+back
	}
}
