package fluid

import (
	"cmp"
	"slices"

	"github.com/jostle/jostle/internal/compare"
	"github.com/jostle/jostle/physics"
)

// Diff is [physics.Diff] for two fluids and their worlds. The first particles that differ, in the order of their IDs, follow
// what differs in the worlds. It returns nothing exactly if the fluids' snapshots are equal.
func Diff(a, b *Fluid, limit int) []physics.Difference {
	differences := physics.Diff(a.world, b.world, limit)
	r := &compare.Report[physics.Body]{Limit: limit}
	compare.Values(r, "fluid", a.settingsToCompare(), b.settingsToCompare())
	compare.Each(r, "particle %v", particlesToCompare(a.Particles()), particlesToCompare(b.Particles()))
	compare.Each(r, "emitter %v of the fluid", compare.Listed(a.Emitters()), compare.Listed(b.Emitters()))
	compare.Each(r, "sink %v of the fluid", compare.Listed(a.Sinks()), compare.Listed(b.Sinks()))
	if len(differences)+len(r.Lines) == 0 {
		compare.Sections(r, "fluid", snapshotFormat(), a.AppendSnapshot(nil), b.AppendSnapshot(nil), map[string]string{
			"LIQD": "rate of substeps", "PART": "order and history of particles", "OUTL": "progress of emitters and sinks", "REST": "sleep",
		})
	}
	for _, line := range r.Lines {
		differences = append(differences, physics.Difference(line))
	}
	return differences
}

// The names of the fields of the structs below are those of a physics.Difference.

type comparedSettings struct {
	Spacing   float64
	Liquids   []LiquidDef
	Particles int
}

func (f *Fluid) settingsToCompare() comparedSettings {
	return comparedSettings{f.Spacing(), f.liquids, f.Len()}
}

type comparedParticle struct {
	Liquid             Liquid
	Position, Velocity Vec
	Pressure           float64
}

func particlesToCompare(p Particles) compare.Side[ID, comparedParticle] {
	rows := make([]int, len(p.ID))
	for i := range rows {
		rows[i] = i
	}
	slices.SortFunc(rows, func(i, j int) int { return cmp.Compare(p.ID[i], p.ID[j]) })
	return compare.Side[ID, comparedParticle]{
		Keys: func(yield func(ID) bool) {
			for i := 0; i < len(rows) && yield(p.ID[rows[i]]); i++ {
			}
		},
		Get: func(id ID) (comparedParticle, bool) {
			at, found := slices.BinarySearchFunc(rows, id, func(i int, id ID) int { return cmp.Compare(p.ID[i], id) })
			if !found {
				return comparedParticle{}, false
			}
			i := rows[at]
			return comparedParticle{p.Liquid[i], Vec{X: p.X[i], Y: p.Y[i]}, Vec{X: p.VX[i], Y: p.VY[i]}, p.Pressure[i]}, true
		},
	}
}
