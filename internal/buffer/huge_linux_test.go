package buffer

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"unsafe"
)

// isAdvisedHuge reads the flags of the mapping that holds a byte.
func isAdvisedHuge(t *testing.T, b *byte) bool {
	mappings, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		t.Fatal(err)
	}
	address, inside := uintptr(unsafe.Pointer(b)), false
	for line := range strings.Lines(string(mappings)) {
		var start, end uintptr
		if _, err := fmt.Sscanf(line, "%x-%x ", &start, &end); err == nil {
			inside = start <= address && address < end
		} else if inside && strings.HasPrefix(line, "VmFlags:") {
			return slices.Contains(strings.Fields(line), "hg")
		}
	}
	t.Fatalf("no mapping holds %#x", address)
	return false
}

func TestHugePagesAreAskedForUnlessGODEBUGDisablesThem(t *testing.T) {
	if _, err := os.Stat("/sys/kernel/mm/transparent_hugepage"); err != nil {
		t.Skip("this kernel has no transparent huge pages")
	}
	for settings, want := range map[string]bool{
		"":                           true,
		"disablethp=0":               true,
		"disablethp=1":               false,
		"invalidptr=1,disablethp=1":  false,
		"disablethp=1,disablethp=0":  true,
		"disablethp=1,disablethp=no": false,
	} {
		t.Setenv("GODEBUG", settings)
		array, err := syscall.Mmap(-1, 0, 4*hugePage, syscall.PROT_READ, syscall.MAP_ANON|syscall.MAP_PRIVATE)
		if err != nil {
			t.Fatal(err)
		}
		adviseHuge(array)
		if got := isAdvisedHuge(t, &array[len(array)/2]); got != want {
			t.Errorf("with GODEBUG=%s the advice for huge pages is %v, want %v", settings, got, want)
		}
		if err := syscall.Munmap(array); err != nil {
			t.Fatal(err)
		}
	}
}
