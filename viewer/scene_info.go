package viewer

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/scene"
)

// sceneInfo is what holds for a whole run of a scene. It is sent as JSON, before the run's first frame.
type sceneInfo struct {
	Scenes  []listing `json:"scenes"`
	Scene   int       `json:"scene"`
	Help    string    `json:"help"`
	Stages  []string  `json:"stages"`
	Dt      float64   `json:"dt"`
	Meter   float64   `json:"meter"`   // in the world's units
	Bodies  int       `json:"bodies"`  // as many as the scene expects to have
	Gravity float64   `json:"gravity"` // its strength at the start

	YDown  bool       `json:"yDown"`
	Loads  bool       `json:"loads"`  // it starts with force chains shown
	Origin [2]float64 `json:"origin"` // the middle of the first view; all other points are relative to it
	Size   [2]float64 `json:"size"`   // of the first view

	// Min x, min y, max x, max y.
	Bounds [4]float64 `json:"bounds"`
	Sides  [4]int     `json:"sides"` // each a physics.Side
}

type listing struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

func describe(choices []Choice, index int, sim *scene.Simulation, view geom.AABB) *sceneInfo {
	config, origin, size := sim.World.Config(), view.Center(), view.Size()
	b := config.Bounds
	low, high := b.Min.Sub(origin), b.Max.Sub(origin)
	a := &sceneInfo{
		Scene: index, Help: sim.Setup.Help, Dt: sim.Setup.Dt, Meter: config.UnitsPerMeter, YDown: sim.Setup.YDown, Loads: sim.Setup.ForceChains,
		Origin: [...]float64{origin.X, origin.Y}, Size: [...]float64{size.X, size.Y},
		Bounds: [...]float64{low.X, low.Y, high.X, high.Y},
		Sides:  [...]int{int(b.MinX), int(b.MinY), int(b.MaxX), int(b.MaxY)},
		Bodies: choices[index].Options.Bodies, Gravity: config.Gravity.Len(),
	}
	if a.Bodies == 0 {
		a.Bodies = choices[index].Scene.Bodies
	}
	for _, c := range choices {
		a.Scenes = append(a.Scenes, listing{c.Scene.Name, c.Scene.About})
	}
	for name := range sim.World.Timings() {
		a.Stages = append(a.Stages, name)
	}
	if sim.Fluid != nil {
		a.Stages = append(a.Stages, "fluid") // All of a step that is not the world's.
	}
	return a
}

// extent is a box that may be empty.
type extent struct {
	box  geom.AABB
	some bool
}

func (e *extent) add(box geom.AABB) {
	if e.some {
		box = box.Union(e.box)
	}
	*e = extent{box, true}
}

// homeView is the scene's own view, or else one of its shapes, particles and bounds. Ground that reaches far
// beyond all that moves is cropped, but the floors of a building are not.
func homeView(sim *scene.Simulation) geom.AABB {
	if size := sim.Setup.View.Size(); size.X > 0 && size.Y > 0 {
		return sim.Setup.View
	}
	world := sim.World
	in, config := bridge.Of(world).Inspect(geom.Vec{}), world.Config()
	var all, moving extent
	for index := range in.ShapeGenerations() {
		if body, convex, _ := in.Shape(index); len(convex.Points) > 0 {
			pose, activity := in.Place(body)
			box := convex.Bounds(pose)
			all.add(box)
			if activity != inspect.Stationary {
				moving.add(box)
			}
		}
	}
	all.addFluid(sim.Fluid)
	moving.addFluid(sim.Fluid)
	view := all.box
	if inBuilding := sim.Crowd != nil && len(sim.Crowd.Floors()) > 1; moving.some && !inBuilding {
		size := moving.box.Size()
		near := moving.box.Grow(max(size.X, size.Y, 15*config.UnitsPerMeter))
		view.Min = geom.Vec{X: max(view.Min.X, near.Min.X), Y: max(view.Min.Y, near.Min.Y)}
		view.Max = geom.Vec{X: min(view.Max.X, near.Max.X), Y: min(view.Max.Y, near.Max.Y)}
	}
	b := config.Bounds
	if !all.some {
		view = geom.AABB{Min: b.Min, Max: b.Max}
	}
	stretch := func(side physics.Side, at float64, low, high *float64) {
		if side != physics.Open {
			*low, *high = min(*low, at), max(*high, at)
		}
	}
	stretch(b.MinX, b.Min.X, &view.Min.X, &view.Max.X)
	stretch(b.MaxX, b.Max.X, &view.Min.X, &view.Max.X)
	stretch(b.MinY, b.Min.Y, &view.Min.Y, &view.Max.Y)
	stretch(b.MaxY, b.Max.Y, &view.Min.Y, &view.Max.Y)
	if size := view.Size(); !(max(size.X, size.Y) > 0) {
		return view.Grow(5 * config.UnitsPerMeter)
	}
	return view
}
