package record

// A Ranking's capacities.
const (
	RankingSeekers    = 8
	RankingRuns       = 16
	RankingCandidates = 512 // a power of two: a key's low bits hold a candidate's ordinal
	RankingPass       = 5   // keys that one pass over the candidates puts in order
	RankingDepth      = 8*RankingPass - 1
)

// Run is a range of a list of points, [First, End).
type Run struct{ First, End int32 }

// Keys holds a number for each seeker of a Ranking.
type Keys [RankingSeekers]uint32

// Ranking is the search of several seekers, which lie close together, for the nearest of the same candidates.
//
// A key is the bits of a squared distance as a float32, with the lowest replaced by the candidate's ordinal.
// That rounding never reverses an order, so the result is exact unless it makes two distances that matter
// equal, or one equal to the limit. Then the seeker is in doubt.
type Ranking struct {
	X, Y     [RankingSeekers]float64
	Self     [RankingSeekers]int32 // the point that each must not find
	Runs     [RankingRuns]Run      // of candidates: none empty, and RankingCandidates at most in all
	RunCount int                   // at least 1
	Depth    int                   // how many each wants, from 1 to RankingDepth
	Limit    float32               // the greatest squared distance

	Found   Keys                     // how many of Least are within the limit, Depth at most
	Doubt   Keys                     // not 0 for a seeker in doubt
	Least   [RankingDepth + 1]Keys   // in rising order; those after Found mean nothing
	Points  [RankingCandidates]int32 // by ordinal
	Scratch [RankingCandidates]Keys
}

// Point returns the point that a key stands for.
func (r *Ranking) Point(key uint32) int32 { return r.Points[key%RankingCandidates] }
