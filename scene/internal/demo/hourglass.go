package demo

import (
	"math"
	"math/rand/v2"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

const (
	grainRadius = 0.1 // the largest
	neckWidth   = 1.3 // about 8 grains: through fewer than 6, arches would stop the flow
	glassRadius = 0.12
)

// Hourglass is sand in a glass whose neck is at the origin. The glass grows with the sand, and the grains and the neck do not.
func Hourglass(opts Options) Setup {
	height := 1.2 + float64(0.24*math.Sqrt(float64(opts.Bodies)))
	bulge := float64(0.46 * height)
	// halfWidth is that of the inside at y: a waist that opens into a round bulb.
	halfWidth := func(y float64) float64 {
		t := math.Abs(y) / height
		return neckWidth/2 + float64(bulge*geom.Rotation(2*t).Sin*t/math.Sqrt(float64(t*t)+0.004))
	}
	reach := bulge + neckWidth
	return Setup{
		Config: physics.Config{Gravity: physics.V(0, -10)},
		View:   viewOf(-reach-1, -height-1.2, reach+1, height+1.2),
		Populate: func(b Builder) {
			const chords = 64
			var profile []physics.Vec
			for i := range chords + 1 {
				y := float64(height * float64(2*i-chords) / chords)
				profile = append(profile, physics.V(halfWidth(y)+glassRadius, y))
			}
			glass := append(rail(glassRadius, profile...), rail(glassRadius, mirrored(-1, profile)...)...).WithFriction(0.2)
			lid := physics.Box(2*reach, 0.4).Rounded(0.1)
			b.Add("glass", staticAt(0, 0), append(glass, lid.At(physics.V(0, height+0.3), 0), lid.At(physics.V(0, -height-0.3), 0))...)

			random := rand.New(rand.NewPCG(opts.Seed, 0))
			var sand physics.Batch
			for row := 0; len(sand.Positions) < opts.Bodies; row++ {
				y := 0.3 + float64(float64(row)*math.Sqrt(3)*grainRadius)
				room := halfWidth(y) - 1.5*grainRadius
				for column := -int(room / grainRadius); float64(column) <= room/grainRadius && len(sand.Positions) < opts.Bodies; column++ {
					if (row+column)%2 == 0 {
						sand.Positions = append(sand.Positions, physics.V(float64(column)*grainRadius, y))
						sand.Radii = append(sand.Radii, grainRadius*(1-float64(0.3*random.Float64()))) // Equal grains would crystallise.
					}
				}
			}
			b.AddBatch(physics.BodyDef{}, physics.Circle(grainRadius).WithFriction(0.5).WithRollingResistance(0.1), &sand)
		},
	}
}
