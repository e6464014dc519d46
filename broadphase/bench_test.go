package broadphase

import (
	"fmt"
	"testing"
	"time"

	"github.com/jostle/jostle/geom"
)

func perBox(b *testing.B, count int) {
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(count), "ns/box")
}

// benchFinder times whole steps, the copy that fills in the boxes included.
func benchFinder(b *testing.B, counts []int, scene func(count int) func(step int) []geom.AABB) {
	for _, count := range counts {
		for _, workers := range []int{1, 2} {
			b.Run(fmt.Sprintf("boxes=%d/workers=%d", count, workers), func(b *testing.B) {
				r, frame, step := evenRig(b, workers, count, 512), scene(count), 0
				r.fix(0, boxAt(0, -1, 2e6, 1))
				r.fix(1, boxAt(-1, 0, 1, 2e6))
				for ; step < 4; step++ {
					r.step(frame(step), step == 0)
				}
				best := time.Hour // tells more than the mean on a busy machine
				for ; b.Loop(); step++ {
					boxes, start := frame(step), time.Now()
					r.step(boxes, false)
					best = min(best, time.Since(start))
				}
				b.ReportMetric(float64(best)/float64(count), "best-ns/box")
				perBox(b, count)
			})
		}
	}
}

// cycle has enough frames that the branch predictor cannot learn them.
func cycle(count int, frame func(seed uint64) []geom.AABB) func(int) []geom.AABB {
	frames := make([][]geom.AABB, 2+min(100_000/count, 1000))
	for i := range frames {
		frames[i] = frame(uint64(i))
	}
	return func(step int) []geom.AABB { return frames[step%len(frames)] }
}

func BenchmarkFinderGas(b *testing.B) {
	benchFinder(b, []int{10, 100, 5000, 100_000, 1_000_000}, func(count int) func(int) []geom.AABB {
		return cycle(count, func(seed uint64) []geom.AABB { return gas(count, seed) })
	})
}

func BenchmarkFinderMixedSizes(b *testing.B) {
	benchFinder(b, []int{100_000}, func(count int) func(int) []geom.AABB {
		return cycle(count, func(seed uint64) []geom.AABB {
			boxes := gas(count, seed)
			for i := 0; i < count; i += 100 {
				boxes[i] = boxes[i].Grow(float64(1 + i%7))
			}
			return boxes
		})
	})
}

// One box in a hundred leaves its margin in each step.
func BenchmarkFinderPile(b *testing.B) {
	benchFinder(b, []int{5000, 100_000}, func(count int) func(int) []geom.AABB {
		boxes := pile(count)
		return func(step int) []geom.AABB {
			for i := step % 4 * 25; i < count; i += 100 {
				boxes[i] = boxes[i].Shift(geom.V(0.2-0.4*float64(step/4%2), 0))
			}
			return boxes
		}
	})
}

func BenchmarkGridBuild(b *testing.B) {
	var grid Grid
	boxes := gas(100_000, 1)
	for b.Loop() {
		grid.Build(boxes)
	}
	perBox(b, len(boxes))
}

func BenchmarkGridOverlapping(b *testing.B) {
	for _, reach := range []float64{0, 2} {
		b.Run(fmt.Sprint("reach=", reach), func(b *testing.B) {
			var grid Grid
			boxes, found := gas(1_000_000, 1), 0
			grid.Build(boxes)
			for i := 0; b.Loop(); i++ {
				for range grid.Overlapping(boxes[i%len(boxes)].Grow(reach)) {
					found++
				}
			}
			b.ReportMetric(float64(found)/float64(b.N), "items/op")
		})
	}
}

func BenchmarkTreeSet(b *testing.B) {
	boxes := pile(100_000)
	for b.Loop() {
		var tree Tree
		for i, box := range boxes {
			tree.Set(i, box)
		}
	}
	perBox(b, len(boxes))
}

func BenchmarkTreeOverlapping(b *testing.B) {
	var tree Tree
	boxes, found := pile(100_000), 0
	for i, box := range boxes {
		tree.Set(i, box)
	}
	for i := 0; b.Loop(); i++ {
		for range tree.Overlapping(boxes[i%len(boxes)]) {
			found++
		}
	}
	b.ReportMetric(float64(found)/float64(b.N), "items/op")
}
