package solver

import (
	"math"
	"math/bits"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/articulation"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// impacts is one worker's memory for bounces. Impacts that share a dynamic body or a machine make a cluster.
type impacts struct {
	list    []record.Impact
	links   []impactLink // by impact
	holders []holder     // a hash table, which stays in cache where an array by row would not
	cluster cluster
}

// impactLink is a union-find whose root is the first impact of a cluster, and a list from that one on.
type impactLink struct{ parent, next, last int32 }

// holder is a body, or the first of a machine, and an impact that it is in, plus 1.
type holder struct {
	body   record.End
	impact int32
}

// bounce finds the impacts of a substep and resolves them, each cluster as one. An impact that they cause, as
// down a Newton's cradle, waits for the next substep.
func (s *Solver) bounce(v visit) {
	s.findImpacts(v)
	s.resolveImpacts(&v)
}

func (s *Solver) resolveImpacts(v *visit) {
	w := &v.scratch.impacts
	if len(w.list) == 0 {
		return
	}
	if w.links == nil {
		w.reserve()
	}
	s.joinImpacts(v)
	for first := range w.list {
		if w.links[first].parent == int32(first) {
			s.resolveCluster(v, int32(first))
		}
	}
}

// reserve makes room at the first impact, since their number varies much from one substep to the next.
func (w *impacts) reserve() {
	const usual = 256
	w.list, w.links, w.holders = slices.Grow(w.list, usual), make([]impactLink, usual), make([]holder, 8*usual)
	w.cluster.strikes, w.cluster.rows = make([]strike, usual), make([]impactRow, 2*usual)
}

func (s *Solver) findImpacts(v visit) {
	list, data := v.scratch.impacts.list[:0], v.data
	for _, r := range v.runs[:v.runCount] {
		constraint := &s.kernels.Constraints[r.kind]
		for lanes := r.lanes; len(lanes) > 0; {
			count := min(len(lanes), batchesPerCall)
			if constraint.FindImpacts != nil {
				constraint.FindImpacts(v.env, lanes[:count], data)
				list = appendImpacts(list, v.env, r.kind, lanes[:count], data, constraint.Stride)
			}
			lanes, data = lanes[count:], data[count*constraint.Stride:]
		}
	}
	for m := range s.machinesOf(v.task, v.level) {
		list = m.AppendImpacts(list)
	}
	v.scratch.impacts.list = list
}

func appendImpacts(list []record.Impact, env *record.Env, kind record.Kind, batches []record.Lanes, data []float64, stride int) []record.Impact {
	for i := range batches {
		head := (*[record.TotalTangentField + record.Width]float64)(data[i*stride:])
		var some uint64 // idle lanes may hold anything
		for _, closing := range head[record.ClosingField:][:record.Width] {
			some |= math.Float64bits(closing)
		}
		for lane := 0; some != 0 && lane < int(batches[i].Count); lane++ {
			closing := record.Closing(head[record.ClosingField+lane])
			if closing == 0 {
				continue
			}
			a, b := batches[i].A[lane], batches[i].B[lane]
			list = buffer.Extended(list, len(list)+1)
			impact := &list[len(list)-1]
			if kind == record.BouncyDiscContact {
				discImpact(impact, env, a, b, geom.V(head[record.NormalXField+lane], head[record.NormalYField+lane]))
			} else {
				*impact = env.ManifoldImpact(kind, batches[i].Index[lane])
			}
			impact.A, impact.B = record.End(a), record.End(b)
			impact.Closing = [2]record.Closing{closing % record.ClosingCount, closing / record.ClosingCount}
			lanes := 1
			if lane == int(batches[i].Count)-1 {
				lanes = record.Width - lane // idle lanes repeat the last
			}
			impact.TotalNormal, impact.TotalTangent = head[record.TotalNormalField+lane:][:lanes], head[record.TotalTangentField+lane:][:lanes]
		}
	}
	return list
}

// discImpact fills in the part of an Impact that two discs say.
func discImpact(impact *record.Impact, env *record.Env, a, b record.Slot, normal geom.Vec) {
	first, second := &env.Discs[a], &env.Discs[b]
	impact.Normal, impact.Leeway = normal, [2]float64{}
	impact.ArmsA, impact.ArmsB, impact.Conveyor = [3]float64{2: first.Radius}, [3]float64{2: -second.Radius}, 0
	impact.Friction, impact.Restitution = float64(first.RootFriction*second.RootFriction), max(first.Restitution, second.Restitution)
}

// machineAt returns the machine that passes on an impulse to a body, if there is one and the visit may
// write to all its bodies.
func (s *Solver) machineAt(v *visit, end record.End) *articulation.Machine {
	if m := s.machines.Of(end); m != nil && (v.isBetween() || &s.tasks[s.machines.seats[s.machines.IndexOf(end)].task] == v.task) {
		return m
	}
	return nil
}

// joinImpacts makes the clusters, each in the order of the list.
func (s *Solver) joinImpacts(v *visit) {
	w := &v.scratch.impacts
	w.links, w.holders = buffer.Sized(w.links, len(w.list)), buffer.Sized(w.holders, 4<<bits.Len(uint(len(w.list))))
	clear(w.holders)
	links := w.links
	root := func(i int32) int32 {
		for ; links[i].parent != i; i = links[i].parent {
			links[i].parent = links[links[i].parent].parent
		}
		return i
	}
	for i := range int32(len(links)) {
		links[i] = impactLink{parent: i, last: i}
		for _, end := range [2]record.End{w.list[i].A, w.list[i].B} {
			if uint(end) >= uint(s.chunks.Rows) {
				continue
			}
			if m := s.machineAt(v, end); m != nil {
				end = record.End(m.Low)
			}
			held := w.holderOf(end)
			if held.impact != 0 {
				a, b := root(held.impact-1), root(i)
				links[max(a, b)].parent = min(a, b)
			}
			*held = holder{end, i + 1}
		}
	}
	for i := range int32(len(links)) {
		if links[i].parent != i {
			first := &links[root(i)]
			links[first.last].next, first.last = i, i
		}
	}
}

// holderOf returns a body's entry, which is empty if it has none.
func (w *impacts) holderOf(body record.End) *holder {
	const goldenRatio = 0x9e3779b9
	for i := uint32(body) * goldenRatio >> (32 - bits.Len(uint(len(w.holders)-1))); ; i++ {
		if h := &w.holders[i&uint32(len(w.holders)-1)]; h.impact == 0 || h.body == body {
			return h
		}
	}
}

// resolveCluster bounces a cluster, if any of its points closes.
func (s *Solver) resolveCluster(v *visit, first int32) {
	w, closes := &v.scratch.impacts, false
	if lone := &w.list[first]; w.links[first].next == 0 && lone.Closing[1] == record.NotClosing && lone.A|lone.B >= 0 && !v.isBetween() &&
		s.machines.Of(lone.A) == nil && s.machines.Of(lone.B) == nil {
		if lone.Closing[0] == record.Closes {
			resolveLone(v.env, lone)
		}
		return
	}
	c := &w.cluster
	c.env, c.between, c.strikes = v.env, v.isBetween(), c.strikes[:0]
	for i := first; ; {
		impact := &w.list[i]
		closes = closes || max(impact.Closing[0], impact.Closing[1]) == record.Closes
		c.strikes = append(c.strikes, strike{Impact: impact, a: c.struck(impact.A, s.machineAt(v, impact.A)), b: c.struck(impact.B, s.machineAt(v, impact.B))})
		if i = w.links[i].next; i == 0 {
			break
		}
	}
	if closes {
		c.resolve()
	}
}
