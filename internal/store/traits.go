package store

import (
	"github.com/jostle/jostle/geom"
	"github.com/jostle/jostle/internal/check"
)

// Material is physics.Material, which documents it.
type Material struct {
	Density, Friction, Restitution, RollingResistance, ConveyorSpeed float64
}

// Check finds the first value that is out of range.
func (m *Material) Check(k *check.Values) {
	k.ZeroOrPositive("density", m.Density)
	k.NotNegative("friction", m.Friction)
	k.Between("restitution", m.Restitution, 0, 1)
	k.NotNegative("rolling resistance", m.RollingResistance)
	k.Number("conveyor speed", m.ConveyorSpeed)
}

// Traits are all that a shape has apart from geometry and user data.
type Traits struct {
	Material
	Filter      Filter
	OneWay      geom.Vec // in the body's frame: the unit direction of the side that is solid, or zero
	Sensor      bool
	ReportsHits bool
	Hooked      bool // it asks for the contact hook. A snapshot holds this apart from the rest
}

// withoutNegativeZeros makes equal traits identical, so that sharing them can never change a result.
func (t Traits) withoutNegativeZeros() Traits {
	for _, x := range [...]*float64{
		&t.Density, &t.Friction, &t.Restitution, &t.RollingResistance, &t.ConveyorSpeed, &t.OneWay.X, &t.OneWay.Y,
	} {
		*x += 0
	}
	return t
}

// isPlain reports whether a disc with these traits needs nothing beyond the disc kernels.
func (t *Traits) isPlain() bool {
	return t.RollingResistance == 0 && t.ConveyorSpeed == 0 && t.OneWay == geom.Vec{} && !t.Hooked
}
