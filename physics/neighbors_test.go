package physics_test

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/jostle/jostle/internal/pool/pooltest"
	"github.com/jostle/jostle/physics"
)

func (f fixture) centerOf(b physics.Body) vec {
	mass, _ := f.Mass(b)
	return f.state(b).Pose().Apply(mass.Center)
}

// onLayers reports whether a body can be a neighbour under a filter that only ignores layers.
func (f fixture) onLayers(b physics.Body, filter physics.Filter) bool {
	def, _ := f.BodyDef(b)
	for s := range f.Shapes(b) {
		info, _ := f.ShapeInfo(s)
		return def.Kind != physics.Static && !def.Disabled && cmp.Or(info.Filter.Layers, 1)&^filter.Ignore != 0
	}
	return false
}

func (f fixture) neighborsByBruteForce(at vec, self physics.Body, near physics.Near) (found []physics.Body) {
	bounds := f.Config().Bounds
	distance := func(b physics.Body) float64 {
		d := f.centerOf(b).Sub(at)
		if bounds.MinX == physics.Periodic {
			d.X = math.Remainder(d.X, bounds.Max.X-bounds.Min.X)
		}
		if bounds.MinY == physics.Periodic {
			d.Y = math.Remainder(d.Y, bounds.Max.Y-bounds.Min.Y)
		}
		return d.LenSq()
	}
	for b := range f.Bodies() {
		if b != self && f.onLayers(b, near.Filter) && (near.Radius == 0 || distance(b) <= near.Radius*near.Radius) {
			found = append(found, b)
		}
	}
	slices.SortStableFunc(found, func(a, b physics.Body) int { return cmp.Compare(distance(a), distance(b)) })
	return found[:min(len(found), cmp.Or(near.Count, len(found)))]
}

func bodiesOf(neighbors []physics.Neighbor) (bodies []physics.Body) {
	for _, n := range neighbors {
		bodies = append(bodies, n.Body)
	}
	return bodies
}

func listed(list *physics.NeighborList, i int) (bodies []physics.Body) {
	for _, j := range list.Of(i) {
		bodies = append(bodies, list.Bodies[j])
	}
	return bodies
}

// Places are multiples of a quarter, so that distances are exact and ties are common.
func TestNeighborsAgreeWithBruteForce(t *testing.T) {
	var list physics.NeighborList
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		sides := []physics.Side{physics.Open, physics.Periodic}
		x, y := sides[random.IntN(2)], sides[random.IntN(2)]
		w := newWorld(t, physics.Config{Bounds: physics.Bounds{Min: v(-7, 3), Max: v(13, 20), MinX: x, MaxX: x, MinY: y, MaxY: y}})
		place := func() vec {
			scale := []float64{0, 0.25, 0.25, 0.25, 0.25, 1, 4096}[random.IntN(7)]
			return v(float64(random.IntN(80)-40), float64(random.IntN(80))).Scale(scale)
		}
		for range 3 {
			for range random.IntN(30) {
				disc := physics.Circle(0.25).WithFilter(physics.Filter{Layers: random.Uint64N(4)})
				shapes := [][]physics.ShapeDef{{disc}, {disc}, {disc}, {}, {disc.At(v(-3, 0), 0), disc.At(v(3, 0), 0)}}[random.IntN(5)]
				w.add(bodyDef{Kind: physics.Kind(random.IntN(5) % 3), Position: place(), Asleep: random.IntN(3) == 0, Disabled: random.IntN(9) == 0}, shapes...)
			}
			near := physics.Near{Radius: []float64{0, 0.25, 2, 5, 12, math.Inf(1)}[random.IntN(6)], Count: []int{0, 1, 5, 70}[random.IntN(4)]}
			if near == (physics.Near{}) {
				near.Count = 3
			}
			near.Filter.Ignore = random.Uint64N(3)
			seekers, point := physics.Filter{Ignore: random.Uint64N(3)}, place()
			if got, want := bodiesOf(w.AppendNeighborsAt(nil, point, near)), w.neighborsByBruteForce(point, physics.Body{}, near); !slices.Equal(got, want) {
				t.Fatalf("%+v of %v: got %v, want %v", near, point, got, want)
			}
			w.must(w.AllNeighbors(&list, seekers, near))
			for b := range w.Bodies() {
				i := slices.Index(list.Bodies, b)
				if (i >= 0) != (w.onLayers(b, seekers) || w.onLayers(b, near.Filter)) {
					t.Fatalf("%v is at %d in the list", b, i)
				}
				if !w.onLayers(b, seekers) {
					w.atMost("the neighbours of a body that does not seek", float64(len(list.Of(i))), 0)
					continue
				}
				want, all := w.neighborsByBruteForce(w.centerOf(b), b, near), listed(&list, i)
				if got := bodiesOf(w.AppendNeighbors(nil, b, near)); !slices.Equal(got, want) {
					t.Fatalf("%+v of %v: got %v, want %v", near, b, got, want)
				}
				if near.Count == 0 {
					byIndex := func(a, b physics.Body) int { return a.Index() - b.Index() }
					slices.SortFunc(all, byIndex)
					slices.SortFunc(want, byIndex)
				}
				if !slices.Equal(all, want) {
					t.Fatalf("%+v of %v: listed %v, want %v", near, b, all, want)
				}
			}
			for b := range w.Bodies() {
				if random.IntN(8) == 0 {
					w.must(w.Remove(b))
				}
			}
		}
	})
}

