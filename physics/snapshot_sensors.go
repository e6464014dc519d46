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
