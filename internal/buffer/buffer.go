// Package buffer sizes the flat arrays that a step reuses.
package buffer

// Sized returns a slice of length n with unspecified contents, reusing s if it is large enough.
// It grows with headroom, so that a count which wanders about its mean soon stops allocating.
func Sized[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return make([]T, n, roomFor(n))
}

// Extended is like Sized, but keeps the elements that s has, and those hidden in its capacity.
func Extended[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	grown := make([]T, n, roomFor(n))
	copy(grown, s[:cap(s)])
	return grown
}

// roomFor gives small counts, which vary most, the most room in proportion.
func roomFor(n int) int { return n + n/8 + min(n, 4096) + 16 }
