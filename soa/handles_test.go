package soa

import (
	"flag"
	"math"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestHandlesMatchAModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var h Handles
		given, alive := []Handle{{}}, map[Handle]bool{}
		held := map[uint32]int{} // by index: calls of Age before it may be reused
		t.Repeat(map[string]func(*rapid.T){
			"new": func(t *rapid.T) {
				handle := h.New()
				if slices.Contains(given, handle) || held[handle.Index] > 0 {
					t.Fatalf("%v was given before, or its index is held back", handle)
				}
				given, alive[handle] = append(given, handle), true
			},
			"end": func(t *rapid.T) {
				handle, ended := rapid.SampledFrom(given).Draw(t, "handle"), false
				if rapid.Bool().Draw(t, "free") {
					ended = h.Free(handle)
				} else if ended = h.Retire(handle); ended {
					held[handle.Index] = 2
				}
				if ended != alive[handle] {
					t.Fatalf("ending %v reports %v", handle, ended)
				}
				delete(alive, handle)
			},
			"age": func(*rapid.T) {
				h.Age()
				for index := range held {
					held[index]--
				}
			},
			"": func(t *rapid.T) {
				for _, handle := range given {
					if h.Alive(handle) != alive[handle] || h.Len() != len(alive) {
						t.Fatalf("%v of %d has Alive %v, want %v", handle, h.Len(), h.Alive(handle), alive)
					}
				}
			},
		})
	})
}

func TestIndexIsReusedUntilItIsSpent(t *testing.T) {
	var h Handles
	h.Free(h.New())
	h.table.Generations[0] = math.MaxUint32 - 9
	var indices []uint32
	for range 8 {
		handle := h.New()
		indices = append(indices, handle.Index)
		h.Free(handle)
	}
	if indices[0] != 0 || indices[7] != 1 || !slices.IsSorted(indices) {
		t.Errorf("the indices are %v, want 0 for a while and then 1", indices)
	}
	if h.Alive(Handle{Index: math.MaxUint32, Generation: 1}) {
		t.Error("a handle that was never given is alive")
	}
}

func TestGather(t *testing.T) {
	to := []string{"", "", "", "kept"}
	Gather(to, []string{"a", "b", "c"}, []uint8{2, 0, 2})
	if want := []string{"c", "a", "c", "kept"}; !slices.Equal(to, want) {
		t.Errorf("got %q, want %q", to, want)
	}
}

// TestMain fixes the properties' seed, unless the command line sets another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}
