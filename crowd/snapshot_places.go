package crowd

import (
	"math"
	"slices"

	"github.com/jostle/jostle/internal/wire"
)

func saveArea(out *wire.Writer, area Area) {
	out.Len(len(area))
	for i := range area {
		out.Len(len(area[i].Holes))
		for loop := range area[i : i+1].loops {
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
		saveArea(out, s.exits[i].Area)
		saveTally(out, s.exits[i].tally)
	}
	out.Len(len(s.slowZones))
	for i := range s.slowZones {
		saveArea(out, s.slowZones[i].Area)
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
		s.exits = append(s.exits, exit{numbered{len(s.exits)}, loadZone(in), loadTally(in)})
	}
	for range in.Count(12) {
		s.slowZones = append(s.slowZones, slowZone{numbered{len(s.slowZones)}, loadZone(in), in.Between(0.01, 1)})
	}
	for range in.Count(64) {
		l := line{numbered{len(s.lines)}, segment{readVec(in), readVec(in)}, loadTally(in)}
		in.Require(l.a != l.b, "a line has no length")
		s.lines = append(s.lines, l)
	}
}

// eachNumber visits the count and the numbers of the exits, the slow zones and the lines.
func (s *state) eachNumber(count func(*int), number func(*numbered)) {
	count(&s.issued.exits)
	for i := range s.exits {
		number(&s.exits[i].numbered)
	}
	count(&s.issued.slowZones)
	for i := range s.slowZones {
		number(&s.slowZones[i].numbered)
	}
	count(&s.issued.lines)
	for i := range s.lines {
		number(&s.lines[i].numbered)
	}
}

func (s *state) saveNumbers(out *wire.Writer) {
	out.Section("NUMB")
	s.eachNumber(func(count *int) { out.Len(*count) }, func(n *numbered) { out.Len(n.id) })
	saveTally(out, s.byRemovedExits)
}

func (s *state) loadNumbers(in *wire.Reader) {
	var list numbering
	s.eachNumber(func(count *int) { list = startNumbering(in, count) }, func(n *numbered) { *n = list.read(in) })
	s.byRemovedExits = loadTally(in)
}

// numbering reads the rising numbers of one list.
type numbering struct{ least, issued int }

func startNumbering(in *wire.Reader, count *int) numbering {
	*count = in.Index(maxIssued + 1)
	return numbering{issued: *count}
}

func (n *numbering) read(in *wire.Reader) numbered {
	id := in.Index(n.issued)
	in.Require(id >= n.least, "numbers are out of order")
	n.least = id + 1
	return numbered{id}
}
