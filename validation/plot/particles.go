package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/jostle/jostle/physics"
	"github.com/jostle/jostle/validation/grains"
)

func measureParticles(r *report) error {
	return errors.Join(r.pressure(), r.speeds(), r.cooling(), r.silo(), r.orbits(), r.emitter())
}

func against(theory string, s grains.Series) []curve {
	return []curve{{label: "measured", theory: theory, x: s.X, measured: s.Measured, expected: s.Expected}}
}

func (r *report) pressure() error {
	s, err := grains.Pressure(64)
	for i, f := range s.X {
		r.within(fmt.Sprintf("Pressure over the ideal gas's, f = %g (theory %.4g)", f, s.Expected[i]), s.Measured[i], 0.97*s.Expected[i], 1.03*s.Expected[i])
	}
	r.figures = append(r.figures, figure{
		name: "pressure", title: "Equation of state", xLabel: "area fraction", yLabel: "pressure over the ideal gas's", curves: against("Henderson", s),
	})
	return err
}

func (r *report) speeds() error {
	speeds, err := grains.Thermalize(64)
	r.within("mean(v⁴)/mean(v²)² (theory 2)", speeds.Ratio, 1.95, 2.05)
	r.figures = append(r.figures, figure{
		name: "speeds", title: "Speeds, from an equal start", xLabel: "speed over the root mean square", yLabel: "probability density",
		curves: against("Maxwell-Boltzmann", speeds.Density), legendRight: true,
	})
	return err
}

func (r *report) cooling() error {
	cooling, err := grains.Cool(32)
	r.within("Slope of sqrt(T0/T) against t/t0 (theory 1)", cooling.Fit.Slope, 0.95, 1.05)
	r.figures = append(r.figures, figure{
		name: "cooling", title: "Cooling at restitution 0.98", xLabel: "t / t0", yLabel: "sqrt(T0 / T)", curves: against("Haff", cooling.Series),
	})
	return err
}

func (r *report) silo() error {
	flow, err := grains.FullSilo().Drain()
	if err != nil {
		return err
	}
	r.within("Silo: C", flow.C, 1.1, 1.7)
	r.within("Silo: k", flow.K, 0, 3)
	r.within("Silo: R²", flow.RSquared, 0.99, 1)
	r.within("Silo: largest drift in the rate as the fill halves", slices.Max(flow.Drift), 0, 0.1)
	r.figures = append(r.figures, figure{
		name: "silo", title: "Discharge of a silo", xLabel: "opening (diameters)", yLabel: "bulk area a second", curves: against("Beverloo, fitted", flow.Series),
	})
	return nil
}

func (r *report) orbits() error {
	f := figure{name: "orbit", title: "Error over one orbit", xLabel: "dt (the period is 2π)", yLabel: "largest error in position", logarithmic: true}
	for method := range physics.RK4 + 1 {
		orbit, err := grains.Orbit(method)
		if err != nil {
			return err
		}
		r.within("Order of "+method.String(), orbit.Order, orbit.Nominal-0.1, orbit.Nominal+0.1)
		f.curves = append(f.curves, curve{label: method.String(), x: orbit.X, measured: orbit.Measured, expected: orbit.Expected})
	}
	r.figures = append(r.figures, f)
	return nil
}

func (r *report) emitter() error {
	placed, err := grains.EmitAtEdge()
	r.rows = append(r.rows, row{
		fmt.Sprintf("Emitter: least gap of %d new discs; across an edge", placed.Emitted),
		fmt.Sprintf("%.2g; %.2g", placed.LeastGap, placed.LeastAcrossEdges), "0 or more", placed.LeastGap >= 0,
	})
	return err
}
