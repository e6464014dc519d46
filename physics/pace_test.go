package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/physics"
)

func (f fixture) runAt(step, seconds float64) {
	f.t.Helper()
	for range int(math.Round(seconds / step)) {
		f.must(f.Step(step))
	}
}

// tower stacks equal boxes on y = 0.
func (f fixture) tower(x float64, count int, side float64) (boxes []physics.Body) {
	for i := range count {
		boxes = append(boxes, f.at(x, (float64(i)+0.5)*side, physics.Box(side, side)))
	}
	return boxes
}

// sinking returns how far the top of a tower is from where it would be if nothing gave, in boxes.
func (f fixture) sinking(boxes []physics.Body, x, side float64) float64 {
	return f.state(boxes[len(boxes)-1]).Position.Sub(v(x, (float64(len(boxes))-0.5)*side)).Len() / side
}

func TestTenBoxesStandAtEveryStep(t *testing.T) {
	for _, side := range []float64{1, 0.1} {
		for _, step := range []float64{1.0 / 240, 1.0 / 60, 1.0 / 30, 1.0 / 20, 1.0 / 10} {
			f := newWorld(t, earth())
			f.floor()
			boxes := f.tower(0, 10, side)
			f.runAt(step, 10)
			f.wantAsleep(boxes...)
			f.atMost(fmt.Sprintf("the sinking of %v m boxes at %.3g s", side, step), f.sinking(boxes, 0, side), map[float64]float64{1: 0.0185, 0.1: 0.05}[side])
		}
	}
}

func TestTenDiceStand(t *testing.T) {
	for _, units := range []float64{0, 0.02} {
		f := newWorld(t, physics.Config{Gravity: v(0, -9.81), UnitsPerMeter: units})
		f.floor()
		dice := f.tower(0, 10, 0.02)
		f.run(10)
		f.wantAsleep(dice...)
		f.atMost("the sinking", f.sinking(dice, 0, 0.02), 0.1)
	}
}

// The grains are laid in a triangular lattice between walls, so the depth follows from geometry.
func TestABedOfSandKeepsItsDepth(t *testing.T) {
	const grain, rows, across = 0.002, 31, 12
	rise := grain * math.Sqrt(3) / 2
	for _, units := range []float64{0, grain} {
		f := newWorld(t, physics.Config{Gravity: v(0, -9.81), UnitsPerMeter: units, Bounds: physics.Walled(vec{}, v(across*grain, 1))})
		var top physics.Body
		for row := range rows {
			for i := range across - row%2 {
				top = f.at((float64(i)+0.5+float64(row%2)/2)*grain, grain/2+float64(row)*rise, physics.Circle(grain/2))
			}
		}
		f.run(1)
		f.near("the depth in rows", (f.state(top).Position.Y-grain/2)/rise+1, rows, 0.02*rows)
	}
}

func TestAWorldInPixelsLooksAsInMetres(t *testing.T) {
	play := func(pixels float64) (places []vec) {
		f := newWorld(t, physics.Config{Gravity: v(0, gravity*pixels)}) // y points down, as on a screen
		f.add(bodyDef{Kind: physics.Static, Position: v(0, pixels)}, physics.Box(100*pixels, 2*pixels))
		var bodies []physics.Body
		add := func(x, y float64, shape physics.ShapeDef) { bodies = append(bodies, f.at(x*pixels, -y*pixels, shape)) }
		for i := range 20 {
			add(0, float64(i)+0.5, physics.Box(pixels, pixels))
		}
		add(5, 0.5, physics.Box(pixels, pixels))
		add(5.3, 0.5, physics.Box(pixels, pixels)) // made inside the last
		add(10, 4, physics.Circle(pixels/2).WithRestitution(0.6))
		for range 10 {
			f.run(0.5)
			for _, p := range f.positions(bodies) {
				places = append(places, p.Scale(1/pixels))
			}
		}
		f.wantAsleep(bodies...)
		return places
	}
	f, want := fixture{t: t}, play(1)
	for _, pixels := range []float64{16, 50, 100} {
		for i, got := range play(pixels) {
			f.nearVec(fmt.Sprint("a place at ", pixels, " pixels to the metre"), got, want[i], 0.002)
		}
	}
}

