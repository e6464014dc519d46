package viewer

import (
	"cmp"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/bridge"
	"github.com/jostle/jostle/internal/inspect"
	"github.com/jostle/jostle/physics"
)

// sceneInfo is what holds for a whole run of a scene. It is sent as JSON, before the run's first frame.
type sceneInfo struct {
	Scenes   []listing `json:"scenes"` // none for a program's own world
	Scene    int       `json:"scene"`
	Title    string    `json:"title"`
	Profiles bool      `json:"profiles"` // they are served
	Help     string    `json:"help"`
	Stages   []string  `json:"stages"`
	Meter    float64   `json:"meter"`   // in the world's units
	Metric   bool      `json:"metric"`  // Its figures may be labelled m, kg and N.
	Bodies   int       `json:"bodies"`  // as many as the scene expects to have
	Gravity  float64   `json:"gravity"` // its strength at the start

	YDown  bool       `json:"yDown"`
	Loads  bool       `json:"loads"`  // it starts with force chains shown
	Origin [2]float64 `json:"origin"` // the middle of the first view; all other points are relative to it
	Size   [2]float64 `json:"size"`   // of the first view

	// Min x, min y, max x, max y.
	Bounds [4]float64 `json:"bounds"`
	Sides  [4]int     `json:"sides"` // each a physics.Side

	Plan []region `json:"plan"` // a building's stairs and the names of its floors
}

type listing struct {
	Name  string `json:"name"`
	About string `json:"about"`
}

// describe also reports whether the world has anything to show yet.
func describe(e *exhibit) (about *sceneInfo, blank bool) {
	view, blank := homeView(e.subject, e.View)
	config, origin, size := e.world.Config(), view.Center(), view.Size()
	b := config.Bounds
	low, high := b.Min.Sub(origin), b.Max.Sub(origin)
	about = &sceneInfo{
		Scenes: e.scenes, Scene: e.scene, Title: e.Title, Help: e.Help, Meter: config.UnitsPerMeter, YDown: e.YDown, Loads: e.forceChains,
		Origin: [...]float64{origin.X, origin.Y}, Size: [...]float64{size.X, size.Y},
		Bounds: [...]float64{low.X, low.Y, high.X, high.Y},
		Sides:  [...]int{int(b.MinX), int(b.MinY), int(b.MaxX), int(b.MaxY)},
		Bodies: cmp.Or(e.bodies, e.world.Stats().Bodies), Gravity: config.Gravity.Len(),
		Plan: planOf(e.crowd, config.UnitsPerMeter, origin), Profiles: e.Profiles != nil, Metric: e.isMetric(),
	}
	for name := range e.world.Timings() {
		about.Stages = append(about.Stages, name)
	}
	rest := "other" // All of a step that is not the world's.
	if e.crowd != nil {
		rest = "steering"
	} else if e.fluid != nil {
		rest = "fluid"
	}
	about.Stages = append(about.Stages, rest)
	return about, blank
}

// isMetric reports whether a world may be taken to be in metres. One in pixels need not set UnitsPerMeter, so it is known by
// its y axis or its gravity. A crowd's sizes and speeds leave no doubt.
func (e *exhibit) isMetric() bool {
	const mostGravity = 50 // m/s². A brisk platformer has half of that, and a map with tiles of 8 pixels has 78.
	config := e.world.Config()
	return config.UnitsPerMeter == 1 && (e.crowd != nil || !e.YDown && config.Gravity.Len() <= mostGravity)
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

// addPlaces takes in where bodies and agents will come from, with some room around it, and where agents leave.
func (e *extent) addPlaces(s subject) {
	room := 2 * s.world.Config().UnitsPerMeter
	for _, r := range regionsOf(s, &exhibit{}, geom.Vec{}) {
		if r.Kind == emitterKind || r.Kind == sourceKind || r.Kind == exitKind {
			for _, p := range r.Loops[0] {
				e.add(geom.AABB{Min: geom.V(p[0], p[1]), Max: geom.V(p[0], p[1])}.Grow(room))
			}
		}
	}
}

// homeView is the given view, or else one of the shapes, particles, emitters and bounds. Ground that reaches far
// beyond all that moves is cropped, but the floors of a building are not.
func homeView(s subject, given geom.AABB) (view geom.AABB, blank bool) {
	if size := given.Size(); size.X > 0 && size.Y > 0 && size.X+size.Y < maxCoordinate {
		return given, false
	}
	world := s.world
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
	moving.addFluid(s.fluid)
	if moving.addPlaces(s); moving.some {
		all.add(moving.box)
	}
	view = all.box
	if inBuilding := s.crowd != nil && len(s.crowd.Floors()) > 1; moving.some && !inBuilding {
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
		return view.Grow(5 * config.UnitsPerMeter), !all.some
	}
	return view, false
}
