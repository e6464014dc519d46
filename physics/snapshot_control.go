package physics

import (
	"github.com/jostle/jostle/internal/check"
	"github.com/jostle/jostle/internal/record"
	"github.com/jostle/jostle/internal/store"
	"github.com/jostle/jostle/internal/wire"
	"github.com/jostle/jostle/soa"
)

// saveControl writes the section CTRL: the overlaps of former sensors, the hooked shapes, the capped bodies, and each
// emitter's hook and cap. It is left out if there are none. Unless whole, it lists no shape and no body.
func (w *World) saveControl(out *wire.Writer, whole bool) {
	f, lapsed, hooked, capped := &w.flow, w.sensors.Lapsed(), 0, 0
	if whole {
		hooked, capped = w.store.HookedShapes, w.store.Caps.Count()
	}
	used := lapsed+hooked+capped > 0
	for index := range soa.Live[int32](&f.emitterHandles) {
		d := &f.emitters[index].Def
		used = used || d.Shape.traits.Hooked || d.Body.MaxSpeed+d.Body.MaxSpin > 0
	}
	if !used {
		return
	}
	out.Section("CTRL")
	out.Len(lapsed)
	out.Len(hooked)
	for s := store.ShapeIndex(0); hooked > 0; s++ {
		if w.store.Shapes[s].Exists() && w.store.TraitsOf(s).Hooked {
			out.U32(uint32(s))
			hooked--
		}
	}
	out.Len(capped)
	for index := record.BodyIndex(0); capped > 0; index++ {
		if limit := w.store.Caps.Of(index); limit != (store.SpeedCap{}) {
			out.U32(uint32(index))
			out.F64(limit.Speed, limit.Spin)
			capped--
		}
	}
	for index := range soa.Live[int32](&f.emitterHandles) {
		d := &f.emitters[index].Def
		out.Bool(d.Shape.traits.Hooked)
		out.F64(d.Body.MaxSpeed, d.Body.MaxSpin)
	}
}

// loadControl reads and checks what saveControl wrote. It follows the shapes, the sensors and the emitters.
func (s *staging) loadControl(in wire.Reader) error {
	absent, lapsed := in.Empty(), uint32(0)
	if !absent {
		lapsed = in.U32()
	}
	if in.Require(int(lapsed) == s.sensors.Lapsed(), "an overlap of section SENS has no sensor"); absent {
		return in.Close()
	}
	last := -1
	for range in.Count(4) {
		index := in.Index(len(s.store.Shapes))
		if in.OK() && in.Require(index > last && s.store.Shapes[index].Exists(), "a hooked shape is impossible") {
			s.store.LoadHooked(store.ShapeIndex(index))
		}
		last = index
	}
	last = -1
	for range in.Count(4 + 2*8) {
		index, limit := in.Index(len(s.store.Bodies)), loadCap(&in)
		if _, alive := s.store.BodyHandles.At(uint32(index)); in.Require(alive && index > last && limit != store.SpeedCap{}, "a capped body is impossible") {
			s.store.Caps.Set(record.BodyIndex(index), limit)
		}
		last = index
	}
	for index := range soa.Live[int32](&s.flow.emitterHandles) {
		d := &s.flow.emitters[index].Def
		d.Shape.traits.Hooked = in.Bool()
		limit := loadCap(&in)
		d.Body.MaxSpeed, d.Body.MaxSpin = limit.Speed, limit.Spin
	}
	return in.Close()
}

func loadCap(in *wire.Reader) store.SpeedCap {
	limit := store.SpeedCap{Speed: in.F64(), Spin: in.F64()}
	var k check.Values
	k.ZeroOrPositive("speed", limit.Speed)
	k.ZeroOrPositive("spin", limit.Spin)
	in.Require(k.Err == nil, "a speed cap is out of range")
	return limit
}
