package bench

import (
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

func TestPyramidLayout(t *testing.T) {
	s := started(t, startJostle, "pyramid", scene.Options{}).snapshot()
	floor := s.bodies[0].shapes[0].Bounds(s.bodies[0].Pose())
	wantVec(t, "the floor's low corner", floor.Min, geom.V(-100, -2))
	wantVec(t, "the floor's high corner", floor.Max, geom.V(100, 0))
	wantVec(t, "first box", s.bodies[1].Position, geom.V(-49.5, 0.5))
	wantVec(t, "top box", s.bodies[5050].Position, geom.V(0, 99.5))
	wantAtMost(t, "overlap at the start", s.overlaps().largest, 1e-12)
}

func TestPyramidsLayout(t *testing.T) {
	s := started(t, startJostle, "pyramids", scene.Options{}).snapshot()
	shelves := s.bodies[0].shapes
	if len(shelves) != 20 || len(s.bodies) != 1+400*55 {
		t.Fatalf("%d shelves and %d bodies", len(shelves), len(s.bodies))
	}
	wantNear(t, "length of a shelf", shelves[0].Points[1].Sub(shelves[0].Points[0]).Len(), 220, 0)
	wantVec(t, "top of the first pyramid", s.bodies[55].Position, geom.V(-104.5, 9.5))
	wantVec(t, "top of the last pyramid", s.bodies[400*55].Position, geom.V(104.5, 19*11+9.5))
	wantAtMost(t, "overlap at the start", s.overlaps().largest, 1e-12)
}
