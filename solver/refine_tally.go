package solver

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

const (
	// fewStrain is the overlap, as a share of their scale, that is allowed among up to fewContacts. More
	// contacts cost more to stiffen and each shows less, so it grows with the fourth root of their number.
	fewStrain, fewContacts = 0.005, 10
	// bucklingStrain, over the square of its slenderness, is what is allowed in a tower: a fifth of the
	// strain at which Euler's column gives way under its own weight.
	bucklingStrain = 0.4
	// churnShare is the share of the way that bodies move past each other in a step that they may also overlap.
	churnShare = 1.0
	// keptShare is the share of the allowed strain under which an island gives up a refinement.
	keptShare = 0.5
	// mostTurn is the radians through which a joint's lever may turn in a substep.
	mostTurn = 0.2
	// worstStrains is how many times the allowed strain one contact of a small island may have.
	worstStrains = 5
	// smallIsland is the most bodies that are stiffened for one contact, or against a motor, which may be of any strength.
	smallIsland = 64
)

// tally sums up an island, or part of one. A strain is the overlap that a contact's load would make without
// refinement, over its scale.
type tally struct {
	root      record.Row // of its fragment
	bodies    float64
	weight    float64  // the sum of the sizes of the forces on them
	low, high geom.Vec // of their centres, across gravity and along it
	velocity  geom.Vec
	speedSq   float64
	held      float64 // the sum of their refinements' counts

	// Of the machines' joints.
	joints        float64
	whirl         float64 // the fastest turning of a lever, in radians a second
	force, torque float64 // the sums over their motors and springs

	// Of the contacts that bear a load.
	contacts     float64
	scale        float64
	rootStrain   float64
	virial       float64 // force times scale
	virialStrain float64
	worst        squeeze // the one with the greatest force times strain
}

type squeeze struct{ force, strain float64 }

func (s *squeeze) keepWorse(other squeeze) {
	if other.force*other.strain > s.force*s.strain {
		*s = other
	}
}

func (t *tally) add(u *tally) {
	t.bodies, t.weight, t.velocity, t.speedSq = t.bodies+u.bodies, t.weight+u.weight, t.velocity.Add(u.velocity), t.speedSq+u.speedSq
	t.low, t.high = geom.V(min(t.low.X, u.low.X), min(t.low.Y, u.low.Y)), geom.V(max(t.high.X, u.high.X), max(t.high.Y, u.high.Y))
	t.held += u.held
	t.worst.keepWorse(u.worst)
	t.joints, t.whirl, t.force, t.torque = t.joints+u.joints, max(t.whirl, u.whirl), t.force+u.force, t.torque+u.torque
	t.contacts, t.scale, t.rootStrain = t.contacts+u.contacts, t.scale+u.scale, t.rootStrain+u.rootStrain
	t.virial, t.virialStrain = t.virial+u.virial, t.virialStrain+u.virialStrain
}

func (t *tally) addContact(force, scale, strain float64) {
	const mostStrain = 16 // so that one crushed crumb counts for little among many
	virial := float64(force * scale)
	t.contacts, t.scale, t.rootStrain = t.contacts+1, t.scale+scale, t.rootStrain+math.Sqrt(min(strain, mostStrain))
	t.virial, t.virialStrain = t.virial+virial, t.virialStrain+float64(virial*strain)
	t.worst.keepWorse(squeeze{force, min(strain, mostStrain)})
}

func (t *tally) addJoint(env *record.Env, e record.Edge, perImpulse float64) {
	frame := &env.JointFrames[e.Index()]
	arms := [2]geom.Vec{geom.V(frame.ArmAX, frame.ArmAY), geom.V(frame.ArmBX, frame.ArmBY)}
	var closing geom.Vec
	for side, end := range [2]record.End{e.A, e.B} {
		if closing = closing.Neg(); end >= 0 {
			// A wheel on its axle has no lever. One as long as the radius of gyration counts in full.
			lever := min(arms[side].LenSq()*env.InvInertia[end]/env.InvMass[end], 1)
			t.whirl, closing = max(t.whirl, math.Abs(env.Spin[end])*math.Sqrt(math.Sqrt(lever))), closing.Add(geom.V(env.VX[end], env.VY[end]))
		}
	}
	if gap := geom.V(frame.GapX, frame.GapY); e.Kind() == record.Distance && gap.LenSq() > arms[0].LenSq()+arms[1].LenSq() {
		t.whirl = max(t.whirl, math.Abs(closing.Cross(gap))/gap.LenSq())
	}
	if t.joints++; e.Kind() != record.Hinge {
		kept := &env.JointImpulses[e.Index()]
		t.force += float64(perImpulse * math.Abs(kept.Linear.Motor+kept.Linear.Spring))
		t.torque += float64(perImpulse * math.Abs(kept.Angular.Motor+kept.Angular.Spring))
	}
}

// overwhirl returns the square of the turn of a lever in a substep, over that of what is allowed. A machine that
// is a small part of its island does not speak for it.
func (t *tally) overwhirl(env *record.Env) float64 {
	const mostExcess, bodiesPerJoint = 1 << 10, 8
	if t.bodies > bodiesPerJoint*t.joints {
		return 0
	}
	excess := t.whirl * env.H / mostTurn
	return min(excess*excess, mostExcess)
}

// hold returns the count of an island's refinement for this step. It goes by the mean of its bodies' counts,
// so a small island that joins a large one does not slow that.
func (t *tally) hold(most refinement, env *record.Env) float64 {
	held := math.Round(t.held / t.bodies)
	before, level := levelAt(held), refinement(0)
	for excess := max(t.overstrain(env), t.overwhirl(env)); level < most && (excess > 1 || level < before && excess > keptShare); level++ {
		excess /= 4
	}
	if level >= before {
		return float64(level) * heldSteps
	}
	spare := float64(before - level)
	return min(max(held-spare, 0), float64(most)*heldSteps)
}

// overstrain returns an island's strain, over what is allowed.
//
// Its strain is the greater of two means: by load, which sees a light body under a heavy one, and by count,
// which sees small bodies on a large one. Only as much of the load counts as weight and motors could cause,
// since no stiffness helps against a room that is too small.
func (t *tally) overstrain(env *record.Env) float64 {
	if !(t.virial > 0) {
		return 0
	}
	scale, byCount := t.scale/t.contacts, t.rootStrain/t.contacts
	extent := t.high.Sub(t.low)
	if env.Gravity == 0 { // forces may press it any way
		extent.Y = max(extent.X, extent.Y)
	}
	storeys := min(extent.Y/scale+1, t.contacts)
	const impactLoad = 2 // in weights
	weight := t.weight
	if t.bodies <= smallIsland {
		weight += t.force + t.torque/scale
	}
	strain := max(t.virialStrain/t.virial, byCount*byCount)
	if t.bodies <= smallIsland {
		// A crumb that bears only itself does not count.
		strain = max(strain, t.worst.strain*t.worst.force/max(t.worst.force, t.weight/t.bodies)/worstStrains)
	}
	strain *= min(impactLoad*weight*storeys*scale/t.virial, 1)

	slenderness := storeys / max(t.contacts/(3*storeys), 1)
	allowed := min(fewStrain*math.Sqrt(math.Sqrt(max(t.contacts/fewContacts, 1))), bucklingStrain/(slenderness*slenderness))
	churn := math.Sqrt(max(t.speedSq/t.bodies-t.velocity.Scale(1/t.bodies).LenSq(), 0))
	allowed += churnShare * churn * env.Dt / scale
	return strain / allowed
}
