package golden

import (
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

var scenes = []scene{
	contacts, sleep, joints, continuous, character, chunks, far, pedestrians, shoppers, mill, flood,
	fields(physics.SemiImplicitEuler, "euler"), fields(physics.ExplicitEuler, "explicit"),
	fields(physics.Verlet, "verlet"), fields(physics.RK4, "rk4"),
	water, pairForces,
}

var down = v(0, -10)

// assortment has a body for each routine of the narrow phase.
func assortment() []physics.Pieces {
	var dozen []physics.Vec
	for i := range 12 {
		dozen = append(dozen, geom.Rotation(float64(0.52*float64(i))).Apply(v(0.4, 0)))
	}
	return []physics.Pieces{
		{physics.Circle(0.3).WithRestitution(0.6).WithHitEvents()},
		{physics.Circle(0.35)},
		{physics.Circle(0.25).WithRollingResistance(0.1)},
		{physics.Box(0.7, 0.5)},
		{physics.Capsule(v(-0.2, 0), v(0.2, 0), 0.2)},
		{physics.Polygon(v(-0.3, -0.2), v(0.3, -0.2), v(0, 0.3)).Rounded(0.05)},
		{physics.Polygon(dozen...)},
		physics.Outline([]physics.Vec{v(-0.3, -0.3), v(0.3, -0.3), v(0.3, 0), v(0, 0), v(0, 0.3), v(-0.3, 0.3)}),
	}
}

// contacts drops every kind of shape on every kind of ground, blasts the heap, and queries it.
var contacts = scene{
	name:   "contacts",
	config: physics.Config{Gravity: down, Bounds: physics.Walled(v(-5, -1), v(5, 20))},
	build: func(r *run) {
		r.fix(physics.Chain(v(-5, 1), v(-3, 0.2), v(-1, 0), v(1, 0))...)
		r.fix(physics.Box(4, 1).At(v(3, -0.5), 0).WithConveyorSpeed(-1))
		r.fix(physics.Segment(v(-1, 2), v(1, 2)).OneWay(v(0, 1)))
		r.fix(physics.Box(10, 0.2).At(v(0, 3.2), 0).AsSensor())
		r.add(physics.BodyDef{Kind: physics.Kinematic, Position: v(-3, 2), Spin: 2}, physics.Box(1.5, 0.2))
	},
	play: func(r *run) {
		kinds := assortment()
		var last physics.Body
		for i := range 27 {
			def := physics.BodyDef{Position: lattice(i, 9, v(-4, 4), 1), Angle: float64(i), Velocity: down.Scale(0.4).Add(scatter(i, 1))}
			last = r.add(def, kinds[i%len(kinds)]...)
		}
		for range 5 { // A tangle.
			r.add(physics.BodyDef{Position: v(3, 8)}, physics.Box(0.4, 0.4))
		}
		for i := range 70 {
			if i == 50 {
				r.must(r.Explode(physics.Explosion{Center: v(0.5, 0.1), Radius: 4, Impulse: 2}))
			}
			events := r.step()
			r.shows("touches that begin and end", len(events.Began) > 0 && len(events.Ended) > 0)
			r.shows("a hit", len(events.Hits) > 0)
			r.shows("a sensor entered", len(events.SensorBegan) > 0)
			r.shows("a sensor left", len(events.SensorEnded) > 0)
			if i%10 == 9 {
				force, torque, _ := r.ContactForce(last)
				note(r, force.Perp().Scale(torque))
				query(r, v(0, 0.6).Add(scatter(i, 0.3)))
			}
		}
	},
}

// query asks every kind of question about the bodies around a point.
func query(r *run, at physics.Vec) {
	var all physics.Filter
	from, to := at.Add(v(-4, 6)), at.Add(v(3, -2))
	ray, ok := r.CastRay(from, to, all)
	r.shows("a ray's hit", note(r, ray).Fraction > 0 && ok)
	cast, ok := r.CastShape(physics.Box(0.3, 0.2), from, to, 0.4, all)
	r.shows("a cast shape's hit", note(r, cast).Fraction > 0 && ok)
	closest, ok := r.Closest(at, 5, all)
	r.shows("a closest point", note(r, closest).Distance != 0 && ok)
	r.shows("a ray through several", len(note(r, slices.Collect(r.CastRayAll(at.Add(v(-4, 0)), at.Add(v(4, -0.4)), all)))) > 1)
	r.shows("shapes in a box", len(note(r, slices.Collect(r.Overlapping(geom.AABB{Min: at, Max: at}.Grow(2), all)))) > 1)
	r.shows("shapes in a shape", len(note(r, slices.Collect(r.OverlappingShape(physics.Box(4, 1), at, 0.2, all)))) > 1)
	neighbors := note(r, r.AppendNeighborsAt(nil, at, physics.Near{Count: 4}))
	r.shows("neighbours", len(neighbors) == 4)
	for _, near := range neighbors {
		r.shows("a shape at a point", len(note(r, slices.Collect(r.ShapesAt(at.Add(near.Offset), all)))) > 0)
		r.shows("a body's contacts", len(note(r, slices.Collect(r.Contacts(near.Body)))) > 0)
	}
}

// sleep wakes a stack with a falling box, and lets it settle. The snapshot holds it asleep.
var sleep = scene{
	name:   "sleep",
	config: physics.Config{Gravity: down},
	build: func(r *run) {
		r.fix(physics.Box(20, 1).At(v(0, -0.5), 0))
		for i := range 6 {
			r.add(physics.BodyDef{Position: v(0, 0.5).Add(v(float64(i%2*3), float64(i/2)))}, physics.Box(1, 1))
		}
		for range 45 {
			r.step()
		}
	},
	play: func(r *run) {
		r.shows("sleepers at the start", r.Stats().Asleep >= 6)
		top, _ := r.CastRay(v(0, 20), v(0, 0), physics.Filter{})
		r.add(physics.BodyDef{Position: top.Point.Add(v(0.05, 0.5)), Angle: 0.1}, physics.Box(0.8, 0.4))
		for range 100 {
			events := r.step()
			r.shows("a stack woken beside one that sleeps on", len(events.Woke) >= 3 && r.Stats().Asleep == 3)
			r.shows("a stack falling asleep", len(events.Slept) > 3)
		}
	},
}

// continuous fires at a thin wall and at loose planks, faster than contacts anticipate.
var continuous = scene{
	name:  "continuous",
	build: func(r *run) { r.fix(physics.Segment(v(10, -50), v(11, 50))) },
	play: func(r *run) {
		origin := v(0, float64(r.Time()*60)) // Clear of the last leg's planks.
		r.add(physics.BodyDef{Position: origin.Add(v(6, 0)), Angle: 0.2, LinearDrag: 5}, physics.Box(0.1, 3))
		shots := []struct {
			name string
			body physics.Body
			stop float64 // the x before which a sweep must end its step
		}{
			{"a bullet swept to a dynamic body", r.add(physics.BodyDef{Position: origin, Velocity: v(250, 3), Bullet: true}, physics.Circle(0.05)), 7},
			{"a disc swept to a wall", r.add(physics.BodyDef{Position: origin.Add(v(0, -8)), Velocity: v(230, 7)}, physics.Circle(0.1).WithRestitution(0.5)), 11},
			{"a spinning box swept to a wall", r.add(physics.BodyDef{Position: origin.Add(v(0, -12)), Velocity: v(170, -9), Spin: 40}, physics.Box(0.4, 0.1)), 11},
		}
		for range 20 {
			var before [3]physics.State
			for i, shot := range shots {
				before[i] = r.state(shot.body)
			}
			r.step()
			// Only a sweep cuts a step short and leaves the velocity as it was.
			for i, shot := range shots {
				after := r.state(shot.body)
				short := after.Position.Sub(before[i].Position).Len() < 0.99*dt*after.Velocity.Len()
				r.shows(shot.name, short && after.Velocity == before[i].Velocity && after.Position.X < shot.stop)
			}
		}
	},
}

// character walks over a slope and a step, pushes a crate, rides a platform and jumps.
var character = scene{
	name:   "character",
	config: physics.Config{Gravity: down},
	build: func(r *run) {
		r.fix(physics.Chain(v(-2, 0), v(1, 0), v(2, 0.4), v(30, 0.4))...)
		r.fix(physics.Box(1, 0.2).At(v(3.5, 0.5), 0))
	},
	play: func(r *run) {
		shape := physics.Capsule(v(0, 0.3), v(0, 1.2), 0.3)
		platform := r.add(physics.BodyDef{Kind: physics.Kinematic, Position: v(4.6, 0.5), Velocity: v(0.3, 0.02)}, physics.Box(1, 0.2))
		crate := r.add(physics.BodyDef{Position: v(7, 0.8)}, physics.Box(0.8, 0.8))
		hero := physics.Character{
			Shape: shape, Position: v(0, 0.2), StepHeight: 0.3, PushForce: 200, Mass: 5,
			Body: r.add(physics.BodyDef{Kind: physics.Kinematic}, shape),
		}
		for i := range 140 {
			hero.Velocity = v(4, hero.Velocity.Y-10*dt)
			if i == 125 {
				hero.Velocity.Y = 4
			}
			r.must(r.MoveCharacter(&hero, dt))
			r.step()
			note(r, [...]physics.Vec{hero.Position, hero.Velocity})
			note(r, hero.Surfaces())
			ground := note(r, hero.Ground)
			r.shows("a slope", hero.Grounded && ground.Normal.X < -0.3 && hero.Position.X < 2)
			r.shows("a step climbed", hero.Grounded && hero.Position.X > 3.2 && hero.Position.X < 3.8 && hero.Position.Y > 0.6)
			r.shows("a ride", ground.Body == platform)
			r.shows("a push", r.state(crate).Velocity.X > 1)
			r.shows("a jump", i > 125 && !hero.Grounded)
		}
		r.must(r.RemoveBodies([]physics.Body{platform, crate, hero.Body}))
	},
}

// chunks shears a periodic bed that is one island of several chunks, on several workers.
var chunks = scene{
	name: "chunks",
	config: physics.Config{Gravity: v(3, -10), Workers: 4, Bounds: physics.Bounds{
		Max: v(45, 40), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Wall,
	}},
	build: func(r *run) {
		for i := range 2160 {
			shape := physics.Circle(0.252)
			if i%7 == 0 {
				shape = physics.Box(0.5, 0.5)
			}
			// Added out of order, so that the rows need sorting.
			at := lattice(i*77%2160, 90, v(0.45, 0.25), 0.5)
			r.add(physics.BodyDef{Position: at, Velocity: scatter(i, 0.3).Add(v(float64(at.Y*0.5), 0))}, shape)
		}
	},
	play: func(r *run) {
		var before, after physics.Batch
		r.ReadAll(&before, physics.Positions)
		for range 8 {
			r.step()
			stats := r.Stats()
			r.shows("an island in tiles on several workers", stats.Tiles > 2 && stats.Workers > 1)
		}
		r.ReadAll(&after, physics.Positions)
		for i, at := range after.Positions {
			r.shows("a body that wraps", before.Positions[i].X-at.X > 40)
		}
		var list physics.NeighborList
		r.must(r.AllNeighbors(&list, physics.Filter{}, physics.Near{Count: 5, Radius: 1}))
		for i := range note(r, list.Bodies) {
			r.shows("everyone's neighbours", len(note(r, list.Of(i))) == 5)
		}
	},
}

// far has heaps so far apart that their cells outnumber any integer of 32 bits. Processors disagree on
// what a float becomes when it does not fit an integer.
var far = scene{
	name:   "far",
	config: physics.Config{Gravity: down},
	build: func(r *run) {
		for _, place := range farPlaces {
			r.add(physics.BodyDef{Kind: physics.Static, Position: place}, physics.Box(1000, 1).At(v(0, -0.5), 0))
		}
	},
	play: func(r *run) {
		kinds := assortment()
		for _, place := range farPlaces {
			for i := range 8 {
				def := physics.BodyDef{Position: lattice(i, 4, place.Add(v(-1.2, 0.5)), 0.8), Velocity: scatter(i, 2)}
				r.add(def, kinds[i]...)
			}
		}
		r.add(physics.BodyDef{Position: v(0, 50), Velocity: v(-1e6, 1e5), Spin: 1e4}, physics.Box(0.01, 0.02))
		for range 20 {
			r.shows("touches", len(r.step().Began) > 0)
		}
		for _, place := range farPlaces {
			query(r, place.Add(v(0, 0.6)))
		}
		r.shows("a query of everything", len(note(r, slices.Collect(r.Overlapping(region(-1e15, -1e15, 1e15, 1e15), physics.Filter{})))) == r.Stats().Shapes)
	},
}

var farPlaces = []physics.Vec{{}, {X: 9e9, Y: 1e6}, {X: -7e9, Y: -8e9}}

// fields stirs a periodic box with every kind of field, while an emitter fills it and a sink drains it.
func fields(integrator physics.Integrator, name string) scene {
	return scene{
		name: "fields-" + name,
		config: physics.Config{Integrator: integrator, Bounds: physics.Bounds{
			Min: v(-4, -4), Max: v(4, 4), MinX: physics.Periodic, MaxX: physics.Periodic, MinY: physics.Periodic, MaxY: physics.Periodic,
		}},
		build: func(r *run) {
			made[physics.Emitter](r)(r.AddEmitter(physics.EmitterDef{
				Region: region(1, -1, 3, 1), Rate: 60, Seed: 5, VelocitySpread: v(6, 6), SizeSpread: 0.4,
				Body: physics.BodyDef{Velocity: v(4, 0), Lifetime: 0.45, LinearDrag: 0.3}, Shape: physics.Circle(0.15).WithRestitution(0.9),
			}))
			made[physics.Sink](r)(r.AddSink(physics.SinkDef{Region: region(-4, -4, -3, 4)}))
			for i, def := range fieldDefs {
				made[physics.Field](r)(r.AddField(def))
				// Each probe is on a layer that only its own field acts on, and touches nothing.
				filter := physics.Filter{Layers: probeLayer << i, Ignore: ^uint64(0)}
				r.add(physics.BodyDef{Position: v(-1, 1.5), NeverSleep: true, UserData: uint64(1 + i)}, physics.Circle(0.1).WithFilter(filter))
			}
		},
		play: func(r *run) {
			for range 36 {
				var before [len(fieldDefs)]physics.Vec
				for i := range before {
					before[i] = r.state(r.tagged(uint64(1 + i))).Velocity
				}
				events := r.step()
				for i, kind := range [...]string{"uniform", "radial", "vortex", "wind"} {
					r.shows("a "+kind+" field's pull", r.state(r.tagged(uint64(1+i))).Velocity != before[i])
				}
				r.shows("an emission", len(events.Emitted) > 0)
				r.shows("a collision", len(events.Began) > 0)
				// The sink is across the periodic side from the emitter.
				r.shows("a body sunk", slices.ContainsFunc(events.Removed, func(e physics.Removal) bool { return e.Sink != physics.Sink{} }))
				r.shows("a lifetime's end", slices.ContainsFunc(events.Removed, func(e physics.Removal) bool { return e.Sink == physics.Sink{} }))
			}
		},
	}
}

const probeLayer = 2

func probedBy(i int) physics.Scope { return physics.Scope{Ignore: ^uint64(1 | probeLayer<<i)} }

var fieldDefs = [...]physics.FieldDef{
	physics.UniformField{Scope: probedBy(0), Acceleration: v(0.3, -2)},
	physics.RadialField{Scope: probedBy(1), Center: v(0.1, 0), Strength: 3, Falloff: 2, Core: 0.5},
	physics.VortexField{Scope: probedBy(2), Strength: 2, Falloff: 1, Radius: 3.5, Core: 0.3},
	physics.WindField{Scope: probedBy(3), Velocity: v(2, 1), Drag: 0.7},
}
