package study

import (
	"math"
	"strconv"
	"strings"

	"github.com/jostle/jostle/geom"
)

// Sizes of figures, in the units of their viewBox. A wide one fills the page, and three narrow ones do.
const (
	wideFigure   = 860
	narrowFigure = 280
	digitWidth   = 7.5
	topMargin    = 20
	bottomMargin = 42
	rightMargin  = 26
)

// axes are the frame of a figure. The exported fields are for the template.
type axes struct {
	Width, Height            float64
	Left, Top, Right, Bottom float64
	XTicks, YTicks           []tick
	XLabel, YLabel           string

	box   geom.AABB // What lies within the frame.
	yDown bool
}

type tick struct {
	At    float64
	Label string
}

// chartAxes fill a figure of a given size.
func chartAxes(box geom.AABB, width, height float64, xLabel, yLabel string) axes {
	a := axes{Width: width, Height: height, Top: topMargin, Right: width - rightMargin, Bottom: height - bottomMargin, XLabel: xLabel, YLabel: yLabel, box: box}
	yStep := roundStep(box.Size().Y * 36 / (a.Bottom - a.Top))
	a.Left = leftMargin(box, yStep)
	a.addTicks(roundStep(box.Size().X*50/(a.Right-a.Left)), yStep)
	return a
}

// planAxes have one scale for x and y: the largest that fits a width and a height.
func planAxes(box geom.AABB, width, tallest float64, yDown bool) axes {
	size := box.Size()
	left := leftMargin(box, roundStep(max(size.X, size.Y)/20))
	scale := min((width-left-rightMargin)/size.X, tallest/size.Y)
	step := roundStep(max(44, labelWidth(box.Min.X, box.Max.X, 1)+16) / scale)
	left += float64(max(0, width-left-rightMargin-float64(scale*size.X)) / 2)
	a := axes{
		Width: width, Left: tenths(left), Right: tenths(left + float64(scale*size.X)), Top: topMargin, Bottom: tenths(topMargin + float64(scale*size.Y)),
		XLabel: "x (m)", YLabel: "y (m)", box: box, yDown: yDown,
	}
	a.Height = math.Ceil(a.Bottom) + bottomMargin
	a.addTicks(step, step)
	return a
}

func leftMargin(box geom.AABB, step float64) float64 {
	return labelWidth(box.Min.Y, box.Max.Y, step) + 34
}

func labelWidth(low, high, step float64) float64 {
	return float64(digitWidth * float64(max(len(tickLabel(low, step)), len(tickLabel(high, step)))))
}

func (a *axes) addTicks(xStep, yStep float64) {
	a.XTicks = ticks(a.box.Min.X, a.box.Max.X, xStep, a.x)
	a.YTicks = ticks(a.box.Min.Y, a.box.Max.Y, yStep, a.y)
}

func ticks(low, high, step float64, place func(float64) float64) (all []tick) {
	for i := math.Ceil(low / step); i*step <= high; i++ {
		v := float64(i*step) + 0 // Never -0.
		all = append(all, tick{place(v), tickLabel(v, step)})
	}
	return all
}

func tickLabel(v, step float64) string {
	decimals := 0
	for ; step < 0.999; step *= 10 {
		decimals++
	}
	return strconv.FormatFloat(v, 'f', decimals, 64)
}

// roundStep returns the least of 0.01, 0.02, 0.05, 0.1 and so on that is no less than a number.
func roundStep(least float64) float64 {
	for power := 1.0; ; power *= 10 {
		for _, digit := range [...]float64{1, 2, 5} {
			if step := digit * power / 100; !(step < least) {
				return step
			}
		}
	}
}

func tenths(v float64) float64 { return math.Round(v*10)/10 + 0 }

func (a *axes) x(v float64) float64 {
	return tenths(a.Left + (v-a.box.Min.X)*(a.Right-a.Left)/a.box.Size().X)
}

func (a *axes) y(v float64) float64 {
	rise := (v - a.box.Min.Y) * (a.Bottom - a.Top) / a.box.Size().Y
	if a.yDown {
		return tenths(a.Top + rise)
	}
	return tenths(a.Bottom - rise)
}

func (a *axes) place(p geom.Vec) geom.Vec { return geom.V(a.x(p.X), a.y(p.Y)) }

// beside returns a place for a label that hides neither a box nor what happens before it: past its long side, toward the frame.
func (a *axes) beside(box geom.AABB) geom.Vec {
	const gap = 9
	at, half := a.place(box.Center()), a.place(box.Max).Sub(a.place(box.Center()))
	if half.Y = math.Abs(half.Y); half.X < half.Y {
		at.X += math.Copysign(half.X+gap, at.X-a.CenterX())
	} else {
		at.Y += math.Copysign(half.Y+gap, at.Y-a.CenterY())
	}
	return geom.V(tenths(min(max(at.X, a.Left+gap), a.Right-gap)), tenths(min(max(at.Y, a.Top+gap), a.Bottom-gap)))
}

// CenterX and CenterY are where the labels of the axes go, and LabelX is beside the ticks of y.
func (a axes) CenterX() float64 { return math.Round((a.Left + a.Right) / 2) }
func (a axes) CenterY() float64 { return math.Round((a.Top + a.Bottom) / 2) }
func (a axes) LabelX() float64 {
	widest := 0
	for _, t := range a.YTicks {
		widest = max(widest, len(t.Label))
	}
	return math.Round(a.Left - float64(digitWidth*float64(widest)) - 18)
}

// line returns the SVG path through some points.
func (a *axes) line(points ...geom.Vec) string {
	var text []byte
	for i, p := range points {
		text = strconv.AppendFloat(append(text, "M "[min(i, 1)]), a.x(p.X), 'f', -1, 64)
		text = strconv.AppendFloat(append(text, ' '), a.y(p.Y), 'f', -1, 64)
	}
	return string(text)
}

// outline returns the SVG path of some loops.
func (a *axes) outline(loops Loops) string {
	var path strings.Builder
	for _, loop := range loops {
		points := make([]geom.Vec, len(loop))
		for i, p := range loop {
			points[i] = vecOf(p)
		}
		path.WriteString(a.line(points...) + "Z")
	}
	return path.String()
}
