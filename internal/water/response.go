package water

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// The solver holds a force constant for a step, which would be unstable for a light floater or a strong drag. So water
// takes a step of backward Euler, linearised. With K the stiffness of buoyancy, C the drag, F all forces as the step
// begins and λ the impulses of constraints:
//
//	(M + dt² K) u = M v                                the surface slows the body at once
//	(M + dt² K + dt C) (v' - u) = dt F(u) + λ          and then it moves as if it were heavier
//
// Neither changes a state of rest, so draughts and tensions are exact at any step. K and C are replaced by diagonal
// matrices that are no smaller. Where a body would plunge or leap in one step, the K of its waterline is too small,
// and a line search finds that of the whole move.

const (
	// softness is the dt² K/M below which no move needs a search, and by which a search may fall short.
	softness = 0.01
	// searchRounds is how often the search halves its bracket.
	searchRounds = 6
)

// mode is a body's motion in heave, which is along gravity, or in roll.
type mode struct {
	mass         float64 // or inertia; 0 if the body cannot turn
	speed, force float64 // the force leaves out drag
	stiffness    float64 // dt² K
}

// response is a body's step in water, as it is worked out.
type response struct {
	row         record.Row
	pose        geom.Pose
	up, across  geom.Vec
	gravity     float64
	force       geom.Vec // all but drag
	start       immersion
	heave, roll mode
}

// lift returns the force and torque of buoyancy.
func (r *response) lift(m *immersion) (force, torque float64) {
	return float64(r.gravity * m.displaced.total), float64(r.gravity * m.displaced.first.Dot(r.across))
}

// respond applies water to one body.
func (ps *Pools) respond(g *gauge, b *nearBody) {
	env, row := &ps.store.Env, b.row
	gravity, dt := ps.store.GravityOn(row), env.Dt
	r := response{row: row, pose: ps.store.MassPose(row), up: cmp.Or(gravity.Unit().Neg(), geom.V(0, 1)), gravity: gravity.Len()}
	r.across = r.up.Perp().Neg()
	ps.gaugeBody(g, row, r.pose, r.across)
	r.start = g.immersion
	b.invMass, b.invInertia, b.wet, b.current = env.InvMass[row], env.InvInertia[row], g.area.total > 0, g.current()

	mass, inertia := 1/b.invMass, num.InverseOrZero(b.invInertia)
	force, velocity := geom.V(env.ForceX[row], env.ForceY[row]).AddScaled(gravity, mass), ps.store.Velocity(row)
	lift, torque := r.lift(&r.start)
	r.force, torque = force.AddScaled(r.up, lift), torque+env.Torque[row]
	r.heave, r.roll = mode{mass: mass, speed: velocity.Dot(r.up), force: r.force.Dot(r.up)}, mode{mass: inertia, speed: env.Spin[row], force: torque}

	fall, gyration, line := float64(r.gravity*dt*dt), math.Sqrt(inertia/mass), &r.start.waterline
	heave, roll := diagonal(line[0], line[1], line[2]+r.start.displaced.first.Dot(r.up), gyration)
	r.heave.stiffness, r.roll.stiffness = float64(fall*heave), float64(fall*roll)
	widest := 2 * b.reach * b.densest * fall // the most that dt² K can be in heave
	if !b.wet || widest > softness*mass || inertia > 0 && widest*b.reach*b.reach > 12*softness*inertia {
		ps.stiffen(g, &r)
	}
	if b.wet || r.heave.stiffness > 0 {
		r.drive(env)
	}
}

