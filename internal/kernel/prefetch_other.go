//go:build !(amd64 || arm64) || purego

package kernel

// Prefetch does nothing, since Go has no way to ask for a cache line.
func Prefetch[T any](*T, int) {}
