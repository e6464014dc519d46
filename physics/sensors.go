package physics

import (
	"iter"
	"slices"

	"github.com/jostle/jostle/broadphase"
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/pool"
)

// sensors tracks what overlaps each sensor. A step tests again only the overlaps of shapes that are
// awake or were changed, so sensors far from both cost nothing.
type sensors struct {
	overlaps []overlap // ascending, as of the last step. All else but changed follows from the world

	count   int
	cuts    int             // heaped shapes that left out overlaps in the last step
	tree    broadphase.Tree // of the sensors that are enabled
	changed []shapeIndex    // since the last step
	listed  []bool          // by shape: it is in changed

	// Scratch.
	proxyOf       []int32 // by shape, for the awake sensors
	chunks        []sightings
	all           sightings
	cluster       *broadphase.Cluster // made when first needed
	period        Vec                 // of the cluster
	job, linksJob pool.Job
}

// overlap holds a sensor's index in its high half and a visitor's in its low.
type overlap uint64

func overlapOf(sensor, visitor shapeIndex) overlap { return overlap(sensor)<<32 | overlap(visitor) }

func (o overlap) sensor() shapeIndex  { return shapeIndex(o >> 32) }
func (o overlap) visitor() shapeIndex { return shapeIndex(uint32(o)) }

// SensorOverlaps returns the shapes that overlapped a sensor at the end of the last step, and are
// still alive, in the order of Index. Bodies may be changed or removed while it runs.
func (w *World) SensorOverlaps(sensor Shape) iter.Seq[Shape] {
	return func(yield func(Shape) bool) {
		if !w.shapeHandles.Alive(sensor.handle) {
			return
		}
		s, index := &w.sensors, shapeIndex(sensor.Index())
		i, _ := slices.BinarySearch(s.overlaps, overlapOf(index, 0))
		for ; i < len(s.overlaps) && s.overlaps[i].sensor() == index; i++ {
			if visitor := w.shapeHandle(s.overlaps[i].visitor()); w.shapeHandles.Alive(visitor.handle) && !yield(visitor) {
				return
			}
		}
	}
}

func (w *World) sensorAdded(s shapeIndex) {
	w.sensors.count++
	w.senseAgain(s)
}

func (w *World) sensorRemoved(s shapeIndex) {
	w.sensors.count--
	w.sensors.tree.Remove(int(s))
}

// senseAgain is for a shape whose place, filter or presence has changed other than by moving.
func (w *World) senseAgain(index shapeIndex) {
	s := &w.sensors
	if s.count == 0 {
		return
	}
	if s.listed = buffer.Extended(s.listed, len(w.shapes)); !s.listed[index] {
		s.listed[index], s.changed = true, append(s.changed, index)
	}
}

// resetSensors works out the rest from the shapes, after they and the overlaps have been replaced.
func (w *World) resetSensors(changed []shapeIndex) {
	s := &w.sensors
	s.forgetChanges()
	for index := range s.listed { // it reaches as far as any sensor has
		s.tree.Remove(index)
	}
	s.count = 0
	for index := range shapeIndex(len(w.shapes)) {
		if w.isLiveSensor(index) {
			if s.count++; w.isPresent(index) {
				w.fileSensor(index, w.fixedBounds(index))
			}
		}
	}
	if s.count+len(changed) > 0 {
		s.listed = buffer.Extended(s.listed, len(w.shapes))
	}
	s.changed = append(s.changed, changed...)
	for _, index := range changed {
		s.listed[index] = true
	}
}

func (w *World) isLiveSensor(index shapeIndex) bool {
	return w.shapes[index].outline.count > 0 && w.traitsOf(index).sensor
}

func (s *sensors) forgetChanges() {
	for _, index := range s.changed {
		s.listed[index] = false
	}
	s.changed = s.changed[:0]
}

// isPresent reports whether a shape is neither removed nor disabled.
func (w *World) isPresent(index shapeIndex) bool {
	s := &w.shapes[index]
	return s.outline.count > 0 && w.bodies[s.body].flags&disabled == 0
}

// isSettled reports whether a shape is as it was when its overlaps were last tested.
func (w *World) isSettled(index shapeIndex) bool {
	s := &w.shapes[index]
	return s.outline.count > 0 && w.bodies[s.body].isFixed() && (int(index) >= len(w.sensors.listed) || !w.sensors.listed[index])
}

func (w *World) updateSensors() {
	s := &w.sensors
	if s.cuts = 0; s.count == 0 && len(s.overlaps) == 0 {
		return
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
	}
	s.forgetChanges()
	if len(s.all.inside) > kept {
		slices.Sort(s.all.inside)
		s.all.inside = slices.Compact(s.all.inside)
	}
	w.reportOverlaps()
	s.overlaps, s.all.inside = s.all.inside, s.overlaps
}

// reportOverlaps compares the new overlaps with the old.
func (w *World) reportOverlaps() {
	s, e := &w.sensors, &w.events
	touch := func(o overlap) Touch { return Touch{w.party(o.sensor()), w.party(o.visitor())} }
	for before, now := s.overlaps, s.all.inside; len(before)+len(now) > 0; {
		switch {
		case len(now) == 0 || len(before) > 0 && before[0] < now[0]:
			e.sensorEnded, before = append(e.sensorEnded, touch(before[0])), before[1:]
		case len(before) == 0 || now[0] < before[0]:
			e.sensorBegan, now = append(e.sensorBegan, touch(now[0])), now[1:]
		default:
			before, now = before[1:], now[1:]
		}
	}
	slices.Sort(s.all.crossed)
	for _, o := range slices.Compact(s.all.crossed) {
		_, was := slices.BinarySearch(s.overlaps, o)
		if _, is := slices.BinarySearch(s.all.inside, o); !was && !is {
			e.sensorBegan, e.sensorEnded = append(e.sensorBegan, touch(o)), append(e.sensorEnded, touch(o))
		}
	}
}
