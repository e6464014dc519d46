package physics

import (
	"github.com/jostle/jostle/internal/buffer"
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
		sensor, visitor := shapeIndex(readKnown(&in, s.knownShapes)), shapeIndex(readKnown(&in, s.knownShapes))
		if !in.OK() {
			break
		}
		overlaps[i] = overlapOf(sensor, visitor)
		in.Require(sensor != visitor && (s.shapes[sensor].outline.count == 0 || s.traitsOf(sensor).sensor), "an overlap has no sensor")
		in.Require(i == 0 || overlaps[i-1] < overlaps[i], "the overlaps are out of order")
	}
	s.sensors.overlaps = overlaps
	return in.Close()
}

// saveUnsensed lists the shapes whose overlaps the next step must find again. To search for others too
// would give the same overlaps, except in a heap.
func (w *World) saveUnsensed(out *wire.Writer) {
	left := len(w.sensors.changed)
	out.Len(left)
	for index := 0; left > 0; index++ {
		if w.sensors.listed[index] {
			out.U32(uint32(index))
			left--
		}
	}
}

// loadUnsensed falls back on listing every sensor.
func (s *staging) loadUnsensed(layout *wire.Reader, hasLayout bool) {
	changed := s.sensors.changed[:0]
	if hasLayout {
		for i := range layout.Count(4) {
			changed = append(changed, shapeIndex(layout.Index(len(s.shapes))))
			layout.Require(i == 0 || changed[i-1] < changed[i], "the changed shapes are out of order")
		}
	} else {
		for index := range shapeIndex(len(s.shapes)) {
			if s.isLiveSensor(index) {
				changed = append(changed, index)
			}
		}
	}
	s.sensors.changed = changed
}
