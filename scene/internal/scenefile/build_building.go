package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene/internal/floorplan"
)

// building is a crowd's floors and stairs as the file draws them.
type building struct {
	system floorplan.System // Of the first floor. All the crowd's coordinates are in it.
	plans  []drawnPlan      // By floor. An open plain has none.
	floors names[crowd.Floor]
	config crowd.Config // Only its floors and stairs are set.
}

// drawnPlan is a floor's plan, and where the file has it.
type drawnPlan struct {
	location
	floorplan.Plan
}

func (d *document) readBuilding() (*building, error) {
	e, b := d.Crowd, &building{}
	switch {
	case e.Floors != nil && e.Area.isSet():
		return nil, e.errorf("floors", `it takes the place of "area": give each floor its own`)
	case len(e.Floors) == 0 && len(e.Stairs) > 0:
		return nil, e.errorf("stairs", `they need "floors" to join`)
	case len(e.Floors) == 0 && !e.Area.isSet():
		b.system = floorplan.AsDrawn
		return b, nil
	case len(e.Floors) == 0:
		return b, b.addFloor(d, &floorEntry{Area: e.Area})
	}
	return b, runStages(
		func() error {
			return each(e.Floors, func(f *floorEntry) error {
				if f.Name == "" {
					return f.errorf("name", "every floor needs a name of its own")
				}
				return b.addFloor(d, f)
			})
		},
		func() error { return each(e.Stairs, b.addStairs) },
	)
}

// name gives the next floor or flight its name.
func (b *building) name(entry location, name string) error {
	if b.floors[name] != nil {
		return entry.errorf("name", "another floor or flight is named %q", excerpt(name))
	}
	b.floors.add(name, crowd.Floor(len(b.config.Floors)+len(b.config.Stairs)))
	return nil
}

func (b *building) addFloor(d *document, e *floorEntry) (err error) {
	plan := drawnPlan{location: e.Area.location}
	switch {
	case len(b.plans) == 0 && !e.Area.isSet():
		return e.errorf("", `the first floor needs an "area"`)
	case len(b.plans) == 0:
		plan.Plan, err = d.firstPlan(&e.Area)
		b.system = plan.System
	case e.Area.isSet():
		plan.Plan, err = e.Area.plan(b.system)
	default:
		plan = b.plans[len(b.plans)-1]
		plan.Exits = nil
	}
	if err = cmp.Or(err, b.name(e.location, e.Name)); err != nil {
		return err
	}
	if len(b.plans) == maxFileFloors {
		return e.errorf("", "the limit is %d floors", maxFileFloors)
	}
	b.plans = append(b.plans, plan)
	b.config.Floors = append(b.config.Floors, crowd.FloorDef{Name: e.Name, Area: plan.Area, Height: e.Height})
	return nil
}

// firstPlan reads the plan that settles the coordinates. It converts nothing if the file has a unit of its own.
func (d *document) firstPlan(a *area) (floorplan.Plan, error) {
	if d.UnitsPerMeter != 1 {
		return a.plan(floorplan.AsDrawn)
	}
	plan, err := a.plan(floorplan.System{})
	if cell := d.Crowd.CellSize; err == nil && cell > 0 && plan.System.IsGuess() {
		// A floor of a few centimetres looks like degrees, but then the cells would not fit in it.
		if tiny, err := a.plan(floorplan.AsDrawn); err == nil && floorplan.Bounds(tiny.Area).Size().Len() > 2*cell {
			return tiny, nil
		}
	}
	return plan, err
}

func (b *building) addStairs(e *stairsEntry) error {
	end := func(key, name string) (crowd.Floor, error) {
		floor, err := b.find(e.location, key, name)
		if err == nil && (name == "" || int(floor) >= len(b.plans)) {
			err = e.errorf(key, "it must name a floor: a landing between two flights is a floor of its own")
		}
		return floor, err
	}
	lower, noLower := end("lower", e.Lower)
	upper, noUpper := end("upper", e.Upper)
	err := cmp.Or(noLower, noUpper, b.name(e.location, e.Name))
	edge := func(ends [2]geom.Vec) [2]geom.Vec {
		return [...]geom.Vec{b.system.Point(ends[0]), b.system.Point(ends[1])}
	}
	b.config.Stairs = append(b.config.Stairs, crowd.StairsDef{
		Name: e.Name, Kind: crowd.StairsKind(slices.Index(e.Type.words(), string(e.Type))), Lower: lower, Upper: upper,
		Bottom: edge(e.Bottom), Top: edge(e.Top), SpeedUp: e.SpeedUp, SpeedDown: e.SpeedDown, BeltSpeed: e.BeltSpeed,
	})
	return err
}

