package demo

import (
	"math/rand/v2"
	"strconv"

	"github.com/jostle/jostle/physics"
)

// Boxes is the classic first program of a game engine.
func Boxes(opts Options) Setup {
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
		Populate: func(b Builder) {
			random := rand.New(rand.NewPCG(opts.Seed, 0))
			for i := range opts.Bodies {
				b.Add("box"+strconv.Itoa(i+1), physics.BodyDef{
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
