package buffer

import (
	"syscall"
	"unsafe"

	"github.com/jostle/jostle/internal/godebug"
)

const hugePage = 2 << 20

// adviseHuge asks for huge pages behind a large array, as NumPy does. Sweeps over many arrays at
// once otherwise spend much of their time translating addresses, most of all in a virtual machine.
func adviseHuge[T any](s []T) {
	start := unsafe.Pointer(unsafe.SliceData(s))
	size := cap(s) * int(unsafe.Sizeof(*new(T)))
	skip := int(-uintptr(start) % hugePage)
	if size < skip+hugePage || godebug.IsSet("1", "0", "disablethp") {
		return
	}
	whole := unsafe.Slice((*byte)(start), size)[skip : skip+(size-skip)&^(hugePage-1)]
	_ = syscall.Madvise(whole, syscall.MADV_HUGEPAGE) // only advice: a refusal changes nothing
}
