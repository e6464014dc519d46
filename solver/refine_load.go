package solver

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/tuning"
)

// The impulse between a heavy body and a light one under it grows by only the light one's momentum in each substep,
// so it would tell of the load after the light one was squashed. Such a contact counts as bearing its share of the
// heavy one's weight from the start.

// contactLoad is a contact's part in its island's tally.
type contactLoad struct {
	tally                        *tally
	force, scale, strainPerForce float64
}

func (l *contactLoad) count(leastForce float64) {
	if force := max(l.force, leastForce); force > 0 {
		l.tally.addContact(force, l.scale, force*l.strainPerForce)
	}
}

// comingLoads is one worker's list of such contacts in a chunk.
type comingLoads struct {
	list    []comingLoad
	bearers []int32 // by row: how many in the list it rests on; zero between uses
}

type comingLoad struct {
	contactLoad
	heavy  record.End
	weight float64
}

func (c *comingLoads) add(load contactLoad, heavy record.End, weight float64, rows int) {
	c.list, c.bearers = buffer.Extended(c.list, len(c.list)+1), buffer.Extended(c.bearers, rows)
	c.list[len(c.list)-1] = comingLoad{load, heavy, weight}
	c.bearers[heavy]++
}

// share counts the listed contacts, and empties the list.
func (c *comingLoads) share() {
	for i := range c.list {
		c.list[i].count(c.list[i].weight / float64(c.bearers[c.list[i].heavy]))
	}
	for i := range c.list {
		c.bearers[c.list[i].heavy] = 0
	}
	c.list = c.list[:0]
}

// restingWeight returns the body of a contact that touches a much lighter one, and the part of its weight that
// presses on that.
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
	if m := s.machines.Of(heavy); m != nil && m.Anchored() { // a joint may bear it all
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
