package rimea

import (
	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/scene"
)

// record is what happened in one run.
type record struct {
	people    []*person // in the order of the file
	left      []*person // in the order of their leaving
	firstLine crowd.Tally

	floors, stairs, exits crowd.Area  // on the plan
	firstFlight           crowd.Floor // floors from this one on are stairs
}

type person struct {
	name, exit string
	end        float64
	track      []sample // from time 0
}

type sample struct {
	crowd.Location
	time     float64
	velocity crowd.Vec
}

// newRecord notes a scene's building.
func newRecord(sim *scene.Simulation) *record {
	c := sim.Crowd
	floors := c.Floors()
	rec := &record{firstFlight: crowd.Floor(len(floors) - len(c.Stairs()))}
	for _, floor := range floors[:rec.firstFlight] {
		rec.floors = append(rec.floors, floor.Area...)
	}
	for _, flight := range floors[rec.firstFlight:] {
		rec.stairs = append(rec.stairs, flight.Area...)
	}
	for _, area := range c.Exits() {
		for _, polygon := range area {
			for i, p := range polygon.Outline {
				polygon.Outline[i] = c.Locate(p).Position
			}
		}
		rec.exits = append(rec.exits, area...)
	}
	return rec
}

// seconds returns when the last one left.
func (rec *record) seconds() float64 { return rec.left[len(rec.left)-1].end }

// leftBy returns those who took an exit, in the order of their leaving.
func (rec *record) leftBy(exit string) (left []*person) {
	for _, p := range rec.left {
		if p.exit == exit {
			left = append(left, p)
		}
	}
	return left
}

// departures returns how many have left against time.
func departures(label string, left []*person) Curve {
	c := Curve{Label: label, Joined: true}
	c.add(0, 0)
	for i, p := range left {
		c.add(p.end, float64(i+1))
	}
	return c
}

// frames returns the samples that pass a test, by the moment at which they were taken.
func (rec *record) frames(keep func(sample) bool) (frames [][]sample) {
	for _, p := range rec.people {
		for i, s := range p.track {
			if i == len(frames) {
				frames = append(frames, nil)
			}
			if keep(s) {
				frames[i] = append(frames[i], s)
			}
		}
	}
	return frames
}

func (rec *record) onStairs(s sample) bool { return s.Floor >= rec.firstFlight }

// plan returns the paths of every so many people, in groups.
func (rec *record) plan(title string, every int, group func(*person) string) Plan {
	plan := Plan{title, rec.floors, rec.stairs, rec.exits, map[string][][]crowd.Vec{}}
	for i := 0; i < len(rec.people); i += every {
		p := rec.people[i]
		path := make([]crowd.Vec, len(p.track))
		for k, s := range p.track {
			path[k] = s.Position
		}
		plan.Paths[group(p)] = append(plan.Paths[group(p)], path)
	}
	return plan
}

func together(*person) string { return "" }

func byExit(p *person) string { return p.exit }
