package physics

import "cmp"

// settleImpacts takes the impacts that the workers found in order of time, and those that follow from them.
// Each joins two convoys or strengthens the hold on one, so they come to an end.
func (w *World) settleImpacts() {
	c, v := &w.continuous, &w.continuous.convoys
	s := &c.sweepers[0]
	s.begin(&v.found)
	for i := range c.chunks {
		found := &c.chunks[i].found
		v.queue.add(found.impacts)
		v.found.breaches, v.found.sweeps = append(v.found.breaches, found.breaches...), v.found.sweeps+found.sweeps
	}
	if len(v.queue) > 0 {
		v.begin(w.store.Chunks.Rows)
		for len(v.queue) > 0 {
			if e := v.queue.takeFirst(); w.isCurrent(&e) {
				w.settleAndSweep(s, &e)
			}
		}
		w.endCourses()
	}
	w.guardCores(v.found.breaches)
	c.sweeps = v.found.sweeps
}

// isCurrent reports whether both bodies are still on the paths for which an impact was found.
func (w *World) isCurrent(e *encounter) bool {
	v, list := &w.continuous.convoys, w.store.Proxies.List
	return v.divertedAt(list[e.own].Row) <= e.found && (e.other == noProxy || v.divertedAt(list[e.other].Row) <= e.found)
}

func (w *World) settleAndSweep(s *sweeper, e *encounter) {
	v := &w.continuous.convoys
	v.settled, v.changed, v.found.impacts = v.settled+1, v.changed[:0], v.found.impacts[:0]
	w.settle(e)
	for _, i := range v.changed {
		for p := v.courses[i].first; p < v.courses[i].end; p++ {
			s.sweepAgain(p, e.when)
		}
	}
	v.queue.add(v.found.impacts)
}

// endCourses moves the diverted bodies, and forgets the convoys.
func (w *World) endCourses() {
	v := &w.continuous.convoys
	v.lanes.clear()
	for i := 1; i < len(v.courses); i++ {
		c := &v.courses[i]
		if v.courseOf[c.row] = 0; !w.wasHalted(c.row) {
			w.arrive(c, &v.list[c.convoy])
		}
	}
}

// compare orders encounters by time. Ties are broken so that the order in which they were found never shows.
func (e *encounter) compare(other *encounter) int {
	if e.when != other.when {
		return cmp.Compare(e.when, other.when)
	}
	return cmp.Or(cmp.Compare(e.obstacle, other.obstacle), cmp.Compare(e.own, other.own),
		cmp.Compare(e.shift.X, other.shift.X), cmp.Compare(e.shift.Y, other.shift.Y), cmp.Compare(e.found, other.found))
}

// impactQueue is a binary heap with the earliest impact first.
type impactQueue []encounter

func (q *impactQueue) add(impacts []encounter) {
	for _, e := range impacts {
		heap := append(*q, e)
		for i := len(heap) - 1; i > 0 && heap[i].compare(&heap[(i-1)/2]) < 0; i = (i - 1) / 2 {
			heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
		}
		*q = heap
	}
}

func (q *impactQueue) takeFirst() encounter {
	heap, last := *q, len(*q)-1
	first := heap[0]
	heap[0], *q = heap[last], heap[:last]
	for i, child := 0, 1; child < last; i, child = child, 2*child+1 {
		if child+1 < last && heap[child+1].compare(&heap[child]) < 0 {
			child++
		}
		if heap[i].compare(&heap[child]) <= 0 {
			break
		}
		heap[i], heap[child] = heap[child], heap[i]
	}
	return first
}
