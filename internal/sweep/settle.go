package sweep

import "cmp"

// settleImpacts takes the impacts that the workers found in order of time, and those that follow from them.
// Each joins two convoys or strengthens the hold on one, so they come to an end.
func (sw *Sweeper) settleImpacts() {
	v := &sw.zones
	s := &sw.searchers[0]
	s.begin(&v.found)
	for i := range sw.chunks {
		found := &sw.chunks[i].found
		v.queue.add(found.impacts)
		v.found.breaches, v.found.sweeps = append(v.found.breaches, found.breaches...), v.found.sweeps+found.sweeps
	}
	if len(v.queue) > 0 {
		v.begin(sw.store.Chunks.Rows)
		for len(v.queue) > 0 {
			if e := v.queue.takeFirst(); sw.isCurrent(&e) {
				sw.settleAndSweep(s, &e)
			}
		}
		sw.endCourses()
	}
	sw.guardCores(v.found.breaches)
	sw.sweeps = v.found.sweeps
}

// isCurrent reports whether both bodies are still on the paths for which an impact was found.
func (sw *Sweeper) isCurrent(e *impact) bool {
	v, list := &sw.zones, sw.store.Proxies.List
	return v.divertedAt(list[e.own].Row) <= e.found && (e.other == noProxy || v.divertedAt(list[e.other].Row) <= e.found)
}

func (sw *Sweeper) settleAndSweep(s *searcher, e *impact) {
	v := &sw.zones
	v.settled, v.changed, v.found.impacts = v.settled+1, v.changed[:0], v.found.impacts[:0]
	sw.settle(e)
	for _, i := range v.changed {
		for p := v.courses[i].first; p < v.courses[i].end; p++ {
			s.sweepAgain(p, e.when)
		}
	}
	v.queue.add(v.found.impacts)
}

// endCourses moves the diverted bodies, and forgets the convoys.
func (sw *Sweeper) endCourses() {
	v := &sw.zones
	v.paths.clear()
	for i := 1; i < len(v.courses); i++ {
		c := &v.courses[i]
		if v.courseOf[c.row] = 0; !sw.wasHalted(c.row) {
			sw.arrive(c, &v.list[c.zone])
		}
	}
}

// compare orders encounters by time. Ties are broken so that the order in which they were found never shows.
func (e *impact) compare(other *impact) int {
	if e.when != other.when {
		return cmp.Compare(e.when, other.when)
	}
	return cmp.Or(cmp.Compare(e.obstacle, other.obstacle), cmp.Compare(e.own, other.own),
		cmp.Compare(e.shift.X, other.shift.X), cmp.Compare(e.shift.Y, other.shift.Y), cmp.Compare(e.found, other.found))
}

// impactQueue is a binary heap with the earliest impact first.
type impactQueue []impact

func (q *impactQueue) add(impacts []impact) {
	for _, e := range impacts {
		heap := append(*q, e)
		for i := len(heap) - 1; i > 0 && heap[i].compare(&heap[(i-1)/2]) < 0; i = (i - 1) / 2 {
			heap[i], heap[(i-1)/2] = heap[(i-1)/2], heap[i]
		}
		*q = heap
	}
}

func (q *impactQueue) takeFirst() impact {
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
