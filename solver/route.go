package solver

import (
	"math/bits"
	"slices"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// letter carries a constraint or a body whose task is not one of its own chunk's.
type letter struct {
	to   taskID
	edge record.Edge
}

// bodyLetter is the kind of an edge that only stands for the body at its end A.
const bodyLetter = record.KindCount

func letterFor(row int, to taskID) letter {
	return letter{to, record.NewEdge(bodyLetter, 0, record.End(row), record.Fixed)}
}

// parcel is all the letters from one chunk to one task.
type parcel struct {
	to      taskID
	letters []record.Edge
	next    *parcel // to the same task, from a later chunk
}

// routeChunk finds the task of each of a chunk's bodies and edges, unless all are as they were.
func (s *Solver) routeChunk(chunk, worker int) {
	p := &s.patches[chunk]
	reached, were := s.reached[chunk*s.levels:][:s.levels], s.wereReached[chunk*s.levels:][:s.levels]
	var border rowSet
	for level := range reached {
		border = border.with(&reached[level])
	}
	if p.rerouted = p.changed || !slices.Equal(reached, were); p.rerouted {
		first, end := s.chunks.Range(chunk)
		clear(s.home[first:end])
		copy(were, reached)
	}
	clear(reached)
	s.routeFragments(chunk, &border)
	s.routeCrossings(p)
	if !p.rerouted {
		return
	}

	w := &s.scratch[worker]
	members := p.touched.with(&border)
	s.setMembers(chunk, &members)
	letters := w.letters[:0]
	for _, c := range p.crossings {
		letters = append(letters, letter{c.to, c.edge})
	}
	letters = s.routeMembers(chunk, letters)
	p.onSeams = rowSet{}
	for level := s.levels - 1; level > 0; level-- {
		kicked := were[level].within(&p.inTile)
		kicked = kicked.without(&p.onSeams)
		for row := range kicked.each {
			letters = append(letters, letterFor(chunk*s.chunks.Size+row, s.tile(chunk)>>level))
		}
		p.onSeams = p.onSeams.with(&kicked)
	}
	p.wrap(letters, w.counts)
}

// routeFragments finds the homes of the fragments that crossings reach. Any other is a whole island,
// and no larger than the chunk, so it stays in the chunk's bundle.
func (s *Solver) routeFragments(chunk int, border *rowSet) {
	p, first, last := &s.patches[chunk], chunk*s.chunks.Size, record.Row(-1)
	for row := range border.each {
		fragment := s.fragment(record.Row(first + row))
		if fragment == last {
			continue
		}
		last = fragment
		home := noTask
		if island := fragment - s.roots[fragment].back; s.isLarge(island) {
			home = s.tile(chunk)
		} else if int(island) < first {
			home = s.bundle(s.chunks.Of(island))
		}
		if s.home[fragment] != home {
			s.home[fragment], p.rerouted = home, true
		}
	}
}

func (s *Solver) routeCrossings(p *patch) {
	for i := range p.crossings {
		c := &p.crossings[i]
		to := c.seam
		if island := s.Island(record.Row(max(c.edge.A, c.edge.B))); !s.isLarge(island) {
			to = s.bundle(s.chunks.Of(island))
		}
		if c.to != to {
			c.to, p.rerouted = to, true
		}
	}
}

// routeMembers parts a chunk's bodies between its tile and its bundle. It appends letters for those
// that go to another chunk's bundle, and for their edges.
func (s *Solver) routeMembers(chunk int, letters []letter) []letter {
	p, tile := &s.patches[chunk], s.tile(chunk)
	first, end := s.chunks.Range(chunk)
	rows, homes := s.rows[first:end], s.home[first:end]
	var emigrants rowSet
	for i, word := range &p.members {
		inTile, away := uint64(0), uint64(0)
		for ; word != 0; word &= word - 1 {
			row := 64*i + bits.TrailingZeros64(word)
			home, bit := homes[row-rows[row].back()], word&-word
			inTile |= bit & -uint64(num.OneIf(home == tile))
			away |= bit & -uint64(num.OneIf(home != noTask))
		}
		p.inTile[i], p.inBundle[i], emigrants[i] = inTile, p.members[i]&^away, away&^inTile
	}
	if emigrants == (rowSet{}) {
		return letters
	}
	for row := range emigrants.each {
		letters = append(letters, letterFor(first+row, homes[row-rows[row].back()]))
	}
	for _, e := range s.edges[chunk] {
		if emigrants.count(uint32(int(e.A)-first))|emigrants.count(uint32(int(e.B)-first)) == 0 {
			continue
		}
		if a, b := dynamicEnds(e); int(a) >= first && int(b) < end && emigrants.count(uint32(int(a)-first)) != 0 {
			letters = append(letters, letter{s.home[s.fragment(a)], e})
		}
	}
	return letters
}

// wrap sorts letters into parcels, keeping their order. counts is by task, and zero before and after.
func (p *patch) wrap(letters []letter, counts []int32) {
	p.parcels = p.parcels[:0]
	for _, l := range letters {
		if counts[l.to]++; counts[l.to] == 1 {
			p.parcels = append(p.parcels, parcel{to: l.to})
		}
	}
	p.letters = buffer.Sized(p.letters, len(letters))
	next := int32(0)
	for i := range p.parcels {
		count := &counts[p.parcels[i].to]
		p.parcels[i].letters = p.letters[next : next+*count]
		*count, next = next, next+*count
	}
	for _, l := range letters {
		p.letters[counts[l.to]] = l.edge
		counts[l.to]++
	}
	for i := range p.parcels {
		counts[p.parcels[i].to] = 0
	}
}

// deliver chains the parcels to their tasks in the order of their chunks, and marks the tasks whose
// contents may have changed. It returns the number of chunks that were rerouted.
func (s *Solver) deliver() (rerouted int) {
	for i := range s.tasks {
		t := &s.tasks[i]
		t.inbox = inbox{missing: t.inbox.parcels}
	}
	for chunk := len(s.patches) - 1; chunk >= 0; chunk-- {
		p := &s.patches[chunk]
		s.stats.Islands += p.fragments + p.loners
		rerouted += num.OneIf(p.rerouted)
		for i := range p.parcels {
			it := &p.parcels[i]
			in := &s.tasks[it.to].inbox
			it.next, in.first = in.first, it
			in.letters += len(it.letters)
			in.parcels++
			in.missing--
			in.renewed = in.renewed || p.rerouted
		}
	}
	s.stats.Islands -= len(s.merged)
	return rerouted
}

// inbox is the parcels for one task.
type inbox struct {
	first   *parcel
	letters int
	parcels int
	missing int  // parcels fewer than in the last plan
	renewed bool // a parcel comes from a chunk that was rerouted
}

func (in *inbox) changed() bool { return in.renewed || in.missing != 0 }
