// Package buffer sizes the flat arrays that a step reuses.
package buffer

// Sized returns a slice of length n with unspecified contents, reusing s if it is large enough.
// It grows with headroom, so that a count which wanders about its mean soon stops allocating.
func Sized[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	return Exact[T](nil, roomFor(n, cap(s), 16))[:n]
}

// Exact is like Sized, with no headroom.
func Exact[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	s = make([]T, n)
	adviseHuge(s)
	return s
}

// Extended is like Sized, but keeps the elements that s has, and those hidden in its capacity.
func Extended[T any](s []T, n int) []T {
	if n <= cap(s) {
		return s[:n]
	}
	grown := Exact[T](nil, roomFor(n, cap(s), 8))[:n] // copying makes growth dearer
	copy(grown, s[:cap(s)])
	return grown
}

// roomFor gives small counts, which vary most, the most room in proportion. A count that arrives in
// one jump, as that of a whole scene does, gets less than one that has crept past its room.
func roomFor(n, had, share int) int {
	spare := n / share
	if had < n/2 {
		spare = n / 64
	}
	return n + max(spare, min(n, 2048)) + 16
}

// WithRoom returns s with the capacity for a total number of elements.
func WithRoom[T any](s []T, total int) []T { return Extended(s, total)[:len(s)] }

// Swap exchanges two values, so that each side keeps some memory to reuse.
func Swap[T any](a, b *T) { *a, *b = *b, *a }

// Append gives a list its usual room all at once, so that later steps allocate nothing.
func Append[T any](list []T, item T, room int) []T {
	if list == nil {
		list = make([]T, 0, room)
	}
	return append(list, item)
}
