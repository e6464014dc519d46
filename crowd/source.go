package crowd

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/num"
)

// SourceDef describes a place where agents come in.
type SourceDef struct {
	Area  Area
	Rate  float64 // agents a second
	Limit int     // how many in all; 0 is no end
	Agent AgentDef
}

// Source names a source. Sources are numbered from 0, in the order of their making.
type Source int

type source struct {
	numbered
	zone
	agent AgentDef
	goal  goalSlot
	draws random // its own, so that someone who finds no place is not drawn again
	rate  float64
	owed  float64 // agents that are due
	left  int     // negative if there is no end
}

const maxRate = 1e6

// AddSource makes a source. It puts agents only where there is no wall or other agent, and those that
// find no place wait their turn.
func (c *Crowd) AddSource(def SourceDef) (Source, error) {
	z, err := newZone("the source", def.Area)
	err = cmp.Or(err, checkRange("SourceDef.Rate", def.Rate, 0, maxRate), checkRange("SourceDef.Limit", float64(def.Limit), 0, math.MaxInt32))
	if err != nil {
		return 0, err
	}
	agent, slot, err := c.prepare(def.Agent)
	if err = cmp.Or(err, checkNumber("sources", c.issued.sources)); err != nil {
		return 0, err
	}
	low, high := agent.radii()
	for i := 0; err == nil && c.floor != nil && i <= int(c.floor.clearanceFor(high)-c.floor.clearanceFor(low)); i++ {
		err = c.planFor(slot, min(high, low+float64(float64(i)*c.floor.clearanceUnit)), currentFields)
	}
	if err == nil {
		_, err = c.usableArea(&z, high)
	}
	if err != nil {
		return 0, err
	}
	c.commit()
	s := source{numbered: next(&c.issued.sources), zone: z, agent: agent, goal: slot, rate: def.Rate, left: cmp.Or(def.Limit, -1)}
	s.draws = c.drawsOf(s.id)
	c.sources = append(c.sources, s)
	return Source(s.id), nil
}

func (s *state) drawsOf(source int) random { return random(hash(hash(s.noiseSeed) + uint64(source))) }

// Sources yields every source in order, with a copy of its area. The loop may remove them.
func (c *Crowd) Sources() iter.Seq2[Source, Area] {
	return func(yield func(Source, Area) bool) {
		for _, s := range slices.Clone(c.sources) {
			if !yield(Source(s.id), s.clone()) {
				return
			}
		}
	}
}

// RemoveSource stops a source for good. The agents that it has made stay.
func (c *Crowd) RemoveSource(id Source) error { return remove(&c.sources, "source", int(id)) }

// SetRate changes a source's rate. A rate of 0 stops it, and drops the agents that were waiting.
func (c *Crowd) SetRate(source Source, rate float64) error {
	id, err := find(c.sources, "source", int(source))
	if err = cmp.Or(err, checkRange("the rate", rate, 0, maxRate)); err != nil {
		return err
	}
	if c.sources[id].rate = rate; rate == 0 {
		c.sources[id].owed = 0
	}
	return nil
}

// emit lets the sources add the agents that are due. The grid must be current.
func (c *Crowd) emit(dt float64) error {
	const patience, rounding = 16, 1e-9
	c.emitted = c.emitted[:0]
	var many discSet
	for i := range c.sources {
		s := &c.sources[i]
		s.owed += float64(s.rate * dt)
		for misses := 0; s.owed >= 1-rounding && s.left != 0 && misses < patience; {
			draws := s.draws
			who := s.agent.draw(&draws)
			c.plan.reset()
			if err := c.planFor(s.goal, who.radius, missingFields); err != nil {
				return err
			}
			p, ok := c.sampleStart(&c.random, &s.zone, who.radius)
			if c.commit(); !ok || c.occupied(disc{p, who.radius}, &many) {
				misses++
				continue
			}
			body, err := c.addBody(p, &s.agent, who)
			if err != nil {
				return err
			}
			s.draws = draws
			c.enrol(body, &s.agent, who, s.goal)
			c.noteStart(body.Index(), p)
			if c.emitted = append(c.emitted, disc{p, who.radius}); len(c.emitted) == fewEmitted {
				c.indexEmitted(&many)
			}
			s.owed, s.left, misses = s.owed-1, s.left-num.OneIf(s.left > 0), 0
		}
	}
	return nil
}

// fewEmitted is how many of a step's new agents are tested one by one, which allocates nothing.
const fewEmitted = 256

// indexEmitted moves the step's new agents from their list to a set, which is faster to search when they are many.
func (c *Crowd) indexEmitted(many *discSet) {
	if many.cells == nil {
		many.cells = map[[2]int64][]disc{}
		for i := range c.sources {
			_, radius := c.sources[i].agent.radii()
			many.cell = max(many.cell, 2*radius)
		}
	}
	for _, d := range c.emitted {
		many.add(&c.space, d)
	}
	c.emitted = c.emitted[:0]
}

// occupied reports whether a disc overlaps an agent: one in the grid, or one that was emitted in this step.
func (c *Crowd) occupied(d disc, many *discSet) bool {
	s := &c.neighborhoods[0]
	for i, index := range c.grid.within(s, d.center, Vec{}, d.radius+c.widest) {
		if w := &c.grid.sorted[index]; w.Role != leaving && s.Offset(i).Len() < d.radius+float64(w.Radius) {
			return true
		}
	}
	return many.cells != nil && many.overlaps(d) || slices.ContainsFunc(c.emitted, func(other disc) bool { return c.overlap(d, other) })
}
