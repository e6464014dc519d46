package crowd

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/cellsort"
	"github.com/jostle/jostle/internal/kernel"
	"github.com/jostle/jostle/internal/record"
)

// A walker is the part of an agent that its neighbours read, copied as the step begins.
type walker = record.Walker

// The roles of a walker.
const (
	walking  uint8 = iota // or standing
	claiming              // it is held up, and asks others to give way
	yielding              // it gives way, and asks for the room to do so
	leaving               // it is a leaver
)

// claims reports whether a walker asks for room.
func claims(w *walker) bool { return w.Role == claiming || w.Role == yielding }

func headingOf(w *walker) Vec { return geom.V(float64(w.HeadingX), float64(w.HeadingY)) }

// A note is what there is to know of a walker that has a role.
type note struct {
	way  vec32   // the direction that it claims; or for a leaver, the offset to where it left
	rank float32 // of its claim: the least goes first
	goal uint16
}

// grid holds the walkers in the order of their cells, so that a search reads a few unbroken runs.
// The table's items are the world's awake rows, and it skips those that are not agents.
type grid struct {
	cellsort.Table
	space   *space
	walkers []walker // by row of the world
	sorted  []walker // by slot of the table
	notes   []note   // by slot, and written only for walkers with a role
	claimed bool     // somebody claims the way
}

// Cells are tall and narrow, in metres, because a search pays more for each run than for its length.
const cellWidth, cellHeight = 0.6, 1.6

// reset sizes the grid for a number of agents in a box, among a number of rows. The table covers the box
// unless that would take too many cells, and then it wraps.
func (g *grid) reset(in *space, box geom.AABB, agents, worldRows int) {
	cell, size := geom.V(cellWidth, cellHeight).Scale(in.unit), box.Size()
	most := 4*agents + 1024
	wanted := func(size, period, cell float64) int {
		if period != 0 {
			return max(1, clampInt(period/cell, most))
		}
		return clampInt(size/cell, most) + 1
	}
	cols, rows := wanted(size.X, in.period.X, cell.X), wanted(size.Y, in.period.Y, cell.Y)
	for int64(cols)*int64(rows) > int64(most) {
		if cols > rows {
			cols = (cols + 1) / 2
		} else {
			rows = (rows + 1) / 2
		}
	}
	if cap(g.Starts) <= cols*rows { // grow to the limit at once, so that a crowd that spreads out does not allocate
		g.Starts = buffer.Sized(g.Starts, most+1)
	}
	g.Reset(cellsort.NewAxis(box.Min.X, in.period.X, cell.X, cols), cellsort.NewAxis(box.Min.Y, in.period.Y, cell.Y, rows), 1, worldRows)
	g.space, g.walkers = in, buffer.Sized(g.walkers, worldRows)
}

// assignSlots sorts the keys, and leaves sorted to be filled in.
func (g *grid) assignSlots() {
	total := g.Count()
	g.sorted = buffer.Sized(g.sorted, total+record.Width)[:total] // the kernels read past the end: see record.View
	g.notes = buffer.Sized(g.notes, total)
}

// within lists in s the walkers within a radius of from + lead, with their offsets from the point from.
// It returns their indices in sorted.
func (g *grid) within(s *neighborhood, from, lead Vec, radius float64) []int64 {
	s.Count = 0
	return g.alsoWithin(s, from, lead, radius)
}

// alsoWithin is within, but adds to those that s lists.
func (g *grid) alsoWithin(s *neighborhood, from, lead Vec, radius float64) []int64 {
	s.From, s.Lead, s.RadiusSq = from, lead, radius*radius
	center := from.Add(lead)
	runs, total := 0, int32(0)
	for run := range g.Runs(g.Cover(geom.AABB{Min: center, Max: center}.Grow(radius))) {
		if runs == len(s.Runs) {
			g.sift(s, runs, total)
			runs, total = 0, 0
		}
		s.Runs[runs], runs, total = run, runs+1, total+run.End-run.First
	}
	g.sift(s, runs, total)
	return s.Index[:s.Count]
}

// sift adds to s the walkers that are near enough, from its first runs, which hold total in all.
func (g *grid) sift(s *neighborhood, runs int, total int32) {
	if s.RunCount = runs; !g.space.periodic() && s.Count == 0 && total > 0 && total <= record.MaxSeen {
		s.searches.Sift(&s.View, g.sorted)
	} else {
		kernel.SiftMore(&s.View, g.sorted, g.space.period)
	}
}
