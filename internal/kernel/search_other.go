//go:build !amd64 || purego

package kernel

// Searches returns the searches that go with a set.
func (s *Set) Searches() Searches { return portableSearches() }
