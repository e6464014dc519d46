package crowd

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// Floor is a place in Config.Floors. Each flight of Config.Stairs counts as a floor too, and is numbered after those.
type Floor int

// FloorDef describes a storey, a landing or a platform. All are drawn in the same coordinates, as on a plan.
type FloorDef struct {
	Name   string
	Area   Area // as Config.Area
	Height float64
}

// building is the floors and the stairs. The world is flat, so they lie side by side in it, and an agent that walks
// off the end of one is moved to the next. Floor 0 keeps its own coordinates.
type building struct {
	unit    float64 // a metre
	floors  []FloorDef
	stairs  []StairsDef // with their defaults filled in
	storeys []storey    // by Floor
	portals []portal
	box     geom.AABB
}

// storey is a floor or a flight as it lies in the world.
type storey struct {
	zone
	offset     Vec       // from the plan to the world
	bay        geom.AABB // the part of the world that is its own
	flight     *flight   // nil for a floor
	stairwells []quad    // where flights take away its floor
	portals    []portal
}

func (s *storey) holds(p Vec) bool {
	for i := range s.portals {
		if end := &s.portals[i]; end.mouth.holds(p) {
			return end.side(p) >= 0
		}
	}
	return s.zone.holds(p) && !slices.ContainsFunc(s.stairwells, func(q quad) bool { return q.holds(p) })
}

// newBuilding checks and copies floors and stairs.
func newBuilding(floors []FloorDef, stairs []StairsDef, in *space) (b building, err error) {
	if count := len(floors) + len(stairs); count > maxFloors {
		return b, failure(ErrTooLarge, "there are %d floors and flights, and the limit is %d", count, maxFloors)
	}
	b = building{unit: in.unit, floors: slices.Clone(floors), stairs: slices.Clone(stairs)}
	for i := range b.floors {
		f, what := &b.floors[i], "the walkable area"
		if len(floors) > 1 {
			what = b.nameOf(Floor(i))
		}
		z, err := newZone(what, f.Area)
		if err == nil && len(z.Area) > 1 {
			err = z.checkCrossings(what)
		}
		if err = cmp.Or(err, checkRange("the height of "+what, f.Height, -maxValue, maxValue)); err != nil {
			return b, err
		}
		f.Area = z.Area
	}
	for i := range b.stairs {
		if err := b.resolveStairs(i, in); err != nil {
			return b, err
		}
	}
	return b, nil
}

// def returns a floor, or a flight in the form of one.
func (b *building) def(id Floor) FloorDef {
	if int(id) < len(b.floors) {
		return b.floors[id]
	}
	s := &b.stairs[int(id)-len(b.floors)]
	return FloorDef{s.Name, s.footprint().area(), b.floors[s.Lower].Height}
}

// nameOf names a floor or a flight in an error.
func (b *building) nameOf(id Floor) string {
	kind, number, name := "floor", int(id), ""
	if number < len(b.floors) {
		name = b.floors[number].Name
	} else {
		kind, number = "stairs", number-len(b.floors)
		name = b.stairs[number].Name
	}
	if name != "" {
		return fmt.Sprintf("%s %q", kind, name)
	}
	return fmt.Sprint(kind, " ", number)
}

// size returns the area of all the floors and flights.
func (b *building) size() (size float64) {
	for id := range Floor(len(b.floors) + len(b.stairs)) {
		size += b.def(id).Area.Size()
	}
	return size
}

// layOut puts the storeys in rows. Offsets are whole cells, so that the nodes of all line up, and the gaps are wide enough
// that no tile is shared and no wall is in range of another storey.
func (b *building) layOut(cell float64) error {
	gap := float64(2*(tileSide+apronDepth+2)*cell) + float64(maxClearance*clearanceUnit*b.unit)
	b.storeys, b.portals, b.box = make([]storey, len(b.floors)+len(b.stairs)), nil, noBox()
	boxes, room := make([]geom.AABB, len(b.storeys)), 0.0
	for i := range boxes {
		boxes[i] = b.def(Floor(i)).Area.bounds()
	}
	for i, s := range b.stairs {
		for _, end := range [...]Floor{s.Lower, s.Upper} {
			boxes[end] = boxes[end].Union(boxes[len(b.floors)+i])
		}
	}
	for i := range boxes {
		boxes[i] = boxes[i].Grow(gap / 2)
		room += float64(boxes[i].Size().X * boxes[i].Size().Y)
	}
	const aspect = 2
	first := boxes[0].Min
	next, top, right := first, first.Y, first.X+math.Sqrt(aspect*room)
	for i, box := range boxes {
		if i > 0 && next.X+float64(box.Size().X/2) > right {
			next = geom.V(first.X, top)
		}
		cells := next.Sub(box.Min).Scale(1 / cell)
		s := &b.storeys[i]
		s.offset = geom.V(math.Ceil(cells.X), math.Ceil(cells.Y)).Scale(cell)
		area := b.def(Floor(i)).Area.shifted(s.offset)
		s.zone, s.bay = zone{area, area.bounds()}, box.Shift(s.offset)
		next.X, top, b.box = s.bay.Max.X, max(top, s.bay.Max.Y), b.box.Union(s.box)
	}
	return b.joinStoreys(cell)
}

