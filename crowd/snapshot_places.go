package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/wire"
)

func saveZone(out *wire.Writer, z *zone) {
	out.Len(len(z.Area))
	for i := range z.Area {
		out.Len(len(z.Area[i].Holes))
		for loop := range z.Area[i : i+1].loops {
			out.Len(len(loop))
			for _, p := range loop {
				out.Vec(p)
			}
		}
	}
}

func loadZone(in *wire.Reader) zone {
	loop := func() []Vec {
		points := make([]Vec, in.Count(16))
		for i := range points {
			points[i] = in.Vec()
		}
		return points
	}
	area := make(Area, in.Count(8))
	for i := range area {
		area[i].Holes = make([][]Vec, in.Count(4))
		area[i].Outline = loop()
		for k := range area[i].Holes {
			area[i].Holes[k] = loop()
		}
	}
	z, err := newZone("an area", area)
	check(in, err)
	return z
}

func (a Area) sameAs(b Area) bool {
	return slices.EqualFunc(a, b, func(p, q Polygon) bool {
		return slices.Equal(p.Outline, q.Outline) && slices.EqualFunc(p.Holes, q.Holes, slices.Equal)
	})
}

// sameAs reports whether two floors would be built alike.
func (f *floor) sameAs(other *floor) bool {
	return f.cell == other.cell && f.clearanceUnit == other.clearanceUnit && f.area.sameAs(other.area.Area) &&
		slices.EqualFunc(f.obstacles, other.obstacles, func(a, b obstacle) bool { return a.id == b.id && a.sameAs(b.Area) })
}

func (s *state) saveFloor(out *wire.Writer) {
	out.Section("FLOR")
	if out.Bool(s.floor != nil); s.floor == nil {
		return
	}
	out.F64(s.floor.cell)
	saveZone(out, &s.floor.area)
	out.Len(int(s.lastObstacle))
	out.Len(len(s.floor.obstacles))
	for i := range s.floor.obstacles {
		o := &s.floor.obstacles[i]
		out.Len(int(o.id))
		saveBody(out, o.body)
		saveZone(out, &o.zone)
	}
}

func (s *state) loadFloor(in *wire.Reader) {
	if s.floor, s.lastObstacle = nil, 0; !in.Bool() {
		return
	}
	cell, area := in.F64(), loadZone(in)
	if check(in, s.space.checkCell(cell)); !in.OK() {
		return
	}
	if len(area.Area) > 1 {
		check(in, area.checkCrossings("the walkable area"))
	}
	f, err := newFloor(area, cell, s.space.unit)
	if check(in, err); err != nil {
		return
	}
	s.floor, s.lastObstacle = f, Obstacle(in.Index(math.MaxInt32))
	last := Obstacle(0)
	for range in.Count(16) {
		o := obstacle{id: Obstacle(in.Index(int(s.lastObstacle) + 1)), body: loadBody(in), zone: loadZone(in)}
		in.Require(o.id > last, "the obstacles are out of order")
		f.obstacles, last = append(f.obstacles, o), o.id
	}
}

func saveTally(out *wire.Writer, t Tally) {
	out.U64(uint64(t.Count))
	out.U64(uint64(t.Back))
	out.F64(t.First, t.Last)
}

func loadTally(in *wire.Reader) Tally {
	count := func() int { return int(min(in.Tally(), math.MaxInt/2)) }
	t := Tally{count(), count(), in.Between(-1, maxTime), in.Between(-1, maxTime)} // rounding can put a time before 0
	in.Require(t.First <= t.Last, "a tally ends before it begins")
	return t
}

func (s *state) savePlaces(out *wire.Writer) {
	out.Section("PLAC")
	out.Len(len(s.exits))
	for i := range s.exits {
		saveZone(out, &s.exits[i].zone)
		saveTally(out, s.exits[i].tally)
	}
	out.Len(len(s.slowZones))
	for i := range s.slowZones {
		saveZone(out, &s.slowZones[i].zone)
		out.F64(s.slowZones[i].factor)
	}
	out.Len(len(s.lines))
	for _, l := range s.lines {
		out.F64(l.a.X, l.a.Y, l.b.X, l.b.Y)
		saveTally(out, l.tally)
	}
}

func (s *state) loadPlaces(in *wire.Reader) {
	s.exits, s.slowZones, s.lines = s.exits[:0], s.slowZones[:0], s.lines[:0]
	for range in.Count(36) {
		s.exits = append(s.exits, exit{loadZone(in), loadTally(in)})
	}
	for range in.Count(12) {
		s.slowZones = append(s.slowZones, slowZone{loadZone(in), in.Between(0.01, 1)})
	}
	for range in.Count(64) {
		l := line{segment{readVec(in), readVec(in)}, loadTally(in)}
		in.Require(l.a != l.b, "a line has no length")
		s.lines = append(s.lines, l)
	}
}

func (s *state) saveSources(out *wire.Writer) {
	out.Section("SRCS")
	out.Len(len(s.sources))
	for i := range s.sources {
		from, def := &s.sources[i], &s.sources[i].agent
		saveZone(out, &from.zone)
		out.F64(from.rate, from.owed, def.Radius, def.Speed, def.SpeedDeviation, def.Delay, def.Push, def.Mass)
		out.U64(def.UserData)
		out.Len(int(def.Goal))
		out.U32(uint32(from.left))
	}
}

func (s *state) loadSources(in *wire.Reader) {
	s.sources = s.sources[:0]
	for range in.Count(84) {
		from := source{zone: loadZone(in), rate: in.Between(0, maxRate), owed: in.Between(-1, maxRate*maxTime)}
		def := &from.agent
		in.F64s(&def.Radius, &def.Speed, &def.SpeedDeviation, &def.Delay, &def.Push, &def.Mass)
		def.UserData, def.Goal, from.left = in.U64(), Goal(in.Index(len(s.goals))), int(int32(in.U32()))
		resolved, err := s.space.resolve(*def, len(s.goals))
		check(in, err)
		in.Require(resolved == *def && from.left >= -1 && s.isPlanned(def.Goal), "a source is impossible")
		s.sources = append(s.sources, from)
	}
}
