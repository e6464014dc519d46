package joint

import (
	"iter"

	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

// End is twice a joint's index, plus 1 for its end B.
type End int32

// Joint returns the joint that an end belongs to.
func (e End) Joint() Index { return Index(e >> 1) }

// Side returns 0 for end A, and 1 for end B.
func (e End) Side() int { return int(e & 1) }

// ring lists the ends on a body, oldest first.
type ring struct {
	first End
	count int32
}

func (js *Set) next(e End) *End { return &js.List[e.Joint()].next[e.Side()] }

func (js *Set) previous(e End) *End { return &js.List[e.Joint()].previous[e.Side()] }

func (js *Set) chain(first, second End) {
	*js.next(first), *js.previous(second) = second, first
}

// OldestOn returns the first joint of a body that has any.
func (js *Set) OldestOn(body record.BodyIndex) Index { return js.rings[body].first.Joint() }

// EndsOf yields the ends of a joint that are on bodies.
func (js *Set) EndsOf(index Index) iter.Seq2[End, record.BodyIndex] {
	return func(yield func(End, record.BodyIndex) bool) {
		for side, body := range js.List[index].Bodies {
			if body != TheWorld && !yield(End(2*int(index)+side), body) {
				return
			}
		}
	}
}

// EndsOn yields the ends on a body, each with its joint.
func (js *Set) EndsOn(body record.BodyIndex) iter.Seq2[End, *Joint] {
	return func(yield func(End, *Joint) bool) {
		if js.store.Bodies[body].Flags&store.Jointed == 0 {
			return
		}
		for ring := js.rings[body]; ring.count > 0; ring.count-- {
			j := &js.List[ring.first.Joint()]
			if !yield(ring.first, j) {
				return
			}
			ring.first = j.next[ring.first.Side()]
		}
	}
}

// link appends an end to its body's ring.
func (js *Set) link(end End, body record.BodyIndex) {
	js.rings = buffer.Extended(js.rings, len(js.store.Bodies))
	own := &js.rings[body]
	if js.store.Bodies[body].Flags&store.Jointed == 0 {
		js.store.Bodies[body].Flags |= store.Jointed
		*own = ring{first: end}
	} else {
		js.chain(*js.previous(own.first), end)
	}
	js.chain(end, own.first)
	own.count++
}

func (js *Set) unlink(end End, body record.BodyIndex) {
	ring := &js.rings[body]
	if ring.first == end {
		ring.first = *js.next(end)
	}
	js.chain(*js.previous(end), *js.next(end))
	if ring.count--; ring.count == 0 {
		js.store.Bodies[body].Flags &^= store.Jointed
	}
}

// Neighbors yields the bodies that a body's joints can pull on.
func (js *Set) Neighbors(body record.BodyIndex) iter.Seq[record.BodyIndex] {
	return func(yield func(record.BodyIndex) bool) {
		for end, j := range js.EndsOn(body) {
			if other := j.Bodies[1-end.Side()]; other != TheWorld && j.Type != FilterType && !yield(other) {
				return
			}
		}
	}
}

// Forbids reports whether a joint keeps two jointed bodies from colliding.
func (js *Set) Forbids(a, b record.BodyIndex) bool {
	if js.rings[b].count < js.rings[a].count {
		a, b = b, a
	}
	for end, j := range js.EndsOn(a) {
		if j.Bodies[1-end.Side()] == b && !j.collide {
			return true
		}
	}
	return false
}
