//go:build linux && (amd64 || arm64) && !purego

package kernel_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// upTo lists the counts from first to twice a lane width and one, and then some others.
func upTo(first, width int, others ...int) (counts []int) {
	for count := first; count <= 2*width+1; count++ {
		counts = append(counts, count)
	}
	return append(counts, others...)
}

// pointsIn returns random points in the unit square.
func pointsIn(count int) []geom.Vec {
	random, points := rand.New(rand.NewPCG(uint64(count), 4)), make([]geom.Vec, count)
	for i := range points {
		points[i] = geom.V(random.Float64(), random.Float64())
	}
	return points
}

func boxesAt(points []geom.Vec) (boxes []geom.AABB) {
	for _, p := range points {
		boxes = append(boxes, geom.AABB{Min: p, Max: p.Add(geom.V(0.4, 0.3))})
	}
	return boxes
}

func boxTrials() (trials []trial) {
	for _, count := range upTo(0, record.Width, 64) {
		boxes, pairs := boxesAt(pointsIn(count)), make([]record.Pair, count)
		for i := range pairs {
			pairs[i] = record.MovingPair(record.Proxy(i/2), record.Proxy(count-1-i/2), record.Image{})
		}
		add := func(name string, call func(a *arena, g kernel.Grid) string) {
			trials = append(trials, trial{fmt.Sprint(name, " of ", count), func(a *arena, set *kernel.Set) string { return call(a, set.Grid()) }})
		}
		add("Survey", func(a *arena, g kernel.Grid) string { return fmt.Sprint(g.Survey(placed(a, boxes))) })
		add("FirstMisfit", func(a *arena, g kernel.Grid) string {
			return fmt.Sprint(g.FirstMisfit(placed(a, boxes), placed(a, boxes), 2))
		})
		add("Weed", func(a *arena, g kernel.Grid) string { return fmt.Sprint(g.Weed(placed(a, boxes), placed(a, pairs))) })
		add("Meet", func(a *arena, g kernel.Grid) string {
			return fmt.Sprint(g.Meet(placed(a, boxes), placedStruct(a, &geom.AABB{Max: geom.V(0.5, 0.5)})))
		})
		add("Locate", func(a *arena, g kernel.Grid) string {
			level := placedStruct(a, &record.GridLevel{Scale: 100, First: 3, Mask: 15, Stride: 4})
			keys, buckets := placed(a, make([]record.GridEntry, count)), placed(a, make([]uint32, count))
			g.Locate(level, &geom.AABB{Max: geom.V(2, 2)}, 7, placed(a, boxes), keys, buckets)
			return fmt.Sprint(keys, buckets)
		})
	}
	return trials
}

// scanOf files boxes in a grid of 4 by 4 cells. Those in cell (1, 1) search its first bucket. Those in
// cell (2, 2) search its last, which is empty, so that they read all of the padding.
func scanOf(count int, cellOf func(item int) int) *record.Scan {
	level := record.GridLevel{Scale: 1 << record.CellShift, Mask: 15, Stride: 4}
	s := &record.Scan{Levels: []record.GridLevel{level}, Starts: make([]uint32, level.Mask+2)}
	for item, box := range boxesAt(pointsIn(count)) {
		box = box.Shift(geom.V(1, 1).Scale(float64(cellOf(item))))
		key, bucket := level.Locate(item, &box)
		s.Keys, s.Buckets = append(s.Keys, key), append(s.Buckets, bucket)
		for later := bucket + 1; later <= level.Mask+1; later++ {
			s.Starts[later]++
		}
	}
	s.Entries = slices.Clone(s.Keys)
	slices.SortStableFunc(s.Entries, func(a, b record.GridEntry) int { return cmp.Compare(s.Buckets[a.Item()], s.Buckets[b.Item()]) })
	s.Entries = append(s.Entries, make([]record.GridEntry, record.ScanBlock)...)
	return s
}

