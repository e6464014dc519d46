package study

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/jostle/jostle/geom"
)

// floorFigure is all that is drawn of one floor. Its plan and its maps share the axes and the outline.
type floorFigure struct {
	ID           int
	Title, About string
	IsFlight     bool
	Axes         axes
	Outline      string // Empty on an open plain.
	Exits        []feature
	Flights      []feature
	Remaining    string // A path with a dot for each.
	Density, Jam floorMap
}

// feature is something on a floor, with a label.
type feature struct {
	Path, Label string
	At          geom.Vec
}

type floorMap struct {
	Layers  []layer
	Highest string // Its highest value, and where.
}

type layer struct{ Color, Path string }

// scale sorts the values of a map into classes of colour.
type scale struct {
	Title  string
	limits []float64 // The least value of each class. Lower values are not drawn.
	colors []string
	value  func(Cell) float64
	format string
}

type legendEntry struct{ Color, Label string }

// Legend is for the template.
func (s scale) Legend() (entries []legendEntry) {
	for i, limit := range s.limits {
		label := fmt.Sprintf("%g or more", limit)
		if i+1 < len(s.limits) {
			label = fmt.Sprintf("%g to %g", limit, s.limits[i+1])
		}
		entries = append(entries, legendEntry{s.colors[i], label})
	}
	return entries
}

// class returns -1 for a value that is not drawn.
func (s scale) class(c Cell) int {
	v := s.value(c)
	return sort.Search(len(s.limits), func(i int) bool { return s.limits[i] > v }) - 1
}

// The colours grow darker with the value, so that they can be read in grey. The classes are fixed, so that reports can be compared.
func densityScale() scale {
	return scale{
		Title: "People per m²", limits: []float64{0.1, 1, 2, 3, 4, 5, 6}, format: "%.1f per m²",
		colors: []string{"#fff6cf", "#fee08b", "#fdb45c", "#f6813c", "#dd3d2a", "#a01228", "#4d0a24"},
		value:  func(c Cell) float64 { return c.PeakDensity },
	}
}

func jamScale(runs int) scale {
	return scale{
		Title: "Seconds", limits: []float64{2, 10, 30, 60, 120, 300, 600}, format: "%.0f s",
		colors: []string{"#dcedf7", "#aed1ea", "#79aedb", "#5583c4", "#5553a6", "#4b2380", "#250a45"},
		value:  func(c Cell) float64 { return float64(c.JamSeconds) / float64(runs) },
	}
}

func (r *Result) floorFigures(density, jam scale) (figures []floorFigure) {
	cells := r.Cells
	for i, floor := range r.Plan.Floors {
		n := sort.Search(len(cells), func(j int) bool { return cells[j].Floor > i })
		f := floorFigure{ID: i, Title: r.Plan.FloorName(i), IsFlight: floor.Joins != nil, About: r.Plan.aboutFloor(i)}
		if f.IsFlight {
			f.Axes = planAxes(r.viewOf(i), narrowFigure, 170, r.Plan.YDown)
		} else {
			f.Axes = planAxes(r.viewOf(i), wideFigure, 660, r.Plan.YDown)
		}
		if len(r.Plan.Floors) == 1 {
			f.Title = floor.Name
		}
		f.Outline, f.Density, f.Jam = f.Axes.outline(floor.Outline), drawMap(&f.Axes, cells[:n], density), drawMap(&f.Axes, cells[:n], jam)
		r.addFeatures(&f)
		figures, cells = append(figures, f), cells[n:]
	}
	return figures
}

func (p *Plan) aboutFloor(i int) string {
	f := p.Floors[i]
	switch {
	case len(f.Outline) == 0:
		return "An open plain"
	case f.Joins != nil:
		return fmt.Sprintf("Floor number %d, from %s to %s", i, p.FloorName(f.Joins[0]), p.FloorName(f.Joins[1]))
	}
	size := f.Outline.bounds().Size()
	about := fmt.Sprintf("%.1f × %.1f m, with %.0f m² to walk on", size.X, size.Y, f.Area)
	if len(p.Floors) > 1 {
		about = fmt.Sprintf("Floor number %d, at a height of %g m. %s", i, f.Height, about)
	}
	return about
}

// viewOf returns a box that holds a floor and the flights that meet it. On an open plain it holds all that happened.
func (r *Result) viewOf(floor int) geom.AABB {
	outline := r.Plan.Floors[floor].Outline
	box := outline.bounds()
	for _, f := range r.Plan.Floors {
		if slices.Contains(f.Joins, floor) {
			box = box.Union(f.Outline.bounds())
		}
	}
	if len(outline) == 0 {
		for _, e := range r.Plan.Exits {
			box = box.Union(e.Outline.bounds())
		}
		for _, c := range r.Cells {
			box = withPoint(box, c.Center())
		}
	}
	if box.Min.X > box.Max.X {
		box = geom.AABB{}
	}
	return box.Grow(max(CellSide, max(box.Size().X, box.Size().Y)/40))
}

func (r *Result) addFeatures(f *floorFigure) {
	draw := func(loops Loops, label string) feature {
		return feature{Path: f.Axes.outline(loops), Label: label, At: f.Axes.place(loops.bounds().Center())}
	}
	for i, e := range r.Plan.Exits {
		if e.Floor == f.ID {
			exit := draw(e.Outline, strconv.Itoa(i+1))
			exit.At = f.Axes.beside(e.Outline.bounds())
			f.Exits = append(f.Exits, exit)
		}
	}
	for i, other := range r.Plan.Floors {
		if !slices.Contains(other.Joins, f.ID) {
			continue
		}
		flight := draw(other.Outline, r.Plan.FloorName(i))
		// Flights that lie above each other get a line each.
		for slices.ContainsFunc(f.Flights, func(g feature) bool {
			d := g.At.Sub(flight.At)
			return max(d.Y, -d.Y) < 13 && max(d.X, -d.X) < 3.5*float64(len(g.Label)+len(flight.Label))
		}) {
			flight.At.Y = tenths(flight.At.Y + 14)
		}
		f.Flights = append(f.Flights, flight)
	}
	var dots strings.Builder
	for _, run := range r.Runs {
		for _, p := range run.Remaining {
			if p.Floor == f.ID {
				dots.WriteString(f.Axes.line(geom.V(p.X, p.Y)) + "h0")
			}
		}
	}
	f.Remaining = dots.String()
}

// drawMap makes one path for each class, with a rectangle for each stretch of its cells.
func drawMap(a *axes, cells []Cell, s scale) (m floorMap) {
	paths := make([]strings.Builder, len(s.limits))
	for start := 0; start < len(cells); {
		first, n := cells[start], 1
		class := s.class(first)
		for start+n < len(cells) && cells[start+n].Row == first.Row && cells[start+n].Column == first.Column+n && s.class(cells[start+n]) == class {
			n++
		}
		if start += n; class >= 0 {
			left := a.x(edgeOf(first.Column))
			fmt.Fprintf(&paths[class], "M%g %gH%gV%gH%gZ", left, a.y(edgeOf(first.Row)), a.x(edgeOf(first.Column+n)), a.y(edgeOf(first.Row+1)), left)
		}
	}
	for class := range paths {
		if paths[class].Len() > 0 {
			m.Layers = append(m.Layers, layer{s.colors[class], paths[class].String()})
		}
	}
	if m.Layers != nil {
		top := slices.MaxFunc(cells, func(a, b Cell) int { return cmp.Compare(s.value(a), s.value(b)) })
		m.Highest = fmt.Sprintf(s.format+", at (%.2f, %.2f)", s.value(top), top.Center().X, top.Center().Y)
	}
	return m
}
