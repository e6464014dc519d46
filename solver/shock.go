package solver

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// A contact's soft row sees only its own two bodies. When a heavy body strikes a light one that lies on the floor, its
// impulse builds up over many substeps, overshoots, and throws the heavy one back. Such a shock is instead solved at
// once, as a bounce is, together with the contacts that back the struck bodies.

// shocks is one worker's list of the contacts of its bundle that take part.
type shocks struct {
	shockSearch
	moment
	list []shockContact
}

type shockContact struct {
	contactID
	strikes bool       // it closes fast; the others only back it
	totals  [2]float64 // of the step: normal, then tangent
}

// contactID names a contact in a task.
type contactID struct {
	a, b  record.End // or slots
	index int32
	kind  record.Kind
}

// moment is when contacts are measured.
type moment struct {
	env     *record.Env
	between bool    // two substeps, and so before the kick: velocities are those of the Motions
	elapsed float64 // seconds of the step, if between
}

// motion returns how far an end has moved, and its velocity.
func (m *moment) motion(end record.End) (now record.Motion) {
	switch env := m.env; {
	case end >= 0:
		if now = env.Motions[end]; !m.between {
			now.VX, now.VY, now.Spin = env.Drives[end].FreeX, env.Drives[end].FreeY, env.Drives[end].FreeSpin
		}
	case end != record.Fixed:
		row := end.DrivenRow()
		now.VX, now.VY, now.Spin = env.VX[row], env.VY[row], env.Spin[row]
		now.DX, now.DY, now.Turn = float64(now.VX*m.elapsed), float64(now.VY*m.elapsed), float64(now.Spin*m.elapsed)
	}
	return now
}

// contactState is a contact as it is in the present substep.
type contactState struct {
	normal             geom.Vec
	gaps, speeds       [2]float64 // the latter of closing
	scale, restitution float64
}

func (c *contactID) measure(at *moment) (now contactState) {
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

// leastShockSpeed is that of a fall through a hundredth of the scale or, with no gravity, half a scale a second.
func leastShockSpeed(env *record.Env, scale float64) float64 {
	if env.Gravity == 0 {
		return scale / 2
	}
	return math.Sqrt(env.Gravity * scale / 50)
}

// closesFast reports, as a step begins, whether a point comes fast and within braking distance in it.
func (c *contactID) closesFast(at *moment) bool {
	env, now := at.env, c.measure(at)
	for i, speed := range now.speeds {
		if speed > 0 && now.gaps[i] < speed*(env.Dt+float64(brakingSubsteps*env.H)) && speed > leastShockSpeed(env, now.scale) {
			return true
		}
	}
	return false
}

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

// brakingSubsteps is the time in which a gap may close. The soft rows brake for a gap that would close in the next
// substep, so with 2 they find nothing to do.
const brakingSubsteps = 2

// passShocks comes before a substep's bounces.
func (s *Solver) passShocks(v visit, k *shocks) {
	contacts, w := k.list, &v.scratch.impacts
	if len(contacts) == 0 {
		return
	}
	w.list = buffer.Sized(w.list, len(contacts))
	for i := range contacts {
		contacts[i].describe(&w.list[i], &k.moment)
	}
	s.resolveImpacts(&v)
}

func (c *shockContact) describe(impact *record.Impact, at *moment) {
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
			if c.strikes && speed > max(impact.Leeway[i], leastShockSpeed(env, now.scale)/4) {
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
