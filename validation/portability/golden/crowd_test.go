package golden

import (
	"slices"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/physics"
)

// Goals are numbered in the order in which they are made.
const rallyGoal crowd.Goal = 2

// pedestrians sends people to every kind of goal round a pillar. The snapshot catches a field half rebuilt.
var pedestrians = scene{
	name: "crowd",
	crowd: &crowd.Config{
		Area: crowd.Area{{
			Outline: []physics.Vec{v(0, 0), v(8, 0), v(8.5, 6), v(0, 6)},
			Holes:   [][]physics.Vec{{v(3, 2.5), v(4, 2), v(4.2, 3.5)}},
		}},
		CellSize: 0.25, RebuildCells: 100, Seed: 3,
	},
	build: func(r *run) {
		people, goal := r.people, made[crowd.Goal](r)
		out := goal(people.ToExits(made[crowd.Exit](r)(people.AddExit(crowd.Rect(v(0, 2), v(0.8, 4))))))
		for _, to := range []crowd.Goal{out, goal(people.ToPoint(v(6, 4))), goal(people.Via(v(2, 5), 0.8, out)), goal(people.Toward(v(1, -0.2)))} {
			made[[]physics.Body](r)(people.Scatter(15, nil, crowd.AgentDef{Goal: to, Push: 0.2}))
		}
		made[physics.Body](r)(people.Add(v(7.5, 5), crowd.AgentDef{Goal: goal(people.ToPoint(v(7.8, 5.5)))})) // One who soon arrives.
		r.must(people.AddSlowZone(crowd.Rect(v(1, 0), v(2, 3)), 0.6))
		made[crowd.Line](r)(people.AddLine(v(2, 0), v(2, 6)))
		made[crowd.Source](r)(people.AddSource(crowd.SourceDef{Area: crowd.Rect(v(2, 0), v(3, 2)), Rate: 2, Agent: crowd.AgentDef{Goal: out, Delay: 0.2}}))
		r.add(physics.BodyDef{Position: v(5, 1), LinearDrag: 1}, physics.Box(0.5, 0.5))
	},
	play: func(r *run) {
		people := r.people
		door := made[crowd.Obstacle](r)(people.AddObstacle(crowd.Rect(v(5, 2), v(5.2, 3))))
		crossed := people.Flow(0)
		for range 80 {
			before := people.Len()
			r.must(people.Step(0.05))
			note(r, r.Hash())
			left := len(note(r, people.Departures()))
			r.shows("a departure", left > 0)
			r.shows("an arrival from the source", people.Len() > before-left)
			r.shows("people who touch", len(note(r, r.Events()).Began) > 0)
			r.shows("a finished rebuild", !people.Rebuilding())
			r.shows("someone settled", slices.ContainsFunc(note(r, people.AppendAgents(nil)), func(a crowd.Agent) bool { return a.Settled }))
		}
		r.shows("a line crossed", note(r, people.Flow(0)) != crossed)
		r.shows("a density", note(r, people.Density(crowd.Rect(v(4, 2), v(8, 6)))) > 0)

		r.must(people.RemoveObstacle(door))
		r.must(people.MoveGoal(rallyGoal, v(6, 4).Add(scatter(people.Len(), 0.5))))
		r.must(people.Step(0.05))
		r.shows("a rebuild under way at the end", people.Rebuilding())
	},
}
