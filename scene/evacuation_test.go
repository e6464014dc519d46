package scene_test

import (
	"math"
	"slices"
	"testing"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

func TestGroupsGetTheirSharesAndTheSeedPicksWho(t *testing.T) {
	scattered := scene.Evacuation{
		Plan:   scene.Plan{Area: crowd.Rect(geom.V(0, 0), geom.V(22, 4)), Exits: crowd.Rect(geom.V(21, 0), geom.V(22, 4))},
		Groups: []scene.Group{{Share: 5, Agent: crowd.AgentDef{Speed: 1}}, {Share: 2, Agent: crowd.AgentDef{Speed: 2}}, {Share: 3, Agent: crowd.AgentDef{Speed: 3}}},
	}
	placed := scattered
	scattered.Agents = 20
	for i := range 20 {
		placed.Positions = append(placed.Positions, scene.Position{At: geom.V(float64(i+1), 2)})
	}
	speeds := func(e scene.Evacuation, seed uint64) (all []float64) {
		sim, err := e.Start(scene.Options{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		defer sim.Close()
		for _, a := range sim.Crowd.AppendAgents(nil) {
			all = append(all, a.Speed)
		}
		return all
	}
	want := slices.Concat(slices.Repeat([]float64{1}, 10), slices.Repeat([]float64{2}, 4), slices.Repeat([]float64{3}, 6))
	for _, e := range []scene.Evacuation{scattered, placed} {
		if got := slices.Sorted(slices.Values(speeds(e, 1))); !slices.Equal(got, want) {
			t.Errorf("speeds %v, want %v", got, want)
		}
	}
	if slices.Equal(speeds(placed, 1), speeds(placed, 2)) {
		t.Error("two seeds put the groups at the same places")
	}
}

func TestAreaWithNoWayOutDependsOnWhoMustPass(t *testing.T) {
	// Two rooms of 4 by 4 m, and a gap of 0.38 m between them that a cell of 0.5 m would close.
	v := geom.V
	e := scene.Evacuation{CellSize: 0.5, Plan: scene.Plan{
		Area:  crowd.Outline(v(0, 0), v(4, 0), v(4, 1.07), v(4.1, 1.07), v(4.1, 0), v(8.1, 0), v(8.1, 4), v(4.1, 4), v(4.1, 1.45), v(4, 1.45), v(4, 4), v(0, 4)),
		Exits: crowd.Rect(v(7, 0), v(8.1, 4)),
	}}
	for radius, want := range map[float64]float64{0.15: 0, 0.3: 16} {
		e.Agent.Radius = radius
		if got, err := e.AreaWithNoWayOut(); err != nil || math.Abs(got-want) > 0.5 {
			t.Errorf("radius %v: %v m² (%v), want %v", radius, got, err, want)
		}
	}
}
