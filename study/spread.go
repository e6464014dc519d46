package study

import (
	"math"
	"slices"
)

// RunsForPercentile is the fewest runs that give a 95th percentile. With fewer, no run lies above it.
const RunsForPercentile = 20

// Spread is how the runs of a study differ.
type Spread struct {
	TimedOut  int        `json:"timed_out"` // How many runs did.
	Seconds   Statistics `json:"seconds"`   // Of the evacuation time.
	Evacuated Statistics `json:"evacuated"` // Of how many got out within the time limit.
}

// Statistics describe one number of every run. A run that timed out ranks above all that ended, and whatever would
// depend on its time is nil. So one such run leaves no mean, deviation or maximum.
type Statistics struct {
	Mean      *float64 `json:"mean"`
	Deviation *float64 `json:"sd"` // Of a sample; 0 for one run.
	Min       *float64 `json:"min"`
	Median    *float64 `json:"median"`
	Max       *float64 `json:"max"`

	// P95 is the 95th percentile by nearest rank: the least value that 95% of the runs do not pass. It is nil for fewer
	// than RunsForPercentile runs.
	P95 *float64 `json:"p95"`
}

// Spread sums up the runs.
func (r *Result) Spread() (s Spread) {
	var seconds, evacuated []float64
	for _, run := range r.Runs {
		if run.TimedOut {
			s.TimedOut++
			run.Seconds = math.Inf(1)
		}
		seconds, evacuated = append(seconds, run.Seconds), append(evacuated, float64(run.Evacuated))
	}
	s.Seconds, s.Evacuated = statisticsOf(seconds), statisticsOf(evacuated)
	return s
}

// percentileRank is the place of the 95th percentile among n sorted values, from 1.
func percentileRank(n int) int { return (95*n + 99) / 100 }

// statisticsOf takes an infinite value for one that is unknown, and higher than all the known.
func statisticsOf(values []float64) (s Statistics) {
	n := len(values)
	if n == 0 {
		return s
	}
	values = slices.Sorted(slices.Values(values))
	mean, squares := meanOf(values), 0.0
	for _, v := range values {
		squares += float64((v - mean) * (v - mean))
	}
	s = Statistics{
		Mean: known(mean), Deviation: known(math.Sqrt(squares / float64(max(n-1, 1)))),
		Min: known(values[0]), Median: known(medianOf(values)), Max: known(values[n-1]),
	}
	if n >= RunsForPercentile {
		s.P95 = known(values[percentileRank(n)-1])
	}
	return s
}

func known(v float64) *float64 {
	if math.IsInf(v, 0) || math.IsNaN(v) {
		return nil
	}
	return new(thousandths(v))
}

func meanOf(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

func medianOf(sorted []float64) float64 {
	return float64((sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2)
}
