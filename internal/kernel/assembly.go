//go:build (amd64 || arm64) && !purego

package kernel

import (
	"unsafe"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// The searches have the same names and contracts in the assembly of each architecture.
var (
	assemblyGrid     = vectorGrid{survey: surveyVector, fit: fitAssembly, locate: locateAssembly, scan: scanAssembly, weed: weedAssembly, meet: meetAssembly}
	assemblySearches = Searches{Rank: rankVector, Sift: siftVector, Bend: bendVector, GapAhead: gapAheadAssembly}
)

func surveyVector(boxes []geom.AABB) (result record.Survey, ordered bool) {
	ordered = surveyAssembly(&boxes[0], len(boxes), &result) != 0
	return result, ordered
}

func rankVector(r *record.Ranking, points []geom.Vec) { rankAssembly(r, &points[0]) }

func siftVector(v *record.View, walkers []record.Walker) {
	siftAssembly(v, &walkers[:len(walkers)+record.Width][0]) // which checks the spare capacity
}

// bendVector points the idle lanes at the first walker: they hold indices left over from other lists.
func bendVector(v *record.View, walkers []record.Walker) {
	*(*[record.Width]int64)(v.Index[v.Count:]) = [record.Width]int64{}
	bendAssembly(v, &walkers[0])
}

// Prefetch asks for the cache lines of an element and of three more, each step elements after the last.
// They need not exist.
func Prefetch[T any](first *T, step int) {
	prefetch(unsafe.Pointer(first), step*int(unsafe.Sizeof(*first)))
}

//go:noescape
func surveyAssembly(boxes *geom.AABB, count int, result *record.Survey) (ordered int)

//go:noescape
func fitAssembly(given, kept *geom.AABB, count int, slack float64) (fitting int)

//go:noescape
func locateAssembly(boxes *geom.AABB, keys *record.GridEntry, buckets *uint32, count, item int, level *record.GridLevel) (done int)

//go:noescape
func scanAssembly(s *record.Scan, first, end int) (next int)

//go:noescape
func weedAssembly(boxes *geom.AABB, pairs *record.Pair, count int) (kept int)

//go:noescape
func meetAssembly(boxes *geom.AABB, count int, minX, minY, maxX, maxY float64) (mask uint64)

//go:noescape
func rankAssembly(ranking *record.Ranking, points *geom.Vec)

//go:noescape
func siftAssembly(view *record.View, walkers *record.Walker)

//go:noescape
func bendAssembly(view *record.View, walkers *record.Walker)

//go:noescape
func gapAheadAssembly(view *record.View) (gap float64)

//go:noescape
func prefetch(first unsafe.Pointer, stride int)
