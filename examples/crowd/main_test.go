package main

import "testing"

func TestEveryoneLeavesAndABlockedDoorCostsTime(t *testing.T) {
	var seconds []float64
	for _, blocked := range []bool{false, true} {
		west, east, err := evacuate(blocked)
		if err != nil || west.Count+east.Count != people || blocked != (east.Count < people/4) {
			t.Fatalf("blocked %v: %d left west and %d east: %v", blocked, west.Count, east.Count, err)
		}
		seconds = append(seconds, max(west.Last, east.Last))
	}
	if !(seconds[1] > 1.4*seconds[0]) {
		t.Errorf("one door took %.0f s and two took %.0f s, want nearly double", seconds[1], seconds[0])
	}
}
