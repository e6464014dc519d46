package solver

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

const (
	// baseStrain is the strain that is allowed in an island of up to baseContacts. More contacts cost more
	// to stiffen and each shows less, so the allowance grows with the fourth root of their number.
	baseStrain, baseContacts = 0.005, 10
	// bucklingStrain, over the square of its slenderness, is what is allowed in a tower: a fifth of the
	// strain at which Euler's column gives way under its own weight.
	bucklingStrain = 0.4
	// agitationShare adds to the allowed overlap this share of the distance that bodies move past each other in a step.
	agitationShare = 1.0
	// releaseShare is the share of the allowed strain under which an island gives up a refinement.
	releaseShare = 0.5
	// maxTurn is the angle, in radians, through which a joint's lever arm may turn in a substep.
	maxTurn = 0.2
	// worstStrains is how many times the allowed strain one contact of a small island may have.
	worstStrains = 5
	// smallIsland is the most bodies that are stiffened for one contact, or against a motor, which may be of any strength.
	smallIsland = 64
)

// loadSummary is the statistics of an island, or of a fragment of one, from which its refinement is chosen.
// A strain is the overlap that a contact's load would cause without refinement, divided by the contact's scale.
type loadSummary struct {
	root      record.Row // of its fragment
	bodies    float64
	weight    float64  // Σ |force| on the bodies
	low, high geom.Vec // the bounds of their centres: X is across gravity, and Y along it
	velocity  geom.Vec // Σ v
	speedSq   float64  // Σ |v|²
	countdown float64  // the sum of their countdowns

	// Of the articulations' joints.
	joints        float64
	leverSpin     float64 // the fastest turning of a lever arm, in radians a second
	force, torque float64 // the sums over their motors and springs

	// Of the contacts that bear a load.
	contacts     float64
	scale        float64       // Σ scale
	rootStrain   float64       // Σ sqrt(strain)
	virial       float64       // Σ force scale
	virialStrain float64       // Σ force scale strain
	most         float64       // strain
	worst        contactStrain // the one with the greatest force times strain
}

type contactStrain struct{ force, strain float64 }

func (s *contactStrain) keepWorse(other contactStrain) {
	if other.force*other.strain > s.force*s.strain {
		*s = other
	}
}

func (t *loadSummary) add(u *loadSummary) {
	t.bodies, t.weight, t.velocity, t.speedSq = t.bodies+u.bodies, t.weight+u.weight, t.velocity.Add(u.velocity), t.speedSq+u.speedSq
	t.low, t.high = geom.V(min(t.low.X, u.low.X), min(t.low.Y, u.low.Y)), geom.V(max(t.high.X, u.high.X), max(t.high.Y, u.high.Y))
	t.countdown += u.countdown
	t.worst.keepWorse(u.worst)
	t.most = max(t.most, u.most)
	t.joints, t.leverSpin, t.force, t.torque = t.joints+u.joints, max(t.leverSpin, u.leverSpin), t.force+u.force, t.torque+u.torque
	t.contacts, t.scale, t.rootStrain = t.contacts+u.contacts, t.scale+u.scale, t.rootStrain+u.rootStrain
	t.virial, t.virialStrain = t.virial+u.virial, t.virialStrain+u.virialStrain
}

func (t *loadSummary) addBody(weight float64, place, velocity geom.Vec, countdown float64) {
	t.bodies, t.weight, t.velocity, t.speedSq = t.bodies+1, t.weight+weight, t.velocity.Add(velocity), t.speedSq+velocity.LenSq()
	t.low = geom.V(num.Smaller(place.X, t.low.X), num.Smaller(place.Y, t.low.Y))
	t.high = geom.V(num.Larger(place.X, t.high.X), num.Larger(place.Y, t.high.Y))
	t.countdown += countdown
}

func (t *loadSummary) addContact(force, scale, strain float64) {
	const maxStrain = 16 // so that one crushed crumb counts for little among many
	virial, capped := float64(force*scale), num.Smaller(strain, maxStrain)
	t.contacts, t.scale, t.rootStrain = t.contacts+1, t.scale+scale, t.rootStrain+math.Sqrt(capped)
	t.virial, t.virialStrain = t.virial+virial, t.virialStrain+float64(virial*strain)
	t.most = num.Larger(strain, t.most)
	t.worst.keepWorse(contactStrain{force, capped})
}

