package broadphase

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/pool/pooltest"
)

func TestGridAgreesWithAllPairs(t *testing.T) {
	var grid Grid // reused, so that anything left from an earlier build shows
	rapid.Check(t, func(t *rapid.T) {
		s := drawScatter(t)
		boxes := s.boxes(s.IntN(700))
		grid.CellSize = rapid.SampledFrom([]float64{0, 0, 0.01, 7}).Draw(t, "cell") * s.size
		grid.Build(boxes)
		partners := make([][]int, len(boxes))
		for a, b := range grid.Pairs() {
			partners[b] = append(partners[b], a)
		}
		for b, got := range partners {
			if slices.Sort(got); !slices.Equal(got, overlapping(boxes[:b], boxes[b])) {
				t.Fatalf("item %d has lower partners %v, want %v", b, got, overlapping(boxes[:b], boxes[b]))
			}
		}
		for range 30 {
			area := s.box().Grow(s.size * float64(s.IntN(5)))
			if got, want := slices.Sorted(grid.Overlapping(area)), overlapping(boxes, area); !slices.Equal(got, want) {
				t.Fatalf("%v overlaps %v, want %v", area, got, want)
			}
			checkAlong(t, s, boxes, grid.Along)
		}
	})
}

func TestGridTakesAnyBox(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	odd := []geom.AABB{
		{}, everywhere(), nowhere(), boxAt(nan, 0, 1, 1), {Min: geom.V(2, 2), Max: geom.V(1.8, 1.8)},
		{Min: geom.V(3, -inf), Max: geom.V(4, 0)}, boxAt(1e308, -1e308, 1, 1), boxAt(0, 0, 1e-320, 1e-320),
	}
	for _, cellSize := range []float64{0, -1, nan, inf} {
		for _, usual := range []int{0, 200} {
			for count := range len(odd) + 1 {
				boxes, grid := append(pile(usual), odd[:count]...), Grid{CellSize: cellSize}
				grid.Build(boxes)
				for _, area := range slices.Concat(odd, boxes) {
					if got, want := slices.Sorted(grid.Overlapping(area)), overlapping(boxes, area); !slices.Equal(got, want) {
						t.Fatalf("%v overlaps %v, want %v", area, got, want)
					}
					grid.Along(area.Min, area.Max, geom.Vec{}, func(int) float64 { return nan })
				}
			}
		}
	}
}

func TestGridIsTheSameOnAnyWorkers(t *testing.T) {
	boxes := gas(20_000, 1)
	for i := 0; i < len(boxes); i += 7 {
		boxes[i] = boxes[i].Grow(float64(i % 50))
	}
	var alone Grid
	alone.Build(boxes)
	for _, count := range []int{2, 3, 8} {
		var grid Grid
		workers := pool.New(count)
		grid.BuildOn(workers, boxes)
		workers.Close()
		if !slices.Equal(grid.table.entries, alone.table.entries) || !slices.Equal(grid.table.starts, alone.table.starts) {
			t.Errorf("%d workers built another grid", count)
		}
	}
}

func TestGridQueriesOfPointsCostWhatTheyFind(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, clusters := range []int{1, 2, 100} {
		points := lattice(40_000, 1, 1, 0, 0, 1)
		for i := range points {
			points[i] = points[i].Shift(geom.V(1e6*float64(i*clusters/len(points)), 0))
		}
		random.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
		var grid Grid
		grid.Build(points)
		tests, found := 0, 0
		for _, point := range points[:1000] {
			area := point.Grow(2)
			grid.table.region(0, &area, &tests, func(int) bool { found++; return true })
		}
		if tests > 20*found {
			t.Errorf("%d clusters: %d tests to find %d", clusters, tests, found)
		}
	}
}

func TestQueriesRunAtOnceAndAllocateNothing(t *testing.T) {
	var grid Grid
	var tree Tree
	boxes := pile(900)
	grid.Build(boxes)
	for i, box := range boxes {
		tree.Set(i, box)
	}
	query := func() {
		found := 0
		for range grid.Pairs() {
			found++
		}
		for range grid.Overlapping(boxAt(5, 5, 1, 1)) {
			found++
		}
		for range tree.Overlapping(boxAt(5, 5, 1, 1)) {
			found++
		}
		grid.Along(geom.V(-5, 3), geom.V(50, 3), geom.Vec{}, func(int) float64 { found++; return 1 })
		tree.Along(geom.V(-5, 3), geom.V(50, 3), geom.Vec{}, func(int) float64 { found++; return 1 })
		if want := 2*29*30 + 2*29*29 + 2*9 + 2*30; found != want {
			t.Errorf("found %d, want %d", found, want)
		}
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(query)
	}
	group.Wait()
	if allocations := pooltest.AllocsPerRun(5, func() {
		grid.Build(boxes)
		tree.Remove(7)
		tree.Set(7, boxes[7])
		query()
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
