package sensor

import (
	"github.com/jostle/jostle/internal/store"
)

// Overlap is a sensor and a visitor. The sensor's index is in the high half, so overlaps sort by sensor.
type Overlap uint64

func overlapOf(sensor, visitor store.ShapeIndex) Overlap {
	return Overlap(sensor)<<32 | Overlap(visitor)
}

// Sensor returns the sensor.
func (o Overlap) Sensor() store.ShapeIndex { return store.ShapeIndex(o >> 32) }

// Visitor returns the shape that overlaps the sensor.
func (o Overlap) Visitor() store.ShapeIndex { return store.ShapeIndex(uint32(o)) }
