package narrowphase_test

import (
	"fmt"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/narrowphase"
)

func ExampleCollide() {
	floor, _ := geom.NewConvex([]geom.Vec{{X: -5}, {X: 5}}, 0)
	log, _ := geom.NewConvex([]geom.Vec{{X: -1}, {X: 1}}, 0.5)

	m := narrowphase.Collide(&floor, &log, geom.Pose{Position: geom.V(2, 0.49), Rotation: geom.Rotation(0)}, 0.0005)
	for _, p := range m.Points[:m.Count] {
		fmt.Printf("at %v, normal %v, separation %.2f\n", p.OnA, m.Normal, p.Separation)
	}
	// Output:
	// at {3 0}, normal {0 1}, separation -0.01
	// at {1 0}, normal {0 1}, separation -0.01
}

func ExampleTimeOfImpact() {
	wall, _ := geom.NewConvex([]geom.Vec{{Y: -1}, {Y: 1}}, 0)
	ball, _ := geom.NewConvex([]geom.Vec{{}}, 0.5)
	fixed := narrowphase.Sweep{Rotation: geom.Rotation(0)}
	flight := narrowphase.Sweep{From: geom.V(-3, 0), To: geom.V(7, 0), Rotation: geom.Rotation(0), Turn: 40}

	hit, ok := narrowphase.TimeOfImpact(&wall, &ball, fixed, flight, 0, 0.0005)
	fmt.Println(ok, hit.Fraction, hit.Normal)
	// Output: true 0.25 {-1 0}
}
