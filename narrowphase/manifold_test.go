package narrowphase_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
)

const tolerance = 0.0005

func TestManifoldsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		for range 10 {
			a, b, pose := d.shape(), d.shape(), d.pose()
			m := narrowphase.Collide(a, b, pose, tolerance)
			want, least := bruteDistance(a, b, pose), math.Inf(1)
			for _, p := range m.Points[:m.Count] {
				least = min(least, p.Separation)
				near(t, "OnB's error", p.OnA.AddScaled(m.Normal, p.Separation).Sub(p.OnB).Len(), 0, 1e-13)
				coreA, coreB := p.OnA.AddScaled(m.Normal, -a.Radius), p.OnB.AddScaled(m.Normal, b.Radius)
				near(t, "height over A's core", pointDistance(a, coreA), -a.Radius, tolerance)
				near(t, "height over B's core", pointDistance(b, pose.Unapply(coreB)), -b.Radius, tolerance)
			}
			near(t, "normal's length", m.Normal.Len(), 1, 1e-14)
			near(t, "least separation", least, want, tolerance)
			near(t, "gap along the normal", gapAlong(a, b, pose, m.Normal), want, 2*tolerance)
			p, q := m.Points[0], m.Points[1]
			if m.Count == 2 && (p.Feature == q.Feature || m.Normal.Perp().Dot(q.OnA.Sub(p.OnA)) < 0.99*tolerance) {
				t.Fatalf("points are not distinct and in order: %+v", m)
			}
		}
	})
}

func TestKnownManifolds(t *testing.T) {
	unit, pill, up := box(1, 1), capsule(2, 0.25), geom.V(0, 1)
	for _, c := range []struct {
		name       string
		a, b       *geom.Convex
		pose       geom.Pose
		count      int
		normal     geom.Vec
		separation float64
	}{
		{"box on box", unit, unit, at(0.3, 1, 0), 2, up, 0},
		{"capsule on box", unit, pill, at(0.3, 0.75, 0), 2, up, 0},
		{"capsule on capsule", pill, pill, at(1e-3, 0.5, math.Pi), 2, up, 0},
		{"capsule upright", unit, pill, at(0, 1.75, math.Pi/2), 1, up, 0},
		{"capsules end to end", pill, pill, at(2.4, 0, 0), 1, geom.V(1, 0), -0.1},
		{"corners apart", unit, unit, at(1.3, 1.4, 0), 1, geom.V(0.6, 0.8), 0.5},
		{"coincident circles", circle(1), circle(1), at(0, 0, 0), 1, up, -2},
		{"circle under box", circle(1), unit, at(0.2, 1.6, 0), 1, up, 0.1},
	} {
		t.Run(c.name, func(t *testing.T) {
			m := narrowphase.Collide(c.a, c.b, c.pose, tolerance)
			near(t, "count", float64(m.Count), float64(c.count), 0)
			near(t, "normal's error", m.Normal.Sub(c.normal).Len(), 0, 1e-14)
			for _, p := range m.Points[:m.Count] {
				near(t, "separation", p.Separation, c.separation, 1e-14)
			}
		})
	}
}

func TestCornersThatMeetTakeAFaceNormal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		noise := math.Pow(10, -4-12*d.Float64())
		m := narrowphase.Collide(box(1, 1), box(1, 1), at(1+d.within(noise), 1+d.within(noise), d.within(noise)), tolerance)
		near(t, "normal's lean", min(math.Abs(m.Normal.X), math.Abs(m.Normal.Y)), 0, 2*noise)
		near(t, "normal's sum", m.Normal.X+m.Normal.Y, 1, 2*noise)
	})
}

func TestFeaturesSurviveAChangeOfReferenceFace(t *testing.T) {
	for _, shape := range []*geom.Convex{box(1, 1), capsule(1, 0.5)} {
		want, facesOfB := narrowphase.Collide(shape, shape, at(0, 1, 0), tolerance), 0
		for _, x := range []float64{-0.2, -1e-9, 1e-9, 0.2} {
			for _, angle := range []float64{-0.02, -1e-6, 1e-6, 0.02} {
				m := narrowphase.Collide(shape, shape, at(x, 1, angle), tolerance)
				if m.Count != 2 || m.Points[0].Feature != want.Points[0].Feature || m.Points[1].Feature != want.Points[1].Feature {
					t.Errorf("at %v, turned %v: %+v", x, angle, m)
				}
				if m.FaceOfB {
					facesOfB++
					near(t, "normal's angle", math.Atan2(-m.Normal.X, m.Normal.Y), angle, 1e-15)
				}
			}
		}
		near(t, "manifolds on a face of B", float64(facesOfB), 2, 0)
	}
}

func TestAHugeFloorIsAsAccurateAsASmallOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		b, x, y, angle := d.shape(), d.within(9e8), 1+d.within(0.5), d.within(4)
		got := narrowphase.Collide(box(2e9, 1), b, at(x, y, angle), tolerance)
		want := narrowphase.Collide(box(20, 1), b, at(0, y, angle), tolerance)
		near(t, "normal's error", got.Normal.Sub(want.Normal).Len(), 0, 1e-15)
		near(t, "count", float64(got.Count), float64(want.Count), 0)
		for i, p := range got.Points[:got.Count] {
			near(t, "separation", p.Separation, want.Points[i].Separation, 1e-14)
			near(t, "place", p.OnA.X-x, want.Points[i].OnA.X, 1e-6)
		}
	})
}

func BenchmarkCollide(b *testing.B) {
	for _, c := range []struct {
		name string
		a, b *geom.Convex
		pose geom.Pose
	}{
		{"circles", circle(0.5), circle(0.5), at(0.1, 0.99, 0)},
		{"box-circle", box(1, 1), circle(0.5), at(0.1, 0.99, 0)},
		{"boxes", box(1, 1), box(1, 1), at(0.1, 0.99, 0.001)},
		{"box-corners", box(1, 1), box(1, 1), at(1.02, 1.02, 0.001)},
		{"capsules", capsule(1, 0.5), capsule(1, 0.5), at(0.1, 0.99, 0.001)},
		{"64-gons", regular(64), regular(64), at(0.1, 1.99, 0.3)},
		{"1024-gons", regular(1024), regular(1024), at(0.1, 1.99, 0.3)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				narrowphase.Collide(c.a, c.b, c.pose, tolerance)
			}
		})
	}
}
