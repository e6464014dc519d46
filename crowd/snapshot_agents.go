package crowd

import (
	"encoding/binary"
	"math"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/physics"
)

const handleSize = 8

func saveBody(out *wire.Writer, body physics.Body) {
	_, _ = body.AppendBinary(out.Next(handleSize)[:0]) // which never fails
}

// loadBody needs no check against the world: a crowd always allows for a body that has gone.
func loadBody(in *wire.Reader) (body physics.Body) {
	in.Require(body.UnmarshalBinary(in.Next(handleSize)) == nil && body != physics.Body{}, "a body was never alive")
	return body
}

func saveCosts(out *wire.Writer, costs []float32) {
	out.Len(len(costs))
	data := out.Next(4 * len(costs))
	for i, cost := range costs {
		binary.LittleEndian.PutUint32(data[4*i:], math.Float32bits(cost))
	}
}

// isValidCost reports whether a cost is unreached, or so far below overflow that the longest route can be added to
// it.
func isValidCost(bits uint32) bool {
	return bits <= math.Float32bits(1e30) || bits == math.Float32bits(unreached)
}

func loadCosts(in *wire.Reader, costs []float32) []float32 {
	costs = buffer.Exact(costs, in.Count(4))
	data, sound := in.Next(4*len(costs)), true
	for i := range costs {
		bits := binary.LittleEndian.Uint32(data[4*i:])
		costs[i], sound = math.Float32frombits(bits), sound && isValidCost(bits)
	}
	in.Require(sound, "a cost is out of range")
	return costs
}

func (s *state) saveGoals(out *wire.Writer) {
	out.Section("GOAL")
	out.Len(len(s.goals) - 1)
	for i := 1; i < len(s.goals); i++ {
		g := &s.goals[i]
		out.U8(uint8(g.kind))
		out.F64(g.point.X, g.point.Y, g.within)
		out.Len(int(g.next))
		out.U32(g.moves)
		out.Len(len(g.exits))
		for _, e := range g.exits {
			out.Len(int(e))
		}
		if out.U8(g.field.minClearance); g.field.minClearance > 0 {
			out.Bool(g.stale)
			out.Vec(g.field.point)
			saveCosts(out, g.field.costs)
		}
	}
	r := &s.rebuild
	out.Len(int(r.goal))
	if out.Bool(r.active); r.active {
		out.Vec(r.point)
		saveCosts(out, r.costs)
		out.Len(len(r.front))
		for _, key := range r.front {
			out.U64(key)
		}
	}
}

func (s *state) loadGoals(in *wire.Reader) {
	nodes := -1
	if s.floor != nil {
		nodes = s.floor.cols * s.floor.rows
	}
	s.goals = buffer.Extended(s.goals, 1+in.Count(38))
	in.Require(len(s.goals) <= maxGoals+1, "there are too many goals")
	for i := 1; i < len(s.goals); i++ {
		g, old := &s.goals[i], s.goals[i]
		*g = goal{kind: goalKind(in.U8()), point: readVec(in), within: in.Between(0, maxValue), next: Goal(in.Index(i)), moves: in.U32()}
		for range in.Count(4) {
			g.exits = append(g.exits, Exit(in.Index(len(s.exits))))
		}
		in.Require(g.isOfItsKind(), "a goal is of no known kind")
		if g.field.minClearance = in.U8(); g.field.minClearance > 0 {
			g.stale, g.field.point, g.field.costs = in.Bool(), readVec(in), loadCosts(in, old.field.costs)
			in.Require(len(g.field.costs) == nodes, "a field does not fit the floor")
			in.Require(g.routed() && s.isPlanned(g.next), "a field leads nowhere")
		}
	}
	r := &s.rebuild
	r.goal, r.active, r.front = Goal(in.Index(len(s.goals))), in.Bool(), r.front[:0]
	if !r.active {
		return
	}
	r.point, r.costs = readVec(in), loadCosts(in, r.costs)
	in.Require(s.goals[r.goal].field.minClearance > 0 && len(r.costs) <= nodes, "the rebuild does not fit its goal")
	for i := range in.Count(8) {
		key := in.U64()
		in.Require(len(r.costs) == nodes && int64(uint32(key)) < int64(nodes) && isValidCost(uint32(key>>32)), "the front is off the field")
		in.Require(i == 0 || r.front[(i-1)/2] <= key, "the front is not a heap")
		r.front = append(r.front, key)
	}
}

// isOfItsKind reports whether a goal has only the parts that its kind does.
func (g *goal) isOfItsKind() bool {
	const longest = 2 // of a direction, which is a poor unit vector if it was made from a tiny one
	return g.kind <= toExits && (g.kind == toExits) == (g.exits != nil) && (g.kind == via || g.next == 0 && g.within == 0) &&
		(g.kind != toward || g.point.Len() <= longest)
}

// isPlanned reports whether a goal has the field that it gets when an agent is first sent there.
func (s *state) isPlanned(id Goal) bool {
	return s.floor == nil || !s.goals[id].routed() || s.goals[id].field.minClearance > 0
}

// singles lists the fields of an agent that are saved as float32.
func (a *agent) singles() [8]*float32 {
	return [...]*float32{&a.wanted.x, &a.wanted.y, &a.heading.x, &a.heading.y, &a.push, &a.headingNoise, &a.stalled, &a.best}
}

func (s *state) saveAgents(out *wire.Writer) {
	out.Section("AGNT")
	out.Len(s.count)
	for a := range s.byIndex {
		saveBody(out, a.body)
		out.F64(a.radius, a.speed, a.start)
		for _, x := range a.singles() {
			out.U32(math.Float32bits(*x))
		}
		out.U32(a.moves)
		out.Len(int(a.goal))
		out.Bool(a.settled)
	}
}

// isValid reports whether an agent's numbers are possible. It refuses -0 where clamp would take that for the least
// of all numbers.
func (a *agent) isValid(in *space) bool {
	const wildest = 10 // radians of heading noise
	upTo := func(x, high float64) bool { return !math.Signbit(x) && x <= high }
	fastest := in.metres(5 * maxSpeed) // above the mean and 3.5 deviations
	return upTo(a.speed, fastest) && upTo(float64(a.push), 1) && a.wanted.toVec().Len() <= 4*fastest && a.heading.toVec().Len() <= 4 &&
		math.Abs(float64(a.headingNoise)) <= wildest && upTo(float64(a.stalled), maxTime) && a.best >= 0 && a.best <= math.MaxFloat32
}

// loadAgents reads the agents. Size is that of the snapshot. It bounds a body's index, since the world spends 4
// bytes or more on each.
func (s *state) loadAgents(in *wire.Reader, size int) {
	s.reset()
	for range in.Count(73) {
		a := agent{
			body: loadBody(in), radius: in.Between(s.space.metres(minRadius), s.widest),
			speed: in.F64(), start: in.Between(0, 2*maxTime),
		}
		for _, x := range a.singles() {
			*x = math.Float32frombits(in.U32())
		}
		a.moves, a.goal, a.settled = in.U32(), uint16(in.Index(len(s.goals))), in.Bool()
		in.Require(a.isValid(&s.space) && s.isPlanned(Goal(a.goal)), "an agent's state is impossible")
		index := a.body.Index()
		if !in.Require(index >= len(s.slots) && index < size/4, "an agent's body is out of order") {
			return
		}
		s.insert(a)
	}
}
