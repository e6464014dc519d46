package physics

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// scattered returns a world of discs that were added in random order, and has taken a step.
func scattered(side int, speed float64) *World {
	w, r := must(NewWorld(Config{DisableSleep: true, Workers: 2})), rand.New(rand.NewPCG(1, 1))
	for _, place := range r.Perm(side * side) {
		must(w.Add(BodyDef{
			Position: V(float64(place%side), float64(place/side)).Scale(1.1),
			Velocity: V(r.NormFloat64(), r.NormFloat64()).Scale(speed),
		}, Circle(0.5)))
	}
	must(0, w.Step(1.0/60))
	return w
}

func TestASpreadSortContinuesFromASnapshot(t *testing.T) {
	w, twin := scattered(190, 3), must(NewWorld(Config{Workers: 1}))
	defer w.Close()
	if w.store.Order.Sort.Pieces != 0 {
		t.Fatal("rows in random order were not sorted at once")
	}
	for range 5 {
		must(0, w.Step(1.0/60))
	}
	w.store.Order.Debt = int64(w.store.Chunks.Rows) * store.SortCostPerRow
	for _, left := range []uint32{2, 1, 0} {
		must(0, twin.Restore(w.AppendSnapshot(nil)))
		must(0, w.Step(1.0/60))
		must(0, twin.Step(1.0/60))
		if w.store.Order.Sort.Pieces != left || !bytes.Equal(w.AppendSnapshot(nil), twin.AppendSnapshot(nil)) {
			t.Fatalf("the twin differs, or the sort is at %+v when %d pieces should be left", w.store.Order.Sort, left)
		}
	}
}

func TestRowsInOrderAreNotRenumbered(t *testing.T) {
	w := scattered(30, 0)
	defer w.Close()
	w.store.Order.Debt = int64(w.store.Chunks.Rows) * store.SortCostPerRow
	w.store.SortRows()
	if changed := slices.Contains(w.store.Rows.Changed(), 1); changed || w.store.Order.Debt != 0 {
		t.Errorf("changed is %v, with a debt of %d", changed, w.store.Order.Debt)
	}
}

func TestKeptProxiesMatchAFreshList(t *testing.T) {
	w, r := scattered(20, 1), rand.New(rand.NewPCG(2, 2))
	defer w.Close()
	type listing struct {
		shape  store.ShapeIndex
		row    record.Row
		flags  store.ProxyFlags
		reach  float64
		family store.Family
		disc   record.Disc
	}
	list := func() (all []listing) {
		w.store.Arrange()
		w.store.ForgetChanges()
		for i, p := range w.store.Proxies.List {
			all = append(all, listing{shape: p.Shape, row: p.Row, flags: p.Flags, reach: p.Reach, family: w.store.Proxies.Families[i]})
			if all[i].family == store.DiscFamily {
				all[i].disc = w.store.Env.Discs[p.Row]
			}
		}
		return all
	}
	for round := range 300 {
		bodies := slices.Collect(w.Bodies())
		for range r.IntN(4) {
			b, other := bodies[r.IntN(len(bodies))], bodies[r.IntN(len(bodies))]
			shape := w.shapeHandle(max(w.store.Bodies[b.index()].FirstShape, 0))
			changes := []func() error{
				func() error { return w.Remove(b) },
				func() error { return w.RemoveShape(shape) },
				func() error { return w.SetKind(b, Kind(r.IntN(3))) },
				func() error { return w.SetDisabled(b, r.IntN(2) == 0) },
				func() error { return w.SetBullet(b, true) },
				func() error { return w.SetFilter(shape, Filter{Group: 1}) },
				func() error { return w.SetMaterial(shape, Material{Density: 1, Restitution: r.Float64()}) },
				func() error { _, err := w.AddShape(b, Box(1, 2)); return err },
				func() error { _, err := w.AddJoint(RevoluteJoint{A: b, B: other}); return err },
				func() error {
					_, err := w.Add(BodyDef{}, slices.Repeat([]ShapeDef{Circle(0.3)}, []int{1, 1, 3, 300}[r.IntN(4)])...)
					return err
				},
			}
			_ = changes[r.IntN(len(changes))]() // a refusal changes nothing
		}
		if round%20 == 0 {
			w.store.SortRows()
		}
		kept := list()
		for _, index := range w.store.Env.Body {
			w.store.Relist(index)
		}
		if !slices.Equal(kept, list()) {
			t.Fatalf("the lists differ in round %d", round)
		}
	}
}
