package scene

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
)

func TestFluidsShareTheFinestSpacingAndFillTheirAreas(t *testing.T) {
	sim := start(t, load(t, fixture(t, "fluids")), Options{})
	count := func() (of [2]int) {
		for _, liquid := range sim.Fluid.Particles().Liquid {
			of[liquid]++
		}
		return of
	}
	if got := count(); sim.Fluid.Spacing() != 0.1 || got != [2]int{50, 15} {
		t.Errorf("%v particles at a spacing of %g, want a rectangle of 50 and a triangle of 15 at 0.1", got, sim.Fluid.Spacing())
	}
	advance(t, sim, 10)
	if got := count(); got != [2]int{50, 21} || math.Abs(sim.World.Time()-10.0/60) > 1e-9 {
		t.Errorf("%v particles after %g s, want 6 more from the emitter after 10 steps", got, sim.World.Time())
	}
}

func TestMistakesInFluidsAreRefusedWithTheCause(t *testing.T) {
	const pond = `"area": [[0, 0], [1, 1]], "spacing": 0.1`
	var teeth strings.Builder
	for i := range 400 {
		fmt.Fprintf(&teeth, ", [%d, %d]", 400-i, 400+i%2)
	}
	for _, c := range []struct{ others, fluid, want string }{
		{`"crowd": {"area": [[5, 5], [9, 9]]},`, pond, `fluids[0]: a scene cannot have both "fluids" and a "crowd"`},
		{`"dt": 2,`, pond, `dt: it is 2, and the most for a scene with fluids is 1`},
		{`"bounds": {"min": [0, 0], "max": [2, 2], "sides": "periodic"},`, pond, `the world is periodic`},
		{``, `"area": [[0, 0], [1, 1]]`, `"spacing"`},
		{``, `"spacing": 0.1`, `needs an "area" or "emitters"`},
		{``, `"area": [[0, 0], [1, 1]], "spacing": 5`, `fluids[0].area: it has no room for a particle`},
		{``, `"area": [[0, 0], [1e9, 1e9]], "spacing": 1e-6`, `fluids[0].area: at a spacing of 1e-06 it makes up to 1e+30 particles in all, and the limit is 4000000`},
		{``, pond + `}, {"area": [[2, 0], [2.01, 0.01]], "spacing": 1e-4`, `fluids[0].area: at a spacing of 0.0001`},
		{``, `"area": [[0, 0], [400, 0]` + teeth.String() + `], "spacing": 0.4`, `too many corners`},
		{``, pond + `, "emitters": [{"position": [0, 0], "velocity": [0, 1e4], "width": 1e3}]`, `fluids[0].emitters[0]: at a spacing of 0.1`},
		{``, pond + `}, {"area": [[2, 0], [3, 1]], "spacing": 0.1, "density": 1000`, `fluids[1].density: invalid value`},
		{``, pond + `, "drains": [{"region": [[0, 0], [0, 1]]}]`, `fluids[0].drains[0].region`},
	} {
		_, err := course(`{"bodies": [], `+c.others+` "fluids": [{`+c.fluid+`}]}`, 0)
		if _, placed := errors.AsType[*FileError](err); !placed || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.70s: got %v, want %s", c.fluid, err, c.want)
		}
	}
}

func TestSaveKeepsTheFluidsOfAFile(t *testing.T) {
	text := fixture(t, "fluids")
	sim := start(t, load(t, text), Options{})
	var saved strings.Builder
	if err := Save(&saved, sim); err != nil {
		t.Fatal(err)
	}
	want, _ := course(text, 5)
	if got, err := course(saved.String(), 5); err != nil || !slices.Equal(got, want) {
		t.Errorf("the saved file runs differently, with error %v", err)
	}
	hash := sim.Hash()
	if _, err := sim.Fluid.Add(0, fluid.Vec{X: 1, Y: 1}, fluid.Vec{}); err != nil {
		t.Fatal(err)
	}
	if err := Save(io.Discard, sim); !errors.Is(err, ErrUnsavable) || sim.Hash() == hash {
		t.Errorf("with one more particle Save gives %v, and the hash went from %x to %x", err, hash, sim.Hash())
	}
}

