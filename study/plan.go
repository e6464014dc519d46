package study

import (
	"fmt"
	"math"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/scene"
)

// Plan is the building of a study as it is at the start, to a millimetre.
type Plan struct {
	Floors   []Floor `json:"floors"` // As the crowd numbers them: storeys first, then flights. An open plain is one with no outline.
	Exits    []Exit  `json:"exits"`
	CellSize float64 `json:"cell"` // The grain of the routes; 0 on an open plain.
	YDown    bool    `json:"y_down,omitempty"`
}

// Floor is a storey, or a flight of stairs.
type Floor struct {
	Name    string  `json:"name,omitempty"`
	Height  float64 `json:"height"`
	Area    float64 `json:"area"`            // Walkable, in square metres.
	Joins   []int   `json:"joins,omitempty"` // Of a flight: its lower and its upper floor.
	Outline Loops   `json:"outline"`
}

// Exit is where people leave.
type Exit struct {
	Floor   int   `json:"floor"`
	Outline Loops `json:"outline"`
}

// Loops are closed outlines of points [x, y]. They enclose what lies inside an odd number of them.
type Loops [][][2]float64

// Size returns the width and the depth of the box around all floors, and their walkable area.
func (p *Plan) Size() (width, depth, area float64) {
	var all Loops
	for _, f := range p.Floors {
		all, area = append(all, f.Outline...), area+f.Area
	}
	if len(all) == 0 {
		return 0, 0, 0
	}
	size := all.bounds().Size()
	return size.X, size.Y, area
}

// FloorName returns a floor's own name, or else one made of its number.
func (p *Plan) FloorName(floor int) string {
	switch f := p.Floors[floor]; {
	case f.Name != "":
		return f.Name
	case f.Joins != nil:
		return fmt.Sprintf("flight %d", floor)
	}
	return fmt.Sprintf("floor %d", floor)
}

func pointOf(v geom.Vec) [2]float64 { return [2]float64{thousandths(v.X), thousandths(v.Y)} }

func vecOf(p [2]float64) geom.Vec { return geom.V(p[0], p[1]) }

func emptyBox() geom.AABB {
	return geom.AABB{Min: geom.V(math.Inf(1), math.Inf(1)), Max: geom.V(math.Inf(-1), math.Inf(-1))}
}

func withPoint(box geom.AABB, p geom.Vec) geom.AABB { return box.Union(geom.AABB{Min: p, Max: p}) }

func (l Loops) bounds() geom.AABB {
	box := emptyBox()
	for _, loop := range l {
		for _, p := range loop {
			box = withPoint(box, vecOf(p))
		}
	}
	return box
}

// loopsOf moves an area by an offset, and converts it to metres.
func loopsOf(area crowd.Area, offset geom.Vec, unit float64) (loops Loops) {
	for _, polygon := range area {
		for _, ring := range append([][]geom.Vec{polygon.Outline}, polygon.Holes...) {
			loop := make([][2]float64, len(ring))
			for i, p := range ring {
				loop[i] = pointOf(inMetres(p.Add(offset), unit))
			}
			loops = append(loops, loop)
		}
	}
	return loops
}

func inMetres(p geom.Vec, unit float64) geom.Vec { return geom.V(p.X/unit, p.Y/unit) }

// locate returns the floor of a point of the world, and its place on that floor's plan.
func locate(sim *scene.Simulation, p geom.Vec) (floor int, at geom.Vec) {
	place := sim.Crowd.Locate(p)
	return int(place.Floor), inMetres(place.Position, sim.World.Config().UnitsPerMeter)
}

// planOf describes a simulation's floors and exits, and returns the place of each exit in the plan.
func planOf(sim *scene.Simulation) (plan Plan, exits map[crowd.Exit]int) {
	c, unit := sim.Crowd, sim.World.Config().UnitsPerMeter
	plan, exits = Plan{Exits: []Exit{}, YDown: sim.Setup.YDown}, map[crowd.Exit]int{}
	for _, f := range c.Floors() {
		plan.Floors = append(plan.Floors, Floor{
			Name: f.Name, Height: thousandths(f.Height / unit), Area: thousandths(f.Area.Size() / (unit * unit)), Outline: loopsOf(f.Area, geom.Vec{}, unit),
		})
	}
	if len(plan.Floors) == 0 {
		plan.Floors = []Floor{{}}
	} else {
		plan.CellSize = math.Round(c.CellSize()/unit*1e6) / 1e6
	}
	stairs := c.Stairs()
	for i, s := range stairs {
		plan.Floors[len(plan.Floors)-len(stairs)+i].Joins = []int{int(s.Lower), int(s.Upper)}
	}
	for exit, area := range c.Exits() {
		center := loopsOf(area, geom.Vec{}, 1).bounds().Center()
		place := c.Locate(center)
		exits[exit] = len(plan.Exits)
		plan.Exits = append(plan.Exits, Exit{Floor: int(place.Floor), Outline: loopsOf(area, place.Position.Sub(center), unit)})
	}
	return plan, exits
}