// find returns the floor or flight that a key of an entry names, or for no name the first floor.
func (b *building) find(entry location, key, name string) (crowd.Floor, error) {
	switch {
	case name == "":
		return 0, nil
	case len(b.floors) == 0:
		return 0, entry.errorf(key, `the crowd has no "floors"`)
	}
	floors, err := b.floors.find(entry, key, "floor", name)
	if err != nil {
		return 0, err
	}
	return floors[0], nil
}

// explain ties an error of crowd.New to the flight or floor that it names. For a building that is too large it adds a likely cause.
func (b *building) explain(e *crowdEntry, err error) error {
	if errors.Is(err, crowd.ErrTooLarge) && len(b.plans) > 0 {
		if cause := b.plans[0].CheckScale(); cause != nil {
			err = fmt.Errorf(`%w; %w: set "units_per_meter" to 1000 or 100`, err, cause)
		}
	}
	mentions := func(format string, name any) bool {
		return strings.Contains(err.Error()+" ", fmt.Sprintf(format, name))
	}
	for i := range e.Stairs {
		if mentions("stairs %q", e.Stairs[i].Name) || mentions("stairs %d ", i) {
			return e.Stairs[i].wrap(err)
		}
	}
	for i := range e.Floors {
		if mentions("floor %q", e.Floors[i].Name) {
			return e.Floors[i].wrap(err)
		}
	}
	return e.wrap(err)
}

// pointsOn returns where in the world some points of the floor that an entry names are.
func (s *Instance) pointsOn(entry location, floorName string, points ...geom.Vec) ([]geom.Vec, error) {
	b := s.crowdParts.building
	floor, err := b.find(entry, "floor", floorName)
	placed := make([]geom.Vec, len(points))
	for i, p := range points {
		p = b.system.Point(p)
		// PointOn would move a point that lies so far out that it is on another floor in the world.
		if placed[i] = s.Crowd.PointOn(floor, p); err == nil && s.Crowd.Locate(placed[i]).Position.Sub(p).Len() > s.Crowd.CellSize() {
			err = entry.errorf("", "(%g, %g) is far outside its floor", points[i].X, points[i].Y)
		}
	}
	return placed, err
}

// areaOn is pointsOn for an area.
func (s *Instance) areaOn(entry location, floorName string, a *area) (crowd.Area, error) {
	b := s.crowdParts.building
	floor, err := b.find(entry, "floor", floorName)
	if err != nil {
		return nil, err
	}
	polygons, err := a.polygons(b.system)
	if err == nil && len(b.plans) > 1 && int(floor) < len(b.plans) && !floorplan.Bounds(polygons).Overlaps(floorplan.Bounds(b.plans[floor].Area)) {
		err = a.errorf("", "it lies outside the floor %q", excerpt(b.config.Floors[floor].Name))
	}
	return s.Crowd.AreaOn(floor, polygons), err
}

// spawnZones returns where people start on a floor, or for no name on all: in a plan's spawn zones, or else anywhere.
func (s *Instance) spawnZones(entry location, floorName string) (zones crowd.Area, err error) {
	b := s.crowdParts.building
	if floorName == "" && !slices.ContainsFunc(b.plans, func(p drawnPlan) bool { return len(p.Spawns) > 0 }) {
		return nil, nil
	}
	named, err := b.find(entry, "floor", floorName)
	if int(named) >= len(b.plans) && err == nil {
		return s.Crowd.AreaOn(named, s.Crowd.Floors()[named].Area), nil
	}
	for i, plan := range b.plans {
		if floor := crowd.Floor(i); floorName == "" || floor == named {
			if len(plan.Spawns) == 0 {
				plan.Spawns = plan.Area
			}
			zones = append(zones, s.Crowd.AreaOn(floor, plan.Spawns)...)
		}
	}
	return zones, err
}

// Conversion says how the crowd's coordinates became metres. It is empty if they were not converted.
func (s *Instance) Conversion() string {
	if s.Crowd == nil {
		return ""
	}
	return s.crowdParts.building.system.String()
}
