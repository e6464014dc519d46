package demo

import (
	"github.com/jostle/jostle/physics"
)

const (
	galtonRows   = 14
	galtonBins   = 19
	galtonPitch  = 0.8 // between pegs, and between bins
	galtonDrop   = 0.6 // between rows
	galtonRadius = 0.09
	galtonRate   = 25 // balls a second

	// Drag makes a ball forget which way it last went. Without it, balls run down the diagonals.
	galtonDrag = 2
)

// Galton is a Galton board. The mouths of its bins are at y = 0, with the pegs above them.
func Galton(opts Options) Setup {
	const (
		half = galtonBins * galtonPitch / 2
		top  = galtonRows*galtonDrop + 1
	)
	depth := 1 + float64(0.0075*float64(opts.Bodies))
	return Setup{
		Config: physics.Config{Gravity: physics.V(0, -10), RestitutionThreshold: physics.Some(0.3)},
		View:   viewOf(-half-0.6, -depth-0.6, half+0.6, top+1),
		Populate: func(b Builder) {
			frame := rail(0.08, points(-half, top, -half, -depth, half, -depth, half, top)...)
			for i := 1; i < galtonBins; i++ {
				x := float64(float64(i)*galtonPitch) - half
				frame = append(frame, physics.Capsule(physics.V(x, -depth), physics.V(x, 0), 0.03))
			}
			b.Add("frame", staticAt(0, 0), frame.WithFriction(0.1)...)

			var pegs physics.Pieces
			for row := range galtonRows {
				for column := 2 - galtonBins; column <= galtonBins-2; column++ {
					if (row+column)%2 == 0 {
						at := physics.V(float64(column)*galtonPitch/2, float64(galtonRows-row)*galtonDrop)
						pegs = append(pegs, physics.Circle(0.1).WithFriction(0).WithRestitution(0.1).At(at, 0))
					}
				}
			}
			b.Add("pegs", staticAt(0, 0), pegs...)

			_, err := b.World.AddEmitter(physics.EmitterDef{
				Region: viewOf(-0.3, top, 0.3, top+0.6),
				Rate:   galtonRate,
				Limit:  int64(opts.Bodies),
				Body:   physics.BodyDef{Velocity: physics.V(0, -3), LinearDrag: galtonDrag},
				Shape:  physics.Circle(galtonRadius).WithFriction(0.1),
				Seed:   opts.Seed,
			})
			b.Fail(err)
		},
	}
}
