package crowds

import (
	"github.com/jostle/jostle/crowd"
)

// doorFlows measures the flow of 400 people from a room of 20 by 20 m, whose door is 1 m wide and centred on the origin.
// However its exit is drawn, that should be the 1.9 a second of Bottleneck.
func doorFlows(series Series, size Size, xs []float64, draw func(x float64) (plan, exit crowd.Area)) (Series, error) {
	const expected = 1.9
	series.YLabel = "people per second"
	for _, x := range xs {
		plan, exit := draw(x)
		flow, err := mean(plan, size.pick(3, 1), func(t *trial) float64 {
			t.scatter(size.pick(400, 100), rect(-20, -10, -1, 10), t.leaveBy(exit))
			t.evacuate(400)
			return t.Evacuated().Rate()
		})
		if err != nil {
			return series, err
		}
		series.Points = append(series.Points, Point{x, flow, expected, 0.8 * expected, 1.2 * expected})
	}
	return series, nil
}

// ExitInPassage draws the exit at several distances beyond the door. The plan ends 0.3 m after it starts.
func ExitInPassage(size Size) (Series, error) {
	series := Series{Name: "An exit beyond a door", XLabel: "distance (m)"}
	return doorFlows(series, size, []float64{0, 0.5, 2}, func(start float64) (plan, exit crowd.Area) {
		end := start + 0.3
		return outline(-20, -10, 0, -10, 0, -0.5, end, -0.5, end, 0.5, 0, 0.5, 0, 10, -20, 10), rect(start, -0.5, end, 0.5)
	})
}

// ExitOnWall draws no door, but an exit as wide on the floor of the room, which can also be entered from its sides.
func ExitOnWall(size Size) (Series, error) {
	series := Series{Name: "An exit along a wall", XLabel: "depth (m)"}
	return doorFlows(series, size, []float64{0.3, 1}, func(depth float64) (plan, exit crowd.Area) {
		return rect(-20, -10, 0, 10), rect(-depth, -0.5, 0, 0.5)
	})
}
