package scene

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"testing"

	"github.com/jostle/jostle/physics"
)

func TestCSVRoundTripsAndLeavesOutStaticBodies(t *testing.T) {
	const name = `a "ball", red`
	var ball physics.Body
	sim := start(t, sceneOf(func(sim *Simulation) {
		sim.Add("ground", physics.BodyDef{Kind: physics.Static, Position: physics.V(0, -9)}, physics.Box(1, 1))
		ball = sim.Add(name, physics.BodyDef{Angle: 0.3, Velocity: physics.V(1.0/3, -1e-9), Spin: 0.7}, physics.Circle(1))
		sim.Add("", physics.BodyDef{Kind: physics.Kinematic, Position: physics.V(9, 0)}, physics.Circle(1))
	}), Options{})

	var file bytes.Buffer
	writer := NewCSVWriter(&file)
	for range 2 {
		advance(t, sim, 3)
		if err := writer.WriteFrame(sim); err != nil {
			t.Fatal(err)
		}
	}
	rows, err := csv.NewReader(&file).ReadAll()
	if err != nil || len(rows) != 5 {
		t.Fatalf("read %q with error %v, want a header and 4 rows", rows, err)
	}
	if want := []string{"step", "id", "name", "x", "y", "angle", "vx", "vy", "spin"}; !slices.Equal(rows[0], want) {
		t.Errorf("header %q, want %q", rows[0], want)
	}
	if want := []string{"6", strconv.Itoa(ball.Index()), name}; !slices.Equal(rows[3][:3], want) {
		t.Errorf("row starts %q, want %q", rows[3][:3], want)
	}
	s, _ := sim.World.State(ball)
	for i, want := range []float64{s.Position.X, s.Position.Y, s.Angle(), s.Velocity.X, s.Velocity.Y, s.Spin} {
		if got, err := strconv.ParseFloat(rows[3][3+i], 64); err != nil || got != want {
			t.Errorf("%s reads back as %v with error %v, want %v", rows[0][3+i], got, err, want)
		}
	}
}

func TestCSVNamesNeverBecomeFormulas(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1": "'=1+1", "+a": "'+a", "-a": "'-a", "@a": "'@a", "\t=a": "'\t=a", `=f("a",1)`: `'=f("a",1)`, "a=b": "a=b", "a\nb": "a\nb",
	} {
		var file bytes.Buffer
		sim := start(t, sceneOf(func(sim *Simulation) { sim.Add(name, physics.BodyDef{}, physics.Circle(1)) }), Options{})
		if err := NewCSVWriter(&file).WriteFrame(sim); err != nil {
			t.Fatal(err)
		}
		if rows, err := csv.NewReader(&file).ReadAll(); err != nil || rows[1][2] != want {
			t.Errorf("%q gives %q with error %v, want %q", name, rows, err, want)
		}
	}
}
