package crowd

import "github.com/jostle/jostle/internal/wire"

// A snapshot of version 1 has one floor, numbers its places in order, and has its goals in the section GOAL. Its flow
// fields are on a lattice of another layout, so they are made anew.

func (s *state) loadVersion1Floor(in *wire.Reader) {
	s.routing, s.timeGap = Nearest, defaultTimeGap
	if ground := s.loadFloor(in); ground.area != nil {
		s.raise(in, ground, []FloorDef{{Area: ground.area}}, nil)
	}
}

func (s *state) loadVersion1Goals(in *wire.Reader) {
	s.sizeGoals(in, 38)
	s.issued, s.byRemovedExits = issued{goals: len(s.goals) - 1, exits: len(s.exits), slowZones: len(s.slowZones), lines: len(s.lines)}, Tally{}
	s.congestion, s.rebuild = congestion{}, rebuild{}
	skip := func(size int) { in.Next(size * in.Count(size)) }
	for i := 1; i < len(s.goals); i++ {
		g := &s.goals[i]
		if s.loadGoal(in, g, Goal(i)); in.U8() > 0 { // the clearance of its field
			g.wasStale = in.Bool()
			readVec(in)
			skip(4)
		}
	}
	if rebuilt := in.Index(len(s.goals)); in.Bool() {
		s.goals[rebuilt].wasStale = true
		readVec(in)
		skip(4)
		skip(8)
	}
	s.checkGoals(in)
}

func (s *state) loadVersion1Sources(in *wire.Reader) {
	s.loadSources(in)
	for i := range s.sources {
		s.sources[i].numbered, s.sources[i].draws = next(&s.issued.sources), s.drawsOf(i)
		s.checkSource(in, &s.sources[i])
	}
}

// remakeFields makes the fields that the agents of a version 1 snapshot need. If they do not fit in memory, the next step says so.
func (c *Crowd) remakeFields() {
	for a := range c.byIndex {
		if c.provide(a.goal, a.radius) != nil {
			break
		}
	}
	for slot, flow := range c.fields {
		flow.stale = c.goals[slot].wasStale
	}
}
