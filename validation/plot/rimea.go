package main

import (
	"fmt"

	"github.com/jostle/jostle/validation/rimea"
)

func measureRiMEA(r *report) error {
	for _, test := range rimea.All() {
		result, err := test.Run(rimea.Full)
		if err != nil {
			return fmt.Errorf("RiMEA %d, %s: %w", test.Number, test.Title, err)
		}
		r.addRiMEA(test.Number, result)
	}
	return nil
}

// addRiMEA adds a test's rows and figures, under its number.
func (r *report) addRiMEA(number int, result rimea.Result) {
	for _, each := range result.Rows {
		r.rows = append(r.rows, row{fmt.Sprintf("**%d.** %s", number, each.What), each.Measured, each.Wanted, each.Holds})
	}
	var figures []figure
	for _, chart := range result.Charts {
		f := figure{title: chart.Title, xLabel: chart.XLabel, yLabel: chart.YLabel}
		for _, c := range chart.Curves {
			f.curves = append(f.curves, curve{
				label: c.Label, theory: c.Theory, x: c.X, measured: c.Measured, expected: c.Expected, low: c.Low, high: c.High, joined: c.Joined,
			})
		}
		first := chart.Curves[0].Measured
		f.legendRight = first[0] > first[len(first)-1]
		figures = append(figures, f)
	}
	for _, plan := range result.Plans {
		figures = append(figures, figure{title: plan.Title, xLabel: "x (m)", yLabel: "y (m)", plan: &plan})
	}
	for i, f := range figures {
		f.name, f.title = fmt.Sprintf("rimea-%02d", number), fmt.Sprintf("RiMEA %d: %s", number, f.title)
		f.roundTicks = true
		if len(figures) > 1 {
			f.name += string(rune('a' + i))
		}
		r.figures = append(r.figures, f)
	}
}
