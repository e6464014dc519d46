package physics_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// A law is a generator of ordinary scenes and a rule of physics that each of them must obey.
// docs/testing.md says how to run them for longer.

var (
	lawSeeds = flag.Int("laws.seeds", 0, "how many scenes each law is tried on; 0 is the quick number")
	lawFirst = flag.Uint64("laws.first", 0, "the seed of the first of them")
)

// draw makes the random choices of one scene.
type draw struct{ *rand.Rand }

func drawFor(seed uint64) draw { return draw{rand.New(rand.NewPCG(seed, 0))} }

func (d draw) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

// spread is between on a logarithmic scale.
func (d draw) spread(low, high float64) float64 { return low * math.Pow(high/low, d.Float64()) }

func (d draw) chance(share float64) bool { return d.Float64() < share }

func (d draw) direction() vec {
	sin, cos := math.Sincos(d.between(0, 2*math.Pi))
	return v(cos, sin)
}

// eachSeed tries a law on a quick number of scenes, or on as many as the flags say.
func eachSeed(t *testing.T, quick int, law func(t *testing.T, seed uint64)) {
	count := unlessShort(quick, (quick+3)/4)
	if *lawSeeds > 0 {
		count = *lawSeeds
	}
	for seed := *lawFirst; seed < *lawFirst+uint64(count); seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { law(t, seed) })
	}
}
