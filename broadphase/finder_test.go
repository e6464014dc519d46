package broadphase

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/internal/record"
)

// rig drives a Finder as a world does. Its shapes are the boxes, the items of the tree first.
type rig struct {
	*Finder
	tree          Tree
	starts        []record.Proxy
	source, boxes []geom.AABB
	fill          pool.Job
	changes       record.Changes
	solid         bool // its boxes bury each other
}

func newRig(workers *pool.Pool, cellSize float64, period geom.Vec) *rig {
	r := &rig{}
	r.Finder = NewFinder(workers, kernel.Fastest().Grid(), r, cellSize, period)
	r.fill = func(chunk, _ int) {
		copy(r.boxes[r.starts[chunk]:r.starts[chunk+1]], r.source[r.starts[chunk]:])
		r.Check(chunk)
	}
	return r
}

const rigItems = 1 << 15

func fixedClass() record.Class {
	return record.Class{Layers: 1, Owner: record.NoOwner, Is: 2, Seeks: 1}
}

func (r *rig) fix(item int, box geom.AABB) {
	r.unfix(item)
	r.tree.SetClassed(item, box, fixedClass())
	r.noteFixed(item)
}

func (r *rig) unfix(item int) {
	r.noteFixed(item)
	r.tree.Remove(item)
}

func (r *rig) noteFixed(item int) {
	if box, ok := r.tree.Box(item); ok {
		r.changes.FixedShapes = buffer.Extended(r.changes.FixedShapes, max(len(r.changes.FixedShapes), item+1))
		r.changes.FixedShapes[item], r.changes.Regions = true, append(r.changes.Regions, box)
	}
}

// replace exchanges up to two proxies in each of some chunks for up to two others, and returns the new list.
func (r *rig) replace(boxes []geom.AABB, s scatter) (replaced []geom.AABB) {
	old := slices.Clone(r.starts)
	for chunk := range len(old) - 1 {
		first, end := old[chunk], old[chunk+1]
		if s.IntN(len(old)) < 2 {
			at := first + record.Proxy(s.IntN(int(end-first)+1))
			e := record.Edit{Old: record.ProxyRange{First: at, End: min(at+record.Proxy(s.IntN(3)), end)}}
			replaced = append(replaced, boxes[first:at]...)
			e.New.First, replaced = record.Proxy(len(replaced)), append(replaced, s.boxes(s.IntN(3))...)
			e.New.End, first = record.Proxy(len(replaced)), e.Old.End
			r.changes.Edits = append(r.changes.Edits, e)
		}
		replaced = append(replaced, boxes[first:end]...)
		r.starts[chunk+1] = record.Proxy(len(replaced))
	}
	return replaced
}

func (r *rig) boxOf(shape int32) geom.AABB {
	if shape >= rigItems {
		return r.source[shape-rigItems]
	}
	box, _ := r.tree.Box(int(shape))
	return box
}

func (r *rig) Awake(a record.Proxy) record.Member {
	class := record.Class{Layers: 1, Owner: record.BodyIndex(a), Is: 1, Seeks: 3}
	return record.Member{Center: r.source[a].Center(), Class: class, Shape: rigItems + int32(a), Proxy: a}
}

func (r *rig) Fixed(item int32) record.Member {
	return record.Member{Center: r.boxOf(item).Center(), Class: fixedClass(), Shape: item, Proxy: record.NoProxy, Immovable: true}
}

func (*rig) Travel(record.Proxy) geom.Vec { return geom.V(0.01, 0) }

func (*rig) SolidRoles() record.Roles { return fixedClass().Is }

func (r *rig) CanBury(top, under int32) bool {
	return r.boxOf(top).Size().X >= record.BurySize*r.boxOf(under).Size().X
}

func (r *rig) Buries(top, under *record.Member, _ record.Image) bool {
	return r.solid && r.CanBury(top.Shape, under.Shape)
}

func (r *rig) Colliding(pairs []record.Pair) []record.Pair { return pairs }

func evenRig(tb testing.TB, workers, count, chunkSize int) *rig {
	p := pool.New(workers)
	tb.Cleanup(p.Close)
	r := newRig(p, 0, geom.Vec{})
	for first := 0; first < count; first += chunkSize {
		r.starts = append(r.starts, record.Proxy(first))
	}
	r.starts = append(r.starts, record.Proxy(count))
	return r
}

// step reports whether any chunk's pairs may have changed.
func (r *rig) step(boxes []geom.AABB, all bool) (changed bool) {
	if r.changes.All, r.changes.Proxies = all, len(boxes); !all {
		r.changes.SetOffsets(len(r.source))
	}
	r.source, r.boxes = boxes, r.Begin(r.starts, &r.changes)
	r.workers.Run(len(r.starts)-1, r.fill)
	r.Update(&r.tree)
	r.changes.Clear()
	return slices.ContainsFunc(r.chunks, func(c chunk) bool { return c.changed })
}

type failer interface {
	Fatalf(format string, args ...any)
}

