package solver

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// A contact is a spring whose stiffness is about m/h², where m is the effective mass of its own two bodies and h
// is the substep. A load much heavier than m therefore squashes it. Refinement doubles an island's substeps, which
// makes its contacts four times as stiff, until their strain is small. It is chosen before each step, from the
// last step's impulses.

// refinement is how many times an island's substeps are doubled.
type refinement uint8

// MaxRefinement is the most times that substeps are doubled. It stiffens contacts 65,536 times.
const MaxRefinement = 8

// A change of stiffness jolts a loaded island, so it gives up a refinement only after it has not needed it for
// heldSteps. The column record.Columns.Refinement is that countdown, of heldSteps for each doubling.
const (
	heldSteps = 30
	// MaxCountdown is the largest value of the countdown.
	MaxCountdown = MaxRefinement * heldSteps
)

// levelAt returns the refinement that a countdown stands for.
func levelAt(countdown float64) refinement {
	return refinement((uint32(countdown) + heldSteps - 1) / heldSteps)
}

// refinements is a bit set of refinements.
type refinements uint16

func (r refinements) each(yield func(refinement) bool) {
	for ; r != 0 && yield(refinement(bits.TrailingZeros16(uint16(r)))); r &= r - 1 {
	}
}

// refiner is the state for choosing refinements.
type refiner struct {
	envs      [MaxRefinement]record.Env // by refinement, from 1
	refined   bool                      // some row may have a refinement
	summaryOf []uint16                  // by a fragment's root row: its index in its chunk's summaries
	changed   []bool                    // by chunk: a row's refinement has changed

	// The arguments of Refine, for the workers.
	maxLevel    refinement
	omega       float64
	reviewLarge bool
	forcesLoad  bool
}

func (s *Solver) refinementOf(row record.Row) refinement { return levelAt(s.env.Refinement[row]) }

func (s *Solver) envOf(level refinement) *record.Env {
	if level == 0 {
		return s.env
	}
	return &s.envs[level-1]
}

// Refine follows Plan. It chooses each island's refinement, up to maxLevel, and plans again if any changes.
// omega is the frequency of an unrefined contact, in radians a second. forcesLoad says whether applied forces
// count as load, as weight does. Large islands change slowly, so skipLarge leaves them out while nothing is refined.
func (s *Solver) Refine(maxLevel int, omega float64, forcesLoad, skipLarge bool) {
	if !s.refined && (s.bundleLevels|s.subdomainLevels == 0 || maxLevel == 0 || s.env.Gravity == 0 && !forcesLoad && len(s.articulations.All) == 0) {
		return
	}
	s.maxLevel, s.omega, s.forcesLoad, s.reviewLarge = refinement(maxLevel), omega, forcesLoad, !skipLarge || s.refined
	if !s.reviewLarge && s.bundleLevels == 0 {
		return
	}
	s.summaryOf, s.changed = buffer.Sized(s.summaryOf, s.chunks.Rows), buffer.Sized(s.changed, s.chunks.Count)
	s.workers.Run(s.chunks.Count, s.jobs.summarise)
	for _, m := range s.merged {
		if s.reviewLarge || !s.isLarge(s.Island(m.b)) {
			s.summaryAt(s.Island(m.b)).add(s.summaryAt(m.b))
		}
	}
	s.workers.Run(s.chunks.Count, s.jobs.refine)
	changed := false
	s.refined = false
	for i := range s.plans {
		changed, s.refined = changed || s.changed[i], s.refined || s.plans[i].refined
	}
	if changed {
		s.Plan(s.edges, s.changed)
	}
}

func (s *Solver) summaryAt(fragment record.Row) *loadSummary {
	return &s.plans[s.chunks.Of(fragment)].summaries[s.summaryOf[fragment]]
}

// reviewedRows returns the rows of a chunk whose islands are looked at in this step.
func (s *Solver) reviewedRows(p *chunkPlan) rowSet {
	if s.reviewLarge {
		return p.members
	}
	return p.members.minus(&p.inSubdomain)
}

