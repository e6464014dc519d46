// Package cpu asks the processor which kernels it can run.
package cpu

import "golang.org/x/sys/cpu"

// HasAVX2 reports whether the processor and the operating system support AVX2, and GODEBUG has not turned it off.
func HasAVX2() bool { return cpu.X86.HasAVX && cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT }
