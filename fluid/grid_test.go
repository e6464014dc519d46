package fluid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/physics"
)

// Pools and spray lie anywhere, so that the grid wraps. Each pair in reach must have one link each way, and no other pair any.
func TestLinksAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 2))
		random := func(size float64) Vec { return geom.V(r.NormFloat64(), r.NormFloat64()).Scale(size) }
		world, _ := physics.NewWorld(physics.Config{Workers: 1})
		f, _ := New(world, Config{Spacing: 1})
		liquid, _ := f.AddLiquid(LiquidDef{})
		origin := random(math.Pow(10, 8*r.Float64()))
		for range 1 + r.IntN(6) {
			center, size := origin.Add(random(math.Pow(10, 5*r.Float64()))), math.Pow(10, 0.5+1.5*r.Float64())
			for range r.IntN(300) + 1 {
				if _, err := f.Add(liquid, center.Add(random(size)), Vec{}); err != nil {
					t.Fatal(err)
				}
			}
		}
		const dt = 1e-3
		f.findSolids(dt)
		f.begin(dt)
		f.beginRun(0)
		links := f.countLinks()
		for i := range f.count {
			for j := range f.count {
				// Very near the reach or zero, a link rounds to nothing.
				distance, count := f.position(i).Sub(f.position(j)).Len()/reach, links[[2]int{i, j}]
				if count > 1 || count != links[[2]int{j, i}] || count == 0 && distance > 0.01 && distance < 0.95 || count == 1 && distance > 1 {
					t.Fatalf("seed %d: particles %d and %d, %v of the reach apart, have %d links", seed, i, j, distance, count)
				}
			}
		}
		world.Close()
	}
}

func (f *Fluid) countLinks() map[[2]int]int {
	counts := map[[2]int]int{}
	for chunk := range f.chunks {
		lists, entry := &f.chunks[chunk].env, 0
		for group, count := range lists.Counts {
			for end := entry + int(count); entry < end; entry++ {
				for k := range 2 * record.Width {
					if lists.Links[entry][k/2][k%2] != 0 {
						counts[[2]int{chunk*chunkSize + group*record.Width + k/2, 2*int(lists.Neighbors[entry]) + k%2}]++
					}
				}
			}
		}
	}
	return counts
}
