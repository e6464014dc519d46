package main

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/klauspost/cpuid/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

func (s *scaling) machine() string {
	workers := fmt.Sprintf("%d workers", s.workers)
	if s.workers == 1 {
		workers = "1 worker"
	}
	processor := cmp.Or(strings.TrimSpace(cpuid.CPU.BrandName), runtime.GOARCH)
	return fmt.Sprintf("%s; Jostle on %s and %s kernels, the naive loop on one thread", processor, workers, s.kernels)
}

func (s *scaling) table() string {
	var text strings.Builder
	text.WriteString("| Bodies | `gas`, ms a step | Naive loop on `gas`, ms a step | Times as fast | `pile`, ms a step |\n|---|---|---|---|---|\n")
	for i, bodies := range s.gas.x {
		naive, note, pile := 0.0, "", ""
		if i < len(s.naive.x) {
			naive = s.naive.measured[i]
		} else {
			naive, note = s.extrapolated.expected[i+1-len(s.naive.x)], " (extrapolated)"
		}
		if i < len(s.pile.x) {
			pile = readable(s.pile.measured[i])
		}
		gas := s.gas.measured[i]
		fmt.Fprintf(&text, "| %s | %s | %s | %s | %s |\n", readable(bodies), readable(gas), readable(naive)+note, readable(naive/gas)+note, pile)
	}
	return text.String()
}

// readable gives three digits of a small number, and a large one whole with its thousands marked.
func readable(value float64) string {
	if value < 100 {
		return fmt.Sprintf("%.3g", value)
	}
	return message.NewPrinter(language.English).Sprintf("%.0f", value)
}

func (s *scaling) save(path string) error {
	f := figure{title: "Step time against body count\n" + s.machine(), xLabel: "bodies", yLabel: "milliseconds a step"}
	p := f.blank()
	p.Title.TextStyle.Font.Size, p.Title.Padding, p.Legend.Padding, p.Legend.XOffs = 11, 8, 3, 8
	grid := plotter.NewGrid()
	grid.Horizontal.Color, grid.Vertical.Color = color.Gray{Y: 228}, color.Gray{Y: 228}
	p.Add(grid)

	const gasInk, naiveInk, pileInk = 0, 1, 2
	if len(s.extrapolated.x) > 0 {
		line, err := plotter.NewLine(s.extrapolated.points(s.extrapolated.expected))
		if err != nil {
			return err
		}
		line.Color, line.Dashes = ink(naiveInk), []vg.Length{4, 3}
		p.Add(line)
		p.Legend.Add("naive loop, gas: quadratic extrapolation, not measured", line)
	}
	for _, c := range []struct {
		curve
		name   string
		number int
	}{{s.naive, "naive loop, gas", naiveInk}, {s.pile, "Jostle, pile", pileInk}, {s.gas, "Jostle, gas", gasInk}} {
		line, dots, err := plotter.NewLinePoints(c.points(c.measured))
		if err != nil {
			return err
		}
		line.Color, dots.Color, dots.Shape = ink(c.number), ink(c.number), glyph(c.number)
		p.Add(line, dots)
		p.Legend.Add(c.name, line, dots)
	}

	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		if !(axis.Min > 0) {
			return fmt.Errorf("a step took %g ms: the clock is too coarse for a logarithmic axis", axis.Min)
		}
		axis.Scale, axis.Tick.Marker = plot.LogScale{}, plot.TickerFunc(decades)
		axis.Min, axis.Max = axis.Min/1.3, axis.Max*1.3
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return p.Save(20*vg.Centimeter, 13*vg.Centimeter, path)
}

// decades marks every power of ten.
func decades(low, high float64) (ticks []plot.Tick) {
	for power := -9; power <= 9; power++ {
		if value := math.Pow10(power); value >= low && value <= high {
			ticks = append(ticks, plot.Tick{Value: value, Label: readable(value)})
		}
	}
	return ticks
}
