package broadphase

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/geom"
)

// TestMain fixes the properties' seed, unless the command line sets another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func boxAt(x, y, width, height float64) geom.AABB {
	return geom.AABB{Min: geom.V(x-width/2, y-height/2), Max: geom.V(x+width/2, y+height/2)}
}

// scatter makes random boxes of a family that rapid chooses.
type scatter struct {
	*rand.Rand
	origin             geom.Vec
	side, size, orders float64
	snapped            bool // to a lattice, so that boxes touch exactly
}

func drawScatter(t *rapid.T) scatter {
	size := rapid.SampledFrom([]float64{1, 1e-6, 1000}).Draw(t, "size")
	origins := []float64{0, 0, 0, 1e9, -1e9, -1e15}
	return scatter{
		Rand:    rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)),
		origin:  geom.V(rapid.SampledFrom(origins).Draw(t, "x"), rapid.SampledFrom(origins).Draw(t, "y")).Scale(size),
		side:    size * rapid.SampledFrom([]float64{20, 5, 60, 1000}).Draw(t, "side"),
		size:    size,
		orders:  rapid.SampledFrom([]float64{0, 0.2, 1, 3, 6}).Draw(t, "orders"),
		snapped: rapid.Bool().Draw(t, "snapped"),
	}
}

func (s scatter) point() geom.Vec {
	p := geom.V(s.Float64()-0.5, s.Float64()-0.5).Scale(s.side)
	if s.snapped {
		p = geom.V(math.Round(p.X/s.size), math.Round(p.Y/s.size)).Scale(s.size)
	}
	return s.origin.Add(p)
}

func (s scatter) box() geom.AABB {
	p, size := s.point(), s.size*math.Pow(10, s.orders*(s.Float64()-0.7))
	if s.orders > 0.5 {
		return boxAt(p.X, p.Y, size*s.Float64(), size*s.Float64())
	}
	return boxAt(p.X, p.Y, size, size)
}

func (s scatter) boxes(count int) []geom.AABB {
	boxes := make([]geom.AABB, count)
	for i := range boxes {
		boxes[i] = s.box()
	}
	return boxes
}

// lattice returns boxes about a square lattice, in Hilbert order.
func lattice(count int, spacing, jitter, least, most float64, seed uint64) []geom.AABB {
	random, side := rand.New(rand.NewPCG(seed, 0)), int(math.Ceil(math.Sqrt(float64(count))))
	boxes := make([]geom.AABB, 0, count)
	for along := 0; len(boxes) < count; along++ {
		x, y := 0, 0
		for span, rest := 1, along; span < side; span, rest = span*2, rest/4 {
			right, up := rest>>1&1, (rest^rest>>1)&1
			if up == 0 {
				if right == 1 {
					x, y = span-1-x, span-1-y
				}
				x, y = y, x
			}
			x, y = x+span*right, y+span*up
		}
		if x < side && y < side {
			size := least + (most-least)*random.Float64()
			boxes = append(boxes, boxAt((float64(x)+jitter*(random.Float64()-0.5))*spacing,
				(float64(y)+jitter*(random.Float64()-0.5))*spacing, size, size))
		}
	}
	return boxes
}

// gas has half a box to the square metre, and differs wholly from seed to seed.
func gas(count int, seed uint64) []geom.AABB { return lattice(count, math.Sqrt2, 0.9, 1.05, 1.3, seed) }

func pile(count int) []geom.AABB { return lattice(count, 1, 0.02, 1.04, 1.04, 1) }

func overlapping(boxes []geom.AABB, area geom.AABB) []int {
	var items []int
	for i, box := range boxes {
		if box.Overlaps(area) {
			items = append(items, i)
		}
	}
	return items
}

// entering returns the first fraction at which a moving box overlaps a still one, or +Inf. It
// tries each moment at which that could begin.
func entering(box geom.AABB, from, to, half geom.Vec, slack float64) float64 {
	box = geom.AABB{Min: box.Min.Sub(from).Sub(half), Max: box.Max.Sub(from).Add(half)}
	travel, first := to.Sub(from), math.Inf(1)
	inner := box.Grow(slack)
	if !proper(&inner) {
		return first
	}
	outer := inner.Grow(math.Abs(slack) / 4)
	for _, at := range []float64{0, inner.Min.X / travel.X, inner.Max.X / travel.X, inner.Min.Y / travel.Y, inner.Max.Y / travel.Y} {
		if p := travel.Scale(at); at >= 0 && at <= 1 && outer.Overlaps(geom.AABB{Min: p, Max: p}) {
			first = min(first, at)
		}
	}
	return first
}

// checkAlong tests a walk over boxes, in which absent ones are nowhere.
func checkAlong(t *rapid.T, s scatter, boxes []geom.AABB, along func(from, to, half geom.Vec, visit func(int) float64)) {
	from, to := s.point(), s.point()
	half := geom.V(s.Float64(), s.Float64()).Scale(s.size * float64(s.IntN(3)))
	switch s.IntN(6) {
	case 0:
		to.X = from.X
	case 1:
		to.Y = from.Y
	case 2:
		from = to.AddScaled(from.Sub(to), 1000)
	}
	slack := 1e-13 * (from.Len() + to.Len() + s.side + 100*s.size)
	limit := []float64{1, s.Float64()}[s.IntN(2)]
	var visited []int
	along(from, to, half, func(item int) float64 {
		reach := 1.0
		if len(visited) > 0 {
			reach = limit
		}
		if entering(boxes[item], from, to, half, slack) > reach {
			t.Fatalf("visited %d, which is off the path", item)
		}
		if slices.Contains(visited, item) {
			t.Fatalf("visited %d twice", item)
		}
		visited = append(visited, item)
		return limit
	})
	for item, box := range boxes {
		if entering(box, from, to, half, -slack) <= limit && !slices.Contains(visited, item) {
			t.Fatalf("missed %d", item)
		}
	}
	visits := 0
	along(from, to, half, func(int) float64 { visits++; return 0 })
	if visits != min(len(visited), 1) {
		t.Fatalf("%d visits although the first asked to stop", visits)
	}
}
