package bench

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

func TestNetKeepsItsHingesClosed(t *testing.T) {
	e := started(t, startJostle, "net", scene.Options{})
	if s := e.snapshot(); len(s.bodies) != 100*100 || len(s.gaps) != 19_800 {
		t.Fatalf("%d discs and %d hinges", len(s.bodies), len(s.gaps))
	}
	if testing.Short() {
		return
	}
	advance(t, e, 500)
	var r Result
	if err := e.snapshot().measure(0, &r); err != nil {
		t.Fatal(err)
	}
	wantAtMost(t, "mean gap", r.MeanGap, 0.021)
	wantAtMost(t, "largest gap", r.MaxGap, 0.42)
}

// stirred runs a small scene, checks the speed of its one motor, and returns its bodies.
func stirred(t *testing.T, name string, steps int, spin float64) []bodySnapshot {
	e := started(t, startJostle, name, scene.Options{Bodies: 500})
	advance(t, e, steps)
	world := e.(jostleEngine).sim.World
	motor, _ := world.JointState(slices.Collect(world.Joints())[0])
	wantNear(t, "the motor's angle", motor.Angle, spin*float64(steps)/60, 0.01*motor.Angle)
	return e.snapshot().bodies
}

func TestNothingEscapesTheTumbler(t *testing.T) {
	bodies := stirred(t, "tumbler", 400, 25*math.Pi/180)
	wantAtMost(t, "the drum's distance from its axle", bodies[0].Position.Sub(physics.V(0, 10)).Len(), 0.001)
	for _, b := range bodies[1:] {
		inside := bodies[0].Pose().Unapply(b.Position)
		wantAtMost(t, "a box's place in the drum", max(math.Abs(inside.X), math.Abs(inside.Y)), 9.5)
	}
}

func TestNothingEscapesTheSpinner(t *testing.T) {
	for _, b := range stirred(t, "spinner", 300, 5)[1:] {
		wantAtMost(t, "distance from the tank's centre", b.Position.Sub(geom.V(0, 32)).Len(), 40)
	}
}
