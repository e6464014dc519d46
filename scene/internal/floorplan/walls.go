package floorplan

import (
	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
)

// A measured start may lie on a wall or, by rounding, up to wallSlack inside it. It is moved to
// wallClearance from the wall, so that the wall pushes it the right way. Both are in metres.
const (
	wallSlack     = 0.02
	wallClearance = 0.001
)

// ClearOfWalls returns the nearest place to p that is clearly walkable, or p if there is none within wallSlack.
func ClearOfWalls(people *crowd.Crowd, p geom.Vec) geom.Vec {
	const diagonal = 0.7071
	compass := [...]geom.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1},
		{X: diagonal, Y: diagonal}, {X: -diagonal, Y: diagonal}, {X: -diagonal, Y: -diagonal}, {X: diagonal, Y: -diagonal}}
	isClear := func(q geom.Vec) bool {
		for _, direction := range compass {
			if !people.Walkable(q.AddScaled(direction, wallClearance)) {
				return false
			}
		}
		return people.Walkable(q)
	}
	for distance := 0.0; distance <= wallSlack+2*wallClearance; distance += wallClearance {
		for _, direction := range compass {
			if q := p.AddScaled(direction, distance); isClear(q) {
				return q
			}
		}
	}
	return p
}
