//go:build !purego

package kernel

import "github.com/jostle/jostle/internal/cpu"

// Fastest returns the best kernels that this processor can run.
func Fastest() *Set {
	if cpu.HasAVX2() {
		return avx2()
	}
	return Portable()
}
