//go:build linux && (amd64 || arm64) && !purego

package kernel_test

import (
	"cmp"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// workload is a call of a kernel on data that fits the cache, and the number of contacts, bodies or the like that it takes.
type workload struct {
	name  string
	items int
	call  func()
}

// BenchmarkKernels times the hot loops alone. tools/kernelgen/count-instructions counts them instead.
func BenchmarkKernels(b *testing.B) {
	for _, set := range []*kernel.Set{kernel.Portable(), kernel.Fastest()} {
		for _, w := range slices.Concat(solverLoads(set), narrowLoads(b, set), fluidLoads(set), gridLoads(set.Grid()), pointLoads(set.Searches())) {
			b.Run(set.Name+"/"+w.name, func(b *testing.B) {
				for b.Loop() {
					beginCounting()
					w.call()
					endCounting()
				}
				b.ReportMetric(float64(w.items), "items/op")
			})
		}
	}
}

// These two are marks in an emulator's trace.
//
//go:noinline
func beginCounting() {}

//go:noinline
func endCounting() {}

// solverLoads fills every lane of its batches.
func solverLoads(set *kernel.Set) (loads []workload) {
	const count = 256
	batches := batchesOf(count, record.Width, func(i int) (a, b, index int) { return 2 * i % rows, (2*i + 1) % rows, i % rows })
	for _, k := range []struct {
		name string
		kind record.Kind
	}{{"Disc", record.DiscContact}, {"Manifold", record.ManifoldContact}, {"Hinge", record.Hinge}} {
		c, env := set.Constraints[k.kind], randomEnv(1)
		data := make([]float64, len(batches)*c.Stride)
		c.Prepare(env, batches, data)
		for i, pass := range []kernel.Pass{c.Prepare, c.Solve, c.Relax, c.Store} {
			loads = append(loads, workload{k.name + []string{"Prepare", "Solve", "Relax", "Store"}[i], count, func() { pass(env, batches, data) }})
		}
	}
	env, slots := envOf(rows), make([]record.Slot, count)
	for i := range slots {
		slots[i] = record.Slot(i % rows)
	}
	env.Substeps = 4
	return append(loads,
		workload{"Kick", count, func() { set.Kick(env, slots) }},
		workload{"Drift", count, func() { set.Drift(env, slots) }},
		workload{"Fly", rows, func() { set.Fly(env, 0, rows) }},
	)
}

// narrowLoads has pairs of boxes.
func narrowLoads(b *testing.B, set *kernel.Set) []workload {
	const count = 256
	env := newNarrowScene(b, 0).env
	box, err := geom.NewConvex([]geom.Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}, 0)
	if err != nil {
		b.Fatal(err)
	}
	env.Points, env.Normals = box.Points, box.Normals
	for i := range env.Colliders {
		c := &env.Colliders[i]
		c.First, c.Count, c.Radius = 0, int32(len(box.Points)), 0
	}
	batches := batchesOf(count, record.Width, func(i int) (a, b, index int) { return i % 8 * 2, i%8*2 + 1, i % 8 })
	verdicts := make([]float64, count)
	ask := func(pass kernel.Pass) func() {
		return func() {
			clear(verdicts)
			pass(env, batches, verdicts)
		}
	}
	ask(set.Collide)()
	return []workload{{"Collide", count, ask(set.Collide)}, {"Reuse", count, ask(set.Reuse)}}
}

// fluidLoads counts particles, each with 16 couples of neighbours.
func fluidLoads(set *kernel.Set) (loads []workload) {
	const groups, couples = 16, 16
	env := randomFluid(groups, 1)
	env.Counts, env.Neighbors, env.Links = slices.Repeat([]int32{couples}, groups), slices.Repeat(env.Neighbors[:couples], groups), slices.Repeat(env.Links[:couples], groups)
	for i, run := range []kernel.Particles{set.Measure, set.Squeeze, set.Push} {
		loads = append(loads, workload{[]string{"Measure", "Squeeze", "Push"}[i], groups * record.Width, func() { run(env, 0, groups*record.Width) }})
	}
	return loads
}

// gridLoads has about one box in each cell.
func gridLoads(g kernel.Grid) []workload {
	const count, side = 256, 16
	points, pairs := pointsIn(count), make([]record.Pair, count)
	for i := range points {
		points[i], pairs[i] = points[i].Scale(side).Add(geom.V(1, 1)), record.MovingPair(record.Proxy(i/2), record.Proxy(count-1-i/2), record.Image{})
	}
	boxes, weeded, bounds := boxesAt(points), make([]record.Pair, count), geom.AABB{Max: geom.V(2*side, 2*side)}
	level := record.GridLevel{Scale: 1 << record.CellShift, Mask: 4*side*side - 1, Stride: 2 * side}
	s := &record.Scan{Levels: []record.GridLevel{level}, Starts: make([]uint32, level.Mask+2), Keys: make([]record.GridEntry, count), Buckets: make([]uint32, count)}
	locate := func() { g.Locate(&level, &bounds, 0, boxes, s.Keys, s.Buckets) }
	locate()
	for _, bucket := range s.Buckets {
		for later := bucket + 1; later <= level.Mask+1; later++ {
			s.Starts[later]++
		}
	}
	s.Entries = slices.SortedStableFunc(slices.Values(s.Keys), func(a, b record.GridEntry) int { return cmp.Compare(s.Buckets[a.Item()], s.Buckets[b.Item()]) })
	s.Entries = append(s.Entries, make([]record.GridEntry, record.ScanBlock)...)
	return []workload{
		{"Survey", count, func() { g.Survey(boxes) }},
		{"FirstMisfit", count, func() { g.FirstMisfit(boxes, boxes, 2) }},
		{"Locate", count, locate},
		{"Scan", count, func() { g.Scan(s, 0, count) }},
		{"Weed", count, func() { g.Weed(boxes, weeded[:copy(weeded, pairs)]) }},
		{"Meet", 64, func() { g.Meet(boxes[:64], &bounds) }},
		{"MeetFew", 6, func() { g.Meet(boxes[:6], &bounds) }},
	}
}

// pointLoads counts candidates.
func pointLoads(searches kernel.Searches) []workload {
	const count = 64
	points, walkers := pointsIn(count), make([]record.Walker, count, count+record.Width)
	r := &record.Ranking{Runs: [record.RankingRuns]record.Run{{End: count}}, RunCount: 1, Depth: 8, Limit: 0.1}
	for seeker := range record.RankingSeekers {
		r.X[seeker], r.Y[seeker], r.Self[seeker] = points[seeker].X, points[seeker].Y, int32(seeker)
	}
	for i, p := range points {
		walkers[i] = record.Walker{Position: p, HeadingX: -float32(p.Y), Radius: 0.01}
	}
	v := &record.View{
		RadiusSq: 9, Direction: geom.V(1, 0), Radius: 0.05, Runs: [record.ViewRuns]record.Run{{End: count}}, RunCount: 1,
		Model: record.Avoidance{PerRange: 5, Ahead: 1.7, Aside: 0.3, Bias: 0.05, Oncoming: -0.5},
	}
	sift := func() {
		v.Count = 0
		searches.Sift(v, walkers)
	}
	sift()
	return []workload{
		{"Rank", count * record.RankingSeekers, func() { searches.Rank(r, points) }},
		{"Sift", count, sift},
		{"Bend", count, func() { searches.Bend(v, walkers) }},
		{"GapAhead", count, func() { searches.GapAhead(v) }},
	}
}
