package scenefile

import (
	"slices"

	"github.com/jostle/jostle/crowd"
)

// quantity is a number that is the same for everyone, or a distribution that each draws from.
type quantity struct {
	fixed float64
	drawn *distributionEntry
}

type distributionType string

// words are in the order of crowd.DistributionKind, from Uniform.
func (distributionType) words() []string {
	return []string{"uniform", "normal", "lognormal", "exponential"}
}

type distributionEntry struct {
	location
	Type      distributionType `key:"type" need:"*" doc:"Each person draws a number of their own."`
	Mean      float64          `key:"mean" for:"normal lognormal exponential" need:"*" range:"+" doc:"Of the numbers themselves, not of their logarithms."`
	Deviation float64          `key:"deviation" for:"normal lognormal" need:"*" range:"0.." doc:"Their standard deviation."`
	Min       float64          `key:"min" range:"0.." doc:"A number below it is drawn again."`
	Max       float64          `key:"max" range:"+" doc:"Likewise above. A uniform distribution needs it."`
}

func (e *distributionEntry) check() error {
	switch {
	case e.Type == "uniform" && e.Max == 0:
		return e.errorf("", `the key "max" is missing`)
	case e.Max != 0 && e.Max < e.Min:
		return e.errorf("max", `it is less than "min"`)
	}
	return nil
}

// spread returns the distribution that was given, or the zero one for a fixed number.
func (q quantity) spread() crowd.Distribution {
	e := q.drawn
	if e == nil {
		return crowd.Distribution{}
	}
	kind := crowd.Uniform + crowd.DistributionKind(slices.Index(e.Type.words(), string(e.Type)))
	return crowd.Distribution{Kind: kind, Mean: e.Mean, Deviation: e.Deviation, Min: e.Min, Max: e.Max}
}

// distribution is like spread, but gives a fixed number as a distribution too.
func (q quantity) distribution() crowd.Distribution {
	if q.drawn == nil {
		return crowd.Distribution{Kind: crowd.Fixed, Mean: q.fixed}
	}
	return q.spread()
}
