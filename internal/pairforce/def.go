package pairforce

import (
	"fmt"
	"math"
	"slices"

	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/tuning"
)

// Kind is the form of a force's law.
type Kind uint8

// The kinds. Snapshots hold these numbers.
const (
	Cohesion Kind = iota
	SoftRepulsion
	LennardJones
	Table
)

// Limits on input.
const (
	MaxForces  = 64 // so that a set of forces is one word
	MaxEntries = 1 << 16
)

// Def is any of the types of physics.PairForceDef, which document it.
type Def struct {
	Kind         Kind
	ByGap        bool
	Layers, With uint64 // 0 means all
	MaxStep      float64

	Strength float64   // cohesion's force, a repulsion's stiffness, or ε
	Length   float64   // σ, or where a table starts
	Range    float64   // from which the force is zero
	Forces   []float64 // a table's entries
}

// Check finds the first value that is out of range, in a world with the given periods. It uses the public types' names.
func (d *Def) Check(period geom.Vec) error {
	var k check.Values
	positive := func(field string, value float64) { k.Between(field, value, tuning.MinValue, tuning.MaxValue) }
	rangeField := [...]string{"Cohesion.Range", "SoftRepulsion.Range", "LennardJones.Cutoff", "ForceTable.To"}[d.Kind]
	switch d.Kind {
	case Cohesion:
		k.NotNegative("Cohesion.Force", d.Strength)
		positive(rangeField, d.Range)
	case SoftRepulsion:
		positive("SoftRepulsion.Stiffness", d.Strength)
		k.NotNegative(rangeField, d.Range)
	case LennardJones:
		positive("LennardJones.Epsilon", d.Strength)
		positive("LennardJones.Sigma", d.Length)
		k.Between(rangeField, d.Range, d.Length, tuning.MaxValue)
	case Table:
		d.checkTable(&k)
	}
	k.ZeroOrPositive("PairScope.MaxStep", d.MaxStep)
	for _, p := range [...]float64{period.X, period.Y} {
		if p != 0 && d.Range > p/2 {
			k.Fail(rangeField, fmt.Sprint(d.Range), fmt.Sprintf("at most %v, half the world's period", p/2))
		}
	}
	return k.Err
}

func (d *Def) checkTable(k *check.Values) {
	if k.Number("ForceTable.From", d.Length); !d.ByGap {
		k.NotNegative("ForceTable.From", d.Length)
	}
	if k.Number("ForceTable.To", d.Range); d.Range-d.Length < tuning.MinValue {
		k.Fail("ForceTable.To", fmt.Sprint(d.Range), fmt.Sprintf("more than From, which is %v", d.Length))
	}
	k.Between("the length of ForceTable.Forces", float64(len(d.Forces)), 2, MaxEntries)
	if i := slices.IndexFunc(d.Forces, func(f float64) bool { return !(math.Abs(f) <= tuning.MaxValue) }); i >= 0 {
		k.Number(check.Element("ForceTable.Forces", i), d.Forces[i])
	}
}

// Equal reports whether two definitions are the same.
func (d *Def) Equal(e *Def) bool {
	return d.Kind == e.Kind && d.ByGap == e.ByGap && d.Layers == e.Layers && d.With == e.With && d.MaxStep == e.MaxStep &&
		d.Strength == e.Strength && d.Length == e.Length && d.Range == e.Range && slices.Equal(d.Forces, e.Forces)
}
