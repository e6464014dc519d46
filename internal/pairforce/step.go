package pairforce

import (
	"math"
	"math/bits"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/measure"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// chunkState is what a step keeps for one chunk.
type chunkState struct {
	nearFixed bool               // a fixed site may be in range of one of its own
	reached   []record.BodyIndex // the sleepers that are
	fixed     site               // scratch for eachFixed
}

// Demand returns how many times a second the forces must be evaluated, for the awake bodies that feel them, and the greatest
// acceleration with which one holds a circle against another like it.
//
// Two of the lightest bodies vibrate at ω = sqrt(2 k/m), where k is a law's stiffness. And like gravity, an attraction must not
// draw a circle far, for its size, between searches for contacts.
func (s *Set) Demand() (rate, pull float64) {
	var invMass, fall [MaxForces]float64 // by force: the greatest 1/m, and acceleration over radius
	st := s.store
	for row := range st.Rows.Awake() {
		if st.Env.InvMass[row] == 0 {
			continue
		}
		for shape := range st.ShapesOf(st.BodyAt(row)) {
			r := s.rolesOf(shape)
			if !r.any() {
				continue
			}
			radius := st.Shapes[shape].Radius
			inverse := st.Env.InvMass[row] + float64(st.Env.InvInertia[row]*s.armOf(shape, row).LenSq())
			for rest := r.first | r.second; rest != 0; rest &= rest - 1 {
				i := bits.TrailingZeros64(rest)
				grip := s.live[i].grip(radius)
				invMass[i], fall[i], pull = num.Larger(invMass[i], inverse), num.Larger(fall[i], grip*(inverse/radius)), num.Larger(pull, grip*inverse)
			}
		}
	}
	for i, l := range s.live {
		switch {
		case invMass[i] == 0:
		case l.MaxStep > 0:
			rate = max(rate, 1/l.MaxStep)
		default:
			rate = max(rate, math.Sqrt(fall[i]/tuning.InnerStepFall), math.Sqrt(2*l.stiffness*invMass[i])/tuning.PairStepRadians)
		}
	}
	return rate, pull
}

// Locate finds where the awake sites will be in lead seconds and, if there are sleepers, those that they reach from
// there. The proxies must be up to date.
func (s *Set) Locate(lead float64, hasSleepers bool) {
	st := s.store
	s.lead, s.hasSleepers, s.awake.sites = lead, hasSleepers, buffer.Sized(s.awake.sites, len(st.Proxies.List))
	s.chunks = buffer.Extended(s.chunks, st.Chunks.Count)
	st.Workers.Run(st.Chunks.Count, s.jobs.locate)
}

// sitesOf returns the sites of a chunk's proxies.
func (s *Set) sitesOf(chunk int) []site {
	return s.awake.sites[s.store.Proxies.Starts[chunk]:s.store.Proxies.Starts[chunk+1]]
}

func (s *Set) locateChunk(chunk, _ int) {
	st, state, sites, region := s.store, &s.chunks[chunk], s.sitesOf(chunk), measure.Nowhere()
	proxies, occupied := st.Proxies.List[st.Proxies.Starts[chunk]:], false
	for i := range sites {
		if sites[i] = s.siteOf(proxies[i].Shape, s.lead); sites[i].any() {
			measure.Include(&region, s.around(&sites[i], s.reach(sites[i].radius)))
			occupied = true
		}
	}
	state.nearFixed, state.reached = occupied && s.hasFixedSite(region), state.reached[:0]
	for i := 0; i < len(sites) && state.nearFixed && s.hasSleepers; i++ {
		if a := &sites[i]; a.any() && (st.Env.InvMass[a.row] > 0 || st.IsMoving(a.row)) {
			state.reached = s.appendSleepers(state.reached, a, &state.fixed)
		}
	}
}

// Apply adds the forces between the located sites to the awake dynamic bodies.
func (s *Set) Apply() {
	s.sort(&s.awake)
	s.store.Env.HasForces = 1
	s.store.Workers.Run(s.store.Chunks.Count, s.jobs.apply)
}

func (s *Set) applyChunk(chunk, _ int) {
	st, state, sites := s.store, &s.chunks[chunk], s.sitesOf(chunk)
	for i := range sites {
		a := &sites[i]
		if !a.any() || st.Env.InvMass[a.row] == 0 {
			continue
		}
		var sum geom.Vec
		add := func(p pair) {
			sum = sum.Sub(s.force(&p))
			// A kinematic body that moves keeps awake what it acts on.
			if st.Env.InvMass[p.b.row] == 0 && st.IsMoving(p.b.row) {
				st.Env.Still[a.row] = 0
			}
		}
		if s.eachInGrid(&s.awake, a, add); state.nearFixed {
			s.eachFixed(a, &state.fixed, add)
		}
		st.Env.ForceX[a.row] += sum.X
		st.Env.ForceY[a.row] += sum.Y
		st.Env.Torque[a.row] += s.armAfter(a.shape, a.row, s.lead).Cross(sum)
	}
}
