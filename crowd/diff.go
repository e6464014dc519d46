package crowd

import (
	"github.com/jostle/jostle/internal/compare"
	"github.com/jostle/jostle/physics"
)

// Diff is [physics.Diff] for two crowds and their worlds. The first agents that differ follow what differs in the worlds.
// It returns nothing exactly if the crowds' snapshots are equal.
func Diff(a, b *Crowd, limit int) []physics.Difference {
	differences := physics.Diff(a.world, b.world, limit)
	r := &compare.Report[physics.Body]{Limit: limit}
	compare.Values(r, "crowd", a.settingsToCompare(), b.settingsToCompare())
	compare.Each(r, "agent of %v", compare.Listed(a.agentsToCompare), compare.Listed(b.agentsToCompare))
	if len(differences)+len(r.Lines) == 0 {
		compare.Sections(r, "crowd", snapshotFormat(), a.AppendSnapshot(nil), b.AppendSnapshot(nil), map[string]string{
			"CLCK": "clock and random numbers", "FLOR": "floor and obstacles", "BLDG": "floors and stairs", "PLAC": "exits, slow zones and lines",
			"NUMB": "numbers of places", "AIMS": "goals", "ROUT": "flow fields", "SRCS": "sources", "POPS": "people of sources",
			"AGNT": "agents", "TRIP": "waits and queues", "WALK": "claims to the way",
		})
	}
	for _, line := range r.Lines {
		differences = append(differences, physics.Difference(line))
	}
	return differences
}

// The names of the fields of the structs below are those of a physics.Difference.

type comparedSettings struct {
	Routing   Routing
	TimeGap   float64
	Evacuated int
}

func (c *Crowd) settingsToCompare() comparedSettings {
	return comparedSettings{c.routing, c.timeGap, c.Evacuated().Count}
}

type comparedAgent struct {
	Goal                     Goal
	Radius, Speed, StartTime float64
	Push                     float32
	WantedVelocity           Vec
	Settled                  bool
}

func (c *Crowd) agentsToCompare(yield func(physics.Body, comparedAgent) bool) {
	for a := range c.byIndex {
		if !yield(a.body, comparedAgent{c.goals[a.goal].id, a.radius, a.speed, a.start, a.push, a.wanted.toVec(), a.settled}) {
			return
		}
	}
}
