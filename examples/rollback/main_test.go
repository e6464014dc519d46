package main

import "testing"

func TestLateInputEndsInTheSameHash(t *testing.T) {
	want, _, err := match([players]int{})
	if err != nil {
		t.Fatal(err)
	}
	for _, lag := range [][players]int{{3, 12}, {window, 1}} {
		// Each player sends 12 inputs, and each costs as many ticks as it is late.
		if hash, replayed, err := match(lag); err != nil || hash != want || replayed != 12*(lag[0]+lag[1]) {
			t.Errorf("late by %v: hash %x, want %x; %d replayed; %v", lag, hash, want, replayed, err)
		}
	}
	if _, _, err := match([players]int{window + 1}); err == nil {
		t.Error("input from before the window was taken")
	}
}
