package solver

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// The impulse between a heavy body and a light one under it grows by only the light one's momentum in each substep,
// so it would show the load only after the light one was squashed. Such a contact is therefore expected to bear its
// share of the heavy one's weight from the start.

// contactLoad is what a contact adds to its fragment's summary.
type contactLoad struct {
	summary                      *loadSummary
	force, scale, strainPerForce float64
}

// count adds the contact to the summary, with a force of at least minForce.
func (l *contactLoad) count(minForce float64) {
	if force := num.Larger(minForce, l.force); force > 0 {
		l.summary.addContact(force, l.scale, force*l.strainPerForce)
	}
}

// expectedLoads lists a chunk's contacts on which a heavy body rests, until it is known how many share each weight.
type expectedLoads struct {
	list     []expectedLoad
	supports []int32 // by row: how many of the listed contacts it rests on; zero between uses
}

type expectedLoad struct {
	contactLoad
	heavy  record.End
	weight float64
}

func (c *expectedLoads) add(load contactLoad, heavy record.End, weight float64, rows int) {
	c.list, c.supports = buffer.Extended(c.list, len(c.list)+1), buffer.Extended(c.supports, rows)
	c.list[len(c.list)-1] = expectedLoad{load, heavy, weight}
	c.supports[heavy]++
}

// distribute divides each weight equally among its contacts, counts them, and empties the list.
func (c *expectedLoads) distribute() {
	for i := range c.list {
		c.list[i].count(c.list[i].weight / float64(c.supports[c.list[i].heavy]))
	}
	for i := range c.list {
		c.supports[c.list[i].heavy] = 0
	}
	c.list = c.list[:0]
}

// restingWeight returns the heavier body of a contact, and the part of its weight along the normal. The weight
// is 0 unless the bodies touch and one is much the heavier.
func (s *Solver) restingWeight(e record.Edge, scale float64) (record.End, float64) {
	const heavier = 4
	if e.A|e.B < 0 {
		return 0, 0
	}
	env, heavy, sign := s.env, e.B, -1.0
	if a, b := env.InvMass[e.A], env.InvMass[e.B]; heavier*a < b {
		heavy, sign = e.A, 1
	} else if heavier*b >= a {
		return 0, 0
	}
	if m := s.articulations.Of(heavy); m != nil && m.Anchored() { // a joint may bear it all
		return 0, 0
	}
	var normal geom.Vec
	var gap float64
	if e.Kind() < record.ManifoldContact {
		between := geom.V(env.X[e.B]-env.X[e.A], env.Y[e.B]-env.Y[e.A])
		normal, gap = between.Unit(), between.Len()-env.Discs[e.A].Radius-env.Discs[e.B].Radius
	} else {
		m := &env.Manifolds[e.Index()]
		normal, gap = geom.V(m.NormalX, m.NormalY), m.Gap()
	}
	if gap > tuning.TouchGap*scale {
		return 0, 0
	}
	return heavy, sign * normal.Dot(geom.V(env.GravityX, env.GravityY)) * env.GravityScale[heavy] / env.InvMass[heavy]
}
