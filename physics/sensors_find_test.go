package physics

import (
	"slices"
	"testing"

	"github.com/jostle/jostle/internal/sensor"
)

// coinWorld has a row of static sensors, with a sleeper in each of the first ten and one awake body in the last.
func coinWorld(t *testing.T, coins int) (w *World, step func()) {
	must := func(_ Body, err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	w, err := NewWorld(Config{Workers: 1})
	must(Body{}, err)
	for i := range coins {
		place := V(float64(3*i), 0)
		must(w.Add(BodyDef{Kind: Static, Position: place}, Circle(0.5).AsSensor()))
		if i < 10 || i == coins-1 {
			must(w.Add(BodyDef{Position: place, Asleep: i < 10}, Box(1, 1)))
		}
	}
	return w, func() { must(Body{}, w.Step(1.0/60)) }
}

func TestOnlySensorsNearAwakeBodiesAreTested(t *testing.T) {
	w, step := coinWorld(t, 5000)
	step()
	overlaps := len(w.Events().SensorBegan)
	if step(); w.sensors.Tests() != 1 || overlaps != 11 || len(w.Events().SensorEnded) != 0 {
		t.Errorf("%d tests for %d overlaps, want 1 for 11, and none of them to end", w.sensors.Tests(), overlaps)
	}
}

func TestOverlapsAreAllTheStateOfSensors(t *testing.T) {
	w, step := coinWorld(t, 20)
	step()
	began, loaded := slices.Clone(w.Events().SensorBegan), w.sensors
	w.sensors = sensor.New(w.store, w.pairs)
	w.sensors.Adopt(loaded)
	step()
	if e := w.Events(); len(e.SensorBegan)+len(e.SensorEnded) != 0 || len(began) != 11 {
		t.Errorf("events %+v after %d overlaps, want none after 11", e, len(began))
	}
	for _, touch := range began {
		if got := slices.Collect(w.SensorOverlaps(touch.A.Shape)); !slices.Equal(got, []Shape{touch.B.Shape}) {
			t.Errorf("%v holds %v, want %v", touch.A.Shape, got, touch.B.Shape)
		}
	}
}
