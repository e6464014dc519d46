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

// shoppers go through a building: by stairs and an escalator, on quickest routes, with a counter and a wait on the way.
var shoppers = scene{
	name: "building",
	crowd: &crowd.Config{
		Floors: []crowd.FloorDef{{Area: crowd.Rect(v(0, 0), v(7, 6))}, {Area: crowd.Rect(v(0, 0), v(7, 6)), Height: 1}},
		Stairs: []crowd.StairsDef{
			{Upper: 1, Bottom: [2]physics.Vec{v(2, 4), v(2, 5.5)}, Top: [2]physics.Vec{v(4, 4.2), v(4, 5.5)}},
			{Kind: crowd.EscalatorDown, Upper: 1, Bottom: [2]physics.Vec{v(2, 2), v(2, 3)}, Top: [2]physics.Vec{v(4, 2), v(4, 3)}},
		},
		CellSize: 0.25, RebuildCells: 400, Routing: crowd.Quickest, Seed: 5,
	},
	build: func(r *run) {
		people, goal := r.people, made[crowd.Goal](r)
		out := goal(people.ToExits(made[crowd.Exit](r)(people.AddExit(crowd.Rect(v(0, 0), v(0.8, 6))))))
		till := goal(people.Queue(crowd.QueueDef{
			Line: []physics.Vec{people.PointOn(1, v(3, 1)), people.PointOn(1, v(6, 1))}, Service: crowd.Distribution{Kind: crowd.Exponential, Mean: 1},
		}, out))
		browse := goal(people.Wait(crowd.Distribution{Kind: crowd.LogNormal, Mean: 6, Deviation: 3}, till))
		made[[]physics.Body](r)(people.Scatter(40, people.AreaOn(1, crowd.Rect(v(4, 0), v(7, 6))), crowd.AgentDef{
			Goal:   goal(people.Split(crowd.Share{Goal: out, Share: 3}, crowd.Share{Goal: browse, Share: 1})),
			Speeds: crowd.Distribution{Kind: crowd.Normal, Mean: 1.3, Deviation: 0.2}, Radii: crowd.Distribution{Kind: crowd.Uniform, Min: 0.15, Max: 0.17},
		}))
	},
	play: func(r *run) {
		people := r.people
		for range 200 {
			r.must(people.Step(0.05))
			note(r, r.Hash())
			r.shows("a departure", len(note(r, people.Departures())) > 0)
			for _, a := range note(r, people.AppendAgents(nil)) {
				at := note(r, people.Locate(a.Position))
				r.shows("someone on the stairs", at.Floor == 2)
				r.shows("someone on the escalator", at.Floor == 3)
				r.shows("someone who waits", a.Waiting)
			}
		}
	},
}
