package crowds

import (
	"github.com/jostle/jostle/crowd"
)

// Queue measures the greatest density in any square of 2 m, on whole metres, while 1,500 people leave a hall by a door
// 2 m wide. Queues that nobody pushes stay under 7 people per m².
func Queue(size Size) (Series, error) {
	const side, most = 30, 7
	people := size.pick(1500, 600)
	plan := outline(0, 0, side, 0, side, 14, side+1, 14, side+1, 16, side, 16, side, side, 0, side)
	density, err := run(plan, 1, func(t *trial) float64 {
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
