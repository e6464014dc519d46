package crowd

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

func TestNearestExitAgreesWithBruteForce(t *testing.T) {
	world, _ := physics.NewWorld(physics.Config{Workers: 1})
	c, _ := New(world, Config{})
	random := rand.New(rand.NewPCG(1, 2))
	// Whole numbers make ties, which go to the first exit.
	point := func(reach int) Vec {
		return geom.V(float64(random.IntN(2*reach)-reach), float64(random.IntN(2*reach)-reach))
	}
	var exits []Exit
	for i := range 300 {
		at, side := point(100), float64(1+random.IntN(1+i%20))
		exit, err := c.AddExit(Outline(at, at.Add(geom.V(side, 0)), at.Add(geom.V(0, side))))
		if err != nil {
			t.Fatal(err)
		}
		exits = append(exits, exit)
	}
	random.Shuffle(len(exits), func(i, j int) { exits[i], exits[j] = exits[j], exits[i] })
	goal, _ := c.ToExits(exits...)
	c.indexPlaces()
	for i := range 1500 {
		p := point([]int{100, 100, 300, 1e6}[i%4])
		want, least := Vec{}, math.Inf(1)
		for _, exit := range exits {
			if offset := c.exits[exit].nearestEdge(p).Sub(p); offset.LenSq() < least {
				want, least = offset, offset.LenSq()
			}
		}
		if got := c.nearestExit(&c.goals[goal], p); got != want {
			t.Fatalf("from %v the nearest exit is at %v, want %v", p, got, want)
		}
	}
}
