package cellsort

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
)

// sample is a table of random shape over random points, of which some are far away, skipped or in a second layer.
type sample struct {
	Table
	period geom.Vec
	points []geom.Vec
	order  []int // by slot: the item
}

func newSample(r *rand.Rand) *sample {
	axis := func() (Axis, float64) {
		period := []float64{0, 0, 0.7, 13, 5000}[r.IntN(5)]
		return NewAxis(10*r.NormFloat64(), period, 0.1+2*r.Float64(), []int{1, 2, 3, 7, 16, 50}[r.IntN(6)]), period
	}
	x, periodX := axis()
	y, periodY := axis()
	s := &sample{period: geom.V(periodX, periodY), points: make([]geom.Vec, r.IntN(300))}
	s.Reset(x, y, 2, len(s.points))
	for i := range s.points {
		s.points[i] = geom.V(r.NormFloat64(), r.NormFloat64()).Scale([]float64{1, 8, 8, 1e6}[r.IntN(4)])
		key := s.Key(s.points[i])
		s.Keys[i] = []int32{key, key, key, key + int32(s.Cells()), Skip}[r.IntN(5)]
	}
	s.order = make([]int, s.Count())
	for i, key := range s.Keys {
		if key != Skip {
			s.order[s.Slot(i)] = i
		}
	}
	return s
}

func TestSortAgreesWithStableSort(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		s := newSample(r)
		var want []int
		for i, key := range s.Keys {
			if key != Skip {
				want = append(want, i)
			}
		}
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(s.Keys[a], s.Keys[b]) })
		if !slices.Equal(s.order, want) {
			t.Fatalf("trial %d: the order is %v, want %v", trial, s.order, want)
		}
	}
}

func TestRunsAgreeWithBruteForce(t *testing.T) {
	distance := func(offset, period float64) float64 {
		if period != 0 {
			offset = math.Remainder(offset, period)
		}
		return math.Abs(offset)
	}
	r := rand.New(rand.NewPCG(3, 4))
	for trial := range 300 {
		s := newSample(r)
		for _, center := range s.points[:min(20, len(s.points))] {
			radius, visits := 3*r.ExpFloat64(), make([]int, len(s.points))
			for run := range s.Runs(s.Cover(geom.AABB{Min: center, Max: center}.Grow(radius))) {
				for _, item := range s.order[run.First:run.End] {
					visits[item]++
				}
			}
			for i, p := range s.points {
				findable := s.Keys[i] != Skip && int(s.Keys[i]) < s.Cells()
				inside := max(distance(p.X-center.X, s.period.X), distance(p.Y-center.Y, s.period.Y)) <= radius
				if visits[i] > 1 || visits[i] == 1 && !findable || visits[i] == 0 && findable && inside {
					t.Fatalf("trial %d: a search within %v of %v visits %v, of key %d, %d times", trial, radius, center, p, s.Keys[i], visits[i])
				}
			}
		}
	}
}

func TestCoverTakesOnlyTheCellsThatABoxOverlaps(t *testing.T) {
	var table Table
	table.Reset(NewAxis(0, 0, 1, 10), NewAxis(0, 0, 2, 8), 1, 0)
	got := table.Cover(geom.AABB{Min: geom.V(-0.5, 3), Max: geom.V(1.5, 5)})
	if want := (Block{column: 9, columns: 3, row: 1, rows: 2}); got != want {
		t.Errorf("the block is %+v, want %+v", got, want)
	}
}

func TestFloorSaturates(t *testing.T) {
	for _, c := range []struct {
		x    float64
		want int64
	}{{-0.5, -1}, {2, 2}, {1e30, 1 << 60}, {math.Inf(-1), -1 << 60}, {math.NaN(), 1 << 60}} {
		if got := Floor(c.x); got != c.want {
			t.Errorf("Floor(%v) is %d, want %d", c.x, got, c.want)
		}
	}
}
