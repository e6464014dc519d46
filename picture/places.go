package picture

import (
	"cmp"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/fluid"
	"github.com/jostle/jostle/geom"
)

// paintLoop draws an outline, so that it hides neither the floor nor the trails on it.
func (p *painter) paintLoop(loop []geom.Vec, colour ink) {
	for i, corner := range loop {
		p.line(p.pixel(corner), p.pixel(loop[(i+1)%len(loop)]), 1, colour, 204)
	}
}

// paintCrowdPlaces draws slow zones, sources and measuring lines.
func (p *painter) paintCrowdPlaces(people *crowd.Crowd) {
	outline := func(area crowd.Area, colour ink) {
		for _, polygon := range area {
			for _, loop := range append(polygon.Holes, polygon.Outline) {
				p.paintLoop(loop, colour)
			}
		}
	}
	for _, area := range people.SlowZones() {
		outline(area, slowInk)
	}
	for _, area := range people.Sources() {
		outline(area, inletInk)
	}
	for _, ends := range people.Lines() {
		p.line(p.pixel(ends[0]), p.pixel(ends[1]), 1, markInk, 153)
	}
}

// paintOutlets draws each of a fluid's emitters as its mouth, and each sink as a box.
func (p *painter) paintOutlets(f *fluid.Fluid) {
	for _, box := range f.Sinks() {
		p.paintLoop([]geom.Vec{box.Min, geom.V(box.Max.X, box.Min.Y), box.Max, geom.V(box.Min.X, box.Max.Y)}, drainInk)
	}
	for _, nozzle := range f.Emitters() {
		half := cmp.Or(nozzle.Velocity, geom.V(0, 1)).Unit().Perp().Scale(max(nozzle.Width, f.Spacing()) / 2)
		p.line(p.pixel(nozzle.Position.Sub(half)), p.pixel(nozzle.Position.Add(half)), 3, inletInk, 255)
	}
}
