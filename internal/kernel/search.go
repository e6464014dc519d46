package kernel

import (
	"math"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/num"
	"github.com/jostle/jostle/internal/record"
)

// Searches is one implementation of the kernels that search lists of points.
type Searches struct {
	// Rank finds each seeker's nearest candidates.
	Rank func(r *record.Ranking, points []geom.Vec)

	// Sift lists, in an empty view, the walkers of its runs that are near enough. It needs a run or more.
	Sift func(v *record.View, walkers []record.Walker)

	// Bend sums what a view's neighbours add to a route, and fills in their gaps and widths. It needs a walker or more.
	Bend func(v *record.View, walkers []record.Walker)

	// GapAhead returns the gap to the nearest neighbour in the way: some negative number, if one overlaps.
	GapAhead func(v *record.View) float64
}

// Searches returns the searches that go with a set.
func (s *Set) Searches() Searches { return s.searches }

var portableSearches = Searches{Rank: rank, Sift: sift, Bend: bend, GapAhead: gapAhead}

const distanceBits = math.MaxUint32 &^ (record.RankingCandidates - 1) // of a key

func rank(r *record.Ranking, points []geom.Vec) {
	limit := math.Float32bits(r.Limit) & distanceBits
	for seeker := range record.RankingSeekers {
		from, self := geom.V(r.X[seeker], r.Y[seeker]), r.Self[seeker]
		ordinal, near := uint32(0), uint32(0)
		for _, run := range r.Runs[:r.RunCount] {
			for point := run.First; point < run.End; point++ {
				distance := math.Float32bits(float32(points[point].Sub(from).LenSq())) & distanceBits
				r.Points[ordinal%record.RankingCandidates] = point
				r.Scratch[near%record.RankingCandidates][0] = distance | ordinal
				near += uint32(num.OneIf(distance <= limit) & num.OneIf(point != self))
				ordinal++
			}
		}
		var least [record.RankingDepth + 1]uint32
		count := min(int(near), r.Depth+1)
		for i := range r.Scratch[:near] {
			key, kept := r.Scratch[i][0], least[:min(i, count)]
			for j, other := range kept {
				kept[j], key = min(key, other), max(key, other)
			}
			if i < count {
				least[i] = key
			}
		}
		found, doubt := min(count, r.Depth), uint32(0)
		for j, key := range least[:found] {
			next := limit
			if j+1 < count {
				next = least[j+1] & distanceBits
			}
			r.Least[j][seeker], doubt = key, doubt|-uint32(num.OneIf(key&distanceBits == next))
		}
		r.Found[seeker], r.Doubt[seeker] = uint32(found), doubt
	}
}
