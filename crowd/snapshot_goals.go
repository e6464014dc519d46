package crowd

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/wire"
)

func (s *state) saveGoals(out *wire.Writer) {
	out.Section("AIMS")
	out.Len(s.issued.goals)
	out.Len(len(s.goals) - 1)
	for i := 1; i < len(s.goals); i++ {
		g := &s.goals[i]
		if out.Len(int(g.id)); g.id == 0 {
			continue
		}
		out.U8(uint8(g.kind))
		out.F64(g.point.X, g.point.Y, g.within)
		out.Len(int(g.next))
		out.U32(g.moves)
		out.Len(len(g.exits))
		for _, e := range g.exits {
			out.Len(int(e))
		}
		saveDistribution(out, &g.seconds)
		out.Len(len(g.queue.line))
		for _, p := range g.queue.line {
			out.Vec(p)
		}
		out.Len(len(g.branches))
		for _, b := range g.branches {
			out.Len(int(b.goal))
			out.F64(b.share)
			out.U64(b.sent)
		}
	}
}

// loadGoal reads the part of a goal that all versions have. Its fields are kept for their memory.
func (s *state) loadGoal(in *wire.Reader, g *goal, id Goal) {
	*g = goal{
		id: id, kind: goalKind(in.U8()), point: readVec(in), within: in.Between(0, maxValue),
		next: goalSlot(in.Index(len(s.goals))), moves: in.U32(), fields: g.fields[:0],
	}
	for range in.Count(4) {
		exit := in.Index(maxIssued)
		_, err := find(s.exits, "exit", exit)
		check(in, err)
		g.exits = append(g.exits, Exit(exit))
	}
}

// sizeGoals reads the number of slots after the first.
func (s *state) sizeGoals(in *wire.Reader, leastSize int) {
	count := in.Count(leastSize)
	if !in.Require(count <= maxGoals, "there are too many goals") {
		count = 0
	}
	s.goals = buffer.Extended(s.goals, 1+count)
	s.goals[0] = goal{}
}

func (s *state) loadGoals(in *wire.Reader) {
	s.issued.goals = in.Index(maxIssued + 1)
	s.sizeGoals(in, 4)
	for i := 1; i < len(s.goals); i++ {
		g, id := &s.goals[i], Goal(in.Index(s.issued.goals+1))
		if id == 0 {
			*g = goal{}
			continue
		}
		s.loadGoal(in, g, id)
		g.seconds = loadDistribution(in)
		for range in.Count(16) {
			g.queue.line, g.queue.spacing = append(g.queue.line, readVec(in)), g.within
		}
		for range in.Count(20) {
			g.branches = append(g.branches, branch{goalSlot(in.Index(len(s.goals))), in.Between(0, maxValue), uint64(in.Tally())})
		}
	}
	s.checkGoals(in)
}

// checkGoals checks the goals that were read, and puts them in order.
func (s *state) checkGoals(in *wire.Reader) {
	s.goalOrder = append(s.goalOrder[:0], 0)
	for slot := range s.goals {
		g := &s.goals[slot]
		if g.id == 0 {
			continue
		}
		s.goalOrder = append(s.goalOrder, goalSlot(slot))
		in.Require(g.isOfItsKind(&s.space), "a goal is of no known kind")
		for next := range g.onward {
			in.Require(next == 0 || s.goals[next].id != 0 && s.goals[next].id < g.id, "a goal leads to a later one")
		}
	}
	slices.SortFunc(s.goalOrder, func(a, b goalSlot) int { return cmp.Compare(s.goals[a].id, s.goals[b].id) })
	for i := 1; i < len(s.goalOrder); i++ {
		in.Require(s.goals[s.goalOrder[i-1]].id < s.goals[s.goalOrder[i]].id, "two goals have one number")
	}
}

// isOfItsKind reports whether a goal has only the parts that its kind does.
func (g *goal) isOfItsKind(in *space) bool {
	const longest = 2 // of a direction, which is a poor unit vector if it was made from a tiny one
	seconds, err := g.seconds.resolve("", 0, maxValue)
	waits, line := g.kind == pause || g.kind == toCounter, g.queue.line
	return g.kind <= fork && (g.kind == toExits || g.exits == nil) && (g.kind == fork) == (g.branches != nil) &&
		(g.kind == via || waits || g.next == 0) && (g.kind == via || g.kind == toCounter || g.within == 0) &&
		(g.routed() || g.point.Len() <= longest) && (g.kind < pause || g.point == Vec{}) &&
		err == nil && seconds == g.seconds && (waits || seconds == Distribution{}) &&
		(g.kind != toCounter && line == nil || g.kind == toCounter && len(line) >= 2 && in.checkSpacing(g.within) == nil)
}
