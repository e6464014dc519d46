// Package cpu asks the processor which kernels it can run.
package cpu

import (
	"github.com/klauspost/cpuid/v2"

	"github.com/jostle/jostle/internal/godebug"
)

// HasAVX2 reports whether the processor and the operating system support AVX2, and GODEBUG has not turned it off.
func HasAVX2() bool {
	for _, feature := range [...]string{"cpu.avx", "cpu.avx2", "cpu.popcnt"} {
		if godebug.IsSet("off", "on", feature, "cpu.all") {
			return false
		}
	}
	return cpuid.CPU.Supports(cpuid.AVX, cpuid.AVX2, cpuid.POPCNT)
}
