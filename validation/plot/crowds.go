package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/jostle/jostle/validation/crowds"
)

func measureCrowds(r *report) error {
	for _, experiment := range crowds.All() {
		s, err := experiment(crowds.Full)
		if err != nil {
			return fmt.Errorf("%s: %w", s.Name, err)
		}
		r.addCrowd(s)
	}
	return nil
}

// addCrowd gives a series a row for each point, or one in all if there are many, and a figure if it
// follows an expected curve.
func (r *report) addCrowd(s crowds.Series) {
	const few = 5
	c := curve{label: "measured", theory: "expected"}
	for _, p := range s.Points {
		c.x, c.measured, c.expected = append(c.x, p.X), append(c.measured, p.Measured), append(c.expected, p.Expected)
		c.low, c.high = append(c.low, p.Low), append(c.high, p.High)
		if len(s.Points) <= few {
			r.within(fmt.Sprintf("%s: %s, at %s = %g", s.Name, s.YLabel, s.XLabel, p.X), p.Measured, p.Low, p.High)
		}
	}
	hasCurve := len(s.Points) > 1 && slices.Max(c.expected) > 0
	if len(s.Points) > few {
		what, offsets := fmt.Sprintf("%s: %s, over %d values of %s", s.Name, s.YLabel, len(s.Points), s.XLabel), slices.Clone(c.measured)
		if hasCurve {
			what += ", less the expected"
		}
		for i := range offsets {
			offsets[i] -= c.expected[i]
		}
		r.rows = append(r.rows, row{
			what, fmt.Sprintf("%.3g to %.3g", slices.Min(offsets), slices.Max(offsets)),
			fmt.Sprintf("%.3g to %.3g", c.low[0]-c.expected[0], c.high[0]-c.expected[0]),
			!slices.ContainsFunc(s.Points, func(p crowds.Point) bool { return !p.Holds() }),
		})
	} else if hasCurve {
		words := strings.FieldsFunc(strings.ToLower(s.Name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		r.figures = append(r.figures, figure{
			name: strings.Join(words, "-"), title: s.Name, xLabel: s.XLabel, yLabel: s.YLabel, curves: []curve{c}, legendRight: true,
		})
	}
}
