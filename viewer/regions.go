package viewer

import (
	"cmp"
	"fmt"
	"math"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// regionKind is a class in page/style.css.
type regionKind string

const (
	exitKind    regionKind = "exit"
	sourceKind  regionKind = "source"
	slowKind    regionKind = "slow"
	lineKind    regionKind = "line"
	stairsKind  regionKind = "stairs"
	wellKind    regionKind = "well" // where stairs meet a floor
	floorKind   regionKind = "floor"
	emitterKind regionKind = "emitter"
	nozzleKind  regionKind = "nozzle"
	sinkKind    regionKind = "sink"
	waterKind   regionKind = "water"
	fieldKind   regionKind = "field"

	// The inspector's.
	routeKind   regionKind = "route"
	forceKind   regionKind = "force"
	anchorsKind regionKind = "anchors"
)

// region is something to draw that is not a shape.
type region struct {
	Kind  regionKind     `json:"kind"`
	Loops [][][2]float64 `json:"loops"` // the outline and then its holes, or for some kinds lines
	Label string         `json:"label,omitempty"`
	Arrow *[2]float64    `json:"arrow,omitempty"` // a direction, at most 1 long, from the middle of the first loop
}

func newRegion(kind regionKind, label string, origin geom.Vec, loops ...[]geom.Vec) region {
	r := region{Kind: kind, Label: label, Loops: make([][][2]float64, len(loops))}
	for i, loop := range loops {
		for _, p := range loop {
			r.Loops[i] = append(r.Loops[i], [...]float64{p.X - origin.X, p.Y - origin.Y})
		}
	}
	return r
}

func (r region) pointing(direction geom.Vec) region {
	if unit := direction.Unit(); unit != (geom.Vec{}) {
		r.Arrow = &[2]float64{unit.X, unit.Y}
	}
	return r
}

// crowdRegions returns the slow zones, sources, exits and measuring lines, the last two with their counts.
func crowdRegions(people *crowd.Crowd, names *exhibit, origin geom.Vec) (regions []region) {
	add := func(kind regionKind, label string, area crowd.Area) {
		for _, polygon := range area {
			regions, label = append(regions, newRegion(kind, label, origin, append([][]geom.Vec{polygon.Outline}, polygon.Holes...)...)), ""
		}
	}
	for _, area := range people.SlowZones() {
		add(slowKind, "", area)
	}
	for _, area := range people.Sources() {
		add(sourceKind, "", area)
	}
	for exit, area := range people.Exits() {
		name := ""
		if names.sim != nil {
			name = names.sim.ExitName(exit)
		}
		add(exitKind, fmt.Sprintf("%s: %d", cmp.Or(name, fmt.Sprint("exit ", exit)), people.Evacuated(exit).Count), area)
	}
	for line, ends := range people.Lines() {
		flow := people.Flow(line)
		label := fmt.Sprintf("%s: %d", cmp.Or(names.lineNames[line], fmt.Sprint("line ", line)), flow.Count)
		if flow.Back > 0 {
			label += fmt.Sprintf(", %d back", flow.Back)
		}
		regions = append(regions, newRegion(lineKind, label, origin, ends[:]).pointing(ends[1].Sub(ends[0]).Perp()))
	}
	return regions
}

// planOf returns the treads of a building's stairs, and the box around each floor that has a name.
func planOf(people *crowd.Crowd, metre float64, origin geom.Vec) (regions []region) {
	if people == nil {
		return nil
	}
	const tread, mostTreads = 0.3, 200 // metres
	floors, flights := people.Floors(), people.Stairs()
	for i, s := range flights {
		if s.Bottom[1].Sub(s.Bottom[0]).Dot(s.Top[1].Sub(s.Top[0])) < 0 {
			s.Top[0], s.Top[1] = s.Top[1], s.Top[0]
		}
		treads := min(max(1, math.Floor(s.Top[0].Sub(s.Bottom[0]).Len()/(tread*metre))), mostTreads)
		if s.Kind == crowd.Ramp {
			treads = 1
		}
		for k, floor := range [...]crowd.Floor{crowd.Floor(len(floors) - len(flights) + i), s.Lower, s.Upper} {
			var lines [][]geom.Vec
			for n := 0.0; n <= treads; n++ {
				end := func(side int) geom.Vec {
					return people.PointOn(floor, s.Bottom[side].AddScaled(s.Top[side].Sub(s.Bottom[side]), n/treads))
				}
				lines = append(lines, []geom.Vec{end(0), end(1)})
			}
			regions = append(regions, newRegion([...]regionKind{stairsKind, wellKind, wellKind}[k], "", origin, lines...))
		}
	}
	for i, floor := range floors {
		var box extent
		for _, polygon := range people.AreaOn(crowd.Floor(i), floor.Area) {
			for _, corner := range polygon.Outline {
				box.add(geom.AABB{Min: corner, Max: corner})
			}
		}
		if floor.Name != "" && box.some {
			regions = append(regions, newRegion(floorKind, floor.Name, origin, cornersOf(box.box)))
		}
	}
	return regions
}

// regionsOf returns the places that act on bodies, agents and particles, relative to an origin.
func regionsOf(s subject, names *exhibit, origin geom.Vec) (regions []region) {
	add := func(kind regionKind, outline []geom.Vec) {
		regions = append(regions, newRegion(kind, "", origin, outline))
	}
	if s.crowd != nil {
		regions = crowdRegions(s.crowd, names, origin)
	}
	if s.fluid != nil {
		for _, nozzle := range s.fluid.Emitters() {
			half := cmp.Or(nozzle.Velocity, geom.V(0, 1)).Unit().Perp().Scale(max(nozzle.Width, s.fluid.Spacing()) / 2)
			mouth := []geom.Vec{nozzle.Position.Sub(half), nozzle.Position.Add(half)}
			regions = append(regions, newRegion(nozzleKind, "", origin, mouth).pointing(nozzle.Velocity))
		}
		for _, box := range s.fluid.Sinks() {
			add(sinkKind, cornersOf(box))
		}
	}
	world := s.world
	for emitter := range world.Emitters() {
		info, _ := world.EmitterInfo(emitter)
		add(emitterKind, cornersOf(info.Def.Region))
	}
	for sink := range world.Sinks() {
		info, _ := world.SinkInfo(sink)
		add(sinkKind, cornersOf(info.Def.Region))
	}
	for pool := range world.Waters() {
		def, _ := world.WaterDef(pool)
		corners := def.Corners()
		add(waterKind, corners[:])
	}
	for field := range world.Fields() {
		if def, _ := world.FieldDef(field); reachOf(def) != (geom.AABB{}) {
			add(fieldKind, cornersOf(reachOf(def)))
		}
	}
	return regions
}

func cornersOf(box geom.AABB) []geom.Vec {
	return []geom.Vec{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
}

// reachOf returns a field's region, which is zero if it has none.
func reachOf(def physics.FieldDef) geom.AABB {
	switch def := def.(type) {
	case physics.UniformField:
		return def.Region
	case physics.RadialField:
		return def.Region
	case physics.VortexField:
		return def.Region
	case physics.WindField:
		return def.Region
	}
	return geom.AABB{}
}
