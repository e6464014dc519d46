package physics

import (
	"iter"

	"github.com/jostle/jostle/internal/store"
)

// SensorOverlaps returns the shapes that overlapped a sensor at the end of the last step, and are
// still alive, in the order of Index. Bodies may be changed or removed while it runs.
func (w *World) SensorOverlaps(sensor Shape) iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		if !w.store.ShapeHandles.Alive(sensor.handle) {
			return
		}
		for index := range w.sensors.VisitorsOf(store.ShapeIndex(sensor.Index())) {
			if visitor := w.shapeHandle(index); w.store.ShapeHandles.Alive(visitor.handle) && !yield(visitor) {
				return
			}
		}
	}
}