// summariseChunk makes a loadSummary of each of a chunk's fragments.
func (s *Solver) summariseChunk(chunk, worker int) {
	p, env, first := &s.plans[chunk], s.env, chunk*s.chunks.Size
	rows, summaries := s.reviewedRows(p), buffer.Sized(p.summaries, max(p.fragments+p.crossingOnly, s.chunks.Size/8))[:0]
	gravity := geom.V(env.GravityX, env.GravityY)
	down := cmp.Or(gravity.Unit(), geom.V(0, -1))
	for i := range rows.each {
		row := record.Row(first + i)
		fragment := s.fragment(row)
		if fragment == row {
			s.summaryOf[row], summaries = uint16(len(summaries)), append(summaries, loadSummary{root: row, low: geom.V(math.Inf(1), math.Inf(1)), high: geom.V(math.Inf(-1), math.Inf(-1))})
		}
		t, at, velocity := &summaries[s.summaryOf[fragment]], geom.V(env.X[row], env.Y[row]), geom.V(env.VX[row], env.VY[row])
		weight, place := gravity.Scale(env.GravityScale[row]/env.InvMass[row]), geom.V(at.Cross(down), at.Dot(down))
		if s.forcesLoad {
			weight = weight.Add(geom.V(env.ForceX[row], env.ForceY[row]))
		}
		t.addBody(weight.Len(), place, velocity, env.Refinement[row])
	}
	if p.summaries = summaries; len(summaries) == 0 {
		return
	}
	expected := &s.scratch[worker].expected
	perImpulse, perStiffness := env.WarmScale*env.InvH, 1/(s.omega*s.omega)
	for _, e := range s.edges[chunk] {
		own := uint32(int(e.A) - first)
		if own >= uint32(s.chunks.Size) {
			own = uint32(int(e.B) - first)
		}
		if own >= uint32(s.chunks.Size) || rows.count(own) == 0 {
			continue
		}
		t := &summaries[s.summaryOf[s.fragment(record.Row(first)+record.Row(own))]]
		if e.Kind() < record.DiscContact {
			if e.Kind() != record.Lock && s.articulations.owns(e) {
				t.addJoint(env, e, perImpulse)
			}
			continue
		}
		impulse, scale, invMass := s.contactSpring(e)
		load := contactLoad{
			summary: t, force: impulse * perImpulse, scale: scale, strainPerForce: invMass * perStiffness / scale,
		}
		if heavy, weight := s.restingWeight(e, scale); weight > 0 {
			expected.add(load, heavy, weight, s.chunks.Rows)
		} else {
			load.count(0)
		}
	}
	expected.distribute()
}

// contactSpring returns a contact's normal impulse in the last substep, its scale, and the inverse of the mass
// that its spring is tuned for. That is 0 for a contact of an articulation, which is taken as rigid.
func (s *Solver) contactSpring(e record.Edge) (impulse, scale, invMass float64) {
	env := s.env
	if e.Kind() < record.ManifoldContact {
		scale = float64(min(env.Discs[e.A].Radius, env.Discs[e.B].Radius)*env.ScalePerRadius) + env.GivenScale
		return float64(env.DiscImpulses[e.Index()].Normal), scale, env.InvMass[e.A] + env.InvMass[e.B]
	}
	kept := &env.ManifoldImpulses[e.Index()]
	impulse, scale = float64(kept.Normal1+kept.Normal2), float64(env.Manifolds[e.Index()].Scale)
	switch {
	case min(e.A, e.B) >= 0:
		invMass = env.InvMass[e.A] + env.InvMass[e.B]
	case !s.articulations.owns(e):
		invMass = env.InvMass[max(e.A, e.B)] * env.Anchored.Leak / env.Anchored.Rate * env.Contact.Rate / env.Contact.Leak
	}
	return impulse, scale, invMass
}

// refineChunk gives a chunk's rows the refinements of their islands.
func (s *Solver) refineChunk(chunk, _ int) {
	p := &s.plans[chunk]
	first, end := s.chunks.Range(chunk)
	levels, rows := s.env.Refinement[first:end], s.reviewedRows(p)
	changed, refined := false, false
	island, level := record.Row(-1), 0.0
	for i := range rows.each {
		if next := s.Island(record.Row(first + i)); next != island {
			island, level = next, s.summaryAt(next).nextCountdown(s.maxLevel, s.env)
		}
		changed, refined, levels[i] = changed || levelAt(levels[i]) != levelAt(level), refined || level > 0, level
	}
	for i := 0; i < len(levels) && s.refined; i++ { // a body with no constraint loses its refinement
		levels[i] *= float64(p.members.count(uint32(i)))
	}
	s.changed[chunk], p.refined = changed, refined
}
