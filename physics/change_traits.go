package physics

import (
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/store"
)

// SetMaterial changes what a shape is made of, and brings its body's mass up to date.
func (w *World) SetMaterial(s Shape, material Material) error {
	return w.changeSubstance(s, func(t store.Traits) store.Traits { t.Material = store.Material(material); return t })
}

// SetDensity changes [Material.Density], and brings the body's mass up to date.
func (w *World) SetDensity(s Shape, density float64) error {
	return w.changeSubstance(s, func(t store.Traits) store.Traits { t.Density = density; return t })
}

// SetSensor makes a shape a sensor, or solid again, and brings its body's mass up to date. The next step ends the
// touches or overlaps that it had.
func (w *World) SetSensor(s Shape, on bool) error {
	w.observation.redrawn++
	return w.changeSubstance(s, func(t store.Traits) store.Traits { t.Sensor = on; return t })
}

// SetFriction changes [Material.Friction].
func (w *World) SetFriction(s Shape, friction float64) error {
	return w.changeSurface(s, nil, func(t store.Traits) store.Traits { t.Friction = friction; return t })
}

// SetRestitution changes [Material.Restitution].
func (w *World) SetRestitution(s Shape, restitution float64) error {
	return w.changeSurface(s, nil, func(t store.Traits) store.Traits { t.Restitution = restitution; return t })
}

// SetRollingResistance changes [Material.RollingResistance].
func (w *World) SetRollingResistance(s Shape, resistance float64) error {
	return w.changeSurface(s, nil, func(t store.Traits) store.Traits { t.RollingResistance = resistance; return t })
}

// SetConveyorSpeed changes [Material.ConveyorSpeed].
func (w *World) SetConveyorSpeed(s Shape, speed float64) error {
	return w.changeSurface(s, nil, func(t store.Traits) store.Traits { t.ConveyorSpeed = speed; return t })
}

// SetFilter changes what a shape collides with.
func (w *World) SetFilter(s Shape, filter Filter) error {
	var k check.Values
	filter.checkLasting(&k)
	return w.changeSurface(s, k.Err, func(t store.Traits) store.Traits { t.Filter = *filter.inner(); return t })
}

// SetOneWay changes the direction of [ShapeDef.OneWay]. Zero makes the shape solid from every side.
func (w *World) SetOneWay(s Shape, up Vec) error {
	var def ShapeDef
	if up != (Vec{}) {
		def = def.OneWay(up)
	}
	return w.changeSurface(s, def.err, func(t store.Traits) store.Traits { t.OneWay = def.traits.OneWay; return t })
}

// SetHooked turns [ShapeDef.WithContactHook] on or off.
func (w *World) SetHooked(s Shape, on bool) error {
	return w.changeSurface(s, nil, func(t store.Traits) store.Traits { t.Hooked = on; return t })
}

// SetHitEvents turns [ShapeDef.WithHitEvents] on or off. It wakes nothing.
func (w *World) SetHitEvents(s Shape, on bool) error {
	index, t, err := w.changedTraits(s, nil, func(t store.Traits) store.Traits { t.ReportsHits = on; return t })
	if err == nil && t != *w.store.TraitsOf(index) {
		w.store.SetTraits(index, t)
	}
	return err
}

// SetShapeUserData changes the number attached to a shape.
func (w *World) SetShapeUserData(s Shape, data uint64) error {
	index, err := w.findShape(s)
	if err == nil {
		w.store.Shapes[index].UserData = data
	}
	return err
}

// changedTraits returns the traits that a change would give a shape, once checked. Fault is that of the call's values.
func (w *World) changedTraits(s Shape, fault error, change func(store.Traits) store.Traits) (store.ShapeIndex, store.Traits, error) {
	index, err := w.findShape(s)
	if err != nil {
		return index, store.Traits{}, err
	}
	t, k := change(*w.store.TraitsOf(index)), check.Values{Err: fault}
	t.Check(&k)
	return index, t, k.Err
}

// changeSurface makes a change that has no bearing on mass.
func (w *World) changeSurface(s Shape, fault error, change func(store.Traits) store.Traits) error {
	index, t, err := w.changedTraits(s, fault, change)
	if err == nil {
		w.setTraits(index, t)
	}
	return err
}

// changeSubstance makes a change that may alter the body's mass.
func (w *World) changeSubstance(s Shape, change func(store.Traits) store.Traits) error {
	index, t, err := w.changedTraits(s, nil, change)
	if err != nil || t == *w.store.TraitsOf(index) {
		return err
	}
	owner := w.store.Shapes[index].Body
	mass, err := w.massAfterChange(owner, index, ShapeDef{convex: w.store.Convex(&w.store.Shapes[index]), traits: t})
	if err == nil {
		w.setTraits(index, t)
		w.reshaped(owner, mass)
	}
	return err
}

// setTraits gives a shape new traits, if they differ, and wakes all that they may concern.
func (w *World) setTraits(index store.ShapeIndex, t store.Traits) {
	old := *w.store.TraitsOf(index)
	if t == old {
		return
	}
	if t.Sensor && !old.Sensor {
		w.sleepers.WakeNear(index) // which does nothing for a sensor
		w.sensors.Added(index)
	} else if old.Sensor && !t.Sensor {
		w.sensors.Removed(index)
	}
	w.store.SetTraits(index, t)
	w.sleepers.Wake(w.store.Shapes[index].Body)
	w.sleepers.WakeNear(index)
}
