package crowd_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// BenchmarkGrowth times an open plain with an agent to 2 m² and 3 places to 100 agents, at two sizes, on one worker.
// Both the time and the heap should grow about tenfold. "Far exits" lie along one side of the plain.
func BenchmarkGrowth(b *testing.B) {
	for _, places := range []string{"none", "exits", "far exits", "lines"} {
		for _, agents := range []int{10_000, 100_000} {
			b.Run(fmt.Sprint(places, "/", agents), func(b *testing.B) {
				empty := liveHeap()
				f := plainWith(b, places, agents)
				f.run(4 * dt)
				for b.Loop() {
					f.run(dt)
				}
				b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N), "ms/step")
				b.ReportMetric((liveHeap()-empty)/1e6, "heap-MB")
				b.ReportMetric(float64(f.Len()), "agents-left")
			})
		}
	}
}

func plainWith(b *testing.B, places string, agents int) fixture {
	f, random := newCrowdIn(b, physics.Config{Workers: 1}, crowd.Config{}), rand.New(rand.NewPCG(1, 2))
	side, count := math.Sqrt(2*float64(agents)), 3*agents/100
	var exits []crowd.Exit
	for i := range count {
		at := v(side*random.Float64(), side*random.Float64())
		switch places {
		case "far exits":
			at = v(side+1, side*float64(i)/float64(count))
			fallthrough
		case "exits":
			exits = append(exits, f.exit(crowd.Rect(at, at.Add(v(0.5, 0.5)))))
		case "lines":
			f.must(second(f.AddLine(at, at.Add(v(0, 4)))))
		}
	}
	goal := f.goal(f.Toward(v(1, 0)))
	if len(exits) > 0 {
		goal = f.goal(f.ToExits(exits...))
	}
	f.scatter(agents, rect(0, 0, side, side), crowd.AgentDef{Goal: goal})
	return f
}
