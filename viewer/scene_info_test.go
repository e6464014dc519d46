package viewer

import (
	"strings"
	"testing"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

func TestTheHomeViewTakesInEmptyFloors(t *testing.T) {
	house, err := scene.Load("house", strings.NewReader(`{"dt": 0.05, "bodies": [], "crowd": {
		"floors": [{"name": "ground", "area": [[0, 0], [40, 8]]}, {"name": "first"}], "agents": [{"positions": [[1, 1]]}]}}`))
	if err != nil {
		t.Fatal(err)
	}
	sim, err := house.Start(scene.Options{Workers: 1})
	if err != nil {
		t.Fatal(err)
	}
	defer sim.Close()
	far := sim.Crowd.PointOn(1, geom.V(39, 7))
	if view := homeView(sim); !view.Overlaps(geom.AABB{Min: far, Max: far}) {
		t.Errorf("%v leaves out %v", view, far)
	}
}
