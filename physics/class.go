package physics

import (
	"cmp"

	"github.com/jostle/jostle/internal/record"
)

// The roles of shapes. With its filter and its body, a shape's role decides what it can push or sense.
const (
	dynamicRole   record.Roles = 1 << iota // awake
	kinematicRole                          // awake
	sleeperRole                            // dynamic and asleep
	dormantRole                            // kinematic and asleep
	staticRole
	sensorRole // on a body that is not static
	staticSensorRole

	wakeableRole // besides its own, for any shape of a sleeper

	sensorRoles = sensorRole | staticSensorRole
	solidRoles  = dynamicRole | kinematicRole | sleeperRole | dormantRole | staticRole
)

// classOf returns the class of a shape, which meets all that it can push, wake, sense or be sensed by.
func (w *World) classOf(index shapeIndex) record.Class {
	owner, t := w.shapes[index].body, w.traitsOf(index)
	c := record.Class{
		Layers: cmp.Or(t.filter.Layers, 1), Ignore: t.filter.Ignore, Group: t.filter.Group, Bonded: t.filter.Group > 0, Owner: owner,
	}
	b := &w.bodies[owner]
	switch {
	case t.sensor && b.kind == Static:
		c.Is, c.Seeks = staticSensorRole, solidRoles&^staticRole
	case t.sensor:
		c.Is, c.Seeks = sensorRole, solidRoles
	case b.kind == Static:
		c.Is, c.Seeks = staticRole, dynamicRole|sensorRole
	case b.isSleeper():
		c.Is, c.Seeks = sleeperRole, dynamicRole|kinematicRole|sensorRoles
	case b.flags&asleep != 0:
		c.Is, c.Seeks = dormantRole, dynamicRole|sensorRoles
	case b.kind == Kinematic:
		c.Is, c.Seeks = kinematicRole, dynamicRole|sleeperRole|sensorRoles
	default:
		c.Is, c.Seeks = dynamicRole, solidRoles|sensorRoles
	}
	if b.isSleeper() {
		c.Is |= wakeableRole
	}
	return c
}

// solidClass meets only what a shape can push or wake.
func (w *World) solidClass(index shapeIndex) record.Class {
	c := w.classOf(index)
	if c.Seeks &= solidRoles; c.Is&sensorRoles != 0 {
		c.Seeks = 0
	}
	return c
}

// sensingClass meets only what a shape can sense or be sensed by.
func (w *World) sensingClass(index shapeIndex) record.Class {
	c := w.classOf(index)
	if c.Is&sensorRoles == 0 {
		c.Seeks &= sensorRoles
	}
	return c
}

// fileFixed enters a shape in the tree of those that do not move.
func (w *World) fileFixed(index shapeIndex) {
	w.fixed.SetClassed(int(index), w.fixedBounds(index), w.classOf(index))
}
