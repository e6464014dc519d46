package viewer

import (
	"errors"
	"fmt"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// withRegions has one region of each kind, and a field that has none.
func withRegions() Choice {
	v := physics.V
	return weightless("regions", func(sim *scene.Simulation) {
		w := sim.World
		_, emitterErr := w.AddEmitter(physics.EmitterDef{Region: geom.AABB{Min: v(-1, 3), Max: v(1, 3)}, Shape: physics.Circle(0.1)})
		_, sinkErr := w.AddSink(physics.SinkDef{Region: geom.AABB{Max: v(4, 2)}})
		_, windErr := w.AddField(physics.WindField{Scope: physics.Scope{Region: geom.AABB{Min: v(-4, -4)}}, Drag: 1})
		_, planetErr := w.AddField(physics.RadialField{Strength: -1})
		_, waterErr := w.AddWater(physics.WaterDef{Region: geom.AABB{Min: v(-4, 1), Max: v(-2, 2)}, Density: 1})
		people, err := crowd.New(w, crowd.Config{})
		if sim.Crowd = people; err == nil {
			_, err = people.AddExit(crowd.Outline(v(1, -3), v(3, -3), v(2, -1)))
		}
		sim.Fail(errors.Join(emitterErr, sinkErr, windErr, planetErr, waterErr, err))
	})
}

func TestRegionsAreRelativeToTheOrigin(t *testing.T) {
	sim, err := withRegions().Scene.Start(scene.Options{})
	must(t, err)
	defer sim.Close()
	const want = "[{exit [[[0 -5] [2 -5] [1 -3]]]} {emitter [[[-2 1] [0 1] [0 1] [-2 1]]]} " +
		"{sink [[[-1 -2] [3 -2] [3 0] [-1 0]]]} {water [[[-5 -1] [-3 -1] [-3 0] [-5 0]]]} {field [[[-5 -6] [-1 -6] [-1 -2] [-5 -2]]]}]"
	if got := fmt.Sprint(regionsOf(sim, physics.V(1, 2))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
