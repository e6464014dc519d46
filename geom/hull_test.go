package geom_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
)

// path makes points of x, y pairs.
func path(xy ...float64) []geom.Vec {
	var points []geom.Vec
	for pair := range slices.Chunk(xy, 2) {
		points = append(points, geom.V(pair[0], pair[1]))
	}
	return points
}

func rectangle(x, y, width, height float64) []geom.Vec {
	return path(x, y, x+width, y, x+width, y+height, x, y+height)
}

func mustConvex(t rapid.TB, points []geom.Vec, radius float64) geom.Convex {
	t.Helper()
	c, err := geom.NewConvex(points, radius)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func wantDegenerate(t *testing.T, err error, cause string) {
	t.Helper()
	if !errors.Is(err, geom.ErrDegenerate) || !strings.Contains(err.Error(), cause) {
		t.Errorf("error = %v, want one about %q", err, cause)
	}
}

// A turned lattice has many points that are repeated or collinear but for rounding.
func TestHullIsStrictlyConvexAndHoldsEveryPoint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		size := math.Pow(10, d.within(9))
		pose := geom.Pose{Position: geom.V(d.within(100*size), 0), Rotation: geom.Rotation(float64(d.IntN(3)) * d.within(3))}
		points := path(1, 1, 2, 1, 1, 2)
		for range d.IntN(30) {
			points = append(points, geom.V(float64(d.IntN(4))+d.within(1e-15), float64(d.IntN(4))))
		}
		for i, p := range points {
			points[i] = pose.Apply(p.Scale(size))
		}
		c := mustConvex(t, points, 0)
		for i, normal := range c.Normals {
			next := (i + 1) % len(c.Points)
			if !slices.Contains(points, c.Points[i]) || normal.Cross(c.Normals[next]) < 0.05 {
				t.Fatalf("vertex %d of %v is no corner", next, c.Points)
			}
			near(t, "normal's length", normal.Len(), 1, 1e-15)
			near(t, "edge's slope", normal.Dot(c.Points[next].Sub(c.Points[i])), 0, 1e-14*size)
			for _, p := range points {
				near(t, "height outside", max(0, normal.Dot(p.Sub(c.Points[i]))), 0, 1e-11*size)
			}
		}
	})
}

func TestBoxesOfAnySizeHaveExactNormalsAndOneAllocation(t *testing.T) {
	for _, points := range [][]geom.Vec{rectangle(0, 0, 0.002, 0.002), rectangle(-1e9, -0.5, 2e9, 1), rectangle(7e6, 0.1, 0.3, 0.7)} {
		slices.Reverse(points)
		if c := mustConvex(t, points, 0); !slices.Equal(c.Normals, path(0, -1, 1, 0, 0, 1, -1, 0)) {
			t.Errorf("normals of %v = %v", points, c.Normals)
		}
		near(t, "allocations", testing.AllocsPerRun(10, func() { mustConvex(t, points, 0) }), 1, 0)
	}
}

func TestNewConvexNamesWhatIsWrong(t *testing.T) {
	for _, c := range []struct {
		points []geom.Vec
		radius float64
		cause  string
	}{
		{nil, 1, "no points"},
		{path(0, math.NaN()), 1, "not finite"},
		{path(0, 0, 1e200, 0), 1, "beyond"},
		{path(0, 0), math.Inf(1), "not finite"},
		{path(0, 0), -1, "negative"},
		{path(0, 0), 0, "needs a radius"},
		{path(1, 1, 1, 1), 1, "coincide"},
		{path(0.1, 0.3, 0.2, 0.6, 0.3, 0.9, 0.7, 2.1), 1, "collinear"},
	} {
		_, err := geom.NewConvex(c.points, c.radius)
		wantDegenerate(t, err, c.cause)
	}
}
