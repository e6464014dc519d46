package main

import (
	"fmt"

	"github.com/jostle/jostle/validation/fluids"
)

func measureFluids(r *report) error {
	const many = 30 // points, from which on they are drawn as a line
	for _, experiment := range fluids.All() {
		result, err := experiment.Run()
		if err != nil {
			return fmt.Errorf("%s: %w", experiment.Name, err)
		}
		for _, row := range result.Rows {
			r.within(row.What, row.Measured, row.Low, row.High)
		}
		if c := result.Curve; c.Name != "" {
			r.figures = append(r.figures, figure{name: "fluid-" + c.Name, title: c.Title, xLabel: c.XLabel, yLabel: c.YLabel, curves: []curve{{
				label: "measured", theory: "expected", x: c.X, measured: c.Measured, expected: c.Expected, low: c.Low, high: c.High, joined: len(c.X) >= many,
			}}})
		}
	}
	return nil
}
