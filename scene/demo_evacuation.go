package scene

import "strings"

// officeFloor is a corridor with an exit at each end, four rooms above it and three below. Polygons that
// touch are merged, and the holes are tables.
const officeFloor = `MULTIPOLYGON (` +
	`((-15 -1.2, 15 -1.2, 15 1.2, -15 1.2, -15 -1.2)), ((-17 -0.8, 17 -0.8, 17 0.8, -17 0.8, -17 -0.8)), ` +
	// The rooms above, each with its door.
	`((-15 1.5, -8.2 1.5, -8.2 8, -15 8, -15 1.5), (-13 4.5, -10 4.5, -10 5.5, -13 5.5, -13 4.5)), ((-10.5 1, -9.4 1, -9.4 2, -10.5 2, -10.5 1)), ` +
	`((-7.9 1.5, -1.2 1.5, -1.2 8, -7.9 8, -7.9 1.5), (-6 4.5, -3 4.5, -3 5.5, -6 5.5, -6 4.5)), ((-3.5 1, -2.4 1, -2.4 2, -3.5 2, -3.5 1)), ` +
	`((-0.9 1.5, 6.8 1.5, 6.8 8, -0.9 8, -0.9 1.5), (1.5 4.5, 4.5 4.5, 4.5 5.5, 1.5 5.5, 1.5 4.5)), ((1.5 1, 2.6 1, 2.6 2, 1.5 2, 1.5 1)), ` +
	`((7.1 1.5, 15 1.5, 15 8, 7.1 8, 7.1 1.5), (9.5 4.5, 12.5 4.5, 12.5 5.5, 9.5 5.5, 9.5 4.5)), ((8.5 1, 9.6 1, 9.6 2, 8.5 2, 8.5 1)), ` +
	// Those below.
	`((-15 -8, -6.2 -8, -6.2 -1.5, -15 -1.5, -15 -8), (-12 -5.5, -9 -5.5, -9 -4.5, -12 -4.5, -12 -5.5)), ((-8.5 -2, -7.4 -2, -7.4 -1, -8.5 -1, -8.5 -2)), ` +
	`((-5.9 -8, 5.9 -8, 5.9 -1.5, -5.9 -1.5, -5.9 -8), (-3 -5.5, 3 -5.5, 3 -4.5, -3 -4.5, -3 -5.5)), ((-1.6 -2, -0.5 -2, -0.5 -1, -1.6 -1, -1.6 -2)), ` +
	`((6.2 -8, 15 -8, 15 -1.5, 6.2 -1.5, 6.2 -8), (9 -5.5, 12 -5.5, 12 -4.5, 9 -4.5, 9 -5.5)), ((7.5 -2, 8.6 -2, 8.6 -1, 7.5 -1, 7.5 -2)))`

// evacuationFile is a scene file, since only a crowd that comes from one can be saved.
const evacuationFile = `{
	"dt": 0.05, "steps": 2000, "bodies": [],
	"view": {"region": [[-17.3, -8.8], [17.3, 9.3]]},
	"crowd": {
		"area": "` + officeFloor + `",
		"exits": [{"name": "east", "area": [[16, -0.8], [17, 0.8]]}, {"name": "west", "area": [[-17, -0.8], [-16, 0.8]]}],
		"agents": [{"count": 150, "area": [[-15, 1.5], [15, 8]]}, {"count": 150, "area": [[-15, -8], [15, -1.5]]}]
	}
}`

func evacuation(opts Options) Setup {
	loaded, err := Load("evacuation", strings.NewReader(evacuationFile))
	if err != nil {
		return Setup{Populate: func(sim *Simulation) { sim.Fail(err) }}
	}
	return loaded.Setup(opts)
}
