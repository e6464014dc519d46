package study

import (
	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// roster follows each person through a run.
type roster struct {
	byIndex []entry // By the index of the body.
	nextID  int
	entered int // People so far.

	jams, mostJams int // Samples in a jam: of all, and of the one with the most.
}

type entry struct {
	body physics.Body
	id   int // Negative until the body has been in a frame.
	jams int
}

// noteDepartures counts those who came and went within the last step. Call it before update.
func (r *roster) noteDepartures(departures []crowd.Departure) {
	for _, d := range departures {
		if i := d.Body.Index(); i >= len(r.byIndex) || r.byIndex[i].body != d.Body {
			r.entered++
		}
	}
}

// update notes new bodies. At a frame it numbers them as [scene.PedPyWriter] does: by their index, unless that may
// have been someone else's.
func (r *roster) update(sim *scene.Simulation, isFrame bool) {
	for body := range sim.World.Bodies() {
		for len(r.byIndex) <= body.Index() {
			r.byIndex = append(r.byIndex, entry{})
		}
		e := &r.byIndex[body.Index()]
		if e.body != body {
			*e = entry{body: body, id: -1}
			if _, isPerson := sim.Crowd.Agent(body); isPerson {
				r.entered++
			}
		}
		if isFrame && e.id < 0 {
			if kind, _ := sim.World.Kind(body); kind != physics.Static {
				e.id = max(body.Index(), r.nextID)
				r.nextID = e.id + 1
			}
		}
	}
}

func (r *roster) id(body physics.Body) int { return r.byIndex[body.Index()].id }

func (r *roster) noteJam(body physics.Body) {
	e := &r.byIndex[body.Index()]
	e.jams++
	r.jams, r.mostJams = r.jams+1, max(r.mostJams, e.jams)
}