func TestALightBoxBearsAHeavyOne(t *testing.T) {
	for _, ratio := range []float64{300, 1000} {
		for _, size := range []float64{1, 4} {
			f := newWorld(t, earth())
			f.floor()
			light := f.add(bodyDef{Position: v(0, 0.5), Mass: 1}, physics.Box(1, 1))
			heavy := f.add(bodyDef{Position: v(0.1, 1+size/2), Mass: ratio}, physics.Box(size, size))
			f.run(10)
			f.wantAsleep(light, heavy)
			f.nearVec("the light box", f.state(light).Position, v(0, 0.5), 0.05)
			f.nearVec("the heavy box", f.state(heavy).Position, v(0.1, 1+size/2), 0.05)
		}
	}
}

func TestACrumbDoesNotSlowCrates(t *testing.T) {
	for name, at := range map[string]vec{"beside them": v(-20, 0.001), "on them": v(0, 10.001), "falling on them": v(0.2, 11)} {
		f := newWorld(t, wakeful())
		f.floor()
		f.pyramid(0, 10, 1)
		crumb := f.at(at.X, at.Y, physics.Box(0.002, 0.002))
		for range 180 {
			f.steps(1)
			if s := f.Stats(); s.InnerSteps != 1 || s.Substeps != 4 || s.RefinedBodies > 1 {
				t.Fatalf("with a crumb %s, at %.2f s: %+v", name, f.Time(), s)
			}
		}
		f.near("the height of a crumb "+name, f.state(crumb).Position.Y, math.Floor(min(at.Y, 10))+0.001, 0.03)
	}
}

func TestStatsSayHowAStepWasDivided(t *testing.T) {
	type division struct {
		inner, substeps, most int
		hertz                 float64
	}
	for _, c := range []struct {
		config      physics.Config
		side, step  float64
		heavy       bool
		want        division
		wantRefined bool
	}{
		{side: 1, step: dt, want: division{1, 4, 4, 40}},
		{side: 1, step: 1.0 / 20, want: division{1, 12, 12, 40}},
		{side: 1, step: dt, heavy: true, want: division{1, 4, 32, 40}, wantRefined: true},
		{side: 0.01, step: dt, want: division{3, 12, 12, 120}},
		{config: physics.Config{Substeps: 2}, side: 0.01, step: dt, heavy: true, want: division{1, 2, 2, 20}},
		{config: physics.Config{ContactHertz: 15}, side: 1, step: dt, heavy: true, want: division{1, 4, 4, 15}},
		{config: physics.Config{ContactHertz: 100}, side: 1, step: dt, want: division{1, 10, 10, 100}},
	} {
		c.config.Gravity, c.config.DisableSleep = earth().Gravity, true
		f := newWorld(t, c.config)
		f.floor()
		f.tower(0, 1, c.side)
		f.at(0, 1.5*c.side, physics.Box(c.side, c.side).WithDensity(1+999*float64(num.OneIf(c.heavy))))
		f.runAt(c.step, 2)
		s := f.Stats()
		if got := (division{s.InnerSteps, s.Substeps, s.MostSubsteps, math.Round(s.ContactHertz)}); got != c.want || (s.RefinedBodies == 2) != c.wantRefined {
			t.Errorf("got %+v, with %d refined, want %+v", got, s.RefinedBodies, c.want)
		}
	}
}

// Config returns numbers for the settings that the world chooses. A world made from it must choose too.
func TestAWorldMadeFromAnothersConfigActsAlike(t *testing.T) {
	play := func(f fixture) uint64 {
		f.floor()
		f.tower(0, 5, 0.02)
		f.steps(20)
		return f.Hash()
	}
	first := newWorld(t, earth())
	config := first.Config()
	if config.Substeps != 4 || config.ContactHertz != 40 {
		t.Errorf("the config is %+v", config)
	}
	if play(first) != play(newWorld(t, config)) {
		t.Error("the worlds differ")
	}
	config.Substeps = 8
	changed := newWorld(t, config)
	play(changed)
	changed.wantCount("substeps, once given", changed.Stats().MostSubsteps, 8)
}
