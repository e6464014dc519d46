package main

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// figure shows measurements as dots, and what is expected as lines.
type figure struct {
	name, title    string
	xLabel, yLabel string
	curves         []curve
	logarithmic    bool
	legendRight    bool // and at the top; else it is at the top left
}

// curve may lack any of its sets of values.
type curve struct {
	label, theory                    string
	x, measured, expected, low, high []float64
}

func (c *curve) points(ys []float64) (points plotter.XYs) {
	for i, y := range ys {
		points = append(points, plotter.XY{X: c.x[i], Y: y})
	}
	return points
}

// blank returns the figure's title, axes and legend, with nothing drawn.
func (f *figure) blank() *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = f.title, f.xLabel, f.yLabel
	p.Legend.Top, p.Legend.Left, p.Legend.TextStyle.Font.Size = true, !f.legendRight, 10
	return p
}

func (f *figure) save(path string) error {
	p := f.blank()
	for i := range f.curves {
		if err := f.curves[i].draw(p, i); err != nil {
			return err
		}
	}
	if f.logarithmic {
		p.X.Scale, p.Y.Scale, p.Y.Tick.Marker = plot.LogScale{}, plot.LogScale{}, plot.TickerFunc(thousands)
		p.X.Tick.Marker = plot.ConstantTicks{{Value: 0.01, Label: "0.01"}, {Value: 0.02, Label: "0.02"}, {Value: 0.05, Label: "0.05"}}
		p.Y.Max *= 1e4 // room for the legend
	} else {
		p.Y.Min, p.Y.Max = 0, 1.3*p.Y.Max
	}
	p.X.Max *= 1.02
	return p.Save(11*vg.Centimeter, 8*vg.Centimeter, path)
}

func (c *curve) draw(p *plot.Plot, number int) error {
	if len(c.low) > 0 {
		outline, high := c.points(c.low), c.points(c.high)
		for i := range high {
			outline = append(outline, high[len(high)-1-i])
		}
		band, err := plotter.NewPolygon(outline)
		if err != nil {
			return err
		}
		band.Color, band.Width = color.Gray{Y: 228}, 0
		p.Add(band)
		p.Legend.Add("accepted", band)
	}
	if len(c.expected) > 0 {
		line, err := plotter.NewLine(c.points(c.expected))
		if err != nil {
			return err
		}
		line.Color = color.Gray{Y: 70}
		if p.Add(line); c.theory != "" {
			p.Legend.Add(c.theory, line)
		}
	}
	dots, err := plotter.NewScatter(c.points(c.measured))
	if err != nil {
		return err
	}
	dots.Color, dots.Shape = ink(number), glyph(number)
	p.Add(dots)
	p.Legend.Add(c.label, dots)
	return nil
}

// ink picks one of Okabe and Ito's colours, which the colour-blind can tell apart.
func ink(number int) color.Color {
	return [...]color.RGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}}[number%4]
}

func glyph(number int) draw.GlyphDrawer {
	return [...]draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}}[number%4]
}

// thousands marks every third power of ten.
func thousands(low, high float64) (ticks []plot.Tick) {
	for power := -18; power <= 18; power += 3 {
		if value := math.Pow10(power); value >= low && value <= high {
			ticks = append(ticks, plot.Tick{Value: value, Label: fmt.Sprint(value)})
		}
	}
	return ticks
}
