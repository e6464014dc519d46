//go:build !purego

package kernel

// Fastest returns the best kernels that this processor can run. Every arm64 processor that runs Go has NEON.
func Fastest() *Set { return neon() }
