package rimea

import (
	"fmt"
	"strings"

	"github.com/jostle/jostle/crowd"
)

// Result is what a test measured, ready to print and plot.
type Result struct {
	Rows   []Row
	Charts []Chart
	Plans  []Plan
}

// Row is one figure, or a few that are compared, beside what is wanted of it.
type Row struct {
	What, Measured, Wanted string
	Holds                  bool
}

// Chart is curves on one pair of axes.
type Chart struct {
	Title, XLabel, YLabel string
	Curves                []Curve
}

// Curve is measurements against X. It may lack Expected, and the range from Low to High.
type Curve struct {
	Label, Theory                    string // of Measured and of Expected
	X, Measured, Expected, Low, High []float64
	Joined                           bool // it is a line, and not separate points
}

// Plan is the ways that people took, with all floors laid over each other.
type Plan struct {
	Title                 string
	Floors, Stairs, Exits crowd.Area
	Paths                 map[string][][]crowd.Vec // by group
}

func (r *Result) row(what, measured, wanted string, holds bool) {
	r.Rows = append(r.Rows, Row{what, measured, wanted, holds})
}

func (r *Result) within(what string, measured, low, high float64) {
	r.row(what, list(measured), list(low)+" to "+list(high), measured >= low && measured <= high)
}

func (r *Result) rising(what string, values ...float64) {
	r.row(what, list(values...), "rising", ordered(values, 1))
}

func (r *Result) falling(what string, values ...float64) {
	r.row(what, list(values...), "falling", ordered(values, -1))
}

func (r *Result) chart(title, xLabel, yLabel string, curves ...Curve) {
	r.Charts = append(r.Charts, Chart{title, xLabel, yLabel, curves})
}

func (c *Curve) add(x, measured float64) {
	c.X, c.Measured = append(c.X, x), append(c.Measured, measured)
}

// accept gives the last point its range.
func (c *Curve) accept(low, high float64) {
	c.Low, c.High = append(c.Low, low), append(c.High, high)
}

// ordered reports whether every change from one value to the next has the given sign.
func ordered(values []float64, sign float64) bool {
	for i := 1; i < len(values); i++ {
		if !((values[i]-values[i-1])*sign > 0) {
			return false
		}
	}
	return true
}

func list(values ...float64) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = fmt.Sprintf("%.3g", value)
	}
	return strings.Join(words, ", ")
}
