package scenefile

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/physics"
)

// countKey is a "count" key.
type countKey struct {
	location
	count   *int
	dynamic bool // It counts dynamic bodies, so withOptions scales it.
}

func (d *document) countKeys() (counts []countKey) {
	for i := range d.Fills {
		fill := &d.Fills[i]
		counts = append(counts, countKey{fill.location, &fill.Count, physics.Kind(fill.Body.Kind) == physics.Dynamic})
	}
	if d.Crowd != nil {
		for _, agents := range d.Crowd.Agents {
			if agents.Count != nil {
				counts = append(counts, countKey{agents.location, agents.Count, true})
			}
		}
	}
	return counts
}

// countBodies counts the dynamic bodies that are listed and those that come from counts.
func (d *document) countBodies() (fixed, scalable int, err error) {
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
	for _, t := range d.countKeys() {
		if total += int64(*t.count); total > maxFileBodies {
			return 0, 0, t.errorf("count", "it makes %d bodies in all, and the limit is %d", total, maxFileBodies)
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
				return e.errorf("tiles", "it makes %d tiles in all, and the limit is %d", total, maxFileTiles)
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

// withOptions returns a copy with another seed, and with its counts scaled to give so many dynamic bodies.
// Either may be 0 to leave it as it is.
func (d *document) withOptions(bodies int, seed uint64) (*document, error) {
	varied := *d
	varied.Seed = cmp.Or(seed, d.Seed)
	fixed, scalable, err := d.countBodies()
	if err != nil || scalable == 0 || bodies == 0 {
		return &varied, err
	}
	if bodies < fixed {
		return nil, d.errorf("bodies", "the scene lists %d dynamic bodies, so it cannot have %d", fixed, bodies)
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
	for _, t := range varied.countKeys() {
		if t.dynamic {
			before += int64(*t.count)
			*t.count = int(before*int64(bodies-fixed)/int64(scalable) - after)
			after += int64(*t.count)
		}
	}
	_, _, err = varied.countBodies()
	return &varied, err
}