// swarm scatters small moving discs over a periodic square, one to a unit of area.
func swarm(t reporter, count, workers int) fixture {
	side, random := math.Sqrt(float64(count)), rand.New(rand.NewPCG(1, 2))
	w := newWorld(t, physics.Config{Bounds: torus(vec{}, v(side, side)), Workers: workers})
	var batch physics.Batch
	for range count {
		batch.Positions = append(batch.Positions, v(random.Float64(), random.Float64()).Scale(side))
		batch.Velocities = append(batch.Velocities, v(random.NormFloat64(), random.NormFloat64()))
	}
	w.must(w.AddBatch(bodyDef{}, physics.Circle(0.05), &batch))
	w.steps(2)
	return w
}

func TestNeighborListsDependOnlyOnTheState(t *testing.T) {
	w, twin := swarm(t, 3000, 3), newWorld(t, physics.Config{})
	w.must(twin.Restore(w.AppendSnapshot(nil)))
	for _, near := range []physics.Near{{Radius: 2}, {Count: 6}} {
		var a, b physics.NeighborList
		var group sync.WaitGroup
		group.Go(func() { w.must(w.AllNeighbors(&a, physics.Filter{}, near)) })
		group.Go(func() { w.AppendNeighborsAt(nil, vec{}, near) })
		group.Wait()
		w.must(twin.AllNeighbors(&b, physics.Filter{}, near))
		for i, body := range a.Bodies {
			single := w.AppendNeighbors(nil, body, near)
			if body != b.Bodies[i] || !slices.Equal(a.Of(i), b.Of(i)) || len(single) != len(a.Of(i)) {
				t.Fatalf("%+v: %v has %v, in a restored world %v, and alone %v", near, body, a.Of(i), b.Of(i), single)
			}
		}
	}
}

func TestNeighborsAllocateNothing(t *testing.T) {
	w, near := swarm(t, 2000, 1), physics.Near{Count: 6}
	var list physics.NeighborList
	buf := make([]physics.Neighbor, 0, near.Count)
	w.atMost("allocations", pooltest.AllocsPerRun(5, func() {
		w.must(w.AllNeighbors(&list, physics.Filter{}, near))
		buf = w.AppendNeighbors(buf[:0], list.Bodies[0], near)
	}), 0)
}

func TestBadNeighborSearches(t *testing.T) {
	w := swarm(t, 16, 1)
	var list physics.NeighborList
	for _, near := range []physics.Near{{}, {Radius: -1}, {Radius: math.NaN()}, {Radius: 1, Count: -1}} {
		if err := w.AllNeighbors(&list, physics.Filter{}, near); !errors.Is(err, physics.ErrInvalid) || list.Of(0) != nil {
			t.Errorf("%+v gives %v", near, err)
		}
		if found := w.AppendNeighborsAt(nil, vec{}, near); len(found) > 0 {
			t.Errorf("%+v finds %v", near, found)
		}
	}
}

func BenchmarkAllNeighbors(b *testing.B) {
	for _, count := range []int{50_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			w := swarm(b, count, 2)
			for name, near := range map[string]physics.Near{"radius": {Radius: 1.8}, "nearest": {Count: 10}} { // about 10 each
				b.Run(name, func(b *testing.B) {
					var list physics.NeighborList
					w.must(w.AllNeighbors(&list, physics.Filter{}, near))
					for b.Loop() {
						w.must(w.AllNeighbors(&list, physics.Filter{}, near))
					}
				})
			}
		})
	}
}
