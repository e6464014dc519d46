package crowd

import "iter"

// OpenSources yields each source that has not reached its limit, with its rate. While one has a rate above 0,
// more agents will come, even if Len is 0.
func (c *Crowd) OpenSources() iter.Seq2[Source, float64] {
	return func(yield func(Source, float64) bool) {
		for i := range c.sources {
			if s := &c.sources[i]; s.left != 0 && !yield(Source(s.id), s.rate) {
				return
			}
		}
	}
}
