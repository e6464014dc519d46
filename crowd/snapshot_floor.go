package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/wire"
)

// sameAs reports whether two floors would be built alike.
func (f *floor) sameAs(other *floor) bool {
	return f.cell == other.cell && f.clearanceUnit == other.clearanceUnit && slices.Equal(f.stairs, other.stairs) &&
		slices.EqualFunc(f.floors, other.floors, func(a, b FloorDef) bool { return a.Area.sameAs(b.Area) }) &&
		slices.EqualFunc(f.obstacles, other.obstacles, func(a, b obstacle) bool { return a.id == b.id && a.sameAs(b.Area) })
}

func (s *state) saveFloor(out *wire.Writer) {
	out.Section("FLOR")
	if out.Bool(s.floor != nil); s.floor == nil {
		return
	}
	out.F64(s.floor.cell)
	saveArea(out, s.floor.floors[0].Area)
	out.Len(int(s.lastObstacle))
	out.Len(len(s.floor.obstacles))
	for i := range s.floor.obstacles {
		o := &s.floor.obstacles[i]
		out.Len(int(o.id))
		saveBody(out, o.body)
		saveArea(out, o.Area)
	}
}

// groundFloor is the section FLOR: the cell, the area of floor 0, and the obstacles of all.
type groundFloor struct {
	cell      float64
	area      Area // nil on an open plain
	obstacles []obstacle
}

func (s *state) loadFloor(in *wire.Reader) (g groundFloor) {
	if s.floor, s.lastObstacle = nil, 0; !in.Bool() {
		return g
	}
	g.cell, g.area = in.F64(), loadZone(in).Area
	check(in, s.space.checkCell(g.cell))
	s.lastObstacle = Obstacle(in.Index(math.MaxInt32))
	last := Obstacle(0)
	for range in.Count(16) {
		o := obstacle{id: Obstacle(in.Index(int(s.lastObstacle) + 1)), body: loadBody(in), zone: loadZone(in)}
		in.Require(o.id > last, "the obstacles are out of order")
		g.obstacles, last = append(g.obstacles, o), o.id
	}
	return g
}

func saveName(out *wire.Writer, name string) {
	out.Len(len(name))
	copy(out.Next(len(name)), name)
}

func loadName(in *wire.Reader) string { return string(in.Next(in.Count(1))) }

func (s *state) saveBuilding(out *wire.Writer) {
	out.Section("BLDG")
	out.U8(uint8(s.routing))
	if out.F64(s.timeGap); s.floor == nil {
		return
	}
	out.Len(len(s.floor.floors))
	for i, f := range s.floor.floors {
		saveName(out, f.Name)
		if out.F64(f.Height); i > 0 {
			saveArea(out, f.Area)
		}
	}
	out.Len(len(s.floor.stairs))
	for _, f := range s.floor.stairs {
		saveName(out, f.Name)
		out.U8(uint8(f.Kind))
		out.Len(int(f.Lower))
		out.Len(int(f.Upper))
		out.F64(f.Bottom[0].X, f.Bottom[0].Y, f.Bottom[1].X, f.Bottom[1].Y, f.Top[0].X, f.Top[0].Y, f.Top[1].X, f.Top[1].Y, f.SpeedUp, f.SpeedDown, f.BeltSpeed)
	}
}

func (s *state) loadBuilding(in *wire.Reader, ground groundFloor) {
	s.routing, s.timeGap = Routing(in.U8()), in.Between(minTimeGap, maxTimeGap)
	if in.Require(s.routing <= Quickest, "the routing is of no known kind"); ground.area == nil {
		return
	}
	floors := make([]FloorDef, in.Count(12))
	for i := range floors {
		if floors[i] = (FloorDef{Name: loadName(in), Height: in.F64(), Area: ground.area}); i > 0 {
			floors[i].Area = loadZone(in).Area
		}
	}
	stairs := make([]StairsDef, in.Count(101))
	for i := range stairs {
		stairs[i] = StairsDef{
			Name: loadName(in), Kind: StairsKind(in.U8()), Lower: Floor(in.Index(len(floors))), Upper: Floor(in.Index(len(floors))),
			Bottom: [2]Vec{in.Vec(), in.Vec()}, Top: [2]Vec{in.Vec(), in.Vec()}, SpeedUp: in.F64(), SpeedDown: in.F64(), BeltSpeed: in.F64(),
		}
	}
	in.Require(len(floors) > 0, "there is no floor")
	s.raise(in, ground, floors, stairs)
}

// raise lays out the building that was read, unless something is wrong.
func (s *state) raise(in *wire.Reader, ground groundFloor, floors []FloorDef, stairs []StairsDef) {
	if !in.OK() {
		return
	}
	b, err := newBuilding(floors, stairs, &s.space)
	if err == nil {
		s.floor, err = newFloor(b, ground.cell)
	}
	if check(in, err); err == nil {
		s.floor.obstacles = ground.obstacles
	}
}