func scanTrials() (trials []trial) {
	for _, count := range upTo(0, record.ScanBlock, record.LongRow) {
		ranked := scanOf(count, func(item int) int { return 1 + item%2 })
		ranked.Levels = append(ranked.Levels, ranked.Levels[0])
		for item := range count {
			ranked.Ranks = append(ranked.Ranks, uint8(item/2%2))
		}
		for i, start := range []*record.Scan{scanOf(count, func(int) int { return 1 }), scanOf(count, func(int) int { return 2 }), ranked} {
			trials = append(trials, trial{fmt.Sprint("Scan ", i, " of ", count), func(a *arena, set *kernel.Set) string {
				s := placedStruct(a, start)
				next := set.Grid().Scan(s, 0, count)
				return fmt.Sprint(next, s.Tests, s.Partners[:s.Hits], s.Owners[:s.Hits])
			}})
		}
	}
	return trials
}

func rankTrials() (trials []trial) {
	for _, count := range upTo(1, record.RankingSeekers, record.RankingCandidates) {
		points := pointsIn(count)
		for _, depth := range []int{1, record.RankingPass, record.RankingDepth} {
			start := &record.Ranking{Runs: [record.RankingRuns]record.Run{{End: int32(count)}}, RunCount: 1, Depth: depth, Limit: 0.5}
			for seeker := range record.RankingSeekers {
				p := points[seeker%count]
				start.X[seeker], start.Y[seeker], start.Self[seeker] = p.X, p.Y, int32(seeker%count)
			}
			trials = append(trials, trial{fmt.Sprint("Rank ", depth, " of ", count), func(a *arena, set *kernel.Set) (result string) {
				r := placedStruct(a, start)
				set.Searches().Rank(r, placed(a, points))
				for seeker, found := range r.Found {
					result += fmt.Sprintln(r.Doubt[seeker] != 0)
					for _, keys := range r.Least[:found] {
						result += fmt.Sprintln(keys[seeker], r.Point(keys[seeker]))
					}
				}
				return result
			}})
		}
	}
	return trials
}

func lookTrials() (trials []trial) {
	for _, count := range upTo(0, record.Width, record.MaxSeen) {
		var walkers []record.Walker
		for _, p := range pointsIn(max(count, 1)) {
			walkers = append(walkers, record.Walker{Position: p, HeadingX: -float32(p.Y), Radius: 0.01})
		}
		empty := record.View{
			From: geom.V(-0.1, 0.5), RadiusSq: []float64{9, 0.8}[count%2], Direction: geom.V(1, 0), Radius: 0.05,
			Model: record.Avoidance{PerRange: 5, Ahead: 1.7, Aside: 0.3, Bias: 0.05, Oncoming: -0.5},
			Runs:  [record.ViewRuns]record.Run{{End: int32(count)}, {First: int32(count), End: int32(count)}}, RunCount: 2,
		}
		seen := empty
		kernel.Portable().Searches().Sift(&seen, walkers)
		for i := seen.Count; i < len(seen.Index); i++ {
			seen.Index[i] = int64(len(walkers) + i) // left over from a longer list
		}
		bent := seen
		kernel.Portable().Searches().Bend(&bent, walkers)

		add := func(name string, call func(a *arena, searches kernel.Searches) string) {
			trials = append(trials, trial{fmt.Sprint(name, " of ", count), func(a *arena, set *kernel.Set) string { return call(a, set.Searches()) }})
		}
		add("Sift", func(a *arena, searches kernel.Searches) string {
			v := placedStruct(a, &empty)
			searches.Sift(v, placed(a, slices.Concat(walkers[:count], make([]record.Walker, record.Width)))[:count])
			return fmt.Sprint(v.Index[:v.Count], v.X[:v.Count], v.Y[:v.Count])
		})
		add("Bend", func(a *arena, searches kernel.Searches) string {
			v := placedStruct(a, &seen)
			searches.Bend(v, placed(a, walkers))
			return fmt.Sprint(v.Away, v.Sidestep, v.Crowding, v.Gap[:v.Count], v.Width[:v.Count])
		})
		add("GapAhead", func(a *arena, searches kernel.Searches) string {
			return fmt.Sprint(searches.GapAhead(&placed(a, []record.View{bent})[0]))
		})
		add("Prefetch", func(a *arena, _ kernel.Searches) string {
			kernel.Prefetch(&placed(a, walkers)[0], -count)
			kernel.Prefetch(&placed(a, walkers)[0], count)
			return "it only must not fault"
		})
	}
	return trials
}
