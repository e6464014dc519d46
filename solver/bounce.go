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

// impacts is one worker's memory for bounces. Impacts that share a dynamic body or an articulation form a group,
// which is solved as one.
type impacts struct {
	list   []record.Impact
	links  []impactLink // by impact
	byBody []bodyEntry  // a hash table, which stays in cache where an array by row would not
	group  impactGroup
}

// impactLink is an impact's node in a union-find whose root is the first impact of its group. It also links
// each group in a list: next is 0 at the end, and last is valid at the root.
type impactLink struct{ parent, next, last int32 }

// bodyEntry maps a body, or the lowest row of an articulation, to an impact that it is in.
type bodyEntry struct {
	body   record.End
	impact int32 // an index plus 1, or 0 in an empty entry
}

// bounce finds the impacts of a substep and resolves them. An impact that they cause in turn, as down a
// Newton's cradle, waits for the next substep.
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
	s.groupImpacts(v)
	for first := range w.list {
		if w.links[first].parent == int32(first) {
			s.resolveGroup(v, int32(first))
		}
	}
}

// reserve makes room at the first impact, since their number varies much from one substep to the next.
func (w *impacts) reserve() {
	const usual = 256
	w.list, w.links, w.byBody = slices.Grow(w.list, usual), make([]impactLink, usual), make([]bodyEntry, 8*usual)
	w.group.impacts, w.group.rows = make([]groupImpact, usual), make([]impactRow, 2*usual)
}

// findImpacts lists a layer's contacts that are about to bounce.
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
	for m := range s.articulationsOf(v.task, v.level) {
		list = m.AppendImpacts(list)
	}
	v.scratch.impacts.list = list
}

// appendImpacts appends an Impact for each lane that the FindImpacts kernel has marked as closing.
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

// discImpact fills in the geometry and material of an impact between two discs.
func discImpact(impact *record.Impact, env *record.Env, a, b record.Slot, normal geom.Vec) {
	first, second := &env.Discs[a], &env.Discs[b]
	impact.Normal, impact.Leeway = normal, [2]float64{}
	impact.ArmsA, impact.ArmsB, impact.Conveyor = [3]float64{2: first.Radius}, [3]float64{2: -second.Radius}, 0
	impact.Friction, impact.Restitution = float64(first.RootFriction*second.RootFriction), max(first.Restitution, second.Restitution)
}

// articulationAt returns a body's articulation, if it has one and the visit may write to all of its bodies.
// Otherwise an impact treats the body as free.
func (s *Solver) articulationAt(v *visit, end record.End) *articulation.Articulation {
	if m := s.articulations.Of(end); m != nil && (v.betweenSubsteps() || &s.tasks[s.articulations.assignments[s.articulations.IndexOf(end)].task] == v.task) {
		return m
	}
	return nil
}

// groupImpacts makes the groups, each in the order of the list.
func (s *Solver) groupImpacts(v *visit) {
	w := &v.scratch.impacts
	w.links, w.byBody = buffer.Sized(w.links, len(w.list)), buffer.Sized(w.byBody, 4<<bits.Len(uint(len(w.list))))
	clear(w.byBody)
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
			if m := s.articulationAt(v, end); m != nil {
				end = record.End(m.Low)
			}
			entry := w.entryOf(end)
			if entry.impact != 0 {
				a, b := root(entry.impact-1), root(i)
				links[max(a, b)].parent = min(a, b)
			}
			*entry = bodyEntry{end, i + 1}
		}
	}
	for i := range int32(len(links)) {
		if links[i].parent != i {
			first := &links[root(i)]
			links[first.last].next, first.last = i, i
		}
	}
}

// entryOf returns a body's entry, which is empty if it has none. It uses Fibonacci hashing and linear probing.
func (w *impacts) entryOf(body record.End) *bodyEntry {
	const goldenRatio = 0x9e3779b9
	for i := uint32(body) * goldenRatio >> (32 - bits.Len(uint(len(w.byBody)-1))); ; i++ {
		if h := &w.byBody[i&uint32(len(w.byBody)-1)]; h.impact == 0 || h.body == body {
			return h
		}
	}
}

// resolveGroup solves the group that starts at an impact, if any of its points closes.
func (s *Solver) resolveGroup(v *visit, first int32) {
	w, closes := &v.scratch.impacts, false
	if single := &w.list[first]; w.links[first].next == 0 && single.Closing[1] == record.NotClosing && single.A|single.B >= 0 && !v.betweenSubsteps() &&
		s.articulations.Of(single.A) == nil && s.articulations.Of(single.B) == nil {
		if single.Closing[0] == record.Closes {
			resolveSingle(v.env, single)
		}
		return
	}
	c := &w.group
	c.env, c.between, c.impacts = v.env, v.betweenSubsteps(), c.impacts[:0]
	body := func(end record.End) impactBody {
		return c.body(end, s.articulationAt(v, end), s.articulations.LocksOf(end))
	}
	for i := first; ; {
		impact := &w.list[i]
		closes = closes || max(impact.Closing[0], impact.Closing[1]) == record.Closes
		c.impacts = append(c.impacts, groupImpact{Impact: impact, a: body(impact.A), b: body(impact.B)})
		if i = w.links[i].next; i == 0 {
			break
		}
	}
	if closes {
		c.resolve()
	}
}
