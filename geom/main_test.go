package geom_test

import (
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// TestMain seeds the property tests. The -rapid flags override it.
func TestMain(m *testing.M) {
	for _, setting := range [][2]string{{"rapid.seed", "1"}, {"rapid.checks", "1000"}, {"rapid.nofailfile", "true"}} {
		if err := flag.Set(setting[0], setting[1]); err != nil {
			log.Fatal(err)
		}
	}
	m.Run()
}

// dice gives evenly spread values, where rapid's own generators favour tiny ones.
type dice struct{ *rand.Rand }

func newDice(t *rapid.T) dice {
	return dice{rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")))}
}

// within returns a number between -limit and limit.
func (d dice) within(limit float64) float64 { return (2*d.Float64() - 1) * limit }

func near(t rapid.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Fatalf("%s = %v, want %v within %v", what, got, want, tolerance)
	}
}