func (t *loadSummary) addJoint(env *record.Env, e record.Edge, perImpulse float64) {
	frame := &env.JointFrames[e.Index()]
	arms := [2]geom.Vec{geom.V(frame.ArmAX, frame.ArmAY), geom.V(frame.ArmBX, frame.ArmBY)}
	var relative geom.Vec
	for side, end := range [2]record.End{e.A, e.B} {
		if relative = relative.Neg(); end >= 0 {
			// A wheel on its axle has no lever. One as long as the radius of gyration counts in full.
			lever := min(arms[side].LenSq()*env.InvInertia[end]/env.InvMass[end], 1)
			t.leverSpin, relative = max(t.leverSpin, math.Abs(env.Spin[end])*math.Sqrt(math.Sqrt(lever))), relative.Add(geom.V(env.VX[end], env.VY[end]))
		}
	}
	if gap := geom.V(frame.GapX, frame.GapY); e.Kind() == record.Distance && gap.LenSq() > arms[0].LenSq()+arms[1].LenSq() {
		t.leverSpin = max(t.leverSpin, math.Abs(relative.Cross(gap))/gap.LenSq())
	}
	if t.joints++; e.Kind() != record.Hinge {
		impulses := &env.JointImpulses[e.Index()]
		t.force += float64(perImpulse * math.Abs(impulses.Linear.Motor+impulses.Linear.Spring))
		t.torque += float64(perImpulse * math.Abs(impulses.Angular.Motor+impulses.Angular.Spring))
	}
}

// spinRatio returns (a lever arm's turn in a substep / maxTurn)². It is squared so that, as with strain, each
// refinement divides it by 4. It is 0 if the joints are a small part of the island.
func (t *loadSummary) spinRatio(env *record.Env) float64 {
	const maxExcess, bodiesPerJoint = 1 << 10, 8
	if t.bodies > bodiesPerJoint*t.joints {
		return 0
	}
	excess := t.leverSpin * env.H / maxTurn
	return min(excess*excess, maxExcess)
}

// nextCountdown returns an island's countdown for this step. It starts from the mean of its bodies' countdowns,
// so that a small refined island does not slow down a large one that it joins.
func (t *loadSummary) nextCountdown(maxLevel refinement, env *record.Env) float64 {
	countdown := math.Round(t.countdown / t.bodies)
	before, level := levelAt(countdown), refinement(0)
	for excess := max(t.strainRatio(env), t.spinRatio(env)); level < maxLevel && (excess > 1 || level < before && excess > releaseShare); level++ {
		excess /= 4
	}
	if level >= before {
		return float64(level) * heldSteps
	}
	spare := float64(before - level)
	return min(max(countdown-spare, 0), float64(maxLevel)*heldSteps)
}

// strainRatio returns an island's strain divided by what is allowed.
//
// The strain is the greater of two means: one weighted by load, which detects a light body under a heavy one, and
// one by count, which detects small bodies on a large one. Only as much load counts as weight and motors could
// cause, since no stiffness helps bodies that are confined in too small a space.
func (t *loadSummary) strainRatio(env *record.Env) float64 {
	// Neither mean is more than the worst strain, and no island is more slender than its contacts are many.
	if height := num.Larger(t.contacts, 1); !(t.virial > 0) || t.most < releaseShare*baseStrain && t.most*height*height < releaseShare*bucklingStrain {
		return 0
	}
	scale, byCount := t.scale/t.contacts, t.rootStrain/t.contacts
	extent := t.high.Sub(t.low)
	if env.Gravity == 0 || env.Load > env.Gravity { // forces may press it any way
		extent.Y = max(extent.X, extent.Y)
	}
	height := min(extent.Y/scale+1, t.contacts) // in bodies
	const impactLoad = 2                        // in weights
	weight := t.weight
	if t.bodies <= smallIsland {
		weight += t.force + t.torque/scale
	}
	strain := max(t.virialStrain/t.virial, byCount*byCount)
	if t.bodies <= smallIsland {
		// A crumb that bears only itself does not count.
		strain = max(strain, t.worst.strain*t.worst.force/max(t.worst.force, t.weight/t.bodies)/worstStrains)
	}
	strain *= min(impactLoad*weight*height*scale/t.virial, 1)

	slenderness := height / max(t.contacts/(3*height), 1)
	allowed := min(baseStrain*math.Sqrt(math.Sqrt(max(t.contacts/baseContacts, 1))), bucklingStrain/(slenderness*slenderness))
	agitation := math.Sqrt(max(t.speedSq/t.bodies-t.velocity.Scale(1/t.bodies).LenSq(), 0)) // the standard deviation of velocity
	allowed += agitationShare * agitation * env.Dt / scale
	return strain / allowed
}
