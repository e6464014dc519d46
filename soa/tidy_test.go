package soa

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTidyingRevivesNoHandle(t *testing.T) {
	var h Handles
	var live []Handle
	random, alive, tidied := rand.New(rand.NewPCG(1, 2)), map[Handle]bool{}, 0
	for round := range 24 {
		for range random.IntN(4000) {
			handle := h.New()
			if _, given := alive[handle]; given {
				t.Fatalf("round %d: %v was given before", round, handle)
			}
			live, alive[handle] = append(live, handle), true
		}
		if round%2 == 0 { // else the newest go, and the table can be cut
			random.Shuffle(len(live), func(i, j int) { live[i], live[j] = live[j], live[i] })
		}
		kept := random.IntN(1 + len(live)/10)
		for _, handle := range live[kept:] {
			if alive[handle] = false; random.IntN(50) == 0 {
				h.Retire(handle)
			} else {
				h.Free(handle)
			}
		}
		live = live[:kept]
		floor := h.table.Floor
		h.Age()
		if h.Tidy(nil); h.table.Floor != floor {
			tidied++
		}
		for handle, want := range alive {
			if h.Alive(handle) != want {
				t.Fatalf("round %d: %v has Alive %v", round, handle, !want)
			}
		}
	}
	if tidied < 10 {
		t.Errorf("the table was tidied %d times, want at least 10", tidied)
	}
}

func TestTidyingCutsTheTableAndReusesTheLowestFirst(t *testing.T) {
	var h Handles
	handles := make([]Handle, 3000)
	for i := range handles {
		handles[i] = h.New()
	}
	for i, handle := range handles {
		if i != 2 {
			h.Free(handle)
		}
	}
	if h.Tidy(nil); h.Indices() != 3 {
		t.Errorf("the table has %d indices, want 3", h.Indices())
	}
	for _, want := range []uint32{0, 1, 3} {
		if got := h.New(); got.Index != want || got == handles[want] {
			t.Errorf("the next handle is %v, want a new one of index %d", got, want)
		}
	}
}

func TestTidyingDoesNotSpreadAnOldGeneration(t *testing.T) {
	var h Handles
	for range 2000 {
		h.New()
	}
	for index := range uint32(2000) {
		h.Free(Handle{index, 1})
	}
	h.table.Generations[0] = math.MaxUint32 - 9
	if h.Tidy(nil); h.New().Generation != 3 {
		t.Error("one old index has aged the others")
	}
}
