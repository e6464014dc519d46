package main

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/jostle/jostle/validation/rimea"
)

const figureWidth, figureHeight = 11 * vg.Centimeter, 8 * vg.Centimeter

// figure shows measurements as dots, and what is expected as lines.
type figure struct {
	name, title    string
	xLabel, yLabel string
	curves         []curve
	plan           *rimea.Plan // in place of curves
	roundTicks     bool
	logarithmic    bool
	legendRight    bool // and at the top; else it is at the top left
}

// curve may lack any of its sets of values.
type curve struct {
	label, theory                    string
	x, measured, expected, low, high []float64
	joined                           bool // the measurements are a line; with no label, it has the colour of the curve before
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
	if f.roundTicks {
		p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(roundNumbers), plot.TickerFunc(roundNumbers)
	}
	if f.plan != nil {
		if err := drawPlan(p, f.plan); err != nil {
			return err
		}
		return p.Save(figureWidth, figureHeight, path)
	}
	number := -1
	for _, c := range f.curves {
		if c.label != "" || !c.joined {
			number++
		}
		if err := c.draw(p, number); err != nil {
			return err
		}
	}
	if f.logarithmic {
		p.X.Scale, p.Y.Scale, p.Y.Tick.Marker = plot.LogScale{}, plot.LogScale{}, plot.TickerFunc(thousands)
		p.X.Tick.Marker = plot.ConstantTicks{{Value: 0.01, Label: "0.01"}, {Value: 0.02, Label: "0.02"}, {Value: 0.05, Label: "0.05"}}
		p.Y.Max *= 1e4 // room for the legend
	} else {
		p.Y.Min, p.Y.Max = min(0, p.Y.Min), 1.3*p.Y.Max
	}
	p.X.Max *= 1.02
	return p.Save(figureWidth, figureHeight, path)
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
	if c.joined {
		return c.drawJoined(p, number)
	}
	dots, err := plotter.NewScatter(c.points(c.measured))
	if err != nil {
		return err
	}
	dots.Color, dots.Shape = ink(number), glyph(number)
	if p.Add(dots); c.label != "" {
		p.Legend.Add(c.label, dots)
	}
	return nil
}

func (c *curve) drawJoined(p *plot.Plot, number int) error {
	line, err := plotter.NewLine(c.points(c.measured))
	if err != nil {
		return err
	}
	line.Color = ink(number)
	if p.Add(line); c.label != "" {
		p.Legend.Add(c.label, line)
	}
	return nil
}

// ink picks one of Okabe and Ito's colours, which the colour-blind can tell apart.
func ink(number int) color.Color {
	return [...]color.RGBA{{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}}[number%4]
}

func glyph(number int) draw.GlyphDrawer {
	return [...]draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{}}[number%4]
}

// roundNumbers marks up to eight multiples of 1, 2 or 5 times a power of ten.
func roundNumbers(low, high float64) (ticks []plot.Tick) {
	const most = 7
	step := 0.001
	for i := 0; (high-low)/step > most; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	for i := int(math.Ceil(low/step - 1e-9)); float64(i)*step <= high; i++ {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: fmt.Sprintf("%.4g", float64(i)*step)})
	}
	return ticks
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
