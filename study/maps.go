package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
)

// How the maps are measured. The report and docs/studies.md state these numbers.
const (
	sampleSeconds   = 0.5
	samplesAveraged = 4
	leastWindowArea = 1 // In square metres. One person in a niche is no crowd.
)

// Cell is a square of a floor's maps. Its values are taken over its window: the square of three by three cells around
// it, as far as no wall is in the way. A cell that a wall parts has the higher value of the two sides.
type Cell struct {
	Floor, Column, Row int // Its lowest corner is at Column and Row times CellSide.

	// PeakDensity is the most people a square metre in any run, to a tenth. It is a mean over 2 s of the centres in the
	// window, divided by the window's walkable area or by 1 m² if that is more.
	PeakDensity float64

	// JamSeconds is for how long someone in the window was in a jam, summed over the runs.
	JamSeconds int
}

// Center returns the middle of a cell.
func (c Cell) Center() geom.Vec { return geom.V(edgeOf(c.Column)+CellSide/2, edgeOf(c.Row)+CellSide/2) }

func compareCells(a, b Cell) int {
	return cmp.Or(cmp.Compare(a.Floor, b.Floor), cmp.Compare(a.Row, b.Row), cmp.Compare(a.Column, b.Column))
}

// mergeCells joins two sorted lists. Its sums and maxima are exact, so the order of merging does not matter.
func mergeCells(a, b []Cell) []Cell {
	merged := make([]Cell, 0, max(len(a), len(b)))
	for len(a) > 0 && len(b) > 0 {
		switch order := compareCells(a[0], b[0]); {
		case order < 0:
			merged, a = append(merged, a[0]), a[1:]
		case order > 0:
			merged, b = append(merged, b[0]), b[1:]
		default:
			c := a[0]
			c.PeakDensity, c.JamSeconds = max(c.PeakDensity, b[0].PeakDensity), c.JamSeconds+b[0].JamSeconds
			merged, a, b = append(merged, c), a[1:], b[1:]
		}
	}
	return append(append(merged, a...), b...)
}

// mapper makes the maps of one run from samples of where people are.
type mapper struct {
	grids    []*grid
	interval float64    // Seconds between samples.
	samples  int        // That have ended.
	counting [][]*patch // By floor: those whose count is not 0.
}

type patchCounts struct {
	count     int     // Centres in the window, summed over the samples of this average.
	peak      float64 // Density.
	jams      int     // Samples with a jam in the window.
	jammedFor int     // One more than the last such sample.
}

func newMapper(floors []Floor, interval float64) *mapper {
	m := &mapper{interval: interval, counting: make([][]*patch, len(floors))}
	for i, f := range floors {
		walls := f.Outline
		for _, flight := range floors {
			if slices.Contains(flight.Joins, i) { // A loop that is there twice parts a stairwell from the floor, and encloses nothing.
				walls = slices.Concat(walls, flight.Outline, flight.Outline)
			}
		}
		m.grids = append(m.grids, newGrid(walls))
	}
	return m
}

// add puts a person in the current sample.
func (m *mapper) add(floor int, at geom.Vec, jammed bool) {
	g := m.grids[floor]
	for _, p := range g.windowOf(g.patchAt(at)) {
		if p.count++; p.count == 1 {
			m.counting[floor] = append(m.counting[floor], p)
		}
		if jammed && p.jammedFor <= m.samples {
			p.jams, p.jammedFor = p.jams+1, m.samples+1
		}
	}
}

func (m *mapper) endSample() {
	if m.samples++; m.samples%samplesAveraged == 0 {
		m.average(samplesAveraged)
	}
}

func (m *mapper) average(samples int) {
	for floor, patches := range m.counting {
		for _, p := range patches {
			m.grids[floor].windowOf(p)
			p.peak, p.count = max(p.peak, float64(p.count)/float64(samples)/max(p.windowArea, leastWindowArea)), 0
		}
		m.counting[floor] = patches[:0]
	}
}

// finish returns the cells that have something to show.
func (m *mapper) finish() (cells []Cell) {
	m.average(m.samples % samplesAveraged)
	for floor, g := range m.grids {
		for _, c := range g.cells {
			cell := Cell{Floor: floor, Column: c.column, Row: c.row}
			for _, p := range c.patches {
				cell.PeakDensity = max(cell.PeakDensity, tenths(p.peak))
				cell.JamSeconds = max(cell.JamSeconds, int(math.RoundToEven(float64(p.jams)*m.interval)))
			}
			if cell.PeakDensity > 0 {
				cells = append(cells, cell)
			}
		}
	}
	slices.SortFunc(cells, compareCells)
	return cells
}
