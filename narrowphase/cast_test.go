package narrowphase_test

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
)

// leastOf returns the least value of a convex function between 0 and end, by ternary search.
func leastOf(f func(float64) float64, end float64) float64 {
	low, high := 0.0, end
	for range 70 {
		if third := (high - low) / 3; f(low+third) < f(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	return f(low)
}

func TestCastRayFindsTheFirstPointOfTheSurface(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		c, from, to := d.shape(), d.vec(3), d.vec(1.5)
		along := func(f float64) geom.Vec { return from.AddScaled(to.Sub(from), f) }
		height := func(f float64) float64 { return pointDistance(c, along(f)) }
		hit, ok := narrowphase.CastRay(c, from, to)
		if want := height(0) > 0 && leastOf(height, 1) < 1e-10; ok != want {
			t.Fatalf("hit = %v, want %v", ok, want)
		}
		if ok {
			near(t, "height", height(hit.Fraction), 0, 1e-12)
			near(t, "point's error", hit.Point.Sub(along(hit.Fraction)).Len(), 0, 1e-12)
			near(t, "height along the normal", pointDistance(c, hit.Point.Add(hit.Normal)), 1, 1e-12)
			if hit.Normal.Dot(to.Sub(from)) > 0 {
				t.Fatal("the ray is leaving")
			}
		}
	})
}

func TestCastRayAtAwkwardTargets(t *testing.T) {
	hit, _ := narrowphase.CastRay(circle(0.001), geom.V(-1e8, 0.0006), geom.V(1, 0.0006))
	near(t, "distant grain's normal", hit.Normal.X, -0.8, 1e-12)
	hit, _ = narrowphase.CastRay(box(1, 1), geom.V(1, 1), geom.Vec{})
	near(t, "fraction to a corner", hit.Fraction, 0.5, 0)
	if _, ok := narrowphase.CastRay(box(1, 1), geom.V(2, 0), geom.V(2, 0)); ok {
		t.Error("a ray of no length hit")
	}
}

func TestCastShapeStopsAtTheSkin(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		a, b, pose, skin := d.shape(), d.shape(), at(d.within(4), d.within(4), d.pose().Rotation.Angle()), float64(d.IntN(2))*0.01
		travel := d.vec(2).Sub(pose.Position)
		moved := func(f float64) geom.Pose {
			return geom.Pose{Position: pose.Position.AddScaled(travel, f), Rotation: pose.Rotation}
		}
		room := func(f float64) float64 { return narrowphase.Distance(a, b, moved(f)).Distance - skin }
		hit, ok := narrowphase.CastShape(a, b, pose, travel, skin)
		if room(0) <= 0 {
			if ok != (room(1e-7) < room(0)) || hit.Fraction != 0 {
				t.Fatalf("from within the skin: %+v, %v", hit, ok)
			}
			return
		}
		if want := leastOf(room, 1) < 1e-10; ok != want {
			t.Fatalf("hit = %v, want %v", ok, want)
		}
		if ok {
			near(t, "room", room(hit.Fraction), 0, 1e-12)
			near(t, "height over A", pointDistance(a, hit.Point), 0, 1e-12)
			near(t, "gap along the normal", gapAlong(a, b, moved(hit.Fraction), hit.Normal), skin, 1e-9)
			if hit.Normal.Dot(travel) > 0 {
				t.Fatal("B is leaving")
			}
		}
	})
}

func TestSlidingAlongASurfaceIsNoHit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		slope, b := geom.Rotation(d.within(4)), d.shape()
		floor := convex(0, slope.Apply(geom.V(-50, 0)), slope.Apply(geom.V(50, 0)))
		pose := geom.Pose{Position: slope.Apply(geom.V(0, 5)), Rotation: slope}
		drop := slope.Apply(geom.V(0, -10))
		landing, ok := narrowphase.CastShape(floor, b, pose, drop, 0.01)
		pose.Position = pose.Position.AddScaled(drop, landing.Fraction)
		_, sliding := narrowphase.CastShape(floor, b, pose, slope.Apply(geom.V(d.within(9), 0)), 0.01)
		if !ok || sliding {
			t.Fatalf("hit on landing %v, on sliding %v", ok, sliding)
		}
	})
}