// list joins the chunks' lists, and checks their form.
func (r *rig) list(t failer) []record.Pair {
	var all []record.Pair
	for chunk := range len(r.starts) - 1 {
		for _, p := range r.Pairs(chunk) {
			_, present := r.tree.Box(int(p.B()))
			if p.A() < r.starts[chunk] || p.A() >= r.starts[chunk+1] || len(all) > 0 && p <= all[len(all)-1] ||
				p.Fixed() && !present || !p.Fixed() && (p.B() <= int32(p.A()) || int(p.B()) >= len(r.boxes)) {
				t.Fatalf("chunk %d lists %s out of place", chunk, describe(p))
			}
			all = append(all, p)
		}
	}
	return all
}

func (r *rig) touches(p record.Pair) bool {
	other, _ := r.tree.Box(int(p.B()))
	if !p.Fixed() {
		other = r.source[p.B()]
	}
	shift := geom.V(float64(p.Image().X)*r.period.X, float64(p.Image().Y)*r.period.Y)
	return r.source[p.A()].Overlaps(other.Shift(shift))
}

// checkSuperset compares the lists with a test of all pairs.
func (r *rig) checkSuperset(t failer) []record.Pair {
	all := r.list(t)
	want := func(p record.Pair) {
		if _, found := slices.BinarySearch(all, p); !found {
			t.Fatalf("missed %s; %+v", describe(p), r.Counters())
		}
	}
	for _, image := range imagesOf(r.period) {
		shift := geom.V(float64(image.X)*r.period.X, float64(image.Y)*r.period.Y)
		for b, box := range r.source {
			for _, a := range overlapping(r.source[:b], box.Shift(shift)) {
				want(record.MovingPair(record.Proxy(a), record.Proxy(b), image))
			}
		}
		for item := range int32(len(r.tree.leaves)) {
			if box, ok := r.tree.Box(int(item)); ok {
				for _, a := range overlapping(r.source, box.Shift(shift)) {
					want(record.FixedPair(record.Proxy(a), item, image))
				}
			}
		}
	}
	return all
}

func describe(p record.Pair) string {
	return fmt.Sprintf("(%d, %d, fixed %v, image %v)", p.A(), p.B(), p.Fixed(), p.Image())
}

func TestFinderHoldsAllPairsThroughMotion(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawScatter(t)
		workers := pool.New(rapid.SampledFrom([]int{1, 2, 3, 8}).Draw(t, "workers"))
		defer workers.Close()
		period := geom.V(s.side*float64(s.IntN(2)), s.side*float64(s.IntN(2))).Scale(float64(s.IntN(2)))
		r := newRig(workers, rapid.SampledFrom([]float64{0, 0, 0.1, 5}).Draw(t, "cell")*s.size, period)
		var boxes []geom.AABB
		var before []record.Pair
		movers, speed := 0.0, 0.0
		for step := range 25 {
			renumbered := step == 0 || s.IntN(15) == 0
			if renumbered {
				boxes = s.boxes(s.IntN(300))
				r.starts = []record.Proxy{0, record.Proxy(len(boxes))}
				for range s.IntN(20) {
					r.starts = append(r.starts, record.Proxy(s.IntN(len(boxes)+1)))
				}
				slices.Sort(r.starts)
			}
			if s.IntN(4) == 0 {
				movers, speed = []float64{0, 0.01, 0.05, 1}[s.IntN(4)], []float64{0.002, 0.05, 1}[s.IntN(3)]
			}
			for i := range boxes {
				if s.Float64() < movers {
					boxes[i] = boxes[i].Shift(geom.V(s.NormFloat64(), s.NormFloat64()).Scale(speed * s.size))
				}
				if s.Float64() < movers/10 {
					boxes[i] = s.box()
				}
			}
			if !renumbered && s.IntN(3) == 0 {
				boxes = r.replace(boxes, s)
			}
			shifts := len(r.changes.Edits) > 0
			for range s.IntN(3) / 2 * s.IntN(30) {
				r.fix(s.IntN(60), s.box())
				r.unfix(s.IntN(60))
			}
			changed := r.step(boxes, renumbered)
			after := r.checkSuperset(t)
			if !changed && !shifts && !slices.Equal(before, after) {
				t.Fatalf("step %d changed the lists and did not say so", step)
			}
			before = after
		}
	})
}

func TestFinderIsExactOnManyWorkers(t *testing.T) {
	boxes := gas(6000, 1)
	for i := 0; i < len(boxes); i += 97 {
		boxes[i] = boxes[i].Grow(float64(i % 11))
	}
	var first []record.Pair
	for _, workers := range []int{1, 2, 3, 8} {
		r, moving := evenRig(t, workers, len(boxes), 100*workers), slices.Clone(boxes)
		r.fix(3, boxAt(0, 5, 2e9, 1))
		r.step(moving, true)
		if workers == 1 {
			first = r.checkSuperset(t)
		}
		if all := r.list(t); !slices.Equal(all, first) || slices.ContainsFunc(all, func(p record.Pair) bool { return !r.touches(p) }) {
			t.Errorf("%d workers: not exactly the overlapping pairs", workers)
		}
		for step := range 5 {
			for i := step; i < len(moving); i += 30 {
				moving[i] = moving[i].Shift(geom.V(0.7, -0.4))
			}
			r.step(moving, false)
		}
		r.checkSuperset(t)
		if searched := r.Counters().Searched; searched != 200 {
			t.Errorf("%d workers: %d proxies searched when 200 moved", workers, searched)
		}
	}
}

