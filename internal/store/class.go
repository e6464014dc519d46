package store

import (
	"github.com/jostle/jostle/internal/record"
)

// The roles of shapes. With its filter and its body, a shape's role decides what it can push or sense.
const (
	dynamicRole           record.Roles = 1 << iota // awake
	kinematicRole                                  // awake
	SleeperRole                                    // dynamic and asleep
	sleepingKinematicRole                          // kinematic and asleep
	staticRole
	sensorRole // on a body that is not static
	staticSensorRole

	WakeableRole // besides its own, for any shape of a sleeper

	SensorRoles = sensorRole | staticSensorRole
	SolidRoles  = dynamicRole | kinematicRole | SleeperRole | sleepingKinematicRole | staticRole
)

// ClassOf returns the class of a shape, which meets all that it can push, wake, sense or be sensed by.
func (st *Store) ClassOf(index ShapeIndex) record.Class {
	owner, t := st.Shapes[index].Body, st.TraitsOf(index)
	c := record.Class{
		Layers: max(t.Filter.Layers, 1), Ignore: t.Filter.Ignore, Group: t.Filter.Group, Bonded: t.Filter.Group > 0, Owner: owner,
	}
	b := &st.Bodies[owner]
	switch {
	case t.Sensor && b.Kind == Static:
		c.Is, c.Seeks = staticSensorRole, SolidRoles&^staticRole
	case t.Sensor:
		c.Is, c.Seeks = sensorRole, SolidRoles
	case b.Kind == Static:
		c.Is, c.Seeks = staticRole, dynamicRole|sensorRole
	case b.IsSleeper():
		c.Is, c.Seeks = SleeperRole, dynamicRole|kinematicRole|SensorRoles
	case b.Flags&Asleep != 0:
		c.Is, c.Seeks = sleepingKinematicRole, dynamicRole|SensorRoles
	case b.Kind == Kinematic:
		c.Is, c.Seeks = kinematicRole, dynamicRole|SleeperRole|SensorRoles
	default:
		c.Is, c.Seeks = dynamicRole, SolidRoles|SensorRoles
	}
	if b.IsSleeper() {
		c.Is |= WakeableRole
	}
	return c
}

// SolidClass meets only what a shape can push or wake.
func (st *Store) SolidClass(index ShapeIndex) record.Class {
	c := st.ClassOf(index)
	if c.Seeks &= SolidRoles; c.Is&SensorRoles != 0 {
		c.Seeks = 0
	}
	return c
}

// SensingClass meets only what a shape can sense or be sensed by.
func (st *Store) SensingClass(index ShapeIndex) record.Class {
	c := st.ClassOf(index)
	if c.Is&SensorRoles == 0 {
		c.Seeks &= SensorRoles
	}
	return c
}
