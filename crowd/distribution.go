package crowd

import (
	"cmp"
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/physics"
)

// DistributionKind is the shape of a [Distribution].
type DistributionKind uint8

// The kinds.
const (
	Fixed       DistributionKind = iota // always Mean
	Uniform                             // from Min to Max
	Normal                              // of Mean and Deviation
	LogNormal                           // of Mean and Deviation, which are those of the values and not of their logarithms
	Exponential                         // of Mean
)

// Distribution says how a number varies between agents. A value outside Min to Max is drawn again, and so is one that is
// more than four deviations from the middle of a normal or log-normal distribution. A Max of 0 is none.
type Distribution struct {
	Kind            DistributionKind
	Mean, Deviation float64
	Min, Max        float64
}

// AgeGroup is one of the groups for which RiMEA, the German guideline for evacuation analysis, gives walking speeds.
type AgeGroup uint8

// The groups.
const (
	Under30 AgeGroup = iota
	From30To50
	Over50
	ReducedMobility
)

// Speeds returns the group's free speeds on the level, in metres a second, for AgentDef.Speeds. They are uniform over
// RiMEA's ranges: 0.58 to 1.61, 1.41 to 1.54, 0.68 to 1.41 and 0.46 to 0.76.
func (g AgeGroup) Speeds() Distribution {
	ranges := [...][2]float64{{0.58, 1.61}, {1.41, 1.54}, {0.68, 1.41}, {0.46, 0.76}, {math.NaN(), math.NaN()}}
	r := ranges[min(int(g), len(ranges)-1)]
	return Distribution{Kind: Uniform, Min: r[0], Max: r[1]}
}

// widest is the number of deviations at which a normal variate is cut off.
const widest = 4

// resolve checks a distribution of values from low to high, and gives it the Min and Max that it really has.
func (d Distribution) resolve(what string, low, high float64) (Distribution, error) {
	err := cmp.Or(checkRange(what+".Kind", float64(d.Kind), 0, float64(Exponential)), checkRange(what+".Deviation", d.Deviation, 0, high),
		checkRange(what+".Min", d.Min, 0, high), checkRange(what+".Max", cmp.Or(d.Max, high), d.Min, high))
	switch {
	case err != nil:
		return d, err
	case d.Kind == Uniform && (d.Mean != 0 || d.Deviation != 0 || d.Max == 0):
		return d, failure(physics.ErrInvalid, "%s is uniform, so it takes a Min and a Max and nothing else", what)
	case d.Kind == Uniform:
		return d, checkRange(what+".Min", d.Min, low, high)
	case d.Deviation != 0 && (d.Kind == Fixed || d.Kind == Exponential):
		return d, failure(physics.ErrInvalid, "%s has a Deviation, which needs a Kind of Normal or LogNormal", what)
	case d.Kind == LogNormal && !(d.Mean > d.Deviation/maxValue):
		return d, failure(physics.ErrInvalid, "%s is log-normal, so its Mean must be above 0", what)
	}
	from, to := d.Mean, d.Mean
	switch d.Kind {
	case Normal, LogNormal:
		from, to = min(d.Mean, d.at(-widest)), max(d.Mean, d.at(widest))
	case Exponential:
		from, to = 0, high
	case Fixed, Uniform:
	}
	if low > 0 && d.Min == 0 { // a speed or a size, which a long tail should not bring near to nothing
		from = max(from, leastShare*d.Mean)
	}
	err = checkRange(what+".Mean", d.Mean, max(low, d.Min), cmp.Or(d.Max, high))
	d.Min, d.Max = max(from, low, d.Min), min(to, cmp.Or(d.Max, high))
	return d, err
}

// at returns the value of a normal or log-normal distribution for a standard normal variate.
func (d *Distribution) at(z float64) float64 {
	if d.Kind == Normal {
		return d.Mean + float64(d.Deviation*z)
	}
	spread := d.Deviation / d.Mean
	variance := geom.Log(1 + float64(spread*spread))
	return float64(d.Mean * geom.Exp(float64(math.Sqrt(variance)*z)-float64(variance/2)))
}

// draw returns a value of a resolved distribution.
func (d *Distribution) draw(r *random) float64 {
	const patience = 1000 // a range that is missed so often is so narrow that the density is flat in it
	for tries := 0; tries < patience && d.Min < d.Max && d.Kind > Uniform; tries++ {
		var x float64
		if d.Kind == Exponential {
			x = float64(-d.Mean * geom.Log(1-r.uniform(0, 1)))
		} else {
			x = d.at(r.gaussian())
		}
		if x >= d.Min && x <= d.Max {
			return x
		}
	}
	return min(r.uniform(d.Min, d.Max), d.Max)
}
