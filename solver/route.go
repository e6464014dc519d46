package solver

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// mail carries the constraints and bodies whose task is not one of their own chunk's.
type mail struct {
	outboxes  []outbox // by chunk
	delivered []record.Edge
	counts    []int32 // by task
}

type outbox struct {
	letters []letter
	islands int // that start in the chunk
	_       [96]byte
}

type letter struct {
	to   taskID
	edge record.Edge
}

// bodyLetter is the kind of an edge that only stands for the body at its end A.
const bodyLetter = record.KindCount

func (o *outbox) post(to taskID, e record.Edge) { o.letters = append(o.letters, letter{to, e}) }

func (m *mail) prepareOutboxes(chunks int) {
	const usualLetters = 256 // well above a chunk's boundary in a gas, so that chance never allocates
	m.outboxes = buffer.Extended(m.outboxes, chunks)
	for i := range m.outboxes {
		if m.outboxes[i].letters == nil && chunks > 1 {
			m.outboxes[i].letters = make([]letter, 0, usualLetters)
		}
	}
}

// routeChunk finds the task of each of a chunk's bodies and edges.
func (s *Solver) routeChunk(chunk, _ int) {
	out := &s.outboxes[chunk]
	for i := range out.letters {
		l := &out.letters[i]
		if row, _ := dynamicEnds(l.edge); !s.isLarge(s.Island(row)) {
			l.to = s.bundle(s.chunks.Of(s.Island(row)))
		}
	}
	if s.routeBodies(chunk) {
		first, end := s.chunks.Range(chunk)
		tile, bundle := s.tile(chunk), s.bundle(chunk)
		for _, e := range s.edges[chunk] {
			if a, b := dynamicEnds(e); int(a) >= first && int(b) < end && s.home[a] != tile && s.home[a] != bundle {
				out.post(s.home[a], e)
			}
		}
	}
}

// routeBodies reports whether any body goes to another chunk's bundle.
func (s *Solver) routeBodies(chunk int) (emigrants bool) {
	first, end := s.chunks.Range(chunk)
	out, tile, bundle := &s.outboxes[chunk], s.tile(chunk), s.bundle(chunk)
	parent, size := s.parent, s.size[:len(s.parent)]
	home, flying := s.home[first:end], s.env.Flying[first:end]
	islands := 0
	for i, kicker := range s.kicker[first:end] {
		row := record.Row(first + i)
		island := parent[parent[row]]
		touched := min(kicker, 1) // arithmetic, since in a gas no branch could guess it
		flying[i] = float64(1 - touched)
		islands += int(touched) & oneIf(island == row)
		switch {
		case int(size[island]) > s.chunks.Size:
			home[i] = tile
			if kicker != tile {
				out.post(kicker, record.NewEdge(bodyLetter, 0, record.End(row), record.Fixed))
			}
		case int(island) < first:
			home[i], emigrants = s.bundle(s.chunks.Of(island)), true
			out.post(home[i], record.NewEdge(bodyLetter, 0, record.End(row), record.Fixed))
		default:
			home[i] = bundle * touched
		}
	}
	out.islands = islands
	return emigrants
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// deliver sorts the letters into the tasks' inboxes, in the order of their chunks.
func (s *Solver) deliver() {
	s.counts = buffer.Sized(s.counts, len(s.tasks))
	clear(s.counts)
	total := 0
	for i := range s.outboxes {
		s.stats.Islands += s.outboxes[i].islands
		total += len(s.outboxes[i].letters)
		for _, l := range s.outboxes[i].letters {
			s.counts[l.to]++
		}
	}
	s.delivered = buffer.Sized(s.delivered, total)
	next := int32(0)
	for id, count := range s.counts {
		s.tasks[id].inbox = s.delivered[next : next+count]
		s.counts[id] = next
		next += count
	}
	for i := range s.outboxes {
		for _, l := range s.outboxes[i].letters {
			s.delivered[s.counts[l.to]] = l.edge
			s.counts[l.to]++
		}
	}
}
