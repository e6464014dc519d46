package ration

import (
	"slices"
	"testing"
)

// pass makes searches that would find the given numbers of items, and returns how many each kept.
func pass(r *Ration, sizes []int) (kept []int) {
	for _, size := range sizes {
		found, admitted := 0, 0
		for admitted < size && !r.Overspent() && r.Admit(&found) {
			admitted++
		}
		kept = append(kept, admitted)
	}
	return kept
}

func TestSearchesAreCutOnlyWhenTogetherTheyPassTheBudget(t *testing.T) {
	const allowance, budget = 10, 10 * lot
	for _, c := range []struct {
		sizes, want []int
		cuts        int
	}{
		{[]int{3, allowance + budget, allowance}, []int{3, allowance + budget, allowance}, 0},
		{[]int{3, allowance + budget, allowance + lot}, []int{3, allowance, allowance}, 2},
		{[]int{allowance + lot, allowance + budget, 3}, []int{allowance, allowance, 3}, 2},
	} {
		var r Ration
		r.Begin(allowance, budget)
		kept := pass(&r, c.sizes)
		if r.Tighten() {
			kept = pass(&r, c.sizes)
		}
		if !slices.Equal(kept, c.want) || r.Cuts() != c.cuts || r.Tighten() {
			t.Errorf("searches for %v kept %v with %d cuts, want %v with %d", c.sizes, kept, r.Cuts(), c.want, c.cuts)
		}
	}
}
