package main

import (
	"errors"
	"fmt"

	"github.com/jostle/jostle/validation/grains"
)

func measurePairForces(r *report) error {
	return errors.Join(r.lennardJones(), r.pullApart(), r.heaps(), r.bedStress())
}

func (r *report) lennardJones() error {
	liquid, err := grains.LennardJones(20_000)
	r.within("Lennard-Jones: largest error in energy over 20,000 steps, %", 100*liquid.Worst, 0, 1)
	sizes := make([]float64, len(liquid.X))
	for i, ratio := range liquid.Measured {
		sizes[i] = 100 * max(ratio-1, 1-ratio)
	}
	r.figures = append(r.figures, figure{
		name: "lennard-jones", title: "Energy of a Lennard-Jones liquid", xLabel: "time (reduced units)", yLabel: "error in total energy (%)",
		curves: []curve{{label: "measured", x: liquid.X, measured: sizes}},
	})
	return err
}

func (r *report) pullApart() error {
	s, err := grains.PullApart()
	r.within("Cohesion: largest error in the pull that parts two discs, %", 100*s.WorstError(), 0, 5)
	r.figures = append(r.figures, figure{
		name: "pull-apart", title: "Parting two cohesive discs", xLabel: "force that was set", yLabel: "pull that parted them", curves: against("equal", s),
	})
	return err
}

func (r *report) heaps() error {
	s, err := grains.Heaps(0, 1, 2, 5, 7, 10)
	if err != nil {
		return err
	}
	dry, wet := s.Measured[0], s.Measured[3]
	r.within(fmt.Sprintf("Heap: degrees steeper at a Bond number of 5 (%.1f) than dry (%.1f)", wet, dry), wet-dry, 5, 90)
	r.figures = append(r.figures, figure{
		name: "cohesive-heap", title: "Slope of a heap", xLabel: "cohesion over a disc's weight", yLabel: "slope (degrees)", curves: against("", s),
	})
	return nil
}

func (r *report) bedStress() error {
	s, err := grains.BedStress(48)
	r.within("Bed: largest error in the vertical stress, %", 100*s.WorstError(), 0, 3)
	r.figures = append(r.figures, figure{
		name: "bed-stress", title: "Stress in a bed at rest", xLabel: "height (diameters)", yLabel: "vertical compression",
		curves: against("weight above", s), legendRight: true,
	})
	return err
}
