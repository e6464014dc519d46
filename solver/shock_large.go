package solver

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// A shock in a large island may cross tiles, so one worker passes it on between two substeps. To bound that serial
// work, only the contacts near the few hardest blows of a step are looked at.
const (
	mostBlows = 2
	// blowMasses is how many times heavier than what it strikes a body must be for a blow.
	blowMasses = 6
)

// blow is a heavy body's fast approach to a light one.
type blow struct {
	strength     float64 // the speed that its momentum would give the light one; 0 for none
	heavy, light record.Row
}

// findBlow finds the hardest among a chunk's contacts in large islands.
func (s *Solver) findBlow(chunk int) {
	env, hardest := s.env, &s.patches[chunk].blow
	*hardest = blow{}
	for _, e := range s.edges[chunk] {
		if e.A|e.B < 0 {
			continue
		}
		heavy, light := record.Row(e.A), record.Row(e.B)
		if blowMasses*env.InvMass[light] < env.InvMass[heavy] {
			heavy, light = light, heavy
		} else if !(blowMasses*env.InvMass[heavy] < env.InvMass[light]) {
			continue
		}
		if m := s.machines.Of(record.End(heavy)); e.Kind() < record.DiscContact || m != nil && m.Anchored() {
			continue
		}
		// Only the heavy body's own motion counts: light ones that rain on it do no harm.
		velocity := geom.V(env.VX[heavy], env.VY[heavy])
		speed := min(velocity.Len(), velocity.Sub(geom.V(env.VX[light], env.VY[light])).Len())
		strength := speed * env.InvMass[light] / env.InvMass[heavy]
		if _, scale, _ := s.bearing(e); strength > hardest.strength && speed > leastShockSpeed(env, scale) && s.isLarge(s.Island(heavy)) {
			*hardest = blow{strength, heavy, light}
		}
	}
}

// findLargeShocks follows the preparation of the tiles, for the refinement in hand.
func (s *Solver) findLargeShocks() {
	var blows [mostBlows]blow
	for i := range s.patches {
		next := s.patches[i].blow
		for k := range blows {
			if next.strength > blows[k].strength && s.refinementOf(next.heavy) == s.level {
				blows[k], next = next, blows[k]
			}
		}
	}
	k, chunks := &s.largeShocks, make([]int, 0, 2*mostBlows)
	k.moment, k.touches = moment{env: s.envOf(s.level), between: true}, k.touches[:0]
	for _, b := range blows {
		for _, chunk := range [2]int{s.chunks.Of(b.heavy), s.chunks.Of(b.light)} {
			if b.strength == 0 || slices.Contains(chunks, chunk) {
				continue
			}
			chunks = append(chunks, chunk)
			for _, e := range s.edges[chunk] {
				if row := record.Row(max(e.A, e.B)); e.Kind() >= record.DiscContact && !s.machines.owns(e) &&
					s.refinementOf(row) == s.level && s.isLarge(s.Island(row)) {
					k.consider(contactID{e.A, e.B, e.Index(), e.Kind()})
				}
			}
		}
	}
	k.choose(s.chunks.Rows)
}

func (s *Solver) passLargeShocks() {
	k := &s.largeShocks
	k.elapsed = float64(s.substep) * k.env.H
	s.passShocks(visit{level: s.level, env: k.env, scratch: &s.scratch[0]}, k)
}

// isBetween reports whether a visit comes between two substeps, when no worker runs and it may write to any body.
func (v *visit) isBetween() bool { return v.task == nil }
