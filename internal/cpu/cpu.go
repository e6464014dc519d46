// Package cpu asks the processor which kernels it can run.
package cpu

import "github.com/klauspost/cpuid/v2"

// HasAVX2 reports whether the processor and the operating system support AVX2.
func HasAVX2() bool { return cpuid.CPU.Supports(cpuid.AVX, cpuid.AVX2, cpuid.POPCNT) }
