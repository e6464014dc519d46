package grains

import (
	"math"

	"github.com/jostle/jostle/physics"
)

// BedStress settles a square bed with periodic sides. It returns the vertical compression at several heights, from
// World.ReadLoads, beside the weight above per unit width.
//
// Both are smoothed over three diameters up and down. A disc at the height y + 3u counts in the stress at y with the
// weight (1 - |u|)/3, and lies above y by the integral of that.
func BedStress(side int) (result Series, err error) {
	const smoothing = 3
	width := float64(side)
	bounds := physics.Bounds{Max: physics.V(width, 2*width), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Wall}
	l, err := newLab(physics.Config{Gravity: physics.V(0, -gravity), Bounds: bounds})
	if err != nil {
		return result, err
	}
	defer l.Close()
	l.stack(0, side, side, physics.Circle(0.5))
	l.steps(900)
	var loads physics.Loads
	l.ReadLoads(&loads)
	l.ReadAll(&l.discs, physics.Positions)
	for y := smoothing + 1.0; y < 0.65*width; y += 2 {
		var stress, above float64
		for i, p := range l.discs.Positions {
			u := (p.Y - y) / smoothing
			near := max(1-math.Abs(u), 0)
			stress -= near / smoothing * loads.Stresses[i].YY * loads.Areas[i] / width
			above += 0.5 + math.Copysign(0.5-float64(near*near*0.5), u)
		}
		result.add(y, stress, above*gravity/width)
	}
	return result, l.err
}

// WorstError returns the largest relative difference of a measured value from the expected one.
func (s *Series) WorstError() (worst float64) {
	for i := range s.X {
		worst = max(worst, math.Abs(s.Measured[i]/s.Expected[i]-1))
	}
	return worst
}