func TestAFluidFromGoIsNotSavedAndAdmitsNoCrowd(t *testing.T) {
	addFluid := func(sim *Simulation) { sim.Fluid, _ = fluid.New(sim.World, fluid.Config{Spacing: 1}) }
	addCrowd := func(sim *Simulation) { sim.Crowd, _ = crowd.New(sim.World, crowd.Config{}) }
	sim := start(t, sceneOf(addFluid), Options{})
	if err := Save(io.Discard, sim); !errors.Is(err, ErrUnsavable) || !strings.Contains(err.Error(), "its fluid was made by Go code") {
		t.Errorf("Save gives %v", err)
	}
	addCrowd(sim)
	_, err := sceneOf(func(sim *Simulation) { addFluid(sim); addCrowd(sim) }).Start(Options{})
	if stepErr := sim.Step(); !errors.Is(err, errCrowdAndFluid) || !errors.Is(stepErr, errCrowdAndFluid) {
		t.Errorf("with a crowd too, Start gives %v and Step %v", err, stepErr)
	}
}

func TestTrajectoriesHaveARowForEachParticle(t *testing.T) {
	sim := start(t, load(t, fixture(t, "fluids")), Options{})
	advance(t, sim, 10)
	var table, spheres bytes.Buffer
	if err := errors.Join(NewCSVWriter(&table).WriteFrame(sim), NewXYZWriter(&spheres).WriteFrame(sim)); err != nil {
		t.Fatal(err)
	}
	p := sim.Fluid.Particles()
	rows, err := csv.NewReader(&table).ReadAll()
	lines := strings.Split(strings.TrimSpace(spheres.String()), "\n")
	if want := 1 + len(p.ID); err != nil || len(rows) != 1+want || len(lines) != 2+want || lines[0] != strconv.Itoa(want) {
		t.Fatalf("%d rows, %d lines under the count %s, and error %v; want the cork and %d particles", len(rows), len(lines), lines[0], err, len(p.ID))
	}
	for i, id := range p.ID {
		number, name := 1_000_000_000+int(id), [...]string{"water", "oil"}[p.Liquid[i]]
		if got, want := strings.Join(rows[2+id], " "), fmt.Sprintln(10, number, name, p.X[i], p.Y[i], 0, p.VX[i], p.VY[i], 0); got+"\n" != want {
			t.Fatalf("the row is %s, want %s", got, want)
		}
		got, want := lines[3+id], fmt.Sprint(number, p.X[i], p.Y[i], 0, p.VX[i], p.VY[i], 0, 0.05)+" "+name+" 0 0 0 0 0 0 0 "+fmt.Sprint(0-p.Pressure[i], 0-p.Pressure[i])
		if !strings.HasPrefix(got, want) || len(strings.Fields(got)) != len(strings.Fields(lines[2])) {
			t.Fatalf("the line is %s, want %s and as many columns as in %s", got, want, lines[2])
		}
	}
}

func TestChangesTurnTapsAndPullPlugs(t *testing.T) {
	sim := open(t, fixture(t, "taps"))
	// A jet makes a particle for each spacing of its length: 2 m/s for 0.2 s makes 4, give or take one.
	for _, c := range []struct{ step, least, most int }{{1, 0, 0}, {3, 3, 5}, {5, 7, 9}, {6, 0, 0}, {8, -30, -5}, {12, 0, 0}} {
		before := sim.Fluid.Len()
		advance(t, sim, c.step-sim.Steps())
		if gain := sim.Fluid.Len() - before; gain < c.least || gain > c.most {
			t.Errorf("up to step %d it gained %d particles, want %d to %d", c.step, gain, c.least, c.most)
		}
	}
}
