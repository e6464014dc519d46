package scene

import (
	"fmt"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// officeFloor is 30 m by 16: a corridor with an exit at each end, four rooms above it and three below.
func officeFloor() Plan {
	const wall, door = 0.15, 0.55 // half widths
	var floor crowd.Polygon
	var plan Plan
	// rooms traces one side of the corridor from left to right, for a side of 1, in and out of each door.
	rooms := func(side float64, walls, doors []float64) {
		var outline []physics.Vec
		for i, x := range doors {
			left, right := walls[i]+wall, walls[i+1]-wall
			outline = append(outline, points(x-door, 1.2, x-door, 1.5, left, 1.5, left, 8, right, 8, right, 1.5, x+door, 1.5, x+door, 1.2)...)
			plan.Spawns = append(plan.Spawns, crowd.Polygon{Outline: turned(side, points(left, 1.5, left, 8, right, 8, right, 1.5))})
		}
		outline = append(outline, points(15, 1.2, 15, 0.8, 17, 0.8)...)
		floor.Outline = append(floor.Outline, turned(side, outline)...)
		plan.Exits = append(plan.Exits, crowd.Polygon{Outline: turned(side, points(16, -0.8, 17, -0.8, 17, 0.8, 16, 0.8))})
	}
	rooms(1, []float64{-15, -8, -1, 7, 15}, []float64{-10, -3, 2, 9})
	floor.Outline = append(floor.Outline, points(17, -0.8, 15, -0.8, 15, -1.2)...)
	rooms(-1, []float64{-15, -6, 6, 15}, []float64{-8, -1, 8})
	floor.Outline = append(floor.Outline, points(-17, 0.8, -15, 0.8, -15, 1.2)...)
	for _, table := range points(-11.5, 5, -4.5, 5, 3, 5, 11, 5, -10.5, -5, -2.6, -5, 2.6, -5, 10.5, -5) {
		x, y := table.X, table.Y
		floor.Holes = append(floor.Holes, points(x-1.4, y-0.5, x+1.4, y-0.5, x+1.4, y+0.5, x-1.4, y+0.5))
	}
	plan.Area = []crowd.Polygon{floor}
	return plan
}

// turned returns the points as they are for a side of 1, and half a turn round the origin for -1.
func turned(side float64, all []physics.Vec) []physics.Vec {
	for i := range all {
		all[i] = all[i].Scale(side)
	}
	return all
}

func evacuation(opts Options) Setup {
	return Setup{
		Dt:   EvacuationDt,
		View: viewOf(-17.3, -8.8, 17.3, 9.3),
		Populate: func(sim *Simulation) {
			e := Evacuation{Plan: officeFloor(), Agents: opts.Bodies}
			if sim.Crowd, sim.err = crowd.New(sim.World, crowd.Config{Area: e.Plan.Area, Seed: opts.Seed}); sim.err == nil {
				sim.err = e.populate(sim.Crowd)
			}
			sim.Status = func() string {
				out := sim.Crowd.Evacuated()
				if sim.Crowd.Len() == 0 {
					return fmt.Sprintf("all %d out in %.0f s", out.Count, out.Last)
				}
				return fmt.Sprintf("%.0f s: %d inside, %d out", sim.Crowd.Time(), sim.Crowd.Len(), out.Count)
			}
		},
	}
}
