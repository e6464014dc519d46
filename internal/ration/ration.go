// Package ration keeps a stage's searches from taking quadratic time and memory in a heap of shapes,
// without cutting short the few large searches of an ordinary world.
package ration

import "sync/atomic"

// Ration is shared by the searches of one pass. Each may find an allowance of items, and together they
// may find a budget more. A pass that overspends is thrown away and made again strictly, with every search
// cut at its allowance. So what is cut never depends on the order in which the searches ran.
type Ration struct {
	allowance int
	budget    int64
	strict    bool

	surplus, cuts atomic.Int64
}

const (
	// Budget is about how many pairs one kind of search may find in a heap.
	Budget = 4_000_000

	// lot is how many items are charged at once, so that workers seldom write to the same memory.
	lot = 64
)

// Allowance returns each one's share of the Budget among a number of searches.
func Allowance(searches int) int { return min(max(Budget/max(searches, 1), 32), 4096) }

// Begin starts a pass that is not strict.
func (r *Ration) Begin(allowance, budget int) {
	r.allowance, r.budget, r.strict = allowance, int64(budget), false
	r.surplus.Store(0)
	r.cuts.Store(0)
}

// Admit counts one more item for a search, whose count starts at 0, and reports whether it may go on.
func (r *Ration) Admit(found *int) bool {
	*found++
	return *found <= r.allowance || r.admitSurplus(*found-r.allowance)
}

func (r *Ration) admitSurplus(surplus int) bool {
	if r.strict {
		if surplus == 1 {
			r.cuts.Add(1)
		}
		return false
	}
	return surplus%lot != 0 || r.surplus.Add(lot) <= r.budget
}

// Overspent reports whether the pass will be thrown away, so that its other searches need not be made.
func (r *Ration) Overspent() bool { return r.surplus.Load() > r.budget }

// Tighten reports whether the pass has overspent, and if so begins the strict one.
func (r *Ration) Tighten() bool {
	if !r.Overspent() {
		return false
	}
	r.strict = true
	r.surplus.Store(0)
	return true
}

// Cuts returns the number of searches that the pass has cut short.
func (r *Ration) Cuts() int { return int(r.cuts.Load()) }
