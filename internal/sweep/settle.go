package sweep

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
)

// settlement is the state of settling one step's impacts.
type settlement struct {
	queue   impactQueue
	found   results
	settled int32 // impacts so far

	list     []zone
	courses  []course      // the first is blank, and stands for every body that is in no zone
	courseOf []courseIndex // by row, and all 0 between steps
	paths    pathTrees     // of the diverted shapes, in the index's frame
	changed  []courseIndex // by the impact in hand
}

func (zs *settlement) begin(rows int) {
	zs.settled, zs.list, zs.courses = 0, zs.list[:0], append(zs.courses[:0], course{})
	zs.courseOf = buffer.Extended(zs.courseOf, rows)
	if zs.changed == nil {
		const room = 256 // so that a world in which impacts are few allocates only for the first
		zs.list, zs.courses, zs.changed = buffer.WithRoom(zs.list, room), buffer.WithRoom(zs.courses, room), buffer.WithRoom(zs.changed, room)
	}
}

// settleImpacts takes the impacts that the workers found, and those that follow from them, in order of time. Each
// merges two zones or strengthens the hold on one, so they come to an end.
func (sw *Sweeper) settleImpacts() {
	zs := &sw.settling
	s := &sw.searchers[0]
	s.begin(&zs.found)
	for i := range sw.chunks {
		found := &sw.chunks[i].found
		zs.queue.add(found.impacts)
		zs.found.coreEntries, zs.found.sweeps = append(zs.found.coreEntries, found.coreEntries...), zs.found.sweeps+found.sweeps
	}
	if len(zs.queue) > 0 {
		zs.begin(sw.store.Chunks.Rows)
		for len(zs.queue) > 0 {
			if e := zs.queue.takeFirst(); sw.isCurrent(&e) && sw.hookAllows(&e) {
				sw.settleAndSweep(s, &e)
			}
		}
		sw.endCourses()
	}
	sw.guardCores(zs.found.coreEntries)
	sw.sweeps = zs.found.sweeps
}

// isCurrent reports whether both bodies are still on the paths for which an impact was found.
func (sw *Sweeper) isCurrent(e *impact) bool {
	zs, list := &sw.settling, sw.store.Proxies.List
	return zs.divertedAt(list[e.own].Row) <= e.epoch && (e.other == noProxy || zs.divertedAt(list[e.other].Row) <= e.epoch)
}

// settleAndSweep settles one impact, sweeps the paths that it changed, and queues the impacts on those.
func (sw *Sweeper) settleAndSweep(s *searcher, e *impact) {
	zs := &sw.settling
	zs.settled, zs.changed, zs.found.impacts = zs.settled+1, zs.changed[:0], zs.found.impacts[:0]
	sw.settle(e)
	for _, i := range zs.changed {
		for p := zs.courses[i].first; p < zs.courses[i].end; p++ {
			s.sweepAgain(p, e.when)
		}
	}
	zs.queue.add(zs.found.impacts)
}

// endCourses moves the diverted bodies, and forgets the zones.
func (sw *Sweeper) endCourses() {
	zs := &sw.settling
	zs.paths.clear()
	for i := 1; i < len(zs.courses); i++ {
		c := &zs.courses[i]
		if zs.courseOf[c.row] = 0; !sw.wasHalted(c.row) {
			sw.finishCourse(c, &zs.list[c.zone])
		}
	}
}

// divertedAt returns the number of the last impact that changed a body's course, or 0.
func (zs *settlement) divertedAt(row record.Row) int32 { return zs.courses[zs.courseOf[row]].diverted }
