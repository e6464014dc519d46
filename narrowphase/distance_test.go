package narrowphase_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
)

func convex(radius float64, points ...geom.Vec) *geom.Convex {
	c, err := geom.NewConvex(points, radius)
	if err != nil {
		panic(err)
	}
	return &c
}

func box(width, height float64) *geom.Convex {
	x, y := width/2, height/2
	return convex(0, geom.V(-x, -y), geom.V(x, -y), geom.V(x, y), geom.V(-x, y))
}

func capsule(length, radius float64) *geom.Convex {
	return convex(radius, geom.V(-length/2, 0), geom.V(length/2, 0))
}

func circle(radius float64) *geom.Convex { return convex(radius, geom.Vec{}) }

func regular(sides int) *geom.Convex {
	points := make([]geom.Vec, sides)
	for i := range points {
		points[i] = geom.Rotation(2 * math.Pi * float64(i) / float64(sides)).Apply(geom.V(1, 0))
	}
	return convex(0, points...)
}

func at(x, y, angle float64) geom.Pose {
	return geom.Pose{Position: geom.V(x, y), Rotation: geom.Rotation(angle)}
}

func (d dice) vec(limit float64) geom.Vec { return geom.V(d.within(limit), d.within(limit)) }

func (d dice) shape() *geom.Convex {
	radius := float64(d.IntN(2)) * 0.25
	switch d.IntN(7) {
	case 0:
		return &geom.Convex{Points: []geom.Vec{d.vec(float64(d.IntN(2)))}, Normals: []geom.Vec{{}}, Radius: radius}
	case 1:
		return capsule(float64(1+d.IntN(2)), radius)
	case 2, 3:
		return convex(radius, box(float64(1+d.IntN(2)), 1).Points...)
	case 4:
		points, squash := make([]geom.Vec, 9+d.IntN(12)), 0.01+d.Float64()
		for i := range points {
			sin, cos := math.Sincos(d.within(math.Pi))
			points[i] = geom.V(cos, squash*sin)
		}
		return convex(radius, points...)
	}
	points := make([]geom.Vec, 2+d.IntN(6))
	for i := range points {
		points[i] = d.vec(1)
	}
	return convex(radius, points...)
}

// pose is often on a lattice, or very near it, where faces are parallel and corners coincide.
func (d dice) pose() geom.Pose {
	if d.IntN(2) == 0 {
		return at(d.within(2.5), d.within(2.5), d.within(4))
	}
	noise := []float64{0, 1e-15, 1e-9, 1e-4, 1e-2}[d.IntN(5)]
	return at(float64(d.IntN(9)-4)/2+d.within(noise), float64(d.IntN(5)-2)/2+d.within(noise),
		float64(d.IntN(4))*math.Pi/2+d.within(noise))
}

// gapAlong returns the gap between the shapes' shadows on a unit axis.
func gapAlong(a, b *geom.Convex, bInA geom.Pose, axis geom.Vec) float64 {
	top, bottom := math.Inf(-1), math.Inf(1)
	for _, p := range a.Points {
		top = max(top, axis.Dot(p))
	}
	for _, p := range b.Points {
		bottom = min(bottom, axis.Dot(bInA.Apply(p)))
	}
	return bottom - top - a.Radius - b.Radius
}

// bruteDistance is the greatest gap on any axis, which is a face normal or joins two vertices.
func bruteDistance(a, b *geom.Convex, bInA geom.Pose) float64 {
	best := gapAlong(a, b, bInA, geom.V(1, 0))
	try := func(axis geom.Vec) {
		if axis.Len() > 0 {
			best = max(best, gapAlong(a, b, bInA, axis.Unit()))
		}
	}
	for _, normal := range b.Normals {
		try(bInA.Rotation.Apply(normal).Neg())
	}
	for i, p := range a.Points {
		try(a.Normals[i])
		for _, q := range b.Points {
			try(bInA.Apply(q).Sub(p))
		}
	}
	return best
}

func pointDistance(c *geom.Convex, p geom.Vec) float64 {
	return bruteDistance(c, &geom.Convex{Points: []geom.Vec{p}, Normals: []geom.Vec{{}}}, at(0, 0, 0))
}

func TestDistanceMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		for range 10 {
			a, b, pose := d.shape(), d.shape(), d.pose()
			gap := narrowphase.Distance(a, b, pose)
			near(t, "distance", gap.Distance, bruteDistance(a, b, pose), 1e-12)
			near(t, "normal's length", gap.Normal.Len(), 1, 1e-14)
			near(t, "gap along the normal", gapAlong(a, b, pose, gap.Normal), gap.Distance, 1e-6)
			near(t, "height over A", pointDistance(a, gap.OnA), 0, 1e-12)
			near(t, "height over B", pointDistance(b, pose.Unapply(gap.OnB)), 0, 1e-12)
		}
	})
}

func TestNothingAllocatesOrPanics(t *testing.T) {
	shapes := []*geom.Convex{{}, circle(1), capsule(1, 0), box(1, 1), regular(20)}
	near(t, "allocations", testing.AllocsPerRun(1, func() {
		for _, x := range []float64{0, 3, 1e300, math.Inf(1), math.NaN()} {
			for _, a := range shapes {
				narrowphase.CastRay(a, geom.V(x, 0), geom.Vec{})
				for _, b := range shapes {
					narrowphase.Collide(a, b, at(x, 0, x), x)
					narrowphase.CastShape(a, b, at(x, 0, x), geom.V(-x, 0), 0)
					narrowphase.TimeOfImpact(a, b, still(), sweep(geom.V(x, 0), geom.Vec{}, x), 0, 0)
				}
			}
		}
	}), 0, 0)
}
