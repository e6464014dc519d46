package scene

import (
	"errors"
	"strings"
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestPedPyFormat(t *testing.T) {
	sim, err := Scene{Setup: func(Options) Setup {
		return Setup{Dt: 0.05, Populate: func(s *Simulation) {
			s.Add("", physics.BodyDef{Kind: physics.Static, Position: physics.V(9, 9)}, physics.Box(1, 1))
			s.Add("", physics.BodyDef{Position: physics.V(-0.105, 5268347.99996), Velocity: physics.V(1, 0)}, physics.Circle(0.1))
		}}
	}}.Start(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer sim.Close()
	var text strings.Builder
	w := NewPedPyWriter(&text, 2)
	for range 6 {
		if err := w.WriteFrame(sim); err != nil {
			t.Fatal(err)
		}
		if err := sim.Step(); err != nil {
			t.Fatal(err)
		}
	}
	const want = "# framerate: 10 fps\n# id frame x/m y/m z/m\n" +
		"1 0 -0.1050 5268348.0000 0\n1 1 -0.0050 5268348.0000 0\n1 2 0.0950 5268348.0000 0\n"
	if text.String() != want {
		t.Errorf("wrote\n%swant\n%s", &text, want)
	}
}

func TestPedPyGivesANewcomerANewID(t *testing.T) {
	var first physics.Body
	walker := func(s *Simulation, x float64) physics.Body {
		return s.Add("", physics.BodyDef{Position: physics.V(x, 0)}, physics.Circle(0.1))
	}
	sim, err := Scene{Setup: func(Options) Setup {
		return Setup{Dt: 0.05, Populate: func(s *Simulation) { first = walker(s, 1) }}
	}}.Start(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer sim.Close()
	var text strings.Builder
	w := NewPedPyWriter(&text, 1)
	if err := errors.Join(w.WriteFrame(sim), sim.World.Remove(first), sim.Step(), sim.Step()); err != nil {
		t.Fatal(err)
	}
	if walker(sim, 2).Index() != first.Index() {
		t.Fatal("the index was not reused")
	}
	walker(sim, 3)
	if err := errors.Join(w.WriteFrame(sim), sim.Step(), w.WriteFrame(sim)); err != nil {
		t.Fatal(err)
	}
	const want = "0 0 1.0000 0.0000 0\n1 2 2.0000 0.0000 0\n2 2 3.0000 0.0000 0\n1 3 2.0000 0.0000 0\n2 3 3.0000 0.0000 0\n"
	if _, rows, _ := strings.Cut(text.String(), "z/m\n"); rows != want {
		t.Errorf("wrote\n%swant\n%s", rows, want)
	}
}
