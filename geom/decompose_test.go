package geom_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
)

func signedArea(loop []geom.Vec) float64 {
	area := 0.0
	for i := 2; i < len(loop); i++ {
		area += loop[i-1].Sub(loop[0]).Cross(loop[i].Sub(loop[0])) / 2
	}
	return area
}

// checkTiling makes sure that the pieces are convex, add up to the area of the outline less its
// holes, and cover sample points of it exactly once.
func checkTiling(t rapid.TB, pieces, loops [][]geom.Vec) {
	t.Helper()
	want := math.Abs(signedArea(loops[0]))
	tolerance := 1e-9 * want
	for _, hole := range loops[1:] {
		want -= math.Abs(signedArea(hole))
	}
	total := 0.0
	for _, piece := range pieces {
		c := mustConvex(t, piece, 0)
		near(t, "area of a piece's hull", c.Mass(1).Mass, signedArea(piece), tolerance)
		total += signedArea(piece)
	}
	near(t, "area", total, want, tolerance)

	hull := mustConvex(t, loops[0], 0)
	box, random := hull.Bounds(geom.Pose{Rotation: geom.Rot{Cos: 1}}), rand.New(rand.NewPCG(1, 2))
	for range 50 {
		p := box.Min.Add(geom.V(box.Size().X*random.Float64(), box.Size().Y*random.Float64()))
		inside, covers := 0, 0
		for _, loop := range loops {
			inside ^= winding(loop, p) & 1
		}
		for _, piece := range pieces {
			covers += winding(piece, p)
		}
		near(t, "pieces over a point", float64(covers), float64(inside), 0)
	}
}

func mustTile(t rapid.TB, loops ...[]geom.Vec) [][]geom.Vec {
	t.Helper()
	pieces, err := geom.Decompose(loops[0], loops[1:]...)
	if err != nil {
		t.Fatal(err, loops)
	}
	checkTiling(t, pieces, loops)
	return pieces
}

func (d dice) star(center geom.Vec, corners int, inner, outer float64) []geom.Vec {
	loop := make([]geom.Vec, corners)
	for i := range loop {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(corners))
		loop[i] = center.AddScaled(geom.V(cos, sin), inner+(outer-inner)*d.Float64())
	}
	return loop
}

func TestDecomposeUntidyStarsWithHoles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		loops := [][]geom.Vec{d.star(geom.Vec{}, 8+d.IntN(30), 4, 12)}
		for _, center := range path(1, 1, -1, 1, 1, -1, -1, -1)[:d.IntN(5)] {
			loops = append(loops, d.star(center, 3+d.IntN(8), 0.1, 0.99))
		}
		for i, loop := range loops {
			loops[i] = append(loop, loop[len(loop)-1].Add(loop[0]).Scale(0.5), loop[0], loop[0])
			if d.IntN(2) == 0 {
				slices.Reverse(loops[i])
			}
		}
		mustTile(t, loops...)
	})
}

// Turned tile maps have shared corners, and rows of corners that are collinear but for rounding.
func TestDecomposeTileMaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDice(t)
		tiles := d.tiles()
		reached := map[[2]int]bool{}
		var flood func(x, y int)
		flood = func(x, y int) {
			if min(x, y) >= 0 && max(x, y) < mapSize && !reached[[2]int{x, y}] && (y == 0 || tiles(x, y)) {
				reached[[2]int{x, y}] = true
				flood(x+1, y)
				flood(x-1, y)
				flood(x, y+1)
				flood(x, y-1)
			}
		}
		flood(0, 0)
		loops := geom.TileOutlines(mapSize, mapSize, func(x, y int) bool { return reached[[2]int{x, y}] })
		pose := geom.Pose{Position: geom.V(d.within(1000), 0), Rotation: geom.Rotation(float64(d.IntN(3)) * d.within(3))}
		for _, loop := range loops {
			for i, p := range loop {
				loop[i] = pose.Apply(p)
			}
		}
		mustTile(t, loops...)
	})
}

func TestDecomposeFindsTheFewestPiecesOfPlainShapes(t *testing.T) {
	for _, c := range []struct {
		loops [][]geom.Vec
		want  float64
	}{
		{[][]geom.Vec{rectangle(0, 0, 2e9, 1)}, 1},
		{[][]geom.Vec{path(0, 0, 2, 0, 2, 1, 1, 1, 1, 2, 0, 2)}, 2},
		{[][]geom.Vec{path(0, 0, 3, 0, 3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3)}, 3},
		{[][]geom.Vec{rectangle(0, 0, 3, 3), rectangle(1, 1, 1, 1)}, 4},
	} {
		near(t, "pieces", float64(len(mustTile(t, c.loops...))), c.want, 0)
	}
}

func TestDecomposeNamesWhatIsWrong(t *testing.T) {
	room := rectangle(0, 0, 9, 9)
	for _, c := range []struct {
		loops [][]geom.Vec
		cause string
	}{
		{[][]geom.Vec{nil}, "the outline has fewer than 3"},
		{[][]geom.Vec{path(0, 0, 1, 1, 2, 2)}, "no area"},
		{[][]geom.Vec{path(0, 0, 2, 2, 2, 0, 0, 2)}, "from {0 2} to {2 0} crosses"},
		{[][]geom.Vec{path(0, 0, 2, 1, 4, 4, 4, 0, 2, 1, 0, 4)}, "corner {2 1}"},
		{[][]geom.Vec{room, rectangle(8, 1, 2, 2)}, "crosses"},
		{[][]geom.Vec{room, rectangle(10, 1, 2, 2)}, "hole 0 is outside"},
		{[][]geom.Vec{room, rectangle(1, 1, 5, 5), rectangle(2, 2, 1, 1)}, "hole 1 is inside hole 0"},
		{[][]geom.Vec{room, rectangle(math.NaN(), 1, 1, 1)}, "not finite"},
		{[][]geom.Vec{dice{rand.New(rand.NewPCG(1, 2))}.star(geom.Vec{}, 2049, 1, 2)}, "limit is 2048"},
	} {
		_, err := geom.Decompose(c.loops[0], c.loops[1:]...)
		wantDegenerate(t, err, c.cause)
	}
}

func BenchmarkDecomposeAtTheLimit(b *testing.B) {
	outline := dice{rand.New(rand.NewPCG(1, 2))}.star(geom.Vec{}, 2048, 1, 9)
	for b.Loop() {
		if _, err := geom.Decompose(outline); err != nil {
			b.Fatal(err)
		}
	}
}
