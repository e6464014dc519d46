package crowds

import (
	"math"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// ring returns the bounds of a corridor whose ends are joined.
func ring(length, width float64) physics.Bounds {
	return physics.Bounds{Max: physics.V(length, width), MinX: physics.Periodic, MaxX: physics.Periodic}
}

// along returns the goal of walking along a ring.
func (t *trial) along() crowd.Goal {
	goal, err := t.Toward(physics.V(1, 0))
	t.note(err)
	return goal
}

// meanSpeed returns the mean speed along a ring, once the start has been forgotten.
func (t *trial) meanSpeed(size Size) float64 {
	drop, average := float64(size.pick(30, 15)), float64(size.pick(60, 15))
	t.until(drop, nil)
	sum, count := 0.0, 0
	t.until(drop+average, func(agents []crowd.Agent) {
		for _, a := range agents {
			sum, count = sum+a.Velocity.X, count+1
		}
	})
	return sum / float64(count)
}

// Jam is RiMEA 4 at the densities at which a crowd comes to a stop. The range is 0.1 m/s around Weidmann's curve.
func Jam(size Size) (Series, error) {
	const leeway = 0.1
	length, width := float64(size.pick(20, 10)), float64(size.pick(10, 6))
	series := Series{Name: "RiMEA 4: dense crowds", XLabel: "people per m²", YLabel: "speed (m/s)"}
	for _, row := range []struct{ density, weidmann float64 }{{4, 0.16}, {5, 0.04}, {6, 0}} {
		speed, err := mean(ring(length, width), rect(0, 0, length, width), size.pick(3, 1), func(t *trial) float64 {
			t.scatter(int(row.density*length*width), nil, t.along())
			return t.meanSpeed(size)
		})
		if err != nil {
			return series, err
		}
		series.Points = append(series.Points, Point{row.density, speed, row.weidmann, row.weidmann - leeway, row.weidmann + leeway})
	}
	return series, nil
}

// SingleFile is RiMEA 16: speed against density in a lane 0.5 m wide. The range is the band that holds 10 to 90% of
// measurements, and Expected is its middle.
func SingleFile(size Size) (Series, error) {
	const length, width = 20, 0.5
	series := Series{Name: "RiMEA 16: single file", XLabel: "people per metre", YLabel: "speed (m/s)"}
	for _, row := range []struct{ density, low, high float64 }{{0.5, 0.71, 1.39}, {1.1, 0.32, 0.84}, {1.5, 0.11, 0.49}, {2.1, 0.03, 0.27}} {
		speed, err := mean(ring(length, width), rect(0, 0, length, width), size.pick(3, 1), func(t *trial) float64 {
			along := t.along()
			for i := range int(math.Round(row.density * length)) {
				t.add(physics.V((float64(i)+0.5)/row.density, width/2), crowd.AgentDef{Goal: along})
			}
			return t.meanSpeed(size)
		})
		if err != nil {
			return series, err
		}
		series.Points = append(series.Points, Point{row.density, speed, (row.low + row.high) / 2, row.low, row.high})
	}
	return series, nil
}

// Queue measures the greatest density in any square of 2 m, on whole metres, while 1,500 people leave a hall by a door
// 2 m wide. Queues that nobody pushes stay under 7 people per m².
func Queue(size Size) (Series, error) {
	const side, most = 30, 7
	people := size.pick(1500, 600)
	plan := outline(0, 0, side, 0, side, 14, side+1, 14, side+1, 16, side, 16, side, side, 0, side)
	density, err := run(physics.Bounds{}, plan, 1, func(t *trial) float64 {
		t.scatter(people, rect(0, 0, side, side), t.leaveBy(rect(side, 14, side+1, 16)))
		peak := 0
		t.until(float64(size.pick(600, 40)), func(agents []crowd.Agent) {
			var around [side + 3][side + 3]int // by corner: the people in the four square metres that meet there
			for _, a := range agents {
				for k := range 4 {
					count := &around[int(a.Position.X)+k%2][int(a.Position.Y)+k/2]
					*count++
					peak = max(peak, *count)
				}
			}
		})
		return float64(peak) / 4
	})
	return Series{"The queue at a door", "people", "greatest density (people per m²)", []Point{{X: float64(people), Measured: density, High: most}}}, err
}
