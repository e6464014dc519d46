package bench

import "math"

// splitMix is the SplitMix64 generator of Steele, Lea and Flood. It is a few lines in any
// language, so another engine's driver can build the very same scene.
type splitMix uint64

func (s *splitMix) next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// uniform returns a number from low up to high.
func (s *splitMix) uniform(low, high float64) float64 {
	return low + float64((high-low)*(float64(s.next()>>11)/(1<<53)))
}

// below returns a whole number from 0 up to n.
func (s *splitMix) below(n int) int { return int(s.next() % uint64(n)) }

func (s *splitMix) angle() float64 { return s.uniform(0, 2*math.Pi) }

// sample moves count items, chosen at random, to the front of the slice and returns them.
func sample[T any](random *splitMix, items []T, count int) []T {
	for i := range count {
		j := i + random.below(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
	return items[:count]
}
