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
	if view, _ := homeView(subject{sim.World, sim.Crowd, nil}, geom.AABB{}); !view.Overlaps(geom.AABB{Min: far, Max: far}) {
		t.Errorf("%v leaves out %v", view, far)
	}
}

func TestTheHomeViewTakesInWhatIsYetToBeEmitted(t *testing.T) {
	for name, choice := range map[string]Choice{
		"bodies": load(t, `{"bodies": [], "emitters": [{"region": [[20, 20], [21, 20]], "rate": 5, "body": {"shapes": [{"circle": 0.1}]}}]}`),
		"liquid": tap(),
	} {
		sim, err := choice.Scene.Start(choice.Options)
		must(t, err)
		view, blank := homeView(subject{sim.World, nil, sim.Fluid}, geom.AABB{})
		if sim.Close(); blank || view.Center().Sub(geom.V(20, 20)).Len() > 1 || view.Size().Y < 1 {
			t.Errorf("%s: the view is %v", name, view)
		}
	}
}
