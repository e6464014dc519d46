package crowd

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/wire"
)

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

func saveHeap(out *wire.Writer, h heap) {
	out.Len(len(h))
	for _, key := range h {
		out.U64(key)
	}
}

// loadHeap reads a heap of nodes, of which there are so many.
func loadHeap(in *wire.Reader, h heap, nodes int) heap {
	h = h[:0]
	for i := range in.Count(8) {
		key := in.U64()
		in.Require(int64(uint32(key)) < int64(nodes) && isValidCost(uint32(key>>32)), "the front is off the field")
		in.Require(i == 0 || h[(i-1)/2] <= key, "the front is not a heap")
		h = append(h, key)
	}
	return h
}

func (s *state) saveRoutes(out *wire.Writer) {
	out.Section("ROUT")
	for slot := range s.goals {
		out.Len(len(s.goals[slot].fields))
		for k := range s.goals[slot].fields {
			flow := &s.goals[slot].fields[k]
			out.U8(flow.minClearance)
			out.Bool(flow.stale)
			out.Bool(flow.aged)
			out.Vec(flow.point)
			saveCosts(out, flow.costs)
			saveHeap(out, flow.repairs)
		}
	}
	r := &s.rebuild
	out.Len(int(r.goal))
	out.U8(r.minClearance)
	if out.Bool(r.active); r.active {
		out.Bool(r.needed)
		out.Vec(r.point)
		saveCosts(out, r.costs)
		saveHeap(out, r.front)
	}
	saveCosts(out, s.congestion.delays)
}

func (s *state) loadRoutes(in *wire.Reader) {
	nodes := -1
	if s.floor != nil {
		nodes = s.floor.nodeCount()
	}
	for slot := range s.goals {
		g := &s.goals[slot]
		g.fields = buffer.Extended(g.fields, in.Count(27))
		for k := range g.fields {
			flow := &g.fields[k]
			*flow = field{
				minClearance: in.U8(), stale: in.Bool(), aged: in.Bool(), point: readVec(in),
				costs: loadCosts(in, flow.costs), repairs: loadHeap(in, flow.repairs, nodes),
			}
			in.Require(len(flow.costs) == nodes, "a field does not fit the floor")
			in.Require(g.routed() && flow.minClearance > 0 && (k == 0 || flow.minClearance > g.fields[k-1].minClearance), "a field leads nowhere")
		}
	}
	r := &s.rebuild
	r.goal, r.minClearance, r.active, r.front = goalSlot(in.Index(len(s.goals))), in.U8(), in.Bool(), r.front[:0]
	if r.active {
		r.needed, r.point, r.costs, r.front = in.Bool(), readVec(in), loadCosts(in, r.costs), loadHeap(in, r.front, nodes)
		in.Require(s.goals[r.goal].field(r.minClearance) != nil && (len(r.costs) == nodes || len(r.costs) < nodes && len(r.front) == 0),
			"the rebuild does not fit its goal")
	}
	delays := loadCosts(in, s.congestion.delays)
	in.Require(len(delays) == 0 || len(delays) == nodes && slices.Max(delays) <= 2/slowestPace, "the queues do not fit the floor")
	s.congestion.delays = delays
}
