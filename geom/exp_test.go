package geom_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
)

func TestExpAndLogMatchMath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		for _, limit := range []float64{1e-9, 1, 10, 700} {
			x := d.within(limit)
			y := math.Exp(x)
			near(t, "exp", geom.Exp(x), y, 1e-15*y)
			near(t, "log", geom.Log(y), math.Log(y), 1e-15*math.Abs(math.Log(y)))
		}
	})
}

func TestExpAndLogSpecialCases(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for i, c := range [][2]float64{
		{geom.Exp(0), 1}, {geom.Exp(709.9), inf}, {geom.Exp(inf), inf}, {geom.Exp(-inf), 0}, {geom.Exp(nan), nan},
		{geom.Log(1), 0}, {geom.Log(0), -inf}, {geom.Log(inf), inf}, {geom.Log(-1), nan}, {geom.Log(nan), nan},
	} {
		if c[0] != c[1] && (!math.IsNaN(c[0]) || !math.IsNaN(c[1])) {
			t.Errorf("case %d = %v, want %v", i, c[0], c[1])
		}
	}
	near(t, "log of the least float", geom.Log(0x1p-1074), -1074*math.Ln2, 1e-12)
}
