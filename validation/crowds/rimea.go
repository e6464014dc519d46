package crowds

import (
	"cmp"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// The numbered tests are those of RiMEA, the German guideline for microscopic evacuation analysis.

// Walker is RiMEA 1: one person at 1.33 m/s walks a corridor of 40 by 2 m.
func Walker(Size) (Series, error) {
	seconds, err := run(physics.Bounds{}, rect(-1, 0, 41, 2), 1, func(t *trial) float64 {
		t.add(physics.V(0, 1), crowd.AgentDef{Goal: t.leaveBy(rect(40, 0, 41, 2)), Speed: 1.33})
		return t.evacuate(60)
	})
	return Series{"RiMEA 1: one walker", "length (m)", "time (s)", []Point{{40, seconds, 40 / 1.33, 26, 34}}}, err
}

// Corridor is RiMEA 4: speed against density in a periodic corridor of 20 by 10 m. The range is
// 0.15 m/s around the band between Weidmann's curve (1993) and the Jülich corridor runs (Zhang and
// others, 2011), and Expected is Weidmann's.
func Corridor(size Size) (Series, error) {
	const length, width, leeway = 20, 10, 0.15
	series := Series{Name: "RiMEA 4: speed against density", XLabel: "people per m²", YLabel: "speed (m/s)"}
	for _, row := range []struct{ density, weidmann, juelich float64 }{{0.5, 1.30, 1.34}, {1, 1.06, 1.24}, {2, 0.61, 0.71}, {3, 0.33, 0.35}} {
		speed, err := mean(ring(length, width), rect(0, 0, length, width), size.pick(3, 1), func(t *trial) float64 {
			t.scatter(int(row.density*length*width), nil, t.along())
			return t.meanSpeed(size)
		})
		if err != nil {
			return series, err
		}
		series.Points = append(series.Points, Point{row.density, speed, row.weidmann, row.weidmann - leeway, row.juelich + leeway})
	}
	return series, nil
}

// Delays is RiMEA 5: ten people in a room of 8 by 5 m set off after 10 to 100 s.
func Delays(Size) (Series, error) {
	const people, moved = 10, 0.05
	series := Series{Name: "RiMEA 5: start delays", XLabel: "delay (s)", YLabel: "first movement (s)"}
	_, err := run(physics.Bounds{}, outline(0, 0, 8, 0, 8, 2, 9, 2, 9, 3, 8, 3, 8, 5, 0, 5), 1, func(t *trial) float64 {
		out := t.leaveBy(rect(8.5, 2, 9, 3))
		var starts [people]crowd.Vec
		var bodies [people]physics.Body
		for i := range people {
			delay := 10 * (i + 1)
			starts[i] = physics.V(float64(1+i%5), float64(1+3*(i/5)))
			bodies[i] = t.add(starts[i], crowd.AgentDef{Goal: out, Delay: float64(delay)})
			series.Points = append(series.Points, Point{float64(delay), 0, float64(delay), float64(delay) - 0.5, float64(delay) + 0.5})
		}
		t.until(120, func([]crowd.Agent) {
			for i, body := range bodies {
				if a, ok := t.Agent(body); ok && a.Position.Sub(starts[i]).Len() > moved {
					series.Points[i].Measured = cmp.Or(series.Points[i].Measured, t.Time())
				}
			}
		})
		return t.evacuate(120)
	})
	return series, err
}

// Corner is RiMEA 6: twenty people go round a corner, and none through a wall.
func Corner(Size) (Series, error) {
	const people = 20
	arrived, err := run(physics.Bounds{}, outline(0, 0, 12, 0, 12, 12, 10, 12, 10, 2, 0, 2), 1, func(t *trial) float64 {
		t.scatter(people, rect(0, 0, 6, 2), t.leaveBy(rect(10, 11.7, 12, 12)))
		t.until(100, nil)
		return float64(t.Evacuated().Count)
	})
	return Series{"RiMEA 6: a corner", "people", "arrived", []Point{{people, arrived, people, people, people}}}, err
}

// Doors is RiMEA 9: 1,000 people leave a room of 30 by 20 m by four doors, and then with one wall's
// two shut. It measures the ratio of the times.
func Doors(size Size) (Series, error) {
	people := size.pick(1000, 400)
	room := outline(0, 0, 4, 0, 4, -1, 5, -1, 5, 0, 25, 0, 25, -1, 26, -1, 26, 0, 30, 0,
		30, 20, 26, 20, 26, 21, 25, 21, 25, 20, 5, 20, 5, 21, 4, 21, 4, 20, 0, 20)
	seconds := func(shut ...crowd.Area) (float64, error) {
		return run(physics.Bounds{}, room, 1, func(t *trial) float64 {
			for _, door := range shut {
				_, err := t.AddObstacle(door)
				t.note(err)
			}
			out := t.leaveBy(rect(4, -1, 5, -0.5), rect(25, -1, 26, -0.5), rect(4, 20.5, 5, 21), rect(25, 20.5, 26, 21))
			t.scatter(people, rect(2, 2, 28, 18), out)
			return t.evacuate(1000)
		})
	}
	four, errFour := seconds()
	two, errTwo := seconds(rect(3.9, 20, 5.1, 20.05), rect(24.9, 20, 26.1, 20.05))
	return Series{"RiMEA 9: half the doors", "people", "time with two doors over four",
		[]Point{{float64(people), two / four, 2, 1.6, 2.4}}}, cmp.Or(errFour, errTwo)
}
