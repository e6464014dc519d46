package solver

import (
	"cmp"
	"math"
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// A contact is a spring of about the stiffness m/h², for the mass m of its own two bodies and the substep h.
// An island whose weight would strain its contacts too much has its substeps doubled until it does not.
// The choice is made from the last step's impulses, before each step.

// refinement is how many times an island's substeps are doubled.
type refinement uint8

// MaxRefinement is the most. It stiffens contacts 65,536 times.
const MaxRefinement = 8

// A change of stiffness jolts a loaded island, so it gives up a refinement only after it has not needed
// it for heldSteps. The column record.Columns.Refinement counts those steps down: it holds up to
// heldSteps for each refinement.
const (
	heldSteps = 30
	// MaxHeld is the most that the column holds.
	MaxHeld = MaxRefinement * heldSteps
)

func levelAt(held float64) refinement { return refinement((uint32(held) + heldSteps - 1) / heldSteps) }

// refinements is a set of them.
type refinements uint16

func (r refinements) each(yield func(refinement) bool) {
	for ; r != 0 && yield(refinement(bits.TrailingZeros16(uint16(r)))); r &= r - 1 {
	}
}

// refiner is the memory for choosing.
type refiner struct {
	envs    [MaxRefinement]record.Env // for the refinements above none
	refined bool                      // a row may have one
	tallyOf []uint16                  // at the root of a fragment: its place in its patch's tallies
	changed []bool                    // by chunk

	most       refinement
	omega      float64 // of an unrefined contact
	tilesToo   bool
	forcesLoad bool
}

func (s *Solver) refinementOf(row record.Row) refinement { return levelAt(s.env.Refinement[row]) }

func (s *Solver) envOf(level refinement) *record.Env {
	if level == 0 {
		return s.env
	}
	return &s.envs[level-1]
}

// Refine follows Plan, and chooses each island's refinement, up to the given one. Omega is the frequency of an
// unrefined contact, and forcesLoad says whether applied forces count as weight does. Large islands change slowly,
// so they may be passed over while nothing is refined.
func (s *Solver) Refine(most int, omega float64, forcesLoad, passOverLarge bool) {
	if !s.refined && (s.bundleLevels|s.tileLevels == 0 || most == 0 || s.env.Gravity == 0 && !forcesLoad && len(s.machines.All) == 0) {
		return
	}
	s.most, s.omega, s.forcesLoad, s.tilesToo = refinement(most), omega, forcesLoad, !passOverLarge || s.refined
	if !s.tilesToo && s.bundleLevels == 0 {
		return
	}
	s.tallyOf, s.changed = buffer.Sized(s.tallyOf, s.chunks.Rows), buffer.Sized(s.changed, s.chunks.Count)
	s.workers.Run(s.chunks.Count, s.jobs.tally)
	for _, m := range s.merged {
		if s.tilesToo || !s.isLarge(s.Island(m.b)) {
			s.tallyAt(s.Island(m.b)).add(s.tallyAt(m.b))
		}
	}
	s.workers.Run(s.chunks.Count, s.jobs.refine)
	changed := false
	s.refined = false
	for i := range s.patches {
		changed, s.refined = changed || s.changed[i], s.refined || s.patches[i].refined
	}
	if changed {
		s.Plan(s.chunks, s.edges, s.changed)
	}
}

func (s *Solver) tallyAt(fragment record.Row) *tally {
	return &s.patches[s.chunks.Of(fragment)].tallies[s.tallyOf[fragment]]
}

// reviewed returns the rows of a chunk whose islands are looked at in this step.
func (s *Solver) reviewed(p *patch) rowSet {
	if s.tilesToo {
		return p.members
	}
	return p.members.without(&p.inTile)
}

// tallyChunk sums up each of a chunk's fragments.
func (s *Solver) tallyChunk(chunk, worker int) {
	p, env, first := &s.patches[chunk], s.env, chunk*s.chunks.Size
	rows, tallies := s.reviewed(p), buffer.Sized(p.tallies, max(p.fragments+p.loners, s.chunks.Size/8))[:0]
	gravity := geom.V(env.GravityX, env.GravityY)
	down := cmp.Or(gravity.Unit(), geom.V(0, -1))
	for i := range rows.each {
		row := record.Row(first + i)
		fragment := s.fragment(row)
		if fragment == row {
			s.tallyOf[row], tallies = uint16(len(tallies)), append(tallies, tally{root: row, low: geom.V(math.Inf(1), math.Inf(1)), high: geom.V(math.Inf(-1), math.Inf(-1))})
		}
		t, at, velocity := &tallies[s.tallyOf[fragment]], geom.V(env.X[row], env.Y[row]), geom.V(env.VX[row], env.VY[row])
		weight, place := gravity.Scale(env.GravityScale[row]/env.InvMass[row]), geom.V(at.Cross(down), at.Dot(down))
		if s.forcesLoad {
			weight = weight.Add(geom.V(env.ForceX[row], env.ForceY[row]))
		}
		t.add(&tally{
			bodies: 1, weight: weight.Len(), low: place, high: place, velocity: velocity, speedSq: velocity.LenSq(), held: env.Refinement[row],
		})
	}
	if p.tallies = tallies; len(tallies) == 0 {
		return
	}
	coming := &s.scratch[worker].coming
	perImpulse, perStiffness := env.WarmScale*env.InvH, 1/(s.omega*s.omega)
	for _, e := range s.edges[chunk] {
		own := uint32(int(e.A) - first)
		if own >= uint32(s.chunks.Size) {
			own = uint32(int(e.B) - first)
		}
		if own >= uint32(s.chunks.Size) || rows.count(own) == 0 {
			continue
		}
		t := &tallies[s.tallyOf[s.fragment(record.Row(first)+record.Row(own))]]
		if e.Kind() < record.DiscContact {
			if s.machines.owns(e) {
				t.addJoint(env, e, perImpulse)
			}
			continue
		}
		impulse, scale, invMass := s.bearing(e)
		load := contactLoad{
			tally: t, force: impulse * perImpulse, scale: scale, strainPerForce: invMass * perStiffness / scale,
		}
		if heavy, weight := s.restingWeight(e, scale); weight > 0 {
			coming.add(load, heavy, weight, s.chunks.Rows)
		} else {
			load.count(0)
		}
	}
	coming.share()
}

// bearing returns a contact's last impulse, its scale, and the inverse of the mass that its spring is made for.
func (s *Solver) bearing(e record.Edge) (impulse, scale, invMass float64) {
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
	case !s.machines.owns(e):
		invMass = env.InvMass[max(e.A, e.B)] * env.Anchored.Leak / env.Anchored.Rate * env.Contact.Rate / env.Contact.Leak
	}
	return impulse, scale, invMass
}

// refineChunk gives a chunk's rows the refinements of their islands.
func (s *Solver) refineChunk(chunk, _ int) {
	p := &s.patches[chunk]
	first, end := s.chunks.Range(chunk)
	levels, rows := s.env.Refinement[first:end], s.reviewed(p)
	changed, refined := false, false
	island, level := record.Row(-1), 0.0
	for i := range rows.each {
		if next := s.Island(record.Row(first + i)); next != island {
			island, level = next, s.tallyAt(next).hold(s.most, s.env)
		}
		changed, refined, levels[i] = changed || levelAt(levels[i]) != levelAt(level), refined || level > 0, level
	}
	for i := 0; i < len(levels) && s.refined; i++ {
		levels[i] *= float64(p.members.count(uint32(i)))
	}
	s.changed[chunk], p.refined = changed, refined
}
