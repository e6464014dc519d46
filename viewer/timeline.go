package viewer

import (
	"sort"
)

// moment is a world as some step left it.
type moment struct {
	summary
	dt        float64
	incidents incidents // since the moment before
	stored    stored
}

// size leaves out the blocks. It allows for the spare room in the list of moments.
func (m *moment) size() int {
	const fixed = 640
	return fixed + len(m.Status) + m.stored.indexBytes()
}

// timeline is the latest moments that fit in a budget, oldest first.
type timeline struct {
	budget    int // bytes
	moments   []moment
	overhead  int // the sum of their sizes
	store     snapshotStore
	overflows bool // One moment alone was too large, so none are kept.
}

func (t *timeline) add(m moment, snapshot []byte) {
	m.stored = t.store.plan(snapshot)
	for t.store.sizeAfter(cap(m.stored.blocks))+t.overhead+m.size() > t.budget {
		switch {
		case len(t.moments) > 0:
			t.store.release(t.moments[0].stored)
			t.overhead -= t.moments[0].size()
			t.moments[0], t.moments = moment{}, t.moments[1:]
		case len(t.store.slabs) > 0:
			t.store = snapshotStore{parts: t.store.parts}
		default:
			t.overflows = true
			return
		}
	}
	var last stored
	if len(t.moments) > 0 {
		last = t.newest().stored
	}
	m.stored = t.store.fill(m.stored, last)
	t.moments, t.overhead = append(t.moments, m), t.overhead+m.size()
}

func (t *timeline) dropNewest() moment {
	m := *t.newest()
	t.store.release(m.stored)
	t.moments, t.overhead = t.moments[:len(t.moments)-1], t.overhead-m.size()
	return m
}

func (t *timeline) newest() *moment { return &t.moments[len(t.moments)-1] }

// through returns how many moments there are up to and including a step.
func (t *timeline) through(step int) int {
	return sort.Search(len(t.moments), func(i int) bool { return t.moments[i].Step > step })
}

// at returns the last moment that is not after a step, or else the oldest, or else nil.
func (t *timeline) at(step int) *moment {
	if len(t.moments) == 0 {
		return nil
	}
	return &t.moments[max(t.through(step)-1, 0)]
}

// after returns the first moment after a step, or else the newest.
func (t *timeline) after(step int) *moment { return &t.moments[min(t.through(step), len(t.moments)-1)] }

// marked returns the nearest moment with an incident that is after a step, or with a direction of -1 before it, or nil.
func (t *timeline) marked(step, direction int) *moment {
	for i := t.through(step) - 1 + direction; i >= 0 && i < len(t.moments); i += direction {
		if t.moments[i].incidents.kinds != 0 {
			return &t.moments[i]
		}
	}
	return nil
}

// timelineInfo is a timeline as the page draws it.
type timelineInfo struct {
	Moments   int     `json:"moments"`
	First     int     `json:"first"` // steps
	Last      int     `json:"last"`
	Seconds   float64 `json:"seconds"` // from one to the other
	Marks     []mark  `json:"marks"`
	Bytes     int     `json:"bytes"`
	Budget    int     `json:"budget"`
	Overflows bool    `json:"overflows"`
}

// mark is a step and the kinds of incident at it, or so soon after it that they would be drawn in one place.
type mark [2]int

func (t *timeline) describe() timelineInfo {
	const mostMarks = 256
	info := timelineInfo{Moments: len(t.moments), Bytes: t.store.sizeAfter(0) + t.overhead, Budget: t.budget, Overflows: t.overflows}
	if len(t.moments) == 0 {
		return info
	}
	info.First, info.Last = t.moments[0].Step, t.newest().Step
	info.Seconds = float64(info.Last-info.First) * t.newest().dt
	width := 1 + (info.Last-info.First)/mostMarks
	for i := range t.moments {
		m, last := &t.moments[i], len(info.Marks)-1
		switch kinds := int(m.incidents.kinds); {
		case kinds == 0:
		case last >= 0 && info.Marks[last][0]/width == m.Step/width:
			info.Marks[last][1] |= kinds
		default:
			info.Marks = append(info.Marks, mark{m.Step, kinds})
		}
	}
	return info
}
