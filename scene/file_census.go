package scene

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/physics"
)

// tally is a "count" key.
type tally struct {
	place
	count   *int
	dynamic bool // Options.Bodies scales it.
}

func (d *document) tallies() (tallies []tally) {
	for i := range d.Fills {
		fill := &d.Fills[i]
		tallies = append(tallies, tally{fill.place, &fill.Count, physics.Kind(fill.Body.Kind) == physics.Dynamic})
	}
	if d.Crowd != nil {
		for _, agents := range d.Crowd.Agents {
			if agents.Count != nil {
				tallies = append(tallies, tally{agents.place, agents.Count, true})
			}
		}
	}
	return tallies
}

// census counts the dynamic bodies that are listed and those that come from counts.
func (d *document) census() (fixed, scalable int, err error) {
	for i := range d.Bodies {
		if physics.Kind(d.Bodies[i].Kind) == physics.Dynamic {
			fixed++
		}
	}
	if d.Crowd != nil {
		for i := range d.Crowd.Agents {
			fixed += len(d.Crowd.Agents[i].Positions)
		}
	}
	total := int64(0)
	for _, t := range d.tallies() {
		if total += int64(*t.count); total > maxFileBodies {
			return 0, 0, t.fault("count", "it makes %d bodies in all, and the limit is %d", total, maxFileBodies)
		}
		if t.dynamic {
			scalable += *t.count
		}
	}
	return fixed, scalable, nil
}

// checkTiles counts every map as a full rectangle, since that is what it costs.
func (d *document) checkTiles() error {
	total := int64(0)
	count := func(body *bodyEntry) error {
		return each(body.Shapes, func(e *shapeEntry) error {
			if total += int64(e.tileColumns()) * int64(len(e.Tiles)); total > maxFileTiles {
				return e.fault("tiles", "it makes %d tiles in all, and the limit is %d", total, maxFileTiles)
			}
			return nil
		})
	}
	return cmp.Or(
		each(d.Bodies, count),
		each(d.Fills, func(e *fillEntry) error { return count(&e.Body) }),
		each(d.Emitters, func(e *emitterEntry) error { return count(&e.Body) }),
	)
}

// varied returns a copy with the options' seed, and with its counts scaled to make their number of bodies.
func (d *document) varied(opts Options) (*document, error) {
	varied := *d
	varied.Seed = cmp.Or(opts.Seed, d.Seed)
	fixed, scalable, err := d.census()
	if err != nil || scalable == 0 || opts.Bodies == 0 {
		return &varied, err
	}
	if opts.Bodies < fixed {
		return nil, d.fault("bodies", "the scene lists %d dynamic bodies, so it cannot have %d", fixed, opts.Bodies)
	}

	varied.Fills = slices.Clone(d.Fills)
	if d.Crowd != nil {
		varied.Crowd = new(*d.Crowd)
		varied.Crowd.Agents = slices.Clone(d.Crowd.Agents)
		for i, agents := range d.Crowd.Agents {
			if agents.Count != nil {
				varied.Crowd.Agents[i].Count = new(*agents.Count)
			}
		}
	}
	// Rounding the running total, and not each count, makes the sum exact.
	var before, after int64
	for _, t := range varied.tallies() {
		if t.dynamic {
			before += int64(*t.count)
			*t.count = int(before*int64(opts.Bodies-fixed)/int64(scalable) - after)
			after += int64(*t.count)
		}
	}
	_, _, err = varied.census()
	return &varied, err
}
