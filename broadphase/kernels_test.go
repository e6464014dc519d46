package broadphase

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/record"
)

func TestKernelSetsListTheSamePairs(t *testing.T) {
	workers := pool.New(1)
	defer workers.Close()
	rapid.Check(t, func(t *rapid.T) {
		s := drawScatter(t)
		boxes := s.boxes(s.IntN(700))
		fastest, portable := newRig(workers, 0, geom.Vec{}), newRig(workers, 0, geom.Vec{})
		portable.Finder = NewFinder(workers, kernel.Grid{}, portable, 0, geom.Vec{})
		fastest.starts = []record.Proxy{0, record.Proxy(s.IntN(len(boxes) + 1)), record.Proxy(len(boxes))}
		portable.starts = fastest.starts
		speed := []float64{0.01, 1}[s.IntN(2)] * s.size
		for step := range 8 {
			for i := range boxes {
				boxes[i] = boxes[i].Shift(geom.V(s.NormFloat64(), s.NormFloat64()).Scale(speed))
			}
			fastest.step(boxes, step == 0)
			portable.step(boxes, step == 0)
			if !slices.Equal(fastest.list(t), portable.list(t)) || fastest.Counters() != portable.Counters() {
				t.Fatalf("step %d: %+v, but the portable kernels give %+v", step, fastest.Counters(), portable.Counters())
			}
		}
	})
}

func TestKernelSetsAgreeOnOddBoxes(t *testing.T) {
	fastest, portable := kernel.Fastest().Grid(), kernel.Grid{}
	for count := range 12 {
		for at := range count {
			for _, odd := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -1e9, 1e9} {
				exact, kept := gas(12, 1)[:count], gas(12, 1)[:count]
				*[]*float64{&kept[at].Min.X, &kept[at].Min.Y, &kept[at].Max.X, &kept[at].Max.Y}[(count+at)%4] = odd
				results := func(g kernel.Grid) string {
					return fmt.Sprint(g.Survey(kept), g.FirstMisfit(exact, kept, refitSlack), g.FirstMisfit(kept, exact, refitSlack))
				}
				if got, want := results(fastest), results(portable); got != want {
					t.Fatalf("%v in box %d of %d: got %s, want %s", odd, at, count, got, want)
				}
			}
		}
	}
}
