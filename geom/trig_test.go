package geom_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
)

func TestRotationAndAngleMatchMath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		for _, limit := range []float64{1e-9, 1, 7, 1e3, 1e6, 1e12} {
			angle, tolerance := d.within(limit), 1e-15
			if limit > 1e6 {
				tolerance = limit * 0x1p-53
			}
			r := geom.Rotation(angle)
			near(t, "cos", r.Cos, math.Cos(angle), tolerance)
			near(t, "sin", r.Sin, math.Sin(angle), tolerance)
			x, y := d.within(1), d.within(limit)
			want := math.Atan2(y, x)
			near(t, "angle", geom.Rot{Cos: x, Sin: y}.Angle(), want, 1e-15*math.Abs(want))
		}
		r := geom.Rotation(rapid.Float64().Draw(t, "angle"))
		near(t, "length", math.Hypot(r.Cos, r.Sin), 1, 1e-15)
	})
}

func TestQuarterTurnsAreExact(t *testing.T) {
	want := []geom.Rot{{Cos: 1}, {Sin: 1}, {Cos: -1}, {Sin: -1}}
	for k := -1000; k <= 1000; k++ {
		got := geom.Rotation(float64(k) * (math.Pi / 2))
		if got != want[k&3] {
			t.Fatalf("%d quarter turns = %v", k, got)
		}
		near(t, "angle", got.Angle(), []float64{0, math.Pi / 2, math.Pi, -math.Pi / 2}[k&3], 0)
	}
}

func TestTrigSpecialCases(t *testing.T) {
	near(t, "angle of zero", geom.Rot{}.Angle(), 0, 0)
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		if r := geom.Rotation(x); !math.IsNaN(r.Cos) || !math.IsNaN(r.Angle()) {
			t.Errorf("Rotation(%v) = %v", x, r)
		}
	}
}

func BenchmarkRotation(b *testing.B) {
	for b.Loop() {
		geom.Rotation(2.5)
	}
}
