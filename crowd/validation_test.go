package crowd_test

import (
	"flag"
	"testing"

	"github.com/jostle/jostle/validation/crowds"
)

var full = flag.Bool("full", false, "run the experiments at full size")

func TestExperiments(t *testing.T) {
	size := crowds.Quick
	if *full {
		size = crowds.Full
	}
	for _, e := range []struct {
		name string
		run  crowds.Experiment
		slow bool
	}{
		{"bottleneck", crowds.Bottleneck, true},
		{"gate", crowds.Gate, true}, {"head-on", crowds.HeadOn, false}, {"counterflow", crowds.Counterflow, true},
		{"pillar", crowds.Pillar, true}, {"hairpin", crowds.Hairpin, true},
		{"queue", crowds.Queue, true}, {"exit-in-passage", crowds.ExitInPassage, false},
		{"exit-on-wall", crowds.ExitOnWall, true}, {"crossing", crowds.Crossing, true}, {"junction", crowds.Junction, true},
		{"passage", crowds.Passage, true}, {"narrow-passage", crowds.NarrowPassage, true}, {"mixed-passage", crowds.MixedPassage, true},
		{"bystanders", crowds.Bystanders, false},
	} {
		t.Run(e.name, func(t *testing.T) {
			if e.slow && testing.Short() {
				t.Skip("slow")
			}
			series, err := e.run(size)
			if err != nil || len(series.Points) == 0 {
				t.Fatalf("%d points, error %v", len(series.Points), err)
			}
			measured := make([]float64, len(series.Points))
			for i, p := range series.Points {
				if measured[i] = p.Measured; !p.Holds() {
					t.Errorf("at %s %g, %s is %.3f, want %.3f to %.3f", series.XLabel, p.X, series.YLabel, p.Measured, p.Low, p.High)
				}
			}
			t.Logf("%s: %.3g", series.YLabel, measured)
		})
	}
}
