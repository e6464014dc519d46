// Package grains runs experiments on discs whose outcomes theory or the laboratory knows.
// Its tests assert them, and validation/plot draws them. docs/validation.md gives the methods.
//
// Discs have a diameter of about 1, nothing sleeps, and every impact bounces.
package grains

import (
	"math/rand/v2"

	"github.com/jostle/jostle/physics"
)

const dt = 1.0 / 60

// Series is a measured curve beside the expected one.
type Series struct{ X, Measured, Expected []float64 }

func (s *Series) add(x, measured, expected float64) {
	s.X, s.Measured, s.Expected = append(s.X, x), append(s.Measured, measured), append(s.Expected, expected)
}

// Line is a least-squares fit of y = Intercept + Slope x.
type Line struct{ Intercept, Slope, RSquared float64 }

func fit(xs, ys []float64) Line {
	var mean physics.Vec
	for i := range xs {
		mean = mean.AddScaled(physics.V(xs[i], ys[i]), 1/float64(len(xs)))
	}
	var xx, xy, yy float64
	for i := range xs {
		x, y := xs[i]-mean.X, ys[i]-mean.Y
		xx, xy, yy = xx+float64(x*x), xy+float64(x*y), yy+float64(y*y)
	}
	return Line{mean.Y - float64(xy/xx*mean.X), xy / xx, xy * xy / (xx * yy)}
}

// lab is a world that keeps its first error, so that an experiment reads as its method does.
type lab struct {
	*physics.World
	discs  physics.Batch
	random *rand.Rand
	err    error
}

func newLab(config physics.Config) (*lab, error) {
	config.DisableSleep, config.RestitutionThreshold = true, physics.Some(0)
	w, err := physics.NewWorld(config)
	return &lab{World: w, random: rand.New(rand.NewPCG(1, 1))}, err
}

func (l *lab) note(err error) {
	if l.err == nil {
		l.err = err
	}
}

func (l *lab) steps(count int) {
	for i := 0; i < count && l.err == nil; i++ {
		l.err = l.Step(dt)
	}
}

func (l *lab) uniform(low, high float64) float64 {
	return low + float64((high-low)*l.random.Float64())
}

func torus(side float64) physics.Bounds {
	const p = physics.Periodic
	return physics.Bounds{Max: physics.V(side, side), MinX: p, MaxX: p, MinY: p, MaxY: p}
}
