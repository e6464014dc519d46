package contact

import "math/bits"

// answerSet is a hash table of answers with linear probing. Unlike a map, it never allocates once it has grown.
type answerSet struct {
	list  []answered
	slots []int32 // an index in list plus 1, or 0. Its length is 0 or a power of two
}

type answered struct {
	shapes ShapePair
	slot   int
	Answer
}

func (s *answerSet) reset() {
	for i := range s.list {
		s.slots[s.list[i].slot] = 0
	}
	s.list = s.list[:0]
}

// slotOf returns the slot that holds a pair, or the empty one in which it belongs.
func (s *answerSet) slotOf(shapes ShapePair) int {
	const goldenRatio = 0x9e3779b97f4a7c15 // times 2^64
	home, _ := bits.Mul64(uint64(shapes)*goldenRatio, uint64(len(s.slots)))
	slot := int(home)
	for s.slots[slot] != 0 && s.list[s.slots[slot]-1].shapes != shapes {
		slot = (slot + 1) & (len(s.slots) - 1)
	}
	return slot
}

// find returns a pair's answer, or nil.
func (s *answerSet) find(shapes ShapePair) *Answer {
	if len(s.list) > 0 {
		if at := s.slots[s.slotOf(shapes)]; at != 0 {
			return &s.list[at-1].Answer
		}
	}
	return nil
}

// add enters a pair that has no answer yet.
func (s *answerSet) add(shapes ShapePair, answer Answer) {
	const leastSlots = 64
	s.list = append(s.list, answered{shapes: shapes, Answer: answer})
	first := len(s.list) - 1
	if 2*len(s.list) > len(s.slots) {
		s.slots, first = make([]int32, max(2*len(s.slots), leastSlots)), 0
	}
	for i := first; i < len(s.list); i++ {
		s.list[i].slot = s.slotOf(s.list[i].shapes)
		s.slots[s.list[i].slot] = int32(i + 1)
	}
}
