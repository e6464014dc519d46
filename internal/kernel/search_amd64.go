//go:build !purego

package kernel

import (
	"unsafe"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// Searches returns the searches that go with a set.
func (s *Set) Searches() Searches {
	if s.Name != "avx2" {
		return portableSearches()
	}
	return Searches{Rank: rankAVX2}
}

//go:noescape
func rankAssembly(ranking, points unsafe.Pointer)

func rankAVX2(r *record.Ranking, points []geom.Vec) {
	rankAssembly(unsafe.Pointer(r), unsafe.Pointer(&points[0]))
}
