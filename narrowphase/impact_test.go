package narrowphase_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
)

func sweep(from, to geom.Vec, turn float64) narrowphase.Sweep {
	return narrowphase.Sweep{From: from, To: to, Rotation: geom.Rot{Cos: 1}, Turn: turn}
}

func still() narrowphase.Sweep { return sweep(geom.Vec{}, geom.Vec{}, 0) }

func (d dice) sweep() narrowphase.Sweep {
	return narrowphase.Sweep{
		LocalCenter: d.vec(0.3), From: d.vec(5), To: d.vec(3), Rotation: geom.Rotation(d.within(4)),
		Turn: d.within([]float64{0, 1, 6, 30}[d.IntN(4)]),
	}
}

func TestSweepTurnsAboutTheCentreOfMass(t *testing.T) {
	s := sweep(geom.V(1, 0), geom.V(5, 0), 5*math.Pi)
	s.LocalCenter = geom.V(1, 0)
	if got := s.At(0.5); got != at(3, -1, math.Pi/2) {
		t.Errorf("pose = %v", got)
	}
}

func TestTimeOfImpactMatchesDenseSampling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		a, b, sweepA, sweepB, target := d.shape(), d.shape(), d.sweep(), d.sweep(), float64(d.IntN(3)-1)*0.005
		room := func(t float64) float64 {
			return narrowphase.Distance(a, b, sweepA.At(t).Relative(sweepB.At(t))).Distance - target
		}
		hit, ok := narrowphase.TimeOfImpact(a, b, sweepA, sweepB, target, tolerance)
		if room(0) <= 0 {
			if !ok || hit.Fraction != 0 {
				t.Fatalf("from contact: %+v, %v", hit, ok)
			}
			return
		}
		end := 1.0
		if ok {
			end = hit.Fraction
			near(t, "room", room(end), tolerance/2, tolerance/2+1e-12)
			near(t, "height over A", pointDistance(a, sweepA.At(end).Unapply(hit.Point)), 0, 1e-9)
			poseA := sweepA.At(end)
			along := gapAlong(a, b, poseA.Relative(sweepB.At(end)), poseA.Rotation.Unapply(hit.Normal))
			near(t, "gap along the normal", along, target+room(end), 1e-6)
		}
		for i := range 501 {
			if time := end * float64(i) / 500; room(time) < -1e-12 {
				t.Fatalf("stepped past an impact at %v, to %v", time, end)
			}
		}
	})
}

func TestClosePassesMiss(t *testing.T) {
	for _, c := range []struct {
		name         string
		shape        *geom.Convex
		height, turn float64
	}{
		{"spinning disc", circle(0.5), 0.5, 500},
		{"box", box(1, 1), 0.5, 0},
		{"spinning box", box(1, 1), math.Sqrt2 / 2, 500},
	} {
		y := 0.5 + c.height + 2*tolerance
		pass := sweep(geom.V(-900, y), geom.V(900, y), c.turn)
		for _, floor := range []*geom.Convex{box(1, 1), box(1000, 1), box(2e9, 1)} {
			_, first := narrowphase.TimeOfImpact(floor, c.shape, still(), pass, 0, tolerance)
			_, second := narrowphase.TimeOfImpact(c.shape, floor, pass, still(), 0, tolerance)
			if first || second {
				t.Errorf("%s over %v: hit as B %v, as A %v", c.name, floor.Points, first, second)
			}
		}
	}
}

func TestALongPaddleMeetsABallNearItsPivot(t *testing.T) {
	hit, _ := narrowphase.TimeOfImpact(capsule(2000, 0), circle(0.5),
		sweep(geom.Vec{}, geom.Vec{}, 20), sweep(geom.V(0, 1), geom.V(0, 1), 0), 0, 1e-9)
	near(t, "angle turned", 20*hit.Fraction, math.Pi/3, 1e-8)
}

func BenchmarkTimeOfImpact(b *testing.B) {
	wall, bullet, flight := box(0.1, 10), box(0.2, 0.2), sweep(geom.V(-5, 0), geom.V(5, 1), 3)
	for b.Loop() {
		narrowphase.TimeOfImpact(wall, bullet, still(), flight, 0, tolerance)
	}
}
