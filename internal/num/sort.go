package num

import "slices"

// SortKeys sorts keys in linear time, by the bytes in which they differ. It uses spare, and returns it for the next call.
func SortKeys[T ~uint64](keys, spare []T) []T {
	const fewKeys = 128
	if len(keys) <= fewKeys {
		slices.Sort(keys)
		return spare
	}
	var differing T
	for _, key := range keys {
		differing |= key ^ keys[0]
	}
	spare = slices.Grow(spare[:0], len(keys))[:len(keys)]
	from, to := keys, spare
	for shift := 0; differing>>shift != 0; shift += 8 {
		if uint8(differing>>shift) == 0 {
			continue
		}
		var places [256]int
		for _, key := range from {
			places[uint8(key>>shift)]++
		}
		sum := 0
		for digit, count := range &places {
			places[digit], sum = sum, sum+count
		}
		for _, key := range from {
			place := &places[uint8(key>>shift)]
			to[*place] = key
			*place++
		}
		from, to = to, from
	}
	copy(keys, from)
	return spare
}

// SortFew is slices.Sort, but quicker for short lists, which it sorts with no branch to guess.
func SortFew[T ~int32](list []T) {
	const few = 32
	if len(list) > few {
		slices.Sort(list)
		return
	}
	for i, rising := range list {
		for j, other := range list[:i] {
			list[j], rising = min(other, rising), max(other, rising)
		}
		list[i] = rising
	}
}
