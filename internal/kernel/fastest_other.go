//go:build !(amd64 || arm64) || purego

package kernel

// Fastest returns the best kernels that this processor can run.
func Fastest() *Set { return Portable() }
