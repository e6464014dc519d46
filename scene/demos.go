package scene

import (
	"math/rand/v2"
	"strconv"

	"github.com/jostle/jostle/physics"
)

// Demos returns the built-in demonstrations.
func Demos() []Scene {
	return []Scene{
		{Name: "boxes", About: "Five boxes bounce in a window, in pixels with y down", Bodies: 5, FixedSize: true, Steps: 600, Setup: boxes},
		{Name: "pinball", About: "A pinball table to play", Bodies: 4, FixedSize: true, Steps: 1800, Setup: pinball},
		{Name: "platformer", About: "A level to play: slopes, steps, ledges, a ferry, crates and coins", Bodies: 3, FixedSize: true, Steps: 450, Setup: platformer},
		{Name: "hourglass", About: "Sand runs through an hourglass", Bodies: 3000, Steps: 900, Setup: hourglass},
		{Name: "galton", About: "Balls fall through pegs into a bell curve", Bodies: 1000, Steps: 3000, Setup: galton},
		{Name: "bridge", About: "A car drives over a bridge of planks", Bodies: bridgePlanks + bridgeCrates + 3, FixedSize: true, Steps: 600, Setup: suspensionBridge},
		{Name: "evacuation", About: "A crowd leaves a floor of seven rooms", Bodies: 300, Steps: 2000, Setup: evacuation},
	}
}

// boxes is the classic first program of a game engine.
func boxes(opts Options) Setup {
	const (
		restitution = 0.7
		drag        = 1.212162439051168 // -60 ln 0.98: keeps 98% of the velocity each 1/60 s.
	)
	return Setup{
		Config: physics.Config{
			Gravity:       physics.V(0, 500),
			UnitsPerMeter: 50,
			Bounds: physics.Bounds{
				Max:  physics.V(800, 600),
				MinX: physics.Wall, MaxX: physics.Wall, MaxY: physics.Wall,
				Restitution: restitution,
			},
		},
		Watch: "box2",
		View:  viewOf(-10, -10, 810, 610),
		YDown: true,
		Populate: func(sim *Simulation) {
			random := rand.New(rand.NewPCG(opts.Seed, 0))
			for i := range opts.Bodies {
				sim.Add("box"+strconv.Itoa(i+1), physics.BodyDef{
					Position:      physics.V(float64(200+80*i), float64(50+30*i)),
					Velocity:      physics.V(float64(200*random.Float64())-100, 0),
					Mass:          10,
					FixedRotation: true,
					LinearDrag:    drag,
				}, physics.Box(40, 40).WithRestitution(restitution))
			}
		},
	}
}
