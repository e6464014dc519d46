//go:build !purego

package kernel

import (
	"unsafe"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

var assemblySearches = Searches{Rank: rankAVX2, Sift: siftAVX2, Bend: bendAVX2, GapAhead: gapAheadAssembly}

// Prefetch asks for the cache lines of an element and of three more, each step elements after the last.
// They need not exist.
func Prefetch[T any](first *T, step int) {
	prefetch(unsafe.Pointer(first), step*int(unsafe.Sizeof(*first)))
}

//go:noescape
func prefetch(first unsafe.Pointer, stride int)

//go:noescape
func siftAssembly(view *record.View, walkers *record.Walker)

//go:noescape
func bendAssembly(view *record.View, walkers *record.Walker)

//go:noescape
func gapAheadAssembly(view *record.View) float64

//go:noescape
func rankAssembly(ranking, points unsafe.Pointer)

func siftAVX2(v *record.View, walkers []record.Walker) {
	siftAssembly(v, &walkers[:len(walkers)+record.Width][0]) // which checks the spare capacity
}

// bendAVX2 points the idle lanes at the first walker: they hold indices left over from other lists.
func bendAVX2(v *record.View, walkers []record.Walker) {
	*(*[record.Width]int64)(v.Index[v.Count:]) = [record.Width]int64{}
	bendAssembly(v, &walkers[0])
}

func rankAVX2(r *record.Ranking, points []geom.Vec) {
	rankAssembly(unsafe.Pointer(r), unsafe.Pointer(&points[0]))
}
