package physics_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/jostle/jostle/physics"
)

func (f fixture) sink(def physics.SinkDef) physics.Sink {
	f.t.Helper()
	s, err := f.AddSink(def)
	f.must(err)
	return s
}

func (f fixture) expectRemoved(userData ...uint64) {
	f.t.Helper()
	var got []uint64
	for _, r := range f.Events().Removed {
		if got = append(got, r.UserData); f.Alive(r.Body) {
			f.t.Errorf("%v is still there", r.Body)
		}
	}
	if !slices.Equal(got, userData) {
		f.t.Errorf("at %.4g s the removed are %v, want %v", f.Time(), got, userData)
	}
}

func TestSinkTakesWhatEntersOrCrosses(t *testing.T) {
	w, disc := newWorld(t, physics.Config{}), physics.Circle(0.2)
	far := w.sink(physics.SinkDef{Region: region(2, 0, 3, 10)})
	sink := w.sink(physics.SinkDef{Region: region(0, 0, 1, 10), Filter: physics.Filter{Ignore: 2}})
	w.add(bodyDef{Position: v(0.5, 1), Mass: 1, UserData: 1}, disc)
	w.add(bodyDef{Position: v(0.5, 2), Mass: 2, UserData: 2, Asleep: true}, disc)
	w.add(bodyDef{Position: v(-4, 3), Mass: 4, UserData: 3, Velocity: v(600, 0)}, disc)
	w.add(bodyDef{Position: v(-4, 4), Mass: 8, UserData: 4, Velocity: v(600, 0)})
	w.add(bodyDef{Position: v(-0.1, 5)}, disc) // only its edge is in
	w.add(bodyDef{Position: v(0.5, 6)}, disc.WithFilter(physics.Filter{Layers: 2}))
	w.add(bodyDef{Position: v(0.5, 7), Kind: physics.Kinematic}, disc)
	w.add(bodyDef{Position: v(0.5, 8), Disabled: true}, disc)
	w.add(bodyDef{Position: v(-2, 9), Velocity: v(180, 180)}, disc) // past the corner
	w.steps(1)
	w.expectRemoved(1, 2, 3, 4)
	if info, _ := w.SinkInfo(sink); info.Count != 4 || info.Mass != 15 || w.Events().Removed[2].Sink != sink {
		t.Errorf("the sink that they reached first has %+v", info)
	}
	w.run(1)
	w.add(bodyDef{Position: v(2.5, 2), UserData: 5, Asleep: true}, disc)
	w.steps(1)
	w.expectRemoved(5)
	w.must(w.SetSink(far, physics.SinkDef{Region: region(-1, 4, 0, 6)}))
	w.steps(1)
	w.expectRemoved(0)
	w.must(w.RemoveSink(sink))
	_, err := w.AddSink(physics.SinkDef{Region: region(1, 0, 0, 0)})
	if !errors.Is(err, physics.ErrInvalid) || !errors.Is(w.RemoveSink(sink), physics.ErrStale) || !slices.Equal(slices.Collect(w.Sinks()), []physics.Sink{far}) {
		t.Error("a bad region or a removed sink is accepted")
	}
}

func TestSinkAcrossAPeriodicSide(t *testing.T) {
	w, disc := newWorld(t, physics.Config{Bounds: torus(vec{}, v(10, 10))}), physics.Circle(0.1)
	w.sink(physics.SinkDef{Region: region(9.5, 0, 10.5, 4)})
	w.sink(physics.SinkDef{Region: region(4, 5, 6, 9)})
	w.add(bodyDef{Position: v(0.4, 1), UserData: 1}, disc)
	w.add(bodyDef{Position: v(9, 2), Velocity: v(120, 0), UserData: 2}, disc)
	w.add(bodyDef{Position: v(9, 6), Velocity: v(120, 0), UserData: 3}, disc) // wraps, and does not cross the middle
	w.add(bodyDef{Position: v(1, 7), Velocity: v(420, 0), UserData: 4}, disc) // over half the period
	w.steps(1)
	w.expectRemoved(1, 2, 4)
}

func TestLifetimes(t *testing.T) {
	w := newWorld(t, earth())
	w.floor()
	w.steps(7)
	support := w.add(bodyDef{Position: v(0, 0.5), Lifetime: 2, UserData: 1}, physics.Box(1, 1))
	rider := w.at(0, 1.5, physics.Box(1, 1))
	w.add(bodyDef{Position: v(5, 9), Lifetime: 1, UserData: 2}, physics.Circle(1))
	w.must(w.Remove(w.add(bodyDef{Lifetime: 0.5})))
	w.steps(2)
	heir := w.at(9, 1, physics.Circle(1)) // takes the index of the removed one
	for step := 3; step <= 120; step++ {
		def, _ := w.BodyDef(support)
		w.near("the life left", def.Lifetime, 2-float64(step-1)*dt, 1e-9)
		if step == 120 && !w.Asleep(support) {
			t.Fatal("the stack is not asleep")
		}
		w.steps(1)
		w.expectRemoved(map[int][]uint64{60: {2}, 120: {1}}[step]...)
	}
	w.run(1)
	w.near("the height of what it held up", w.state(rider).Position.Y, 0.5, 0.01)
	if def, ok := w.BodyDef(heir); !ok || def.Lifetime != 0 {
		t.Errorf("a body with no lifetime is %+v, %v", def, ok)
	}
}
