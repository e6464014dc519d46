package crowds

import (
	"math"
	"slices"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// Bottleneck measures the flow of 200 people from a room of 10 by 8 m through a passage 2 m long,
// against its width. Experiments give about 1.9 people per metre per second (Seyfried and others, 2009).
func Bottleneck(size Size) (Series, error) {
	const expected = 1.9
	series := Series{Name: "Flow through a bottleneck", XLabel: "width (m)", YLabel: "people per metre per second"}
	widths := []float64{0.9, 2.5, 1.2, 1.6, 2}[:size.pick(5, 3)]
	slices.Sort(widths)
	for _, width := range widths {
		high := float64(width / 2)
		low := -high
		plan := outline(0, -4, 10, -4, 10, low, 12, low, 12, -4, 15, -4, 15, 4, 12, 4, 12, high, 10, high, 10, 4, 0, 4)
		flow, err := mean(plan, size.pick(3, 1), func(t *trial) float64 {
			line, err := t.AddLine(physics.V(11, high), physics.V(11, low))
			t.note(err)
			t.scatter(200, rect(0, -4, 10, 4), t.leaveBy(rect(14, -4, 15, 4)))
			t.evacuate(400)
			return t.Flow(line).Rate() / width
		})
		if err != nil {
			return series, err
		}
		series.Points = append(series.Points, Point{width, flow, expected, 0.8 * expected, 1.2 * expected})
	}
	return series, nil
}

// Gate measures the flow of 75 people through a gate 0.5 m wide. The plan is our own, with the chief
// sizes of a Jülich experiment (Adrian and others, 2020) in which 1.15 people passed a second.
func Gate(size Size) (Series, error) {
	const expected = 1.15
	plan := outline(-2.8, 6, -2.8, 0, -0.4, 0, -0.25, -0.15, -0.25, -1, -2, -1, -2, -2,
		2, -2, 2, -1, 0.25, -1, 0.25, -0.15, 0.4, 0, 2.8, 0, 2.8, 6)
	flow, err := mean(plan, size.pick(10, 2), func(t *trial) float64 {
		line, err := t.AddLine(physics.V(-1, -0.5), physics.V(1, -0.5))
		t.note(err)
		t.scatter(75, rect(-2.8, 0, 2.8, 5), t.leaveBy(rect(-2, -2, 2, -1.5)))
		t.evacuate(200)
		return t.Flow(line).Rate()
	})
	return Series{"Flow through a narrow gate", "width (m)", "people per second",
		[]Point{{0.5, flow, expected, 0.75 * expected, 1.25 * expected}}}, err
}

// overSeeds measures, for each of 50 seeds, the time that everyone takes to arrive. There is no
// expected time, only a limit.
func overSeeds(name string, size Size, plan crowd.Area, fill func(*trial)) (Series, error) {
	return timeSeeds(name, size.pick(50, 5), 200, plan, fill)
}

// timeSeeds is overSeeds for any number of seeds and limit.
func timeSeeds(name string, seeds int, limit float64, plan crowd.Area, fill func(*trial)) (Series, error) {
	series := Series{Name: name, XLabel: "seed", YLabel: "time until all have arrived (s)"}
	for seed := 1; seed <= seeds; seed++ {
		seconds, err := run(plan, seed, func(t *trial) float64 {
			fill(t)
			return t.evacuate(limit)
		})
		if err != nil {
			return series, err
		}
		series.Points = append(series.Points, Point{X: float64(seed), Measured: seconds, High: limit})
	}
	return series, nil
}

// HeadOn sends pairs at each other along exactly the same line, at the same speed.
func HeadOn(size Size) (Series, error) {
	return overSeeds("Head-on pairs", size, rect(0, 0, 12, 6), func(t *trial) {
		east, west := t.leaveBy(rect(11, 0, 12, 6)), t.leaveBy(rect(0, 0, 1, 6))
		for y := 1.0; y < 6; y += 2 {
			t.add(physics.V(3, y), crowd.AgentDef{Goal: east, Speed: 1.34})
			t.add(physics.V(9, y), crowd.AgentDef{Goal: west, Speed: 1.34})
		}
	})
}

// Counterflow sends 40 people each way, at 2 to the square metre, along a corridor 2 m wide.
func Counterflow(size Size) (Series, error) {
	return overSeeds("Counterflow", size, rect(0, 0, 26, 2), func(t *trial) {
		t.scatter(40, rect(2, 0, 12, 2), t.leaveBy(rect(25, 0, 26, 2)))
		t.scatter(40, rect(14, 0, 24, 2), t.leaveBy(rect(0, 0, 1, 2)))
	})
}

// Pillar sends 30 people past a round pillar, one of them straight at its middle.
func Pillar(size Size) (Series, error) {
	const corners = 32
	plan := rect(-8, -2, 6, 2)
	pillar := make([]crowd.Vec, corners)
	for i := range pillar {
		pillar[i] = geom.Rotation(2 * math.Pi * float64(i) / corners).Apply(physics.V(1, 0))
	}
	plan[0].Holes = [][]crowd.Vec{pillar}
	return overSeeds("A round pillar", size, plan, func(t *trial) {
		out := t.leaveBy(rect(5, -2, 6, 2))
		t.add(physics.V(-2, 0), crowd.AgentDef{Goal: out})
		t.scatter(29, rect(-8, -2, -3, 2), out)
	})
}

// Hairpin sends 30 people round the tip of a sharp wedge.
func Hairpin(size Size) (Series, error) {
	return overSeeds("A sharp corner", size, outline(0, 0, 10, 0, 10, 4, 0, 4, 0, 2.2, 8.5, 2, 0, 1.8), func(t *trial) {
		t.scatter(30, rect(0, 0, 7, 1.8), t.leaveBy(rect(0, 2.2, 1, 4)))
	})
}

// Experiment is any of this package's experiments.
type Experiment func(Size) (Series, error)

// All lists the experiments.
func All() []Experiment {
	return []Experiment{
		Bottleneck, Gate, ExitInPassage, ExitOnWall, Queue,
		HeadOn, Counterflow, Pillar, Hairpin, Crossing, Junction, Passage, NarrowPassage, MixedPassage, Bystanders,
	}
}
