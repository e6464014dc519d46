package physics

import (
	"slices"
	"testing"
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
	if step(); w.sensors.all.tests != 1 || len(w.sensors.overlaps) != 11 {
		t.Errorf("%d tests for %d overlaps, want 1 for 11", w.sensors.all.tests, len(w.sensors.overlaps))
	}
}

func TestOverlapsAreAllTheStateOfSensors(t *testing.T) {
	w, step := coinWorld(t, 20)
	step()
	saved := slices.Clone(w.sensors.overlaps)
	w.sensors = sensors{overlaps: slices.Clone(saved)}
	w.adoptSensors(&World{sensors: sensors{overlaps: slices.Clone(saved)}})
	step()
	if e := w.Events(); len(e.SensorBegan)+len(e.SensorEnded) != 0 || !slices.Equal(w.sensors.overlaps, saved) {
		t.Errorf("events %+v and overlaps %v, want none and %v", e, w.sensors.overlaps, saved)
	}
}
