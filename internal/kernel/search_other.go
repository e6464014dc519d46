//go:build !amd64 || purego

package kernel

// Searches returns the searches that go with a set.
func (s *Set) Searches() Searches { return portableSearches() }

// Prefetch does nothing, since Go has no way to ask for a cache line.
func Prefetch[T any](*T, int) {}
