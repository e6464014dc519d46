//go:build !amd64 || purego

package kernel

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/record"
)

// This build has only the portable Set, whose Grid calls none of these.
const noAssembly = "kernel: no assembly in this build"

func surveyAssembly(*geom.AABB, int, *record.Survey) int { panic(noAssembly) }

func fitAssembly(_, _ *geom.AABB, _ int, _ float64) int { panic(noAssembly) }

func locateAssembly(*geom.AABB, *record.GridEntry, *uint32, int, int, *record.GridLevel) int {
	panic(noAssembly)
}

func scanAssembly(*record.Scan, int, int) int { panic(noAssembly) }

func weedAssembly(*geom.AABB, *record.Pair, int) int { panic(noAssembly) }

func meetAssembly(*geom.AABB, int, *geom.AABB) uint64 { panic(noAssembly) }
