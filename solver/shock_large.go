package solver

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// A shock in a large island may cross subdomains, so one worker propagates it between two substeps. To bound that
// serial work, only the chunks of the few hardest heavy impacts of a step are searched.
const (
	maxHeavyImpacts = 2
	// heavyMassRatio is how many times heavier than what it strikes a body must be for a heavy impact.
	heavyMassRatio = 6
)

// heavyImpact is a heavy body's fast approach to a light one.
type heavyImpact struct {
	strength     float64 // the speed that its momentum would give the light one; 0 for none
	heavy, light record.Row
}

// isHeavy reports whether a contact of a large island can be a heavy impact.
func (c *contactID) isHeavy(env *record.Env) bool {
	return c.a|c.b >= 0 && (heavyMassRatio*env.InvMass[c.a] < env.InvMass[c.b] || heavyMassRatio*env.InvMass[c.b] < env.InvMass[c.a])
}

// findHeavyImpact finds the hardest heavy impact among a chunk's contacts in large islands.
func (s *Solver) findHeavyImpact(chunk int) {
	env, hardest := s.env, &s.plans[chunk].heavyImpact
	*hardest = heavyImpact{}
	for _, e := range s.edges[chunk] {
		if e.A|e.B < 0 {
			continue
		}
		heavy, light := record.Row(e.A), record.Row(e.B)
		if heavyMassRatio*env.InvMass[light] < env.InvMass[heavy] {
			heavy, light = light, heavy
		} else if !(heavyMassRatio*env.InvMass[heavy] < env.InvMass[light]) {
			continue
		}
		if !s.isLarge(s.Island(heavy)) { // Another worker may be solving a small island.
			continue
		}
		if m := s.articulations.Of(record.End(heavy)); e.Kind() < record.DiscContact || m != nil && m.Anchored() {
			continue
		}
		// Only the heavy body's own motion counts: light ones that rain on it do no harm.
		velocity := geom.V(env.VX[heavy], env.VY[heavy])
		speed := min(velocity.Len(), velocity.Sub(geom.V(env.VX[light], env.VY[light])).Len())
		strength := speed * env.InvMass[light] / env.InvMass[heavy]
		if _, scale, _ := s.contactSpring(e); strength > hardest.strength && speed > minShockSpeed(env, scale) {
			*hardest = heavyImpact{strength, heavy, light}
		}
	}
}

// findLargeShocks lists the shocks of the large islands at the present refinement. Their bodies must have been loaded.
func (s *Solver) findLargeShocks() {
	var hardest [maxHeavyImpacts]heavyImpact
	for i := range s.plans {
		next := s.plans[i].heavyImpact
		for k := range hardest {
			if next.strength > hardest[k].strength && s.refinementOf(next.heavy) == s.level {
				hardest[k], next = next, hardest[k]
			}
		}
	}
	k, chunks := &s.largeShocks, make([]int, 0, 2*maxHeavyImpacts)
	k.instant, k.candidates = instant{env: s.envOf(s.level), between: true}, k.candidates[:0]
	for _, b := range hardest {
		for _, chunk := range [2]int{s.chunks.Of(b.heavy), s.chunks.Of(b.light)} {
			if b.strength == 0 || slices.Contains(chunks, chunk) {
				continue
			}
			chunks = append(chunks, chunk)
			for _, e := range s.edges[chunk] {
				if row := record.Row(max(e.A, e.B)); e.Kind() >= record.DiscContact && !s.articulations.owns(e) &&
					s.refinementOf(row) == s.level && s.isLarge(s.Island(row)) {
					k.consider(e.A, e.B, e.Index(), e.Kind())
				}
			}
		}
	}
	k.choose(s.chunks.Rows, &s.articulations.Set)
}

func (s *Solver) propagateLargeShocks() {
	k := &s.largeShocks
	k.elapsed = float64(s.substep) * k.env.H
	s.propagateShocks(visit{level: s.level, env: k.env, scratch: &s.scratch[0]}, k)
}

// betweenSubsteps reports whether a visit comes between two substeps, when no worker runs and it may write to any body.
func (v *visit) betweenSubsteps() bool { return v.task == nil }
