package broadphase

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

// ruled applies the rule for heaps to all pairs of a rig's boxes, in the plainest way.
func (r *rig) ruled() (pairs []record.Pair, cuts int) {
	var members []record.Member
	for item := range int32(len(r.tree.leaves)) {
		if _, ok := r.tree.Box(int(item)); ok {
			members = append(members, r.Fixed(item))
		}
	}
	for a := range r.source {
		members = append(members, r.Awake(record.Proxy(a)))
	}
	partners, heaped := make([][]int, len(members)), make([]bool, len(members))
	for i := range members {
		a := &members[i]
		var depths [2]int
		for j := range members {
			if b, box := &members[j], r.boxOf(members[j].Shape); i != j && a.Class.Meets(&b.Class) && box.Overlaps(r.boxOf(a.Shape)) {
				partners[i] = append(partners[i], j)
				depths[num.OneIf(b.Immovable)] += num.OneIf(r.Buries(b, a, record.Image{}) && box.Overlaps(geom.AABB{Min: a.Center, Max: a.Center}))
			}
		}
		heaped[i] = max(depths[0], depths[1]) >= record.HeapDepth
	}
	keeps := func(i, j int) bool {
		if !heaped[i] || !heaped[j] {
			return true
		}
		between := 0
		for _, k := range partners[i] {
			between += num.OneIf(heaped[k] && members[k].Immovable == members[j].Immovable && min(i, j) < k && k < max(i, j))
		}
		return between < record.HeapPartners
	}
	for i, a := range members {
		cuts += num.OneIf(slices.ContainsFunc(partners[i], func(j int) bool { return !keeps(i, j) }))
		for _, j := range partners[i] {
			switch b := members[j]; {
			case j < i || !keeps(i, j) && !keeps(j, i):
			case a.Immovable:
				pairs = append(pairs, record.FixedPair(b.Proxy, a.Shape, record.Image{}))
			default:
				pairs = append(pairs, record.MovingPair(a.Proxy, b.Proxy, record.Image{}))
			}
		}
	}
	slices.Sort(pairs)
	return pairs, cuts
}

// Boxes gather a few at a time among many that are still, so that heaps form while the lists are being mended.
func TestFinderDropsWhatTheRuleSaysWhateverCameBefore(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScatter(t)
		workers := pool.New(rapid.SampledFrom([]int{1, 3}).Draw(t, "workers"))
		defer workers.Close()
		r := newRig(workers, rapid.SampledFrom([]float64{0, 0, 0.1, 20}).Draw(t, "cell"), geom.Vec{})
		boxes, spread, sizes := lattice(320, 3, 0, 1, 1, 1), 2*s.Float64()*s.Float64(), float64(s.IntN(3))
		r.solid, r.starts = true, []record.Proxy{0, record.Proxy(s.IntN(320)), 320}
		heaped := func() geom.AABB {
			size := 1 + sizes*s.Float64()
			return boxAt(-9+spread*s.Float64(), -9+spread*s.Float64(), size, size)
		}
		fixed := s.IntN(2) * s.IntN(20)
		for step := range 12 {
			for range s.IntN(30) {
				boxes[s.IntN(len(boxes))] = heaped()
			}
			for range fixed {
				r.fix(s.IntN(150), heaped())
			}
			r.step(boxes, step == 0)
			want, cuts := r.ruled()
			got := slices.DeleteFunc(r.list(t), func(p record.Pair) bool { return !r.touches(p) })
			if !slices.Equal(got, want) || r.Counters().Cut != cuts {
				t.Fatalf("step %d: %d pairs with %d cuts, want %d with %d", step, len(got), r.Counters().Cut, len(want), cuts)
			}
		}
	})
}

func TestFinderWorkInAHeapIsLinear(t *testing.T) {
	const count = 50_000
	boxes := make([]geom.AABB, count)
	for i := range boxes {
		boxes[i] = boxAt(7+1.5*float64(i%2), 7, 1, 1)
	}
	r := evenRig(t, 2, count, 1000)
	r.solid = true
	r.step(boxes, true)
	if counters, pairs := r.Counters(), len(r.list(t)); counters.Cut != count || counters.Tests > 300*count || pairs > record.HeapPartners*count {
		t.Errorf("%d pairs; %+v", pairs, counters)
	}
	if r.step(pile(count), false); r.Counters().Cut != 0 {
		t.Error("cuts outlived the heap")
	}
}
