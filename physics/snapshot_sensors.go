package physics

import (
	"github.com/jostle/jostle/internal/buffer"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/wire"
)

func (w *World) saveSensors(out *wire.Writer) {
	out.Section("SENS")
	out.Len(len(w.sensors.overlaps))
	for _, o := range w.sensors.overlaps {
		out.U32(uint32(o.sensor()))
		out.U32(uint32(o.visitor()))
	}
}

func (s *staging) loadSensors(in wire.Reader) error {
	overlaps := buffer.Sized(s.sensors.overlaps, in.Count(8))
	for i := range overlaps {
		sensor, visitor := s.store.ReadShape(&in), s.store.ReadShape(&in)
		if !in.OK() {
			break
		}
		overlaps[i] = overlapOf(sensor, visitor)
		in.Require(sensor != visitor && (!s.store.Shapes[sensor].Exists() || s.store.TraitsOf(sensor).Sensor), "an overlap has no sensor")
		in.Require(i == 0 || overlaps[i-1] < overlaps[i], "the overlaps are out of order")
	}
	s.sensors.overlaps = overlaps
	return in.Close()
}

// saveUnsensed lists the shapes whose overlaps the next step must find again. To search for others too
// would give the same overlaps, except in a heap.
func (w *World) saveUnsensed(out *wire.Writer) {
	place, count := out.BeginCount(), 0
	for index, left := store.ShapeIndex(0), len(w.sensors.log.Shapes()); left > 0; index++ {
		if w.sensors.log.Has(index) {
			if left--; w.store.Shapes[index].Exists() {
				out.U32(uint32(index))
				count++
			}
		}
	}
	out.EndCount(place, count)
}

// loadUnsensed falls back on listing every sensor.
func (s *staging) loadUnsensed(layout *wire.Reader, hasLayout bool) {
	log := &s.sensors.log
	if log.Restart(); !hasLayout {
		for index := range store.ShapeIndex(len(s.store.Shapes)) {
			if s.store.IsSensor(index) {
				log.Add(index)
			}
		}
		return
	}
	last := store.NoShape
	for range layout.Count(4) {
		index := store.ShapeIndex(layout.Index(len(s.store.Shapes)))
		if layout.Require(last < index, "the changed shapes are out of order") {
			log.Add(index)
		}
		last = index
	}
}

// adoptSensors takes the state of a tracker that has loaded a snapshot, and works out the rest from the store.
func (w *World) adoptSensors(loaded *World) {
	s := &w.sensors
	buffer.Swap(&s.overlaps, &loaded.sensors.overlaps)
	s.tree.Clear()
	s.count = 0
	for index := range store.ShapeIndex(len(w.store.Shapes)) {
		if w.store.IsSensor(index) {
			if s.count++; w.store.IsPresent(index) {
				w.fileSensor(index, w.store.FixedBounds(index))
			}
		}
	}
	if s.log.Stop(); s.count > 0 {
		s.log.Restart()
	}
	for _, index := range loaded.sensors.log.Shapes() {
		s.log.Add(index)
	}
}
