package golden

import (
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/physics"
)

const plankTag = 1

// mill pours oil onto water in a bowl, where a light plank floats in a wind.
var mill = scene{
	name: "fluid", config: physics.Config{Gravity: down}, fluid: &fluid.Config{Spacing: 0.05},
	build: func(r *run) {
		f, liquid := r.liquids, made[fluid.Liquid](r)
		r.fix(physics.Chain(v(0, 3), v(0, 0.2), v(0.6, 0), v(2, 0), v(2, 3))...)
		r.add(physics.BodyDef{Position: v(1.2, 0.55), Angle: 0.3, UserData: plankTag}, physics.Box(0.5, 0.08).WithDensity(0.1))
		made[int](r)(f.Fill(fluid.FillDef{Liquid: liquid(f.AddLiquid(fluid.LiquidDef{})), Region: region(0, 0.1, 2, 0.55), Inside: func(p physics.Vec) bool { return p.X > 0.4 }}))
		oil := liquid(f.AddLiquid(fluid.LiquidDef{Density: 0.8, Viscosity: 0.01, SurfaceTension: 0.005}))
		made[fluid.Emitter](r)(f.AddEmitter(fluid.EmitterDef{Liquid: oil, Position: v(0.3, 1), Velocity: v(0.5, -2), Width: 0.1}))
		made[fluid.Sink](r)(f.AddSink(region(1.85, 0, 2, 0.1)))
		made[physics.Field](r)(r.AddField(physics.WindField{Velocity: v(1, 0), Drag: 0.5}))
	},
	play: func(r *run) {
		f := r.liquids
		drained := f.Drained(1)
		for range 30 {
			r.must(f.Step(dt))
			force, torque := f.ForceOn(r.tagged(plankTag))
			note(r, r.Hash())
			note(r, f.Stats())
			r.shows("a force on the plank", note(r, force).Y > 0 && note(r, torque) != 0)
		}
		note(r, f.Particles())
		r.shows("a drained particle", f.Drained(1) > drained)
	},
}

// flood lifts a raft of two pieces out of a corner, in a thin liquid, and drops a wedge into the seam of a dry trough.
var flood = scene{
	name: "flood", config: physics.Config{Gravity: down}, fluid: &fluid.Config{Spacing: 0.05},
	build: func(r *run) {
		r.fix(physics.Chain(v(0, 3), v(0, 0), v(1, 0), v(1, 3))...)
		r.fix(physics.Chain(v(2, 1), v(3, 0), v(4, 1))...)
		half := physics.Box(0.2, 0.2).WithDensity(0.2)
		r.add(physics.BodyDef{Position: v(0.2, 0.1), UserData: plankTag}, half.At(v(-0.1, 0), 0), half.At(v(0.1, 0), 0))
		r.add(physics.BodyDef{Position: v(3.01, 0.1)}, physics.Polygon(v(0, 0), v(0.2, 0.4), v(-0.1, 0.4)))
		made[int](r)(r.liquids.Fill(fluid.FillDef{Liquid: made[fluid.Liquid](r)(r.liquids.AddLiquid(fluid.LiquidDef{})), Region: region(0, 0, 1, 0.6)}))
	},
	play: func(r *run) {
		for range 15 {
			r.must(r.liquids.Step(dt))
			note(r, r.Hash())
		}
		state, _ := r.State(r.tagged(plankTag))
		r.shows("a raft that rises", state.Position.Y > 0.11)
		note(r, r.liquids.Particles())
	},
}
