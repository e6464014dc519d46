package solver

import (
	"math/bits"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// transfer hands an edge or a body from the chunk that lists it to a task. Most need none, since a chunk's
// own bundle and subdomain read its lists directly.
type transfer struct {
	to   taskID
	edge record.Edge
}

// bodyOnly is the kind of a pseudo-edge that transfers the body at its end A.
const bodyOnly = record.KindCount

func bodyTransfer(row int, to taskID) transfer {
	return transfer{to, record.NewEdge(bodyOnly, 0, record.End(row), record.Fixed)}
}

// transferGroup is all the transfers from one chunk to one task.
type transferGroup struct {
	to    taskID
	edges []record.Edge
	next  *transferGroup // to the same task, from a later chunk
}

// route finds the task of every body and edge.
func (s *Solver) route() {
	transfers := s.maxEdges() + s.chunks.Size
	for i := range s.scratch {
		w := &s.scratch[i]
		w.transfers, w.counts = buffer.Sized(w.transfers, transfers), buffer.Sized(w.counts, len(s.tasks))
	}
	s.workers.Run(s.chunks.Count, s.jobs.route)
}

// routeChunk routes a chunk's bodies and edges, unless nothing that decides their tasks has changed.
func (s *Solver) routeChunk(chunk, worker int) {
	p := &s.plans[chunk]
	used, lastUsed := s.usedAt[chunk*s.treeHeight:][:s.treeHeight], s.lastUsedAt[chunk*s.treeHeight:][:s.treeHeight]
	var border rowSet // the rows that crossings or articulations use
	for height := range used {
		border = border.union(&used[height])
	}
	if p.rerouted = p.changed || !slices.Equal(used, lastUsed); p.rerouted {
		first, end := s.room(chunk)
		clear(s.fragmentTask[first:end])
		copy(lastUsed, used)
	}
	clear(used)
	s.routeFragments(chunk, &border)
	s.routeCrossings(p)
	if !p.rerouted {
		return
	}

	w := &s.scratch[worker]
	members := p.touched.union(&border)
	s.setMembers(chunk, &members)
	transfers := w.transfers[:0]
	for _, c := range p.crossings {
		transfers = append(transfers, transfer{c.to, c.edge})
	}
	transfers = s.routeMembers(chunk, transfers)
	// A body must be kicked before any constraint acts on it, so the highest separator that uses it does that.
	p.inSeparators = rowSet{}
	for height := s.treeHeight - 1; height > 0; height-- {
		kicked := lastUsed[height].intersect(&p.inSubdomain)
		kicked = kicked.minus(&p.inSeparators)
		for row := range kicked.each {
			transfers = append(transfers, bodyTransfer(chunk*s.chunks.Size+row, s.subdomain(chunk)>>height))
		}
		p.inSeparators = p.inSeparators.union(&kicked)
	}
	p.groupTransfers(transfers, w.counts)
}

// routeFragments finds the tasks of the fragments on a chunk's border. Any other fragment is a whole island,
// and no larger than the chunk, so it stays in the chunk's bundle.
func (s *Solver) routeFragments(chunk int, border *rowSet) {
	p, first, last := &s.plans[chunk], chunk*s.chunks.Size, record.Row(-1)
	for row := range border.each {
		fragment := s.fragment(record.Row(first + row))
		if fragment == last {
			continue
		}
		last = fragment
		to := noTask
		if island := fragment - s.roots[fragment].back; s.isLarge(island) {
			to = s.subdomain(chunk)
		} else if int(island) < first {
			to = s.bundle(s.chunks.Of(island))
		}
		if s.fragmentTask[fragment] != to {
			s.fragmentTask[fragment], p.rerouted = to, true
		}
	}
}

// routeCrossings sends each crossing to its separator or, in a small island, to that island's bundle.
func (s *Solver) routeCrossings(p *chunkPlan) {
	for i := range p.crossings {
		c := &p.crossings[i]
		to := c.separator
		if island := s.Island(record.Row(max(c.edge.A, c.edge.B))); !s.isLarge(island) {
			to = s.bundle(s.chunks.Of(island))
		}
		var level refinement
		if s.refined {
			level = s.refinementOf(record.Row(max(c.edge.A, c.edge.B)))
		}
		if c.to != to || c.level != level {
			c.to, c.level, p.rerouted = to, level, true
		}
	}
}

// routeMembers divides a chunk's bodies between its subdomain and its bundle. It appends transfers for those
// that are exported to another chunk's bundle, and for their edges.
func (s *Solver) routeMembers(chunk int, transfers []transfer) []transfer {
	p, subdomain := &s.plans[chunk], s.subdomain(chunk)
	first, end := s.room(chunk)
	rows, tasks := s.rows[first:end], s.fragmentTask[first:end]
	var exported rowSet
	for i, word := range &p.members {
		inSubdomain, away := uint64(0), uint64(0)
		for ; word != 0; word &= word - 1 {
			row := 64*i + bits.TrailingZeros64(word)
			to, bit := tasks[row-rows[row].back()], word&-word
			inSubdomain |= bit & -uint64(num.OneIf(to == subdomain))
			away |= bit & -uint64(num.OneIf(to != noTask))
		}
		p.inSubdomain[i], p.inBundle[i], exported[i] = inSubdomain, p.members[i]&^away, away&^inSubdomain
	}
	if exported == (rowSet{}) {
		return transfers
	}
	for row := range exported.each {
		transfers = append(transfers, bodyTransfer(first+row, tasks[row-rows[row].back()]))
	}
	for _, e := range s.edges[chunk] {
		if exported.count(uint32(int(e.A)-first))|exported.count(uint32(int(e.B)-first)) == 0 {
			continue
		}
		if a, b := dynamicEnds(e); int(a) >= first && int(b) < end && exported.count(uint32(int(a)-first)) != 0 {
			transfers = append(transfers, transfer{s.fragmentTask[s.fragment(a)], e})
		}
	}
	return transfers
}

// groupTransfers groups transfers by task, with a stable counting sort. counts is by task, and zero before and after.
func (p *chunkPlan) groupTransfers(transfers []transfer, counts []int32) {
	p.groups = p.groups[:0]
	for _, t := range transfers {
		if counts[t.to]++; counts[t.to] == 1 {
			p.groups = append(p.groups, transferGroup{to: t.to})
		}
	}
	p.transfers = buffer.Sized(p.transfers, len(transfers))
	next := int32(0)
	for i := range p.groups {
		count := &counts[p.groups[i].to]
		p.groups[i].edges = p.transfers[next : next+*count]
		*count, next = next, next+*count
	}
	for _, t := range transfers {
		p.transfers[counts[t.to]] = t.edge
		counts[t.to]++
	}
	for i := range p.groups {
		counts[p.groups[i].to] = 0
	}
}

// collectTransfers links each task's groups in the order of their chunks, and notes whether they may have
// changed. It returns the number of chunks that were rerouted.
func (s *Solver) collectTransfers() (rerouted int) {
	for i := range s.tasks {
		t := &s.tasks[i]
		t.incoming = incoming{missing: t.incoming.groups}
	}
	for chunk := len(s.plans) - 1; chunk >= 0; chunk-- {
		p := &s.plans[chunk]
		s.stats.Islands += p.fragments + p.crossingOnly
		rerouted += num.OneIf(p.rerouted)
		for i := range p.groups {
			group := &p.groups[i]
			in := &s.tasks[group.to].incoming
			group.next, in.first = in.first, group
			in.transfers += len(group.edges)
			in.groups++
			in.missing--
			in.renewed = in.renewed || p.rerouted
		}
	}
	s.stats.Islands -= len(s.merged)
	return rerouted
}

// incoming is the list of the groups that are transferred to one task.
type incoming struct {
	first     *transferGroup
	transfers int
	groups    int
	missing   int  // how many fewer groups there are than in the last plan
	renewed   bool // a group comes from a chunk that was rerouted
}

func (in *incoming) changed() bool { return in.renewed || in.missing != 0 }
