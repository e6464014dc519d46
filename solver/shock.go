package solver

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// A contact's soft row knows only the masses of its own two bodies. When a heavy body strikes a light one that lies
// on the floor, the impulse builds up over many substeps, overshoots, and throws the heavy one back. Such an impact is
// called a shock here. It is solved at once as an impactGroup, together with the contacts that support the struck bodies.
//
// A point that does not bounce has a restitution of 0, and may keep the speed that closes its gap in brakingSubsteps:
//
//	u ≥ -leeway = -max(gap, 0) / (brakingSubsteps h)

// shocks lists the contacts that take part in shocks during this step, in one bundle or in the large islands.
type shocks struct {
	shockSearch
	instant
	list []shockContact
}

// shockContact is a contact that takes part in a shock.
type shockContact struct {
	contactID
	strikes bool       // it closes fast; the others only support it
	totals  [2]float64 // the impulses of the step: normal, then tangent
}

// contactID names a contact in a task.
type contactID struct {
	a, b  record.End // in a bundle these are slots, so a static or kinematic end is its stand-in
	index int32
	kind  record.Kind
}

// instant is the time within a step at which contacts are measured.
type instant struct {
	env     *record.Env
	between bool    // it is between two substeps, before the kick, so the velocities are those in Motions
	elapsed float64 // seconds since the step began, if between
}

// motion returns how far an end has moved, and its velocity.
func (m *instant) motion(end record.End) (now record.Motion) {
	switch env := m.env; {
	case end >= 0:
		if now = env.Motions[end]; !m.between {
			now.VX, now.VY, now.Spin = env.Drives[end].FreeX, env.Drives[end].FreeY, env.Drives[end].FreeSpin
		}
	case end != record.Fixed:
		row := end.KinematicRow()
		now.VX, now.VY, now.Spin = env.VX[row], env.VY[row], env.Spin[row]
		now.DX, now.DY, now.Turn = float64(now.VX*m.elapsed), float64(now.VY*m.elapsed), float64(now.Spin*m.elapsed)
	}
	return now
}

// contactState is a contact as it is in the present substep.
type contactState struct {
	normal             geom.Vec
	gaps, speeds       [2]float64 // by point; a speed is positive while the gap closes
	scale, restitution float64
}

// measure returns the contact's geometry and speeds at an instant.
func (c *contactID) measure(at *instant) (now contactState) {
	env, a, b := at.env, at.motion(c.a), at.motion(c.b)
	moved, closing := geom.V(b.DX-a.DX, b.DY-a.DY), geom.V(a.VX-b.VX, a.VY-b.VY)
	if c.kind < record.ManifoldContact {
		first, second := &env.Discs[c.a], &env.Discs[c.b]
		between := geom.V(env.X[c.b]-env.X[c.a], env.Y[c.b]-env.Y[c.a]).Add(moved)
		between.X -= float64(env.PeriodX * math.Floor(float64(between.X*env.InvPeriodX)+0.5))
		between.Y -= float64(env.PeriodY * math.Floor(float64(between.Y*env.InvPeriodY)+0.5))
		now.normal, now.restitution = between.Unit(), max(first.Restitution, second.Restitution)
		now.gaps, now.speeds[0] = [2]float64{between.Len() - first.Radius - second.Radius, record.NoPoint}, closing.Dot(now.normal)
		now.scale = float64(min(first.Radius, second.Radius)*env.ScalePerRadius) + env.GivenScale
		return now
	}
	m := &env.Manifolds[c.index]
	now.normal, now.scale, now.restitution = geom.V(m.NormalX, m.NormalY), float64(m.Scale), float64(m.Restitution)
	for i, p := range [2][3]float32{{m.Gap1, m.ArmA1, m.ArmB1}, {m.Gap2, m.ArmA2, m.ArmB2}} {
		arms := geom.V(float64(p[1]), -float64(p[2]))
		now.gaps[i] = float64(p[0]) + moved.Dot(now.normal) - arms.Dot(geom.V(a.Turn, b.Turn))
		now.speeds[i] = closing.Dot(now.normal) + arms.Dot(geom.V(a.Spin, b.Spin))
	}
	return now
}

// minShockSpeed returns the slowest approach that counts as a shock: the speed of a fall through a hundredth of
// the scale or, with no load, half a scale a second.
func minShockSpeed(env *record.Env, scale float64) float64 {
	return math.Sqrt(minShockSpeedSq(env, scale))
}

func minShockSpeedSq(env *record.Env, scale float64) float64 {
	if env.Load == 0 {
		return scale * scale / 4
	}
	return env.Load * scale * 0.02
}

