package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jostle/jostle/internal/pairforce"
)

// PairForceDef describes a pair force: a [Cohesion], [SoftRepulsion], [LennardJones] or [ForceTable].
type PairForceDef interface{ pairForce() pairforce.Def }

// PairScope says which circles a pair force acts between. The zero PairScope means all.
//
// Pair forces take no notice of whether two shapes collide. For particles that only the force keeps apart, give them
// a negative [Filter.Group].
type PairScope struct {
	// One circle of a pair must be on some of Layers, and the other on some of With. Zero means every layer.
	Layers, With uint64

	// MaxStep is the longest time between evaluations of the force, in seconds. The default follows from its
	// stiffness and the lightest awake body that feels it.
	MaxStep float64
}

// Cohesion draws circles together, as a bridge of liquid does wet grains. It has its full Force while they touch, which is
// therefore the pull that parts them, and falls linearly to zero at a gap of Range.
type Cohesion struct {
	PairScope
	Force float64
	Range float64 // a gap between surfaces; a tenth of a radius is usual
}

// SoftRepulsion is a spring that pushes circles apart with Stiffness times (Range - gap), while their gap is under Range.
// With no Range it acts only on overlaps, as between the bubbles of a foam.
type SoftRepulsion struct {
	PairScope
	Stiffness float64
	Range     float64
}

// LennardJones is the force of the potential 4 Epsilon ((Sigma/r)¹² - (Sigma/r)⁶), where r is the distance between
// centres. The potential is shifted to be zero at Cutoff. Within 0.6 Sigma the force grows no further.
type LennardJones struct {
	PairScope
	Epsilon, Sigma float64
	Cutoff         float64 // a distance; the default is 2.5 Sigma
}

// ForceTable is a force of your own. Forces holds its values at even spaces from From to To, and a positive one repels.
// It is linear between them, keeps its first value below From, and is zero from To on.
type ForceTable struct {
	PairScope
	From, To float64
	Forces   []float64 // at least two; the world keeps a copy
	ByGap    bool      // From and To are gaps between surfaces, and not distances between centres
}

const defaultCutoffSigmas = 2.5

func (s PairScope) def(kind pairforce.Kind, byGap bool, strength, length, reach float64) pairforce.Def {
	return pairforce.Def{
		Kind: kind, ByGap: byGap, Layers: s.Layers, With: s.With, MaxStep: s.MaxStep, Strength: strength, Length: length, Range: reach,
	}
}

func (c Cohesion) pairForce() pairforce.Def {
	return c.def(pairforce.Cohesion, true, c.Force, 0, c.Range)
}

func (r SoftRepulsion) pairForce() pairforce.Def {
	return r.def(pairforce.SoftRepulsion, true, r.Stiffness, 0, r.Range)
}

func (l LennardJones) pairForce() pairforce.Def {
	return l.def(pairforce.LennardJones, false, l.Epsilon, l.Sigma, cmp.Or(l.Cutoff, defaultCutoffSigmas*l.Sigma))
}

func (t ForceTable) pairForce() pairforce.Def {
	def := t.def(pairforce.Table, t.ByGap, 0, t.From, t.To)
	def.Forces = t.Forces
	return def
}

// checkedPairForce returns a definition as the engine takes it.
func (w *World) checkedPairForce(def PairForceDef) (pairforce.Def, error) {
	switch def.(type) {
	case Cohesion, SoftRepulsion, LennardJones, ForceTable:
		inner := def.pairForce()
		return inner, inner.Check(w.store.Period)
	}
	return pairforce.Def{}, fmt.Errorf("physics: %w: the PairForceDef is %T, want a Cohesion, SoftRepulsion, LennardJones or ForceTable", ErrInvalid, def)
}

func outerPairForce(d *pairforce.Def) PairForceDef {
	scope := PairScope{Layers: d.Layers, With: d.With, MaxStep: d.MaxStep}
	switch d.Kind {
	case pairforce.Cohesion:
		return Cohesion{scope, d.Strength, d.Range}
	case pairforce.SoftRepulsion:
		return SoftRepulsion{scope, d.Strength, d.Range}
	case pairforce.LennardJones:
		return LennardJones{scope, d.Strength, d.Length, d.Range}
	default:
		return ForceTable{scope, d.Length, d.Range, slices.Clone(d.Forces), d.ByGap}
	}
}
