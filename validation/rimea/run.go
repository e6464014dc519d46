package rimea

import (
	"fmt"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

const (
	timeLimit   = 1000 // seconds, after which those who remain count as stuck
	sampleSteps = 5    // between samples, unless a test needs every step
)

// evacuate runs a scene until nobody is left.
func (v variant) evacuate(seed int) (*record, error) { return v.evacuateSampling(seed, sampleSteps) }

// evacuateSampling is evacuate with a sample every so many steps.
func (v variant) evacuateSampling(seed, every int) (*record, error) {
	rec, err := v.run(seed, every, timeLimit)
	if err == nil && len(rec.left) < len(rec.people) {
		err = fmt.Errorf("%v, seed %d: %d people remain after %d s", v, seed, len(rec.people)-len(rec.left), timeLimit)
	}
	return rec, err
}

// mean averages a measure over the evacuations with the seeds from 1.
func (v variant) mean(seeds int, measure func(*record) float64) (float64, error) {
	sum := 0.0
	for seed := range seeds {
		rec, err := v.evacuate(seed + 1)
		if err != nil {
			return 0, err
		}
		sum += measure(rec)
	}
	return sum / float64(seeds), nil
}

// run steps a scene to a time, or until nobody is left. A centre outside the walkable area is an error.
func (v variant) run(seed, every int, seconds float64) (*record, error) {
	recipe, err := v.load()
	if err != nil {
		return nil, err
	}
	sim, err := recipe.Start(scene.Options{Seed: uint64(seed), Workers: 1})
	if err != nil {
		return nil, err
	}
	defer sim.Close()
	rec := newRecord(sim)
	if err := rec.follow(sim, every, seconds); err != nil {
		return nil, fmt.Errorf("%v, seed %d: %w", v, seed, err)
	}
	return rec, nil
}

func (rec *record) follow(sim *scene.Simulation, every int, seconds float64) error {
	c := sim.Crowd
	agents, byBody := c.AppendAgents(nil), map[physics.Body]*person{}
	for _, a := range agents {
		byBody[a.Body] = &person{name: sim.Name(a.Body)}
		rec.people = append(rec.people, byBody[a.Body])
	}
	for c.Len() > 0 && c.Time() < seconds {
		for _, a := range agents {
			if !c.Walkable(a.Position) {
				return fmt.Errorf("at %.2f s someone is outside the area, at %v", c.Time(), c.Locate(a.Position))
			}
			if sim.Steps()%every == 0 {
				p := byBody[a.Body]
				p.track = append(p.track, sample{c.Locate(a.Position), c.Time(), a.Velocity})
			}
		}
		if err := sim.Step(); err != nil {
			return err
		}
		for _, d := range c.Departures() {
			p := byBody[d.Body]
			p.exit, p.end = sim.ExitName(d.Exit), d.Time
			rec.left = append(rec.left, p)
		}
		agents = c.AppendAgents(agents[:0])
	}
	rec.firstLine = c.Flow(crowd.Line(0))
	return nil
}
