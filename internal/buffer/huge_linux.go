package buffer

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"unsafe"
)

const hugePage = 2 << 20

// adviseHuge asks for huge pages behind a large array, as NumPy does. Sweeps over many arrays at
// once otherwise spend much of their time translating addresses, most of all in a virtual machine.
func adviseHuge[T any](s []T) {
	start := unsafe.Pointer(unsafe.SliceData(s))
	size := cap(s) * int(unsafe.Sizeof(*new(T)))
	skip := int(-uintptr(start) % hugePage)
	if size < skip+hugePage || hugePagesDisabled() {
		return
	}
	whole := unsafe.Slice((*byte)(start), size)[skip : skip+(size-skip)&^(hugePage-1)]
	_ = syscall.Madvise(whole, syscall.MADV_HUGEPAGE) // only advice: a refusal changes nothing
}

// hugePagesDisabled reads GODEBUG as the runtime does, whose own advice ours would overrule: the last number given counts.
func hugePagesDisabled() (disabled bool) {
	for setting := range strings.SplitSeq(os.Getenv("GODEBUG"), ",") {
		if value, ok := strings.CutPrefix(setting, "disablethp="); ok {
			if number, err := strconv.Atoi(value); err == nil {
				disabled = number != 0
			}
		}
	}
	return disabled
}