// drive slows the body, and sets the forces and masses with which the solver takes it through the step.
func (r *response) drive(env *record.Env) {
	row, mass, inertia, drag := r.row, r.heave.mass, r.roll.mass, r.start.drag
	if drag.total > 0 { // a small wet patch resists turning as the whole body would, or a light ball would roll on it like a wheel
		drag.second = max(drag.second, drag.first.LenSq()/drag.total+drag.total*inertia/mass)
	}
	velocity, spin := geom.V(env.VX[row], env.VY[row]).AddScaled(r.up, r.heave.slowed()-r.heave.speed), r.roll.slowed()
	force := r.force.Add(r.start.push).AddScaled(velocity, -drag.total).AddScaled(drag.first.Perp(), -spin)
	torque := r.roll.force + r.start.twist - drag.first.Cross(velocity) - float64(drag.second*spin)

	linear, angular := diagonal(drag.total, drag.first.Len(), drag.second, math.Sqrt(inertia/mass))
	swayMass := mass + float64(env.Dt*linear)
	heaveMass, rollMass := swayMass+r.heave.stiffness, inertia+float64(env.Dt*angular)+r.roll.stiffness
	if env.Flying[row] != 0 { // scaling the forces does as well as adding mass, and can tell the directions apart
		acceleration := force.Dot(r.up) / heaveMass
		// If the body turns back, drag was reckoned on its way back, so on the whole it must not go the other way.
		if speed := velocity.Dot(r.up); speed*(speed+float64(env.Dt*acceleration)) < 0 {
			if excess := float64(2*speed) + float64(env.Dt*acceleration); excess*speed > 0 {
				velocity, acceleration = velocity.AddScaled(r.up, -excess), acceleration+excess/env.Dt
			}
		}
		force = r.up.Scale(acceleration*mass).AddScaled(r.across, force.Dot(r.across)*mass/swayMass)
		torque *= inertia * num.InverseOrZero(rollMass)
	} else {
		if mass, env.InvMass[row] = heaveMass, 1/heaveMass; inertia > 0 {
			env.InvInertia[row] = 1 / rollMass
		}
	}
	force = force.AddScaled(r.up, r.gravity*mass) // the solver adds the weight again
	env.VX[row], env.VY[row], env.Spin[row] = velocity.X, velocity.Y, spin
	env.ForceX[row], env.ForceY[row], env.Torque[row] = force.X, force.Y, torque
}

// diagonal returns a diagonal matrix that is no smaller than zero or than [linear coupling; coupling angular].
// The length shares the coupling between the two, and is 0 for a body that cannot turn.
func diagonal(linear, coupling, angular, length float64) (float64, float64) {
	if length == 0 {
		return max(linear, 0), 0
	}
	coupling = math.Abs(coupling)
	return max(linear+coupling/length, 0), max(angular+float64(coupling*length), 0)
}

// slowed returns u.
func (m *mode) slowed() float64 {
	if m.stiffness == 0 {
		return m.speed
	}
	return m.speed * m.mass / (m.mass + m.stiffness)
}

// move returns how far backward Euler would take a free body with no drag.
func (m *mode) move(dt float64) float64 {
	if m.mass == 0 {
		return float64(dt * m.speed)
	}
	return dt * (float64(m.mass*m.speed) + float64(dt*m.force)) / (m.mass + m.stiffness)
}

// stiffen raises K if buoyancy would resist the body's move by more than K says. Multiplying M + dt² K by a factor
// divides the move by it, so it searches for the factor that its own move calls for.
func (ps *Pools) stiffen(g *gauge, r *response) {
	low, high := 1.0, ps.factorFor(g, r, 1)
	if high > 1+softness { // a shorter move may call for more, if the whole one ends deep under water
		for i := 0; i < searchRounds && ps.factorFor(g, r, high) > high; i++ {
			low, high = high, 4*high
		}
	}
	for i := 0; i < searchRounds && high > low*(1+softness); i++ {
		if middle := math.Sqrt(low * high); ps.factorFor(g, r, middle) > middle {
			low = middle
		} else {
			high = middle
		}
	}
	if high > 1 {
		r.heave.stiffness += float64((high - 1) * (r.heave.mass + r.heave.stiffness))
		r.roll.stiffness += float64((high - 1) * (r.roll.mass + r.roll.stiffness))
	}
}

// factorFor returns the factor that a move calls for, when it is divided by another: q·(M q - dt² ΔF) / q·(M + dt² K) q.
func (ps *Pools) factorFor(g *gauge, r *response, divisor float64) float64 {
	dt := ps.store.Env.Dt
	rise, turn := r.heave.move(dt)/divisor, r.roll.move(dt)/divisor
	inert := float64(r.heave.mass*rise*rise) + float64(r.roll.mass*turn*turn)
	expected := inert + float64(r.heave.stiffness*rise*rise) + float64(r.roll.stiffness*turn*turn)
	// A move that is lost in the rounding of the position says nothing.
	if least := 1e-11 * (r.pose.Position.Len() + math.Sqrt(r.start.area.total)); !(inert > r.heave.mass*least*least) {
		return 1
	}
	ps.gaugeBody(g, r.row, geom.Pose{Position: r.pose.Position.AddScaled(r.up, rise), Rotation: geom.Rotation(turn).Mul(r.pose.Rotation)}, r.across)
	force, torque := r.lift(&r.start)
	newForce, newTorque := r.lift(&g.immersion)
	work := float64((force-newForce)*rise) + float64((torque-newTorque)*turn)
	return (inert + float64(dt*dt*work)) / expected
}
