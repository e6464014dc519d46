package bench

import (
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

func TestFullSizeContainers(t *testing.T) {
	for _, c := range []struct {
		name           string
		width, gravity float64
	}{{"gas", 400 * 1.4, 0}, {"pile", 2000.5, 10}, {"deep", 400.5, 2}} {
		s := named(t, c.name)
		config := s.Setup(scene.Options{Bodies: s.Bodies}).Config
		wantNear(t, c.name+"'s width", config.Bounds.Max.X-config.Bounds.Min.X, c.width, 1e-9)
		wantVec(t, c.name+"'s gravity", config.Gravity, geom.V(0, -c.gravity))
	}
}

func TestGasLattice(t *testing.T) {
	s := started(t, startJostle, "gas", scene.Options{Bodies: 1000, Seed: 1}).snapshot()
	wantVec(t, "far corner of the box", s.bounds.Max, geom.V(40*1.4, 25*1.4))
	wantVec(t, "first disc", s.bodies[0].Position, geom.V(0.7, 0.7))
	wantVec(t, "second disc of the second row", s.bodies[41].Position, geom.V(2.1, 2.1))
	wantVec(t, "last disc", s.bodies[999].Position, geom.V(55.3, 34.3))
	random := splitMix(1)
	for _, b := range s.bodies {
		x := random.uniform(-3, 3)
		wantVec(t, "velocity", b.Velocity, geom.V(x, random.uniform(-3, 3)))
		wantNear(t, "radius", b.shapes[0].Radius, 0.5, 0)
	}
}

func TestPileLattice(t *testing.T) {
	s := started(t, startJostle, "pile", scene.Options{Bodies: 500, Seed: 1}).snapshot()
	wantVec(t, "first disc", s.bodies[0].Position, geom.V(0.5, 0.5))
	wantVec(t, "first disc of the second row", s.bodies[10].Position, geom.V(1, 1.37))
	wantVec(t, "last disc", s.bodies[499].Position, geom.V(10, 0.5+49*0.87))
	random := splitMix(1)
	for _, b := range s.bodies {
		wantNear(t, "radius", b.shapes[0].Radius, random.uniform(0.4, 0.5), 0)
	}
	wantAtMost(t, "overlap at the start", s.overlaps().largest, 0)
}
