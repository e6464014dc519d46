package bench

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
