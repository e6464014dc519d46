package grains

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// bridgeRange is the gap at which cohesion ends.
const bridgeRange = 0.05

// PullApart pulls on two cohesive discs of mass 1, harder and harder, and returns the pull at which the gap between
// them passes the range, for each of several forces of cohesion.
func PullApart() (result Series, err error) {
	const steps = 6000 // to reach the force that was set: so many that the pull grows little while they part
	for _, force := range []float64{1, 10, 30, 100} {
		l, err := newLab(physics.Config{})
		if err != nil {
			return result, err
		}
		l.discs.Positions = []physics.Vec{{X: -0.5}, {X: 0.5}}
		l.note(l.AddBatch(physics.BodyDef{Mass: 1}, physics.Circle(0.5), &l.discs))
		_, err = l.AddPairForce(physics.Cohesion{Force: force, Range: bridgeRange})
		l.note(err)
		pull := 0.0
		for step := 0; step < 2*steps && l.err == nil && l.discs.Positions[1].X-l.discs.Positions[0].X < 1+bridgeRange; step++ {
			pull = force * float64(step) / steps
			l.note(l.ApplyForces(l.discs.Bodies, []physics.Vec{{X: -pull}, {X: pull}}))
			l.steps(1)
			l.ReadAll(&l.discs, physics.Positions)
		}
		if l.Close(); l.err != nil {
			return result, l.err
		}
		result.add(force, pull, force)
	}
	return result, nil
}

// stack adds a loose block of discs of mass 1, whose diameters are from 0.8 to 1, with its lower left corner at x.
func (l *lab) stack(x float64, columns, rows int, shape physics.ShapeDef) {
	for i := range columns * rows {
		radius := l.uniform(0.4, 0.5)
		at := physics.V(x+float64(i%columns)+0.5+l.uniform(radius-0.5, 0.5-radius), float64(i/columns)+0.5)
		l.discs.Positions, l.discs.Radii = append(l.discs.Positions, at), append(l.discs.Radii, radius)
	}
	l.note(l.AddBatch(physics.BodyDef{Mass: 1}, shape, &l.discs))
}

// Heaps lets a column that is twice as high as it is wide fall into a heap. It returns the heap's slope in degrees, for
// each Bond number, which is the force of cohesion over a disc's weight. The slope is that of the triangle with the same
// mean height and mean distance from the middle.
func Heaps(bonds ...float64) (result Series, err error) {
	const width, steps = 20, 804
	for _, bond := range bonds {
		l, err := newLab(physics.Config{Gravity: physics.V(0, -gravity)})
		if err != nil {
			return result, err
		}
		_, err = l.Add(physics.BodyDef{Kind: physics.Static, Position: physics.V(0, -1)}, physics.Box(1000, 2).WithRollingResistance(0.2))
		l.note(err)
		l.stack(-width/2, width, 2*width, physics.Circle(0.5).WithRollingResistance(0.2))
		if bond > 0 {
			_, err = l.AddPairForce(physics.Cohesion{Force: bond * gravity, Range: bridgeRange})
			l.note(err)
		}
		l.steps(steps)
		l.ReadAll(&l.discs, physics.Positions)
		if l.Close(); l.err != nil {
			return result, l.err
		}
		var middle float64
		var sum physics.Vec
		for _, p := range l.discs.Positions {
			middle += p.X / float64(len(l.discs.Positions))
		}
		for _, p := range l.discs.Positions {
			sum = sum.Add(physics.V(math.Abs(p.X-middle), p.Y))
		}
		result.X = append(result.X, bond)
		result.Measured = append(result.Measured, geom.Rot{Cos: sum.Unit().X, Sin: sum.Unit().Y}.Angle()*(180/math.Pi))
	}
	return result, nil
}
