package physics

import (
	"iter"
	"slices"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/internal/pool"
	"github.com/jostle/jostle/internal/store"
)

// sensors tracks what overlaps each sensor. A step tests again only the overlaps of shapes that are
// awake or were changed, so sensors far from both cost nothing.
type sensors struct {
	overlaps []overlap // ascending, as of the last step. All else but changed follows from the world

	count int
	cuts  int             // heaped shapes that left out overlaps in the last step
	tree  broadphase.Tree // of the sensors that are enabled
	log   store.Log       // the shapes that have changed since the last step; it runs while there are sensors

	// Scratch.
	began, ended  []overlap
	proxyOf       []int32 // by shape, for the awake sensors
	chunks        []sightings
	all           sightings
	cluster       *broadphase.Cluster // made when first needed
	period        Vec                 // of the cluster
	job, linksJob pool.Job
}

// overlap holds a sensor's index in its high half and a visitor's in its low.
type overlap uint64

func overlapOf(sensor, visitor store.ShapeIndex) overlap {
	return overlap(sensor)<<32 | overlap(visitor)
}

func (o overlap) sensor() store.ShapeIndex  { return store.ShapeIndex(o >> 32) }
func (o overlap) visitor() store.ShapeIndex { return store.ShapeIndex(uint32(o)) }

// SensorOverlaps returns the shapes that overlapped a sensor at the end of the last step, and are
// still alive, in the order of Index. Bodies may be changed or removed while it runs.
func (w *World) SensorOverlaps(sensor Shape) iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		if !w.store.ShapeHandles.Alive(sensor.handle) {
			return
		}
		for index := range w.visitorsOf(store.ShapeIndex(sensor.Index())) {
			if visitor := w.shapeHandle(index); w.store.ShapeHandles.Alive(visitor.handle) && !yield(visitor) {
				return
			}
		}
	}
}

// visitorsOf yields the shapes that overlapped a sensor at the end of the last step, ascending.
func (w *World) visitorsOf(sensor store.ShapeIndex) iter.Seq[store.ShapeIndex] {
	return func(yield func(store.ShapeIndex) bool) {
		s := &w.sensors
		i, _ := slices.BinarySearch(s.overlaps, overlapOf(sensor, 0))
		for ; i < len(s.overlaps) && s.overlaps[i].sensor() == sensor && yield(s.overlaps[i].visitor()); i++ {
		}
	}
}

// sensorAdded is for a sensor that has just been attached.
func (w *World) sensorAdded(index store.ShapeIndex) {
	if w.sensors.count++; !w.sensors.log.Running() {
		w.sensors.log.Restart()
	}
	w.sensors.log.Add(index)
}

// sensorRemoved is for a sensor that is about to be detached.
func (w *World) sensorRemoved(index store.ShapeIndex) {
	if w.sensors.count--; w.sensors.count == 0 {
		w.sensors.log.Stop()
	}
	w.sensors.tree.Remove(int(index))
}

// sensorCuts returns the number of heaped shapes that left out overlaps in the last step.
func (w *World) sensorCuts() int { return w.sensors.cuts }

// isSettled reports whether a shape is as it was when its overlaps were last tested.
func (w *World) isSettled(index store.ShapeIndex) bool {
	s := &w.store.Shapes[index]
	return s.Exists() && w.store.Bodies[s.Body].IsFixed() && !w.sensors.log.Has(index)
}

// updateSensors finds the overlaps as a step ends, and returns those that began and ended in it. A shape that
// crossed a sensor is in both lists.
func (w *World) updateSensors() (began, ended []overlap) {
	s := &w.sensors
	if s.cuts = 0; s.count == 0 && len(s.overlaps) == 0 {
		return nil, nil
	}
	s.all.reset()
	for _, o := range s.overlaps {
		if w.isSettled(o.sensor()) && w.isSettled(o.visitor()) {
			s.all.inside = append(s.all.inside, o)
		}
	}
	kept := len(s.all.inside)
	if s.count > 0 {
		w.findOverlaps()
		s.log.Restart()
	}
	if len(s.all.inside) > kept {
		slices.Sort(s.all.inside)
		s.all.inside = slices.Compact(s.all.inside)
	}
	w.compareOverlaps()
	s.overlaps, s.all.inside = s.all.inside, s.overlaps
	return s.began, s.ended
}

// compareOverlaps compares the new overlaps with the old.
func (w *World) compareOverlaps() {
	s := &w.sensors
	s.began, s.ended = s.began[:0], s.ended[:0]
	for before, now := s.overlaps, s.all.inside; len(before)+len(now) > 0; {
		switch {
		case len(now) == 0 || len(before) > 0 && before[0] < now[0]:
			s.ended, before = append(s.ended, before[0]), before[1:]
		case len(before) == 0 || now[0] < before[0]:
			s.began, now = append(s.began, now[0]), now[1:]
		default:
			before, now = before[1:], now[1:]
		}
	}
	slices.Sort(s.all.crossed)
	for _, o := range slices.Compact(s.all.crossed) {
		_, was := slices.BinarySearch(s.overlaps, o)
		if _, is := slices.BinarySearch(s.all.inside, o); !was && !is {
			s.began, s.ended = append(s.began, o), append(s.ended, o)
		}
	}
}
