package physics

import (
	"math"

	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/store"
)

// Material is what a shape is made of.
type Material struct {
	Density     float64 // mass per unit of area
	Friction    float64 // two shapes use their geometric mean
	Restitution float64 // from 0 to 1; two shapes use the larger

	// RollingResistance slows a rolling shape as a slope of this grade would. Two shapes use the
	// larger. It acts through a shape's radius, so sharp shapes have none.
	RollingResistance float64

	// ConveyorSpeed moves the surface clockwise round the shape (with y up: toward +x on top),
	// carrying along what friction holds to it.
	ConveyorSpeed float64
}

// WithDensity returns the shape with the given mass per unit of area.
func (s ShapeDef) WithDensity(density float64) ShapeDef {
	s.traits.Density = density
	return s
}

// WithFriction returns the shape with the given coefficient of friction.
func (s ShapeDef) WithFriction(friction float64) ShapeDef {
	s.traits.Friction = friction
	return s
}

// WithRestitution returns the shape with the given share of an impact's speed kept, from 0 to 1.
func (s ShapeDef) WithRestitution(restitution float64) ShapeDef {
	s.traits.Restitution = restitution
	return s
}

// WithRollingResistance returns the shape with the given [Material.RollingResistance].
func (s ShapeDef) WithRollingResistance(resistance float64) ShapeDef {
	s.traits.RollingResistance = resistance
	return s
}

// WithConveyorSpeed returns the shape with the given [Material.ConveyorSpeed].
func (s ShapeDef) WithConveyorSpeed(speed float64) ShapeDef {
	s.traits.ConveyorSpeed = speed
	return s
}

// WithFilter returns the shape with the given layers and group.
func (s ShapeDef) WithFilter(filter Filter) ShapeDef {
	k := check.Values{Err: s.err}
	filter.checkLasting(&k)
	s.traits.Filter, s.err = *filter.inner(), k.Err
	return s
}

// WithUserData returns the shape with a number of your own attached.
func (s ShapeDef) WithUserData(data uint64) ShapeDef {
	s.userData = data
	return s
}

// WithHitEvents returns a shape whose impacts are reported in [Events.Hits].
func (s ShapeDef) WithHitEvents() ShapeDef {
	s.traits.ReportsHits = true
	return s
}

// WithContactHook returns a shape whose contacts are put to the function of [World.SetContactHook].
func (s ShapeDef) WithContactHook() ShapeDef {
	s.traits.Hooked = true
	return s
}

// AsSensor returns a shape that pushes nothing, has no mass, and reports what overlaps it in
// [Events.SensorBegan] and [Events.SensorEnded].
func (s ShapeDef) AsSensor() ShapeDef {
	s.traits.Sensor = true
	return s
}

// OneWay returns a platform that is solid only to what comes from the side that up points to, in the
// body's frame; a later [ShapeDef.At] turns it with the shape.
// Anything else passes through, as does a body with [BodyDef.DropThrough].
func (s ShapeDef) OneWay(up Vec) ShapeDef {
	k := check.Values{Err: s.err}
	if k.Vec("a one-way direction", up); up.LenSq() == 0 {
		k.Fail("a one-way direction", "zero", "a direction")
	}
	if math.Abs(up.LenSq()-1) > 1e-14 { // so that a direction from ShapeInfo keeps its bits
		up = up.Unit()
	}
	s.traits.OneWay, s.err = up, k.Err
	return s
}

// ShapeInfo describes a live shape, apart from its geometry.
type ShapeInfo struct {
	Body      Body
	Material  Material
	Filter    Filter
	Sensor    bool
	HitEvents bool
	OneWay    Vec // zero for a shape that is solid from every side
	UserData  uint64
	Hooked    bool // see [ShapeDef.WithContactHook]
}

// ShapeInfo describes a shape, or returns false if the handle is stale.
func (w *World) ShapeInfo(s Shape) (ShapeInfo, bool) {
	if !w.store.ShapeHandles.Alive(s.handle) {
		return ShapeInfo{}, false
	}
	index := store.ShapeIndex(s.handle.Index)
	t := w.store.TraitsOf(index)
	return ShapeInfo{
		Body: w.bodyHandle(w.store.Shapes[index].Body), Material: Material(t.Material), Filter: outerFilter(t.Filter),
		Sensor: t.Sensor, HitEvents: t.ReportsHits, OneWay: t.OneWay, UserData: w.store.Shapes[index].UserData,
		Hooked: t.Hooked,
	}, true
}
