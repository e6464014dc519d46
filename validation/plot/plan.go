package main

import (
	"errors"
	"image/color"
	"maps"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/jostle/jostle/crowd"
	"github.com/jostle/jostle/validation/rimea"
)

// drawPlan draws a building to scale, with its stairs grey, its exits green and a dot where each path starts.
func drawPlan(p *plot.Plot, plan *rimea.Plan) error {
	err := errors.Join(
		drawArea(p, plan.Floors, color.Gray{Y: 248}), drawArea(p, plan.Stairs, color.Gray{Y: 200}),
		drawArea(p, plan.Exits, color.RGBA{120, 220, 150, 255}),
	)
	if err != nil {
		return err
	}
	for number, group := range slices.Sorted(maps.Keys(plan.Paths)) {
		for i, path := range plan.Paths[group] {
			line, start, err := plotter.NewLinePoints(xys(path))
			if err != nil {
				return err
			}
			line.Color, line.Width = ink(number), 0.3
			start.XYs, start.Color, start.Shape, start.Radius = start.XYs[:1], ink(number), draw.CircleGlyph{}, 1.2
			if p.Add(line, start); i == 0 && group != "" {
				p.Legend.Add(group, line, start)
			}
		}
	}
	toScale(p, len(plan.Paths) > 1)
	return nil
}

func drawArea(p *plot.Plot, area crowd.Area, fill color.Color) error {
	for _, polygon := range area {
		loops := []plotter.XYer{xys(polygon.Outline)}
		for _, hole := range polygon.Holes {
			loops = append(loops, xys(hole))
		}
		shape, err := plotter.NewPolygon(loops...)
		if err != nil {
			return err
		}
		shape.Color, shape.Width = fill, 0.6
		p.Add(shape)
	}
	return nil
}

// toScale widens one axis until a metre is as long on both. It leaves room for a legend above, if asked.
func toScale(p *plot.Plot, legend bool) {
	const margin, legendRoom = 0.5, 0.22
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = p.X.Min-margin, p.X.Max+margin, p.Y.Min-margin, p.Y.Max+margin
	if legend {
		p.Y.Max += legendRoom * (p.Y.Max - p.Y.Min)
	}
	data := p.DataCanvas(draw.New(vgimg.New(figureWidth, figureHeight))).Size()
	perMetre := min(data.X/vg.Length(p.X.Max-p.X.Min), data.Y/vg.Length(p.Y.Max-p.Y.Min))
	p.X.Max, p.Y.Max = p.X.Min+float64(data.X/perMetre), p.Y.Min+float64(data.Y/perMetre)
}

func xys(points []crowd.Vec) plotter.XYs {
	out := make(plotter.XYs, len(points))
	for i, p := range points {
		out[i] = plotter.XY{X: p.X, Y: p.Y}
	}
	return out
}
