//go:build linux && (amd64 || arm64) && !purego

package kernel_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"
	"unsafe"

	"github.com/jostle/jostle/internal/kernel"
)

// placement says where a trial's buffers lie.
type placement string

const (
	onHeap      placement = "on the heap"
	beforeGuard placement = "just before a guard page"
	afterGuard  placement = "just after a guard page"
	intoGuard   placement = "with its last element in a guard page"
)

// arena hands out the buffers of one run of a trial.
type arena struct {
	t         *testing.T
	placement placement
	mappings  [][]byte
}

// place returns a copy of a slice, with no spare capacity.
func (a *arena) place(from reflect.Value, placement placement) reflect.Value {
	element, length := from.Type().Elem(), from.Len()
	if placement == onHeap {
		return reflect.AppendSlice(reflect.MakeSlice(from.Type(), 0, length), from)
	}
	page, usable := os.Getpagesize(), length
	if placement == intoGuard {
		usable = max(0, length-1)
	}
	size, guard := usable*int(element.Size()), 64*page
	open := (size + page - 1) / page * page
	mapping, err := syscall.Mmap(-1, 0, guard+open+guard, syscall.PROT_NONE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	if err == nil && open > 0 {
		err = syscall.Mprotect(mapping[guard:][:open], syscall.PROT_READ|syscall.PROT_WRITE)
	}
	if err != nil {
		a.t.Fatal(err)
	}
	a.mappings = append(a.mappings, mapping)
	start := guard + open - size
	if placement == afterGuard {
		start = guard
	}
	to := reflect.SliceAt(element, unsafe.Pointer(&mapping[start]), length)
	reflect.Copy(to, from.Slice(0, usable))
	return to
}

func placed[T any](a *arena, from []T) []T {
	return a.place(reflect.ValueOf(from), a.placement).Interface().([]T)
}

// placedStruct copies a struct and each of its slices. The struct itself is always whole.
func placedStruct[T any](a *arena, from *T) *T {
	placement := a.placement
	if placement == intoGuard {
		placement = beforeGuard
	}
	// The slices move first: the collector does not see a mapping's pointers, and would free what they name.
	copied := reflect.ValueOf([]T{*from})
	eachSlice(copied.Index(0), func(slice reflect.Value) { slice.Set(a.place(slice, a.placement)) })
	return a.place(copied, placement).Index(0).Addr().Interface().(*T)
}

func eachSlice(record reflect.Value, visit func(reflect.Value)) {
	for _, field := range reflect.VisibleFields(record.Type()) {
		if field.Type.Kind() == reflect.Slice {
			visit(record.FieldByIndex(field.Index))
		} else if field.Type.Kind() == reflect.Struct && !field.Anonymous {
			eachSlice(record.FieldByIndex(field.Index), visit)
		}
	}
}

// trial is a call of a kernel on buffers whose first and last elements it needs. It describes the result.
type trial struct {
	name string
	call func(a *arena, set *kernel.Set) string
}

// run returns the trial's result, or else the stack at which it panicked.
func (tr trial) run(t *testing.T, placement placement, set *kernel.Set) (result, fault string) {
	a := &arena{t: t, placement: placement}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Sprintf("%v\n%s", cause, debug.Stack())
		}
		for _, mapping := range a.mappings {
			if err := syscall.Munmap(mapping); err != nil {
				t.Error(err)
			}
		}
	}()
	return tr.call(a, set), ""
}

func allTrials(t *testing.T) []trial {
	if kernel.Fastest().Name == kernel.Portable().Name {
		t.Skip("this processor cannot run the assembly")
	}
	return slices.Concat(bodyTrials(), constraintTrials(), narrowTrials(t), boxTrials(), scanTrials(), rankTrials(), lookTrials(), fluidTrials())
}

func TestKernelsKeepWithinTheirBuffers(t *testing.T) {
	for _, tr := range allTrials(t) {
		want, fault := tr.run(t, onHeap, kernel.Portable())
		if fault != "" {
			t.Fatalf("%s, portable: %s", tr.name, fault)
		}
		for _, placement := range []placement{beforeGuard, afterGuard} {
			if got, fault := tr.run(t, placement, kernel.Fastest()); got != want || fault != "" {
				t.Fatalf("%s, with each buffer %s, faults or differs from the portable kernel. %s", tr.name, placement, fault)
			}
		}
	}
}

// This shows that the guards work, and that the trials reach every function, a new one included.
func TestGuardPagesCatchAnOverrunByEveryAssemblyFunction(t *testing.T) {
	caught := map[string]bool{"prefetch": true} // which may name any address
	assembly := regexp.MustCompile(`kernel\.(\w+)\(.*\n.*\.s:\d+`)
	for _, tr := range allTrials(t) {
		_, fault := tr.run(t, intoGuard, kernel.Fastest())
		if match := assembly.FindStringSubmatch(fault); match != nil {
			caught[match[1]] = true
		}
	}
	files, _ := filepath.Glob("*_" + runtime.GOARCH + ".s")
	functions := 0
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range regexp.MustCompile(`(?m)^TEXT ·(\w+)`).FindAllSubmatch(text, -1) {
			if functions++; !caught[string(match[1])] {
				t.Errorf("no trial takes %s to the end of a buffer", match[1])
			}
		}
	}
	if functions != len(caught) {
		t.Errorf("found %d functions in the assembly files, and %d in the trials", functions, len(caught))
	}
}