func TestFinderRestsWhileBoxesStayInTheirMargins(t *testing.T) {
	boxes := pile(1000)
	r := evenRig(t, 1, len(boxes), 128)
	for step := range 10 {
		for i := range boxes {
			boxes[i] = boxes[i].Shift(geom.V(0.002, 0))
		}
		if changed := r.step(boxes, step == 0); step > 1 && (changed || r.Counters().Tests != 0) {
			t.Fatalf("step %d: changed %v, %+v", step, changed, r.Counters())
		}
	}
}

func TestAPairThatPartedBeforeAWrapIsNotListedUnderTwoImages(t *testing.T) {
	at := func(x, y float64) geom.AABB { return geom.AABB{Min: geom.V(x-0.5, y-0.5), Max: geom.V(x+0.5, y+0.5)} }
	boxes := append(pile(1000), at(0.2, -50), at(1, -50))
	r := newRig(pool.New(1), 0, geom.V(1000, 0))
	r.starts = []record.Proxy{0, record.Proxy(len(boxes))}
	for step, box := range []geom.AABB{at(1, -50), at(1, -50), at(1, -50), at(1, -60), at(999.6, -60), at(999.6, -50)} {
		boxes[1001] = box
		r.step(boxes, step == 0)
	}
	if pairs := slices.DeleteFunc(r.checkSuperset(t), func(p record.Pair) bool { return p.A() != 1000 }); len(pairs) != 1 {
		t.Errorf("the two boxes have %d pairs, want 1", len(pairs))
	}
}

func TestFinderShrinksFatBoxes(t *testing.T) {
	boxes := pile(400)
	small := boxes[0]
	boxes[0] = small.Grow(100)
	r := evenRig(t, 1, len(boxes), 400)
	r.step(boxes, true)
	boxes[0] = small
	r.step(boxes, false)
	if partners := slices.IndexFunc(r.list(t), func(p record.Pair) bool { return p.A() > 0 }); partners != 3 {
		t.Errorf("the corner box has %d partners, want 3", partners)
	}
}

func TestFinderWorkIgnoresDistanceAndSize(t *testing.T) {
	work := func(odd geom.AABB) int {
		boxes := append(pile(1000), odd)
		r := evenRig(t, 1, len(boxes), 128)
		r.step(boxes, true)
		r.checkSuperset(t)
		return r.Counters().Tests
	}
	usual := work(boxAt(-5, -5, 1, 1))
	for _, odd := range []geom.AABB{
		boxAt(1e9, -1e9, 1, 1), boxAt(-1e15, 1e15, 1, 1), boxAt(1e300, 0, 1, 1), boxAt(3, 3, 1e-6, 1e-6),
		boxAt(0, -1, 2e6, 1), boxAt(0, 0, 2e9, 2e9), everywhere(), boxAt(math.NaN(), 0, 1, 1),
	} {
		if tests := work(odd); tests > usual*5/4 {
			t.Errorf("%v: %d tests, against %d without it", odd, tests, usual)
		}
	}
}

func TestFinderKeepsMendingWhileAVisitorComesAndGoes(t *testing.T) {
	boxes := lattice(125_000, 3, 0, 1, 1, 1)
	r := evenRig(t, 1, len(boxes), 1000)
	r.step(boxes, true)
	for step := range 80 {
		boxes[5000] = boxAt(-0.5-10*float64(step%2), 0, 1, 1)
		r.step(boxes, false)
		if r.Counters().Searched != 1 || step%2 == 0 && !slices.Contains(r.Pairs(0), record.MovingPair(0, 5000, record.Image{})) {
			t.Fatalf("step %d: %+v, pairs %v", step, r.Counters(), r.Pairs(0))
		}
	}
}

func TestFinderStopsAllocating(t *testing.T) {
	for _, workers := range []int{1, 3} {
		const count = 6000
		r := evenRig(t, workers, count, 256)
		r.fix(0, boxAt(0, 0, 2e6, 1))
		var frames [][]geom.AABB
		for seed := range uint64(8) {
			frames = append(frames, gas(count, seed))
		}
		settled, step := pile(count), 0
		steps := func() {
			for range 4 {
				step++
				r.step(frames[step%len(frames)], step%3 == 0)
			}
			for range 20 {
				step++
				for i := step % 100; i < count; i += 100 {
					settled[i] = settled[i].Shift(geom.V(0.1, 0))
				}
				r.step(settled, false)
			}
		}
		if allocations := pooltest.AllocsPerRun(1, steps); allocations != 0 {
			t.Errorf("%d workers: %v allocations", workers, allocations)
		}
	}
}