// closesFast reports, as a step begins, whether a point is fast enough for a shock and will come within braking
// distance during the step.
func (c *contactID) closesFast(at *instant) bool {
	env := at.env
	if !at.between && c.a|c.b >= 0 && c.isSlow(env) {
		return false
	}
	now := c.measure(at)
	for i, speed := range now.speeds {
		if speed > 0 && now.gaps[i] < speed*(env.Dt+float64(brakingSubsteps*env.H)) && speed > minShockSpeed(env, now.scale) {
			return true
		}
	}
	return false
}

// isSlow is a cheap proof that a contact closes at less than minShockSpeed.
func (c *contactID) isSlow(env *record.Env) bool {
	a, b := &env.Drives[c.a], &env.Drives[c.b]
	closing := geom.V(a.FreeX-b.FreeX, a.FreeY-b.FreeY)
	var speedSq, scale float64
	if c.kind < record.ManifoldContact {
		speedSq, scale = closing.LenSq(), float64(num.Smaller(env.Discs[c.a].Radius, env.Discs[c.b].Radius)*env.ScalePerRadius)+env.GivenScale
	} else {
		m := &env.Manifolds[c.index]
		spins, along := geom.V(a.FreeSpin, -b.FreeSpin), closing.Dot(geom.V(m.NormalX, m.NormalY))
		speeds := geom.V(along+num.Wide(m.ArmA1, m.ArmB1).Dot(spins), along+num.Wide(m.ArmA2, m.ArmB2).Dot(spins))
		speedSq, scale = speeds.LenSq(), float64(m.Scale)
	}
	return speedSq < 0.99*minShockSpeedSq(env, scale)
}

// isLoaded reports whether the contact pushed in the last step's last substep.
func (c *contactID) isLoaded(env *record.Env) bool {
	if c.kind < record.ManifoldContact {
		return env.DiscImpulses[c.index].Normal > 0
	}
	return env.ManifoldImpulses[c.index].Normal1+env.ManifoldImpulses[c.index].Normal2 > 0
}

func (k *shocks) add(id contactID, strikes bool) {
	k.list = buffer.Extended(k.list, len(k.list)+1)
	k.list[len(k.list)-1] = shockContact{contactID: id, strikes: strikes}
}

// brakingSubsteps is the least time, in substeps, in which a shock lets a gap close. The soft rows brake for a gap
// that would close within one, so at 2 they have nothing left to do.
const brakingSubsteps = 2

// propagateShocks solves the listed contacts as impacts. It comes before a substep's bounces.
func (s *Solver) propagateShocks(v visit, k *shocks) {
	contacts, w := k.list, &v.scratch.impacts
	if len(contacts) == 0 {
		return
	}
	w.list = buffer.Sized(w.list, len(contacts))
	for i := range contacts {
		contacts[i].describe(&w.list[i], &k.instant)
	}
	s.resolveImpacts(&v)
}

// describe fills in the Impact that stands for the contact at an instant.
func (c *shockContact) describe(impact *record.Impact, at *instant) {
	env, now := at.env, c.measure(at)
	if c.kind < record.ManifoldContact {
		discImpact(impact, env, record.Slot(c.a), record.Slot(c.b), now.normal)
	} else {
		*impact = env.ManifoldImpact(c.kind, c.index)
	}
	impact.A, impact.B, impact.TotalNormal, impact.TotalTangent = c.a, c.b, c.totals[:1], c.totals[1:]
	bounces := c.strikes && max(now.speeds[0], now.speeds[1]) > env.BounceThreshold(now.scale, now.restitution)
	if !bounces {
		impact.Restitution = 0
	}
	for i, gap := range now.gaps {
		closing, speed := record.NearlyClosing, now.speeds[i]
		switch ahead := gap - float64(0.5*env.H*speed); {
		case gap > record.NoPoint/2, bounces && (speed <= 0 || ahead >= tuning.ImpactSlack*now.scale):
			closing = record.NotClosing
		case bounces:
			if ahead < 0 {
				closing = record.Closes
			}
		default:
			impact.Leeway[i] = max(gap, 0) * env.InvH / brakingSubsteps
			if c.strikes && speed > max(impact.Leeway[i], minShockSpeed(env, now.scale)/4) {
				closing = record.Closes
			}
		}
		impact.Closing[i] = closing
	}
}

// finish adds the shocks' impulses to the totals that the kernels have stored, and empties the list.
func (k *shocks) finish() {
	env := k.env
	for i := range k.list {
		c := &k.list[i]
		normal, tangent := float32(c.totals[0]), float32(c.totals[1])
		if c.kind < record.ManifoldContact {
			kept := &env.DiscImpulses[c.index]
			kept.TotalNormal, kept.TotalTangent = kept.TotalNormal+normal, kept.TotalTangent+tangent
		} else {
			kept := &env.ManifoldImpulses[c.index]
			kept.TotalNormal, kept.TotalTangent = kept.TotalNormal+normal, kept.TotalTangent+tangent
		}
	}
	k.list = k.list[:0]
}
