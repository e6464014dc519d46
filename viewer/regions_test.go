package viewer

import (
	"errors"
	"fmt"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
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

func describeRegions(regions []region) (text string) {
	for _, r := range regions {
		text += fmt.Sprintln(r.Kind, r.Label, r.Loops)
	}
	return text
}

func regionsIn(t *testing.T, choice Choice, origin geom.Vec) string {
	p, _, err := newPlayer(Playlist{Choices: []Choice{choice}})
	must(t, err)
	e := p.exhibit
	defer e.sim.Close()
	return describeRegions(append(regionsOf(e.subject, e, origin), planOf(e.crowd, 1, origin)...))
}

func TestRegionsAreRelativeToTheOrigin(t *testing.T) {
	const want = `exit exit 0: 0 [[[0 -5] [2 -5] [1 -3]]]
emitter  [[[-2 1] [0 1] [0 1] [-2 1]]]
sink  [[[-1 -2] [3 -2] [3 0] [-1 0]]]
water  [[[-5 -1] [-3 -1] [-3 0] [-5 0]]]
field  [[[-5 -6] [-1 -6] [-1 -2] [-5 -2]]]
`
	if got := regionsIn(t, withRegions(), physics.V(1, 2)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

const house = `{"dt": 0.05, "bodies": [], "crowd": {
	"floors": [{"name": "ground", "area": [[0, 0], [12, 6]]}, {"name": "upper", "height": 3}],
	"stairs": [{"type": "steps", "name": "west", "lower": "ground", "upper": "upper", "bottom": [[3, 4], [3, 5.5]], "top": [[8, 4], [8, 5.5]]}],
	"exits": [{"name": "street", "area": [[0, 1], [0.5, 3]]}],
	"lines": [{"name": "hall", "ends": [[2, 0], [2, 4]]}],
	"slow_zones": [{"area": [[5, 0], [7, 2]], "factor": 0.5}],
	"sources": [{"area": [[9, 0], [11, 2]], "rate": 1}],
	"agents": [{"floor": "upper", "positions": [[1, 1]]}]}}`

func TestABuildingsPlacesAreDrawn(t *testing.T) {
	requireLines(t, regionsIn(t, load(t, house), geom.Vec{}),
		"slow  [[[5 0] [7 0] [7 2] [5 2]]]", "source  [[[9 0] [11 0] [11 2] [9 2]]]", "exit street: 0", "line hall: 0 [[[2 0] [2 4]]]",
		"stairs  [[[", "well  [[[3 4] [3 5.5]]", "floor ground [[[0 0] [12 0] [12 6] [0 6]]]", "floor upper", "floor west")
}

// tap has nothing but a nozzle and a drain, far from the origin.
func tap() Choice {
	return Choice{Scene: scene.Scene{Name: "tap", Setup: func(scene.Options) scene.Setup {
		return scene.Setup{Populate: func(sim *scene.Simulation) {
			sim.Fluid, _ = fluid.New(sim.World, fluid.Config{Spacing: 0.1})
			water, _ := sim.Fluid.AddLiquid(fluid.LiquidDef{})
			_, nozzleErr := sim.Fluid.AddEmitter(fluid.EmitterDef{Liquid: water, Position: geom.V(20, 20), Velocity: geom.V(0, -2), Width: 1})
			_, drainErr := sim.Fluid.AddSink(geom.AABB{Min: geom.V(19, 17), Max: geom.V(21, 18)})
			sim.Fail(errors.Join(nozzleErr, drainErr))
		}}
	}}}
}

func TestAFluidsNozzlesAndDrainsAreDrawn(t *testing.T) {
	requireLines(t, regionsIn(t, tap(), geom.V(20, 20)), "nozzle  [[[-0.5 0] [0.5 0]]]", "sink  [[[-1 -3] [1 -3] [1 -2] [-1 -2]]]")
}
