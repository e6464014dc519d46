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
		overlaps[i] = overlapOf(shapeIndex(in.Index(len(s.shapes))), shapeIndex(in.Index(len(s.shapes))))
		in.Require(i == 0 || overlaps[i-1] < overlaps[i], "the overlaps are out of order")
	}
	s.sensors.overlaps = overlaps
	return in.Close()
}