// walls returns the edges of the storeys, less the ends of stairs.
func (b *building) walls(in *space) (all []segment) {
	for i := range b.storeys {
		s := &b.storeys[i]
		walls := in.wallsOf(s.Area)
		for _, q := range s.stairwells {
			walls = append(without(walls, q.shrunk(float64(hair*b.unit))), slices.Collect(q.area().edges)...)
		}
		for _, p := range s.portals {
			walls = without(walls, p.mouth)
		}
		all = append(all, walls...)
	}
	return all
}

// Location is a place in a building.
type Location struct {
	Floor    Floor
	Position Vec // on the plan
	Height   float64
}

// Locate turns a point of the world, such as an agent's position, into a place in the building.
func (c *Crowd) Locate(p Vec) Location {
	f := c.floor
	if f == nil {
		return Location{Position: p}
	}
	id := int(f.tileAt(p).storey)
	if !boxHolds(f.storeys[id].bay, p) {
		id = max(0, slices.IndexFunc(f.storeys, func(s storey) bool { return boxHolds(s.bay, p) }))
	}
	s := &f.storeys[id]
	if s.flight != nil {
		return Location{Floor(id), p.Sub(s.offset), s.flight.heightAt(p)}
	}
	return Location{Floor(id), p.Sub(s.offset), f.floors[id].Height}
}

// where describes a point of the world as its user drew it.
func (c *Crowd) where(p Vec) string {
	if c.floor == nil || len(c.floor.storeys) == 1 {
		return formatPoint(p)
	}
	at := c.Locate(p)
	if !boxHolds(c.floor.storeys[at.Floor].bay.Grow(-2*c.floor.cell), p) { // PointOn has moved it there
		return "a place far off " + c.floor.nameOf(at.Floor)
	}
	return formatPoint(at.Position) + " on " + c.floor.nameOf(at.Floor)
}

// PointOn returns where in the world a point of a floor's plan is. All other calls take points of the world, which on
// floor 0 are the same. An unknown floor, or a point far off its plan, gives a point that those calls refuse.
func (c *Crowd) PointOn(floor Floor, p Vec) Vec {
	switch {
	case floor == 0 && !c.hasStoreys():
		return p
	case floor < 0 || c.floor == nil || int(floor) >= len(c.floor.storeys):
		return geom.V(math.NaN(), math.NaN())
	}
	// Beyond its bay a point would be on another floor. The bay's edge is never walkable.
	s := &c.floor.storeys[floor]
	p, bay := p.Add(s.offset), s.bay.Grow(-c.floor.cell)
	return geom.V(min(max(p.X, bay.Min.X), bay.Max.X), min(max(p.Y, bay.Min.Y), bay.Max.Y))
}

// AreaOn is PointOn for an area. It cuts off what would reach another floor.
func (c *Crowd) AreaOn(floor Floor, area Area) Area {
	switch {
	case floor == 0 && !c.hasStoreys() || len(area) == 0:
		return area.clone()
	case floor < 0 || c.floor == nil || int(floor) >= len(c.floor.storeys):
		return area.shifted(c.PointOn(floor, Vec{}))
	}
	s := &c.floor.storeys[floor]
	if cut := area.shifted(s.offset).mapped(func(loop []Vec) []Vec { return clipLoop(loop, s.bay) }); len(cut) > 0 {
		return cut
	}
	return Rect(s.bay.Min, s.bay.Min.Add(geom.V(c.floor.cell, c.floor.cell))) // an empty area would mean everywhere
}

func (c *Crowd) hasStoreys() bool { return c.floor != nil && len(c.floor.storeys) > 1 }

// Floors returns copies of the floors, followed by the flights of stairs, each with the height of its lower end. A crowd
// with a Config.Area has that one floor.
func (c *Crowd) Floors() (floors []FloorDef) {
	for i := 0; c.floor != nil && i < len(c.floor.storeys); i++ {
		def := c.floor.def(Floor(i))
		def.Area = def.Area.clone()
		floors = append(floors, def)
	}
	return floors
}

// Stairs returns the stairs, with their default speeds filled in.
func (c *Crowd) Stairs() []StairsDef {
	if c.floor == nil {
		return nil
	}
	return slices.Clone(c.floor.stairs)
}

// CellSize returns the grain of the flow fields, or 0 on an open plain.
func (c *Crowd) CellSize() float64 {
	if c.floor == nil {
		return 0
	}
	return c.floor.cell
}

// checkOpenWorld refuses several floors in a world with bounds, which would cut through them.
func checkOpenWorld(bounds physics.Bounds, floors int) error {
	if floors > 1 && [...]physics.Side{bounds.MinX, bounds.MaxX, bounds.MinY, bounds.MaxY} != [4]physics.Side{} {
		return failure(physics.ErrInvalid, "several floors need a world with no Bounds, since they lie side by side in it")
	}
	return nil
}
